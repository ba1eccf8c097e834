#pragma once

#include <string_view>

#include "surefoot/result.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

/// A larger picture is refused before its pixels are read.
inline constexpr int max_image_side = 8192;
/// A larger one is halved until it fits.
inline constexpr int max_texture_side = 2048;

/// A PNG, a JPEG or a WebP, told apart by their contents. The last two need optional packages.
[[nodiscard]] Result<Image> decode_image(std::string_view bytes);

}  // namespace surefoot::viewer
