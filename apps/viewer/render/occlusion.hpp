#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "viewer/render/draw_list.hpp"

namespace surefoot::viewer::render {

/// Finds what is wholly behind the things that this frame has drawn so far. It reads the depth buffer back, which is
/// cheap in software and would stall a graphics card.
class OcclusionCuller {
 public:
  /// Reads the bound framebuffer, which has no samples. `to_clip` must give its depths and its rows as they are.
  void read_depth(int width, int height, const Mat4f& to_clip);
  /// The same draws in the same order, without the instances that are hidden.
  [[nodiscard]] std::vector<DrawCall> visible(std::span<const DrawCall> draws,
                                              std::span<const InstanceAttributes> instances) const;

 private:
  [[nodiscard]] bool is_occluded(const DrawCall& draw, const InstanceAttributes& attributes) const;

  Mat4f to_clip_{};
  int width_ = 0;
  int height_ = 0;
  int columns_ = 0;
  std::vector<float> depths_;
  /// The depth of the farthest pixel in each tile, which is the least.
  std::vector<float> tiles_;
};

}  // namespace surefoot::viewer::render
