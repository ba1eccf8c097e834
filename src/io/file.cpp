#include "io/file.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <exception>
#include <memory>
#include <mutex>
#include <set>
#include <system_error>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

#include "io/read_log.hpp"
#include "io/text.hpp"

namespace surefoot::io {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> is_logging = false;
std::mutex log_mutex;
std::set<fs::path> files_read;

struct Closer {
  void operator()(std::FILE* stream) const { (void)std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, Closer>;

Stream open(const fs::path& file, const char* mode) { return Stream(std::fopen(file.string().c_str(), mode)); }

Error failure(const fs::path& file, const std::string& cause) { return {file.string() + ": " + cause}; }

std::error_code last_error() { return {errno, std::generic_category()}; }

Error unreadable(const fs::path& file, std::error_code cause) {
  return failure(file, "cannot be read: " + lower_case(cause.message()));
}

Error unwritable(const fs::path& file, std::error_code cause) {
  return failure(file, "cannot be written: " + lower_case(cause.message()));
}

Error too_large(const fs::path& file, std::uint64_t max_bytes) {
  return failure(file, "is larger than the limit of " + format_bytes(max_bytes));
}

Result<std::string> read_stream(const fs::path& file, std::uint64_t expected_bytes, std::uint64_t max_bytes) try {
  const Stream stream = open(file, "rb");
  if (!stream) return unreadable(file, last_error());
  std::string bytes;
  bytes.reserve(expected_bytes);
  std::array<char, 16384> block{};
  while (std::feof(stream.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get());
    if (std::ferror(stream.get()) != 0) return unreadable(file, last_error());
    if (count > max_bytes - bytes.size()) return too_large(file, max_bytes);
    bytes.append(block.data(), count);
  }
  return bytes;
} catch (const std::exception&) {
  return failure(file, "there is not enough memory to read it");
}

std::error_code write_all(const Stream& stream, std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) != bytes.size()) return last_error();
  return std::fflush(stream.get()) == 0 ? std::error_code{} : last_error();
}

// Without this, a power cut soon after the rename could leave an empty file in place of the old one.
// Some disks say only now that they are full. Others cannot do this at all, which is no failure.
std::error_code flush_to_disk([[maybe_unused]] const Stream& stream) {
#if __has_include(<unistd.h>)
  if (::fsync(::fileno(stream.get())) != 0 && errno != EINVAL && errno != ENOTSUP) return last_error();
#endif
  return {};
}

// The name is taken exclusively, so two writers never share one.
Stream open_temporary(const fs::path& target, fs::path& temporary) {
  for (int attempt = 0; attempt < 1000; ++attempt) {
    temporary = target.parent_path() / (".surefoot-" + std::to_string(attempt) + ".tmp");
    Stream stream = open(temporary, "wbx");
    if (stream || errno != EEXIST) return stream;
  }
  return {};
}

std::error_code replace(const fs::path& target, const fs::file_status& old, std::string_view bytes) {
  fs::path temporary;
  Stream stream = open_temporary(target, temporary);
  if (!stream) return last_error();
  std::error_code ignored;
  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
  std::error_code error = write_all(stream, bytes);
  if (!error) error = flush_to_disk(stream);
  if (std::fclose(stream.release()) != 0 && !error) error = last_error();
  if (!error) fs::rename(temporary, target, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

// Standard output that is redirected to a file looks like a plain file, but replacing it would lose what it holds.
bool is_stream(const fs::path& file, const fs::file_status& status) {
  if (fs::exists(status) && !fs::is_regular_file(status)) return true;
  return file == "/dev/stdout" || file == "/dev/stderr" || file.parent_path() == "/dev/fd";
}

}  // namespace

Result<std::string> read_file(const fs::path& file, std::uint64_t max_bytes) {
  if (is_logging) {
    const std::lock_guard lock(log_mutex);
    files_read.insert(file);
  }
  return peek_file(file, max_bytes);
}

void start_read_log() { is_logging = true; }

bool was_read(const fs::path& file) {
  const std::lock_guard lock(log_mutex);
  std::error_code ignored;
  return std::any_of(files_read.begin(), files_read.end(),
                     [&](const fs::path& read) { return fs::equivalent(read, file, ignored); });
}

Result<std::string> peek_file(const fs::path& file, std::uint64_t max_bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) return failure(file, "no such file");
  if (error) return unreadable(file, error);
  if (fs::is_directory(status)) return failure(file, "is a folder, not a file");
  if (fs::is_fifo(status)) return read_stream(file, 0, max_bytes);
  if (!fs::is_regular_file(status)) return failure(file, "is neither a regular file nor a pipe");
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) return unreadable(file, error);
  if (size > max_bytes) return too_large(file, max_bytes);
  return read_stream(file, size, max_bytes);
}

std::optional<Error> write_file(const fs::path& file, std::string_view bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (fs::is_directory(status)) return failure(file, "is a folder, not a file");
  if (is_stream(file, status)) {
    const Stream stream = open(file, "ab");
    error = stream ? write_all(stream, bytes) : last_error();
  } else if (!fs::exists(status)) {
    error = replace(file, status, bytes);
  } else if (!open(file, "ab")) {
    error = last_error();  // A rename would replace even a read-only file.
  } else {
    const fs::path target = fs::canonical(file, error);  // A symbolic link stays a link.
    if (!error) error = replace(target, status, bytes);
  }
  if (error) return unwritable(file, error);
  return std::nullopt;
}

}  // namespace surefoot::io
