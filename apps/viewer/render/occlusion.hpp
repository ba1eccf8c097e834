#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "viewer/render/draw_list.hpp"

namespace surefoot::viewer::render {

/// Finds what is wholly behind the things that this frame has drawn so far. It reads the depth buffer back, which is
/// cheap in software and would stall a graphics card.
class Occlusion {
 public:
  /// Reads the bound framebuffer, which has no samples. `to_clip` must give its depths and its rows as they are.
  void look(int width, int height, const Matrix& to_clip);
  /// The same draws in the same order, without the instances that are hidden.
  [[nodiscard]] std::vector<Draw> visible(std::span<const Draw> draws, std::span<const Instance> instances) const;

 private:
  [[nodiscard]] bool hides(const Draw& draw, const Instance& instance) const;

  Matrix to_clip_{};
  int width_ = 0;
  int height_ = 0;
  int columns_ = 0;
  std::vector<float> depths_;
  /// The depth of the farthest pixel in each tile, which is the least.
  std::vector<float> tiles_;
};

}  // namespace surefoot::viewer::render
