#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "import/read.hpp"

// The files that a model refers to by name: buffers, material libraries and textures.

namespace surefoot::import {

struct ExternalFile {
  std::filesystem::path path;
  std::string bytes;
};

/// Tries each spelling of the name from `folder`. A `ParseError` is at `location`. A remote address is never fetched.
[[nodiscard]] ExternalFile read_external_file(std::string_view name, const std::string& location,
                                              const std::optional<std::filesystem::path>& folder,
                                              const ImportOptions& options, ByteBudget& budget);

/// The first spelling that the source does not call missing, or else the last. Nothing for a remote address.
[[nodiscard]] std::optional<std::filesystem::path> locate_external_file(std::string_view name,
                                                                        const ImportOptions& options);

/// Decodes URL escapes. A percent sign that starts no escape stands for itself.
[[nodiscard]] std::string percent_decoded(std::string_view text);

}  // namespace surefoot::import
