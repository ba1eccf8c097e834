#include "arguments.hpp"

#include <string>

namespace surefoot::c_api {

void fail_struct_size(const char* argument, std::size_t given, std::size_t known) {
  fail(SUREFOOT_ERROR_SIZE, argument,
       "struct_size is " + std::to_string(given) + ", and must be " + std::to_string(known));
}

void write_text(std::string_view text, char* name, std::size_t capacity, std::size_t* length) {
  const std::span<char> room = array_at(name, capacity, "name");
  deref(length, "length") = text.size();
  if (!room.empty()) room[text.copy(room.data(), room.size() - 1)] = '\0';
}

std::filesystem::path path_from(const char* path) {
  const std::string_view text = &deref(path, "path");
#ifdef _WIN32
  return std::u8string(text.begin(), text.end());
#else
  return text;
#endif
}

}  // namespace surefoot::c_api
