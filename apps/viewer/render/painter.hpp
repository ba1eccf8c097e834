#pragma once

#include <span>

#include "viewer/render/draw_list.hpp"
#include "viewer/render/programs.hpp"

namespace surefoot::viewer::render {

/// Turns lists of draws into OpenGL calls.
class Painter {
 public:
  explicit Painter(bool is_software);

  /// Starts a frame.
  void begin(Quality quality);
  /// Lists what is in sight, and makes it ready to be painted. The list lasts until the next call.
  const DrawList& prepare(const Frame& frame, const Sight& sight);
  /// Paints draws of the last list. The features that their materials need are added to `features`.
  void paint(std::span<const Draw> draws, unsigned features);

  [[nodiscard]] Store& store() { return store_; }
  [[nodiscard]] Programs& programs() { return programs_; }
  /// Since the frame began.
  [[nodiscard]] DrawCounts counts() const;

 private:
  void use_material(const Draw& draw, unsigned features);

  Store store_;
  Programs programs_;
  DrawList list_;
  GlObject<GlKind::buffer> instances_;
  GlObject<GlKind::sampler> quick_sampler_;
  GlObject<GlKind::sampler> fine_sampler_;
  bool is_software_;
  std::size_t triangles_flushed_ = 0;
  Quality quality_ = Quality::low;
  DrawCounts counts_;
};

}  // namespace surefoot::viewer::render
