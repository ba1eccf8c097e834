#pragma once

#include <string>

#include "model/gltf/field.hpp"
#include "model/read.hpp"

namespace surefoot::models {

/// The bytes of a data: URI or of a local file. Any other address is refused, and nothing is ever fetched.
[[nodiscard]] std::string read_uri(const Field& uri, const ReadOptions& options, ByteBudget& budget);

}  // namespace surefoot::models
