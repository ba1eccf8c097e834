#pragma once

#include <span>

#include "viewer/render/draw_list.hpp"
#include "viewer/render/programs.hpp"

namespace surefoot::viewer::render {

/// Submits draw lists to OpenGL.
class MeshRenderer {
 public:
  explicit MeshRenderer(bool is_software);

  /// Starts a frame.
  void begin(Quality quality);
  /// Builds a frustum's draw list and uploads its instances. The list is valid until the next call.
  const DrawList& prepare(const FrameContext& frame, const Frustum& frustum);
  /// Submits draws from the last prepared list. The features that their materials need are added to `features`.
  void submit(std::span<const DrawCall> draws, unsigned features);

  [[nodiscard]] GpuCache& cache() { return cache_; }
  [[nodiscard]] ShaderCache& shaders() { return shaders_; }
  /// Since the frame began.
  [[nodiscard]] DrawCounts counts() const;

 private:
  void use_material(const DrawCall& draw, unsigned features);

  GpuCache cache_;
  ShaderCache shaders_;
  DrawList list_;
  GlObject<GlKind::buffer> instances_;
  GlObject<GlKind::sampler> low_sampler_;
  GlObject<GlKind::sampler> high_sampler_;
  bool is_software_;
  std::size_t triangles_flushed_ = 0;
  Quality quality_ = Quality::low;
  DrawCounts counts_;
};

}  // namespace surefoot::viewer::render
