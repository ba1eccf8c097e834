#include "viewer/render/occlusion.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::viewer::render {
namespace {

constexpr int tile_pixels = 8;

using TileRow = std::array<float, tile_pixels>;

/// Returns clip-space x and y, and the view depth.
Vec3 projected(const GpuMat4& to_clip, const Vec3& a) {
  const auto row = [&](std::size_t at) { return to_clip[0][at] * a.x + to_clip[1][at] * a.y + to_clip[2][at] * a.z; };
  return {row(0), row(1), row(3)};
}

}  // namespace

void OcclusionCuller::read_depth(int width, int height, const GpuMat4& to_clip) {
  to_clip_ = to_clip;
  width_ = width;
  height_ = height;
  columns_ = (width + tile_pixels - 1) / tile_pixels;
  const int rows = (height + tile_pixels - 1) / tile_pixels;
  // The padding beyond the viewport is given the nearest depth, so that it never affects a tile's farthest depth.
  const std::ptrdiff_t stride = std::ptrdiff_t{columns_} * tile_pixels;
  depths_.resize(stride * height);
  glPixelStorei(GL_PACK_ROW_LENGTH, static_cast<GLint>(stride));
  glReadPixels(0, 0, width, height, GL_DEPTH_COMPONENT, GL_FLOAT, depths_.data());
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  for (int y = 0; y < height; ++y) std::fill_n(depths_.begin() + y * stride + width, stride - width, 1.0F);

  tiles_.clear();
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns_; ++column) {
      TileRow least;
      least.fill(1);
      for (int y = row * tile_pixels; y < std::min(height, (row + 1) * tile_pixels); ++y) {
        const float* depths = &depths_[y * stride + column * tile_pixels];
        for (int x = 0; x < tile_pixels; ++x) least[x] = depths[x] < least[x] ? depths[x] : least[x];
      }
      tiles_.push_back(*std::min_element(least.begin(), least.end()));
    }
  }
}

bool OcclusionCuller::is_occluded(const DrawCall& draw, const InstanceAttributes& attributes) const {
  const Bounds& box = draw.cluster->bounds;
  const double sway = draw.mesh->source->sections[draw.cluster->section].material.sway * max_flutter;
  const Vec3 lean = projected(to_clip_, Vec3{attributes.lean[0], attributes.lean[1], attributes.lean[2]} * sway);
  const Vec3 origin = projected(to_clip_, vector_of(attributes.origin));
  const Vec3 x = projected(to_clip_, vector_of(attributes.axes[0]));
  const Vec3 y = projected(to_clip_, vector_of(attributes.axes[1]));
  const Vec3 z = projected(to_clip_, vector_of(attributes.axes[2]));
  const double near_distance = to_clip_[3][2];

  Bounds seen;
  for (unsigned corner = 0; corner < (lean == Vec3{} ? 8U : 16U); ++corner) {
    const auto end = [&](unsigned bit) -> const Vec3& { return (corner & bit) != 0 ? box.high : box.low; };
    const Vec3 point = origin + x * end(1).x + y * end(2).y + z * end(4).z + (corner < 8 ? Vec3{} : lean);
    if (!is_finite(point) || point.z <= near_distance) return false;
    seen = merged(seen, Vec3{point.x, point.y, near_distance} / point.z);
  }

  const auto tile_at = [](double place, int pixels) {
    return static_cast<int>(std::clamp((place + 1) / 2 * pixels, 0.0, pixels - 1.0)) / tile_pixels;
  };
  // The margin allows for the shaders' different rounding, so that a surface does not occlude a coplanar one.
  const double nearest = seen.high.z * 1.001;
  const int first = tile_at(seen.low.x, width_);
  const int last = tile_at(seen.high.x, width_);
  for (int row = tile_at(seen.low.y, height_); row <= tile_at(seen.high.y, height_); ++row) {
    for (int column = first; column <= last; ++column) {
      if (tiles_[row * columns_ + column] <= nearest) return false;
    }
  }
  return true;
}

std::vector<DrawCall> OcclusionCuller::visible(std::span<const DrawCall> draws,
                                               std::span<const InstanceAttributes> instances) const {
  std::vector<DrawCall> result;
  for (const DrawCall& draw : draws) {
    bool is_in_run = false;
    for (std::uint32_t index = draw.first_instance; index < draw.first_instance + draw.instance_count; ++index) {
      const bool is_visible = !is_occluded(draw, instances[index]);
      if (is_visible && !is_in_run) {
        result.push_back(draw);
        result.back().first_instance = index;
        result.back().instance_count = 0;
      }
      if (is_visible) ++result.back().instance_count;
      is_in_run = is_visible;
    }
  }
  return result;
}

}  // namespace surefoot::viewer::render
