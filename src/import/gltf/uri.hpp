#pragma once

#include <string>

#include "import/gltf/json_field.hpp"
#include "import/read.hpp"

namespace surefoot::import {

/// The bytes of a data: URI or of an external file.
[[nodiscard]] std::string read_uri(const JsonField& uri, const ImportOptions& options, ByteBudget& budget);

}  // namespace surefoot::import
