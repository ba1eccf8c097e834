#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "surefoot/file_source.hpp"
#include "surefoot/result.hpp"

// Every error here starts with the file's name.

namespace surefoot::io {

[[nodiscard]] inline const FileSource& source_or_disk(const FileSourcePtr& files) {
  return files ? *files : disk_files();
}

/// Every file that the libraries read goes through this.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& file, std::uint64_t max_bytes,
                                            const FileSourcePtr& files = {});

/// Replaces a file whole or not at all. Pipes and devices, such as /dev/stdout, are written to directly.
[[nodiscard]] std::optional<Error> write_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace surefoot::io
