#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

// Access to the operating system's files. platform.cpp holds the only calls in the libraries that are not standard C++.

namespace surefoot::io {

struct StreamCloser {
  void operator()(std::FILE* stream) const { (void)std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, StreamCloser>;

[[nodiscard]] inline std::error_code last_error() { return {errno, std::generic_category()}; }

[[nodiscard]] Stream open_stream(const std::filesystem::path& file, const char* mode);

/// Waits until what was written is on the disk. A disk that cannot promise this is no error.
[[nodiscard]] std::error_code flush_to_disk(const Stream& stream);

/// Whether the path names one of the program's open streams, as /dev/stdout does.
[[nodiscard]] bool names_open_stream(const std::filesystem::path& file);

}  // namespace surefoot::io
