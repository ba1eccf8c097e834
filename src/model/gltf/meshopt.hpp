#pragma once

#include <string>
#include <string_view>

#include "model/gltf/field.hpp"
#include "model/limits.hpp"

namespace surefoot::models {

/// The bytes of a buffer view, from its meshopt extension object and the compressed bytes that this names.
[[nodiscard]] std::string decode_meshopt(const Field& compression, std::string_view packed, ByteBudget& budget);

}  // namespace surefoot::models
