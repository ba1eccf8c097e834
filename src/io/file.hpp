#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "surefoot/result.hpp"

// Every error here starts with the file's name.

namespace surefoot::io {

/// All the bytes of a file or a pipe. A file above `max_bytes` is refused before any of it is read.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& file, std::uint64_t max_bytes);

/// Replaces a file whole or not at all. Pipes and devices, such as /dev/stdout, are written to directly.
[[nodiscard]] std::optional<Error> write_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace surefoot::io
