#pragma once

#include <array>

#include "viewer/render/renderer.hpp"

namespace surefoot::viewer::render {

/// The settings of a quality level. Distances are in body heights.
struct QualityPreset {
  /// The MSAA sample count, or 0 for none.
  int samples = 0;
  /// In pixels. Anything with a smaller bounding radius is culled.
  double min_radius = 0;
  /// A fraction of the viewport's height. Smaller triangles are lit per vertex.
  double vertex_lit_size = 0;
  /// Details start to thin out at about the first distance, and none is drawn beyond the second.
  double detail_fade_start = 0;
  double detail_fade_end = 0;

  int shadow_maps = 0;
  int shadow_texels = 0;
  std::array<double, 3> shadow_radii{};
  /// In texels.
  double shadow_filter_radius = 0;
};

inline constexpr QualityPreset low_preset{0, 1.5, 0.03, 11, 50, 2, 768, {12, 90}, 0.9};
inline constexpr QualityPreset high_preset{4, 0.5, 0, 30, 130, 3, 2048, {14, 60, 300}, 2};

[[nodiscard]] constexpr const QualityPreset& preset_of(Quality quality) {
  return quality == Quality::low ? low_preset : high_preset;
}

/// How far a cascade extends towards the sun and away from it, in multiples of its radius.
inline constexpr int shadow_depth = 3;

}  // namespace surefoot::viewer::render
