#include "io/platform.hpp"

#if __has_include(<unistd.h>) && !defined(_WIN32)
#include <unistd.h>
#endif

namespace surefoot::io {

Stream open_stream(const std::filesystem::path& file, const char* mode) {
  return Stream(std::fopen(file.string().c_str(), mode));
}

std::error_code flush_to_disk([[maybe_unused]] const Stream& stream) {
#ifdef _POSIX_FSYNC
  if (::fsync(::fileno(stream.get())) != 0 && errno != EINVAL && errno != ENOTSUP) return last_error();
#endif
  return {};
}

bool names_open_stream(const std::filesystem::path& file) {
  return file == "/dev/stdout" || file == "/dev/stderr" || file.parent_path() == "/dev/fd";
}

}  // namespace surefoot::io
