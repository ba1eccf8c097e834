#include "arguments.hpp"

#include <string>

namespace surefoot::c_api {

void write_text(std::string_view text, char* name, std::size_t capacity, std::size_t* length) {
  const std::span<char> room = array_at(name, capacity, "name");
  deref(length, "length") = text.size();
  if (!room.empty()) room[text.copy(room.data(), room.size() - 1)] = '\0';
}

void write_paths(std::span<const std::filesystem::path> files, char* paths, std::size_t capacity, std::size_t* length) {
  std::string text;
  for (const std::filesystem::path& file : files) text.append(utf8_of(file)).push_back('\0');
  const std::span<char> buffer = array_at(paths, capacity, "paths");
  deref(length, "length") = text.size();
  std::copy_n(text.begin(), std::min(text.size(), buffer.size()), buffer.begin());
}

std::filesystem::path path_from(const char* path) {
  const std::string_view text = &deref(path, "path");
  return std::u8string(text.begin(), text.end());
}

std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace surefoot::c_api
