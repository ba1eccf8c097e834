#pragma once

#include <memory>
#include <optional>
#include <type_traits>
#include <variant>
#include <vector>

#include "surefoot/level.hpp"
#include "surefoot/passes.hpp"
#include "surefoot/world.hpp"

// A level may gain kinds of shape, but what the engine collides with and draws is a fixed set. `lower` turns the first
// into the second. Code that handles every shape visits its result, and so needs no change for a new kind.

namespace surefoot::level {

/// It owns generated triangles, and only points to those that the level lists.
using MeshRef = std::shared_ptr<const MeshShape>;

/// A shape in its own space. It may point into the `LevelShape` that it came from. A model and a terrain are costly to
/// load, so that is left to `ShapeFactory`.
using LoweredShape =
    std::variant<Sphere, Capsule, Box, Arc, std::vector<Box>, MeshRef, const ModelShape*, const TerrainShape*>;

[[nodiscard]] LoweredShape lower(const LevelShape& shape);

/// The lowered shape as a `Shape`, if it is one of that variant's alternatives as it stands.
template <class Variant>
[[nodiscard]] std::optional<Variant> lower_to(const LevelShape& shape) {
  const auto convert = []<class Lowered>(const Lowered& lowered) {
    std::optional<Variant> converted;
    if constexpr (std::is_constructible_v<Variant, Lowered>) converted = lowered;
    return converted;
  };
  return std::visit(convert, lower(shape));
}

/// An error unless the shape is valid and `can_be_sensor`.
[[nodiscard]] Result<SensorShape> sensor_shape_of(const LevelShape& shape);

/// A sphere or a capsule as a `Capsule`. It is at `default_center` unless it states its own.
[[nodiscard]] Capsule capsule_of(const LevelHitShape& shape, const Vec3& default_center);

/// Visits every shape of an object or of a patch of scatter, those of its look too. They are const if it is.
template <class Record, class Visit>
void for_each_shape(Record& record, const Visit& visit) {
  if constexpr (requires { record.shape; }) visit(record.shape);
  if (!record.look) return;
  if (record.look->shape) visit(*record.look->shape);
  for (auto& part : record.look->parts) visit(part.shape);
}

// These three depend only on the kind of the shape.

/// Whether it lowers to a sphere, a capsule or an arc, which must be scaled uniformly.
[[nodiscard]] bool is_round(const LevelShape& shape);
/// Whether it lowers to a mesh, a model or a terrain.
[[nodiscard]] bool is_mesh_like(const LevelShape& shape);
[[nodiscard]] bool can_be_sensor(const LevelShape& shape);

/// The surface of a shape in its own space. A sphere or a capsule is approximated, and a capsule must lie along Y with
/// `a` below `b`, as a level's do.
[[nodiscard]] std::vector<Triangle> triangulate(const Shape& shape);
/// The closed surface of the space in which a point hits the arc.
[[nodiscard]] std::vector<Triangle> triangulate(const Arc& arc);

/// Nothing unless it is a capsule or a sphere.
[[nodiscard]] std::optional<Capsule> as_capsule(const Shape& shape);

}  // namespace surefoot::level
