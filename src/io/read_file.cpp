#include "io/errors.hpp"
#include "io/file.hpp"
#include "io/text.hpp"

namespace surefoot::io {

Result<std::string> read_file(const std::filesystem::path& file, std::uint64_t max_bytes, const FileSourcePtr& files) {
  const FileSource& source = source_or_disk(files);
  Result<std::string> bytes = source.read(source.canonical(file), max_bytes);
  if (bytes && bytes->size() <= max_bytes) return bytes;
  Error error = bytes ? over_limit("") : bytes.error();
  // A source that gives only a message leaves the default code.
  if (error.code <= ErrorCode::invalid_value) error.code = ErrorCode::cannot_read;
  if (error.message.empty()) {
    error.message = error.code == ErrorCode::not_found ? "no such file" : "cannot be read";
    if (error.code == ErrorCode::over_limit) error.message = "is larger than the limit of " + format_bytes(max_bytes);
  }
  return in_file(file, error);
}

}  // namespace surefoot::io
