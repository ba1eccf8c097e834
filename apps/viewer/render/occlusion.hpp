#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "viewer/render/draw_list.hpp"

namespace surefoot::viewer::render {

/// Occlusion culling against what this frame has drawn so far. It reads the depth buffer back, which is cheap with a
/// software driver but would stall a GPU.
class OcclusionCuller {
 public:
  /// Reads the bound framebuffer, which must not be multisampled. `to_clip` must be the projection that drew it,
  /// including any vertical flip.
  void read_depth(int width, int height, const GpuMat4& to_clip);
  /// The same draws in the same order, without the occluded instances.
  [[nodiscard]] std::vector<DrawCall> visible(std::span<const DrawCall> draws,
                                              std::span<const InstanceAttributes> instances) const;

 private:
  [[nodiscard]] bool is_occluded(const DrawCall& draw, const InstanceAttributes& attributes) const;

  GpuMat4 to_clip_{};
  int width_ = 0;
  int height_ = 0;
  int columns_ = 0;
  std::vector<float> depths_;
  /// The farthest depth in each tile, which with reversed Z is the smallest.
  std::vector<float> tiles_;
};

}  // namespace surefoot::viewer::render
