#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "import/gltf/json_field.hpp"
#include "import/limits.hpp"

namespace surefoot::import {

/// The bytes of a buffer view, from its meshopt extension object and the compressed bytes that this names. Nothing if
/// they use a codec or a filter that is newer than the decoder.
[[nodiscard]] std::optional<std::string> decode_meshopt(const JsonField& compression, std::string_view packed,
                                                        ByteBudget& budget);

}  // namespace surefoot::import
