#include "import/external_files.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "import/parse_error.hpp"
#include "io/file.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

namespace fs = std::filesystem;

// Nothing for a remote address.
std::optional<fs::path> local_path(std::string_view name) {
  if (io::lower_case(name.substr(0, 8)) == "file:///") name.remove_prefix(7);
  constexpr std::size_t drive_letter_end = 1;
  const std::size_t scheme_end = name.find("://");
  const bool has_scheme = scheme_end != std::string_view::npos && scheme_end != drive_letter_end;
  if (has_scheme || name.starts_with("//") || name.find('\0') != std::string_view::npos) return std::nullopt;
  return fs::path(std::u8string(name.begin(), name.end()));
}

// Exporters write names with or without URL escapes, with backslashes, and as full paths from the artist's machine.
std::vector<fs::path> candidate_paths(const fs::path& folder, std::string_view name) {
  std::vector<fs::path> paths;
  for (std::string spelling : {percent_decoded(name), std::string(name)}) {
    std::replace(spelling.begin(), spelling.end(), '\\', '/');
    const std::optional<fs::path> path = local_path(spelling);
    if (!path || (!paths.empty() && paths.front() == folder / *path)) break;
    paths.push_back(folder / *path);
    if (path->has_root_directory() || spelling.find(":/") == 1) paths.push_back(folder / path->filename());
  }
  return paths;
}

}  // namespace

ExternalFile read_external_file(std::string_view name, const std::string& location,
                                const std::optional<fs::path>& folder, const ImportOptions& options,
                                ByteBudget& budget) {
  const std::string quoted = io::quote(name);
  if (!folder) throw ParseError(location, io::unsupported("a model in memory cannot use the file " + quoted));
  const std::vector<fs::path> paths = candidate_paths(*folder, name);
  if (paths.empty())
    throw ParseError(location, io::unsupported(quoted + " is not a local file, and nothing is ever fetched"));
  for (const fs::path& path : paths) {
    const Result<fs::path> found = io::source_or_disk(options.files).find(path);
    if (found.error().code == ErrorCode::not_found) continue;
    if (!found) throw ParseError(location, Error{quoted + ' ' + found.error().message, ErrorCode::cannot_read});
    const std::uint64_t max_bytes = std::min(options.limits.file_bytes, budget.left());
    Result<std::string> bytes = io::read_file(*found, max_bytes, options.files);
    if (bytes.error().code == ErrorCode::not_found) continue;
    // Where the budget was the tighter limit, the error should name that.
    if (bytes.error().code == ErrorCode::over_limit && max_bytes == budget.left())
      budget.spend(max_bytes + 1, location);
    if (!bytes) throw ParseError(location, bytes.error());
    budget.spend(bytes->size(), location);
    return {*found, std::move(*bytes)};
  }
  throw ParseError(location, Error{"there is no file " + quoted + " beside the model", ErrorCode::not_found});
}

std::optional<fs::path> locate_external_file(std::string_view name, const ImportOptions& options) {
  const FileSource& source = io::source_or_disk(options.files);
  const std::vector<fs::path> paths = candidate_paths(options.folder.value_or(""), name);
  for (const fs::path& path : paths) {
    const Result<fs::path> found = source.find(path);
    // Reading at most no bytes asks whether the file exists.
    if (&path == &paths.back() ||
        (found && io::read_file(*found, 0, options.files).error().code != ErrorCode::not_found)) {
      return source.canonical(found ? *found : path);
    }
  }
  return std::nullopt;
}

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

}  // namespace surefoot::import
