#include "collision/collider.hpp"

#include <cmath>

#include "base/tolerances.hpp"
#include "collision/capsule_query.hpp"
#include "collision/mesh/mesh_data.hpp"
#include "collision/terrain/terrain_data.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {
namespace {

Collider placed(Collider::Kind kind, const Transform& transform, const Vec3& center, const Vec3& extent) {
  Collider collider;
  collider.kind = kind;
  collider.frame = {transform_point(transform, center), matrix_of(transform.rotation)};
  collider.extent = extent;
  return collider;
}

Result<Collider> collider_of(const Mesh& mesh, const Transform& transform) {
  Collider collider = placed(Collider::Kind::mesh, transform, mesh.data().origin, transform.scale);
  collider.mesh = mesh;
  collider.closed = mesh.is_closed();
  collider.solid = mesh.data().solid;
  return collider;
}

Result<Collider> collider_of(const Terrain& terrain, const Transform& transform) {
  Collider collider = placed(Collider::Kind::terrain, transform, {}, transform.scale);
  collider.terrain = &terrain.data();
  collider.flat = terrain.is_flat();
  return collider;
}

Result<Collider> collider_of(const Capsule& capsule, const Transform& transform) {
  if (!is_usable(capsule)) return Error{"the radius must not be negative, and every number must be finite"};
  if (!is_uniform_scale(transform.scale)) return Error{"scale: a sphere or capsule must be scaled equally on all axes"};
  Collider collider = placed(Collider::Kind::rounded, transform, (capsule.a + capsule.b) * 0.5,
                             product((capsule.b - capsule.a) * 0.5, transform.scale));
  collider.rounding = capsule.radius * std::abs(transform.scale.x);
  return collider;
}

Result<Collider> collider_of(const Sphere& sphere, const Transform& transform) {
  return collider_of(Capsule{sphere.center, sphere.center, sphere.radius}, transform);
}

Result<Mesh> mesh_of(const Box& box) {
  HookedVector<Vec3> vertices;
  HookedVector<IndexedTriangle> triangles;
  for (std::uint32_t i = 0; i < 12; ++i) {
    const auto [a, b, c] = box_triangle(box, i);
    vertices.insert(vertices.end(), {a, b, c});
    triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  return Mesh::build(vertices, triangles, {}, {.solid = true});
}

Result<Collider> collider_of(const Box& box, const Transform& transform) {
  if (!is_usable(box.size) || smallest(box.size) < 0) return Error{"size: must be finite and not negative"};
  if (!is_usable(box.center)) return Error{"center: must be finite"};
  if (!is_rotation(box.rotation)) return Error{"the box's rotation must be finite and not zero"};
  if (box.rotation != Rotation{} && !is_uniform_scale(transform.scale)) {
    // A rotated box that is scaled unevenly is sheared, so it becomes a mesh.
    const Result<Mesh> mesh = mesh_of(box);
    return mesh ? collider_of(*mesh, transform) : mesh.error();
  }
  const Vec3 size = absolute(transform.scale);
  Collider collider = placed(Collider::Kind::box, transform, box.center, product(box.size * 0.5, size));
  // Mirrors are kept in the axes, so that the triangles keep their numbers.
  collider.frame = {collider.frame.origin(),
                    collider.frame.axes() * mirror_of(transform.scale) * matrix_of(box.rotation)};
  return collider;
}

}  // namespace

Bounds Collider::stored_bounds() const { return mesh ? mesh->data().bounds : terrain->bounds(); }

Bounds Collider::bounds() const {
  switch (kind) {
    case Kind::box:
      return frame.to_world(around({}, extent));
    case Kind::rounded:
      return surefoot::bounds_of(capsule());
    case Kind::mesh:
    case Kind::terrain:
      break;
  }
  const Bounds local = stored_bounds();
  if (local.empty()) return {frame.origin(), frame.origin()};
  return frame.to_world(spanning(product(local.low, extent), product(local.high, extent)));
}

bool is_rotation(const Rotation& rotation) {
  const Vec3 axis{rotation.x, rotation.y, rotation.z};
  const double size = largest(absolute(axis)) + std::abs(rotation.w);
  return is_finite(axis) && size >= tolerance::smallest_size && size <= tolerance::largest_coordinate;
}

Matrix mirror_of(const Vec3& scale) {
  const Vec3 sign = quotient(scale, absolute(scale));
  return {{sign.x, 0, 0}, {0, sign.y, 0}, {0, 0, sign.z}};
}

std::optional<Error> validate_transform(const Transform& transform) {
  if (!is_usable(transform.position)) return Error{"position: must be finite and within 1e15"};
  if (!is_rotation(transform.rotation)) return Error{"rotation: must be finite and not zero"};
  if (!is_usable(transform.scale) || smallest(absolute(transform.scale)) < tolerance::smallest_size) {
    return Error{"scale: must be finite and not zero on any axis"};
  }
  return std::nullopt;
}

Result<Collider> make_collider(const Shape& shape, const Transform& transform) {
  if (auto error = validate_transform(transform)) return *error;
  Result<Collider> collider = std::visit([&](const auto& kind) { return collider_of(kind, transform); }, shape);
  if (!collider) return collider;
  const Bounds bounds = collider->bounds();
  if (!is_usable(bounds.low) || !is_usable(bounds.high)) return Error{"it reaches beyond 1e15"};
  return collider;
}

}  // namespace surefoot
