#pragma once

#include <string_view>

#include "surefoot/result.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

/// A larger image is rejected before its pixels are decoded.
inline constexpr int max_image_side = 8192;
/// A larger image is halved until it fits.
inline constexpr int max_texture_side = 2048;

/// Decodes a PNG, a JPEG or a WebP, detected by its signature. The last two need optional packages.
[[nodiscard]] Result<Image> decode_image(std::string_view bytes);

}  // namespace surefoot::viewer
