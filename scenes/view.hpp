#pragma once

#include <span>

#include "scenes/scene.hpp"

namespace surefoot::scenes {

/// Scales, turns and moves a scene, so that one written for a body 1.8 tall at the origin serves any size and place.
struct View {
  const char* name = "human";
  double scale = 1;
  Rotation rotation;
  Vec3 offset;

  [[nodiscard]] Vec3 direction(const Vec3& in_scene) const { return rotate(rotation, in_scene); }
  [[nodiscard]] Vec3 vector(const Vec3& in_scene) const { return direction(in_scene) * scale; }
  [[nodiscard]] Vec3 point(const Vec3& in_scene) const { return vector(in_scene) + offset; }

  [[nodiscard]] Vec3 direction_back(const Vec3& in_world) const { return rotate(inverse(rotation), in_world); }
  [[nodiscard]] Vec3 vector_back(const Vec3& in_world) const { return direction_back(in_world) / scale; }
  [[nodiscard]] Vec3 point_back(const Vec3& in_world) const { return vector_back(in_world - offset); }

  [[nodiscard]] Scene of(Scene scene) const;
  /// `kill_y` follows only a view that keeps +Y up.
  [[nodiscard]] CharacterSettings of(CharacterSettings settings) const;
};

/// Bodies of 1.8 m, 3 cm, 30 cm and 30 m; turned; 140 km out, at 1.8 m and at 3 cm; and with a tilted up direction.
[[nodiscard]] std::span<const View> standard_views();

}  // namespace surefoot::scenes
