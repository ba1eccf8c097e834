#include "import/gltf/uri.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <system_error>

#include "import/parse_error.hpp"
#include "io/file.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

namespace fs = std::filesystem;

// A percent sign that starts no escape stands for itself.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  decoded.reserve(text.size());
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool is_escape = text.size() >= 3 && text[0] == '%' &&
                           std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    decoded += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

std::optional<std::uint32_t> base64_digit(char letter) {
  if (letter >= 'A' && letter <= 'Z') return letter - 'A';
  if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
  if (letter >= '0' && letter <= '9') return letter - '0' + 52;
  if (letter == '+' || letter == '-') return 62;
  if (letter == '/' || letter == '_') return 63;
  return std::nullopt;
}

std::string base64_decoded(std::string_view text, const JsonField& uri) {
  text = text.substr(0, text.find_last_not_of("= \r\n") + 1);
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  std::uint32_t bit_count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || text[at] == '\r') continue;
    const std::optional<std::uint32_t> digit = base64_digit(text[at]);
    if (!digit) uri.fail(io::quote(text.substr(at, 1)) + " at " + std::to_string(at) + " in the data is not base64");
    bits = (bits << 6U) | *digit;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes += static_cast<char>(bits >> bit_count);
  }
  return bytes;
}

std::string read_data_uri(const JsonField& uri) {
  const std::string_view text = uri.text();
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) uri.fail("a data: URI needs a comma before its data");
  std::string data = percent_decoded(text.substr(comma + 1));
  if (io::lower_case(text.substr(0, comma)).ends_with(";base64")) return base64_decoded(data, uri);
  return data;
}

std::string with_forward_slashes(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return name;
}

// Exporters write names both with and without escapes.
std::array<std::string, 2> spellings_of(const std::string& name) {
  return {with_forward_slashes(percent_decoded(name)), with_forward_slashes(name)};
}

// The path that a name gives on this machine, or nothing for an address elsewhere.
std::optional<fs::path> local_path(std::string_view name) {
  if (io::lower_case(name.substr(0, 8)) == "file:///") name.remove_prefix(7);
  constexpr std::size_t drive_letter_end = 1;
  const std::size_t scheme_end = name.find("://");
  const bool has_scheme = scheme_end != std::string_view::npos && scheme_end != drive_letter_end;
  if (has_scheme || name.starts_with("//") || name.find('\0') != std::string_view::npos) return std::nullopt;
  return fs::path(std::u8string(name.begin(), name.end()));
}

// Of several that differ only in case, the first by name, so that the order of a listing does not matter.
std::optional<fs::path> entry_in_any_case(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  const std::string wanted = io::lower_case(name.string());
  std::optional<fs::path> found;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path candidate = folder / entry->path().filename();
    if (io::lower_case(candidate.filename().string()) == wanted && (!found || candidate < *found)) found = candidate;
  }
  return found;
}

std::optional<fs::path> path_in_any_case(const fs::path& folder, const fs::path& path) {
  std::optional<fs::path> found = folder;
  for (const fs::path& name : path) {
    found = entry_in_any_case(*found, name);
    if (!found) break;
  }
  return found;
}

}  // namespace

// Some exporters leave a full path from the artist's machine.
std::optional<fs::path> locate(const Reference& reference) {
  for (const std::string& spelling : spellings_of(reference.name)) {
    const std::optional<fs::path> path = local_path(spelling);
    if (!path) break;
    if (auto found = path_in_any_case(reference.folder, *path)) return found;
    if (!path->has_root_directory() && spelling.find(":/") != 1) continue;
    if (auto found = entry_in_any_case(reference.folder, path->filename())) return found;
  }
  return std::nullopt;
}

fs::path find_file(std::string_view name, const std::string& location, const std::optional<fs::path>& folder,
                   const ImportOptions& options) {
  if (!folder) throw ParseError(location, "a model in memory cannot use the file " + io::quote(name));
  const Reference reference{*folder, std::string(name)};
  if (options.on_reference) options.on_reference(reference);
  if (const auto found = locate(reference)) return *found;
  for (const std::string& spelling : spellings_of(reference.name)) {
    if (!local_path(spelling))
      throw ParseError(location, io::quote(name) + " is not a local file, and nothing is ever fetched");
  }
  throw ParseError(location, "there is no file " + io::quote(name) + " beside the model");
}

std::string read_found_file(const fs::path& file, std::string_view name, const std::string& location,
                            const ImportLimits& limits, ByteBudget& budget) {
  // A pipe or a device could keep the reader waiting for ever. They have no size.
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error || size == 0) throw ParseError(location, io::quote(name) + " is empty or is not a regular file");
  if (size <= limits.file_bytes) budget.spend(size, location);
  Result<std::string> bytes = io::read_file(file, limits.file_bytes);
  if (!bytes) throw ParseError(location, bytes.error().message);
  return std::move(*bytes);
}

std::string read_uri(const JsonField& uri, const ImportOptions& options, ByteBudget& budget) {
  if (io::lower_case(uri.text().substr(0, 5)) == "data:") return read_data_uri(uri);
  const fs::path file = find_file(uri.text(), uri.path(), options.folder, options);
  return read_found_file(file, uri.text(), uri.path(), options.limits, budget);
}

}  // namespace surefoot::import
