#pragma once

#include "camera/interpolated_world.hpp"
#include "surefoot/camera.hpp"

namespace surefoot {

/// The camera boom (spring arm): the line from the pivot back to the eye, and how far along it a sphere can go.
class Boom {
 public:
  /// The sphere must be free at the pivot. `backward` has length 1.
  Boom(const InterpolatedWorld& world, const CameraSettings& settings, const Sphere& pivot, const Vec3& backward)
      : world_(world), settings_(settings), pivot_(pivot), backward_(backward) {}

  /// The greatest length, up to `limit`, with nothing but thin objects between the pivot and the sphere.
  [[nodiscard]] double unblocked(double limit) const;
  /// The same length, unless the sphere is then in a thin object. If it is, a length in front of that object.
  [[nodiscard]] double clear_of_thin(double length) const;

  [[nodiscard]] Vec3 point_at(double length) const { return pivot_.center + backward_ * length; }

 private:
  [[nodiscard]] bool is_thin(const Collider& collider) const;
  /// How far the sphere goes before it meets an object, or `limit` if that is less.
  [[nodiscard]] double hit_distance(const Collider& collider, double limit) const;

  const InterpolatedWorld& world_;
  const CameraSettings& settings_;
  Sphere pivot_;
  Vec3 backward_;
};

}  // namespace surefoot
