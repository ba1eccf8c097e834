#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>

#include "surefoot/math.hpp"

// Shapes, and the tests between them as pure functions that need no world.

namespace surefoot {

struct Sphere {
  Vec3 center;
  double radius = 0;
};

/// Every point within `radius` of the segment from `a` to `b`.
struct Capsule {
  Vec3 a;
  Vec3 b;
  double radius = 0;
};

struct Box {
  /// Whole edge lengths, not halves.
  Vec3 size;
  Vec3 center;
  Rotation rotation;
};

/// Solid from both sides.
struct Triangle {
  Vec3 a;
  Vec3 b;
  Vec3 c;
};

using Primitive = std::variant<Sphere, Capsule, Box, Triangle>;

/// Where a moving point or shape first meets a surface.
struct Hit {
  /// The share of the displacement that is free, from 0 to 1.
  double fraction = 0;
  /// On the surface.
  Vec3 point;
  /// Of length 1, from the surface towards what hit it.
  Vec3 normal;
};

/// How far a shape is from a surface.
struct Separation {
  /// Negative in overlap. It is the depth of the overlap until the capsule's axis itself reaches the surface.
  double distance = 0;
  /// The nearest point of the surface.
  Vec3 point;
  /// Of length 1, from the surface towards the shape.
  Vec3 normal;
};

/// The point of `shape` nearest to `point`, which is `point` itself inside a solid.
[[nodiscard]] Vec3 closest_point(const Vec3& point, const Primitive& shape);

[[nodiscard]] Separation separation(const Capsule& capsule, const Primitive& shape);
[[nodiscard]] Separation separation(const Sphere& sphere, const Primitive& shape);

/// Follows a ray from `origin` to `origin + displacement`. One that starts inside a solid hits at fraction 0.
[[nodiscard]] std::optional<Hit> cast_ray(const Vec3& origin, const Vec3& displacement, const Primitive& shape);

/// Moves a shape in a straight line. One that starts in overlap hits at fraction 0; one that only touches may leave.
[[nodiscard]] std::optional<Hit> cast(const Capsule& capsule, const Vec3& displacement, const Primitive& shape);
[[nodiscard]] std::optional<Hit> cast(const Sphere& sphere, const Vec3& displacement, const Primitive& shape);

[[nodiscard]] Bounds bounds_of(const Primitive& shape);

/// One of the 12 triangles that queries name on a box, wound counter-clockwise as seen from outside. They come in
/// pairs, for the faces -X, +X, -Y, +Y, -Z and +Z.
[[nodiscard]] Triangle box_triangle(const Box& box, std::uint32_t index);

}  // namespace surefoot
