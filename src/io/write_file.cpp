#include <cerrno>
#include <cstdio>
#include <system_error>

#include "io/errors.hpp"
#include "io/file.hpp"
#include "io/platform.hpp"
#include "io/text.hpp"

namespace surefoot::io {
namespace {

namespace fs = std::filesystem;

std::error_code write_all(const Stream& stream, std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) != bytes.size()) return last_error();
  return std::fflush(stream.get()) == 0 ? std::error_code{} : last_error();
}

// The name is taken exclusively, so two writers never share one.
Stream open_temporary(const fs::path& target, fs::path& temporary) {
  for (int attempt = 0; attempt < 1000; ++attempt) {
    temporary = target.parent_path() / (".surefoot-" + std::to_string(attempt) + ".tmp");
    Stream stream = open_stream(temporary, "wbx");
    if (stream || errno != EEXIST) return stream;
  }
  return {};
}

std::error_code replace_atomically(const fs::path& target, const fs::file_status& old, std::string_view bytes) {
  fs::path temporary;
  Stream stream = open_temporary(target, temporary);
  if (!stream) return last_error();
  std::error_code ignored;
  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
  std::error_code error = write_all(stream, bytes);
  // Without this, a power cut soon after the rename could leave an empty file in place of the old one.
  if (!error) error = flush_to_disk(stream);
  if (std::fclose(stream.release()) != 0 && !error) error = last_error();
  if (!error) fs::rename(temporary, target, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

}  // namespace

std::optional<Error> write_file(const fs::path& file, std::string_view bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (fs::is_directory(status)) return in_file(file, {"is a folder, not a file", ErrorCode::cannot_write});
  // Standard output that is redirected to a file looks like a plain file, but replacing it would lose what it holds.
  if ((fs::exists(status) && !fs::is_regular_file(status)) || names_open_stream(file)) {
    const Stream stream = open_stream(file, "ab");
    error = stream ? write_all(stream, bytes) : last_error();
  } else if (!fs::exists(status)) {
    error = replace_atomically(file, status, bytes);
  } else if (!open_stream(file, "ab")) {
    error = last_error();  // A rename would replace even a read-only file.
  } else {
    const fs::path target = fs::canonical(file, error);  // A symbolic link stays a link.
    if (!error) error = replace_atomically(target, status, bytes);
  }
  if (error) return in_file(file, {"cannot be written: " + lower_case(error.message()), ErrorCode::cannot_write});
  return std::nullopt;
}

}  // namespace surefoot::io
