#include "io/disk_files.hpp"

#include <array>
#include <exception>
#include <optional>
#include <system_error>

#include "io/errors.hpp"
#include "io/platform.hpp"
#include "io/text.hpp"

namespace surefoot::io {
namespace {

namespace fs = std::filesystem;

Error read_error(std::error_code cause) {
  return {"cannot be read: " + lower_case(cause.message()), ErrorCode::cannot_read};
}

Result<std::string> read_stream(const fs::path& file, std::uint64_t expected_bytes, std::uint64_t max_bytes) try {
  if (expected_bytes > max_bytes) return over_limit("");
  const Stream stream = open_stream(file, "rb");
  if (!stream) return read_error(last_error());
  std::string bytes;
  bytes.reserve(expected_bytes);
  std::array<char, 16384> block{};
  while (std::feof(stream.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get());
    if (std::ferror(stream.get()) != 0) return read_error(last_error());
    if (count > max_bytes - bytes.size()) return over_limit("");
    bytes.append(block.data(), count);
  }
  return bytes;
} catch (const std::exception&) {
  return over_limit("there is not enough memory to read it");
}

// Of several that differ only in case, the first by name, so that the order of a listing does not matter.
std::optional<fs::path> entry_in_any_case(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  const std::string wanted = lower_case(name.string());
  std::optional<fs::path> found;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path candidate = folder / entry->path().filename();
    if (lower_case(candidate.filename().string()) == wanted && (!found || candidate < *found)) found = candidate;
  }
  return found;
}

}  // namespace

Result<std::string> DiskFiles::read(const fs::path& file, std::uint64_t max_bytes) const {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) return Error{.code = ErrorCode::not_found};
  if (error) return read_error(error);
  if (fs::is_directory(status)) return Error{"is a folder, not a file", ErrorCode::cannot_read};
  if (fs::is_fifo(status)) return read_stream(file, 0, max_bytes);
  if (!fs::is_regular_file(status)) return Error{"is neither a regular file nor a pipe", ErrorCode::cannot_read};
  const std::uintmax_t size = fs::file_size(file, error);
  return error ? read_error(error) : read_stream(file, size, max_bytes);
}

fs::path DiskFiles::canonical(const fs::path& file) const {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(file, error);
  return error ? file : real;
}

Result<fs::path> DiskFiles::find(const fs::path& file) const {
  std::optional<fs::path> found = file.root_path();
  for (const fs::path& name : file.relative_path()) {
    found = entry_in_any_case(*found, name);
    if (!found) return Error{.code = ErrorCode::not_found};
  }
  std::error_code error;
  if (fs::file_size(*found, error) > 0 && !error) return *found;
  return Error{"is empty or is not a regular file", ErrorCode::cannot_read};
}

}  // namespace surefoot::io

const surefoot::FileSource& surefoot::disk_files() {
  static const io::DiskFiles disk;
  return disk;
}
