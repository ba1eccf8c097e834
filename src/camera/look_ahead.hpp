#pragma once

#include "camera/interpolated_world.hpp"
#include "surefoot/camera.hpp"

// On the way down stairs that are steeper than the boom, their top edge comes between the body and the eye all at once,
// and so does each step after it. Looking ahead along the ground lets the boom shorten smoothly before they do.

namespace surefoot {

struct LookAhead {
  const InterpolatedWorld& world;
  const CameraSettings& settings;
  /// The sphere that stands for the near plane, where the pivot belongs.
  Sphere pivot;
  /// These two have length 1.
  Vec3 up;
  Vec3 backward;
  /// The body's height.
  double height = 0;

  /// Moves on by a frame, and returns the longest that the boom should be now.
  [[nodiscard]] double next_length(CameraState::Memory& memory, double seconds) const;
};

}  // namespace surefoot
