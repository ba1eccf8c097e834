#pragma once

#include <cstdint>
#include <optional>

#include "base/linear.hpp"
#include "collision/boxes.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

/// An object as queries see it: its shape lowered to one of four kinds, with its transform folded in.
struct Collider {
  enum class Kind : std::uint8_t { box, rounded, mesh, terrain };

  Kind kind = Kind::box;
  Layers layers = 0;
  ObjectId id;
  bool hollow = false;
  bool one_way = false;
  bool probed = true;
  /// Whether it is a mesh with no open edge.
  bool closed = false;
  /// As `MeshOptions::solid`.
  bool solid = false;
  /// Whether it is a terrain of one height, which has only two triangles.
  bool flat = false;
  /// The number of its movement in this tick, or 0 if it has none. `frame` is its pose at the end of the tick. A step
  /// must ask `WorldData::is_moving` instead, since its character may have played that movement already.
  std::uint64_t movement = 0;
  Frame frame;
  /// Half the size of a box, the scale of a mesh or terrain, or the vector from a capsule's centre to one end.
  Vec3 extent;
  double rounding = 0;
  std::optional<Mesh> mesh;
  /// Borrowed from the shape that the collider was made from.
  const TerrainData* terrain = nullptr;

  [[nodiscard]] bool passes(const Filter& filter) const { return filter.meets(id, layers); }

  /// Whether it is a mesh whose inside is solid.
  [[nodiscard]] bool is_solid_mesh() const { return closed && !hollow; }
  /// Whether it is such a mesh to every query, and not only to characters, `overlap` and `object_at`.
  [[nodiscard]] bool is_solid_to_all_queries() const { return solid && !hollow; }
  [[nodiscard]] bool is_uneven_terrain() const { return kind == Kind::terrain && !flat; }

  [[nodiscard]] Obb box() const { return {frame, extent}; }
  [[nodiscard]] Capsule capsule() const { return {frame.to_world(-extent), frame.to_world(extent), rounding}; }

  /// From the world to the space of a mesh's stored vertices, or of a terrain.
  [[nodiscard]] Vec3 to_mesh(const Vec3& point) const { return unscaled(frame.to_local(point)); }
  [[nodiscard]] Vec3 vector_to_mesh(const Vec3& v) const { return unscaled(frame.vector_to_local(v)); }
  /// Most colliders are not scaled, and skip the divisions.
  [[nodiscard]] Vec3 unscaled(const Vec3& v) const { return extent == splat(1) ? v : quotient(v, extent); }

  /// Of a mesh or terrain, in its stored space.
  [[nodiscard]] Bounds stored_bounds() const;
  [[nodiscard]] Bounds bounds() const;
};

/// Whether a quaternion is finite and not zero.
[[nodiscard]] bool is_rotation(const Rotation& rotation);
inline bool is_uniform_scale(const Vec3& scale) { return smallest(absolute(scale)) == largest(absolute(scale)); }
/// The matrix that flips each axis on which the scale is negative.
[[nodiscard]] Matrix mirror_of(const Vec3& scale);
[[nodiscard]] std::optional<Error> validate_transform(const Transform& transform);

/// The one place where a `Shape` is lowered. It leaves the id and the options for the caller to fill in.
[[nodiscard]] Result<Collider> make_collider(const Shape& shape, const Transform& transform);

}  // namespace surefoot
