#pragma once

#include <string>

#include "import/gltf/json_field.hpp"
#include "import/read.hpp"

namespace surefoot::import {

/// The bytes of a data: URI or of a local file. Any other address is refused, and nothing is ever fetched.
[[nodiscard]] std::string read_uri(const JsonField& uri, const ImportOptions& options, ByteBudget& budget);

/// The local file that a model means by a name. The refusal is at `location`.
[[nodiscard]] std::filesystem::path find_file(std::string_view name, const std::string& location,
                                              const std::optional<std::filesystem::path>& folder,
                                              const ImportOptions& options);
[[nodiscard]] std::string read_found_file(const std::filesystem::path& file, std::string_view name,
                                          const std::string& location, const ImportLimits& limits, ByteBudget& budget);

}  // namespace surefoot::import
