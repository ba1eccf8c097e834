#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "surefoot/result.hpp"

// Lets a command make sure that its output replaces nothing that it has read, however deep in an importer that was.
// Any thread may call these.

namespace surefoot::io {

/// From now on, `read_file` adds each file to the log. Without this call nothing is kept.
void start_read_log();

/// As `read_file`, but leaves the log alone. It is for looking at a file that is about to be replaced.
[[nodiscard]] Result<std::string> peek_file(const std::filesystem::path& file, std::uint64_t max_bytes);

/// Whether the log holds this file, by any path or link.
[[nodiscard]] bool was_read(const std::filesystem::path& file);

}  // namespace surefoot::io
