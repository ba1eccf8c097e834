#include "collision/collider.hpp"

#include <cmath>
#include <vector>

#include "base/tolerances.hpp"
#include "collision/capsule_query.hpp"
#include "collision/mesh/mesh_data.hpp"
#include "collision/terrain/terrain_data.hpp"

namespace surefoot {
namespace {

bool is_usable(const Rotation& rotation) {
  const double size = largest(absolute(Vec3{rotation.x, rotation.y, rotation.z})) + std::abs(rotation.w);
  return is_finite({rotation.x, rotation.y, rotation.z}) && size >= tolerance::smallest_size &&
         size <= tolerance::largest_coordinate;
}

bool is_even(const Vec3& scale) { return smallest(absolute(scale)) == largest(absolute(scale)); }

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
  return collider;
}

Result<Collider> collider_of(const Terrain& terrain, const Transform& transform) {
  Collider collider = placed(Collider::Kind::terrain, transform, {}, transform.scale);
  collider.terrain = &terrain.data();
  collider.flat = terrain.is_flat();
  return collider;
}

Result<Collider> collider_of(const Capsule& capsule, const Transform& transform) {
  if (!surefoot::is_usable(capsule)) return Error{"the radius must not be negative, and every number must be finite"};
  if (!is_even(transform.scale)) return Error{"scale: a sphere or capsule must be scaled equally on all axes"};
  Collider collider = placed(Collider::Kind::rounded, transform, (capsule.a + capsule.b) * 0.5,
                             product((capsule.b - capsule.a) * 0.5, transform.scale));
  collider.rounding = capsule.radius * std::abs(transform.scale.x);
  return collider;
}

Result<Collider> collider_of(const Sphere& sphere, const Transform& transform) {
  return collider_of(Capsule{sphere.center, sphere.center, sphere.radius}, transform);
}

Result<Mesh> mesh_of(const Box& box) {
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;
  for (std::uint32_t i = 0; i < 12; ++i) {
    const auto [a, b, c] = box_triangle(box, i);
    vertices.insert(vertices.end(), {a, b, c});
    triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  return Mesh::build(vertices, triangles);
}

Result<Collider> collider_of(const Box& box, const Transform& transform) {
  if (!surefoot::is_usable(box.size) || smallest(box.size) < 0) return Error{"size: must be finite and not negative"};
  if (!surefoot::is_usable(box.center)) return Error{"center: must be finite"};
  if (!is_usable(box.rotation)) return Error{"the box's rotation must be finite and not zero"};
  if (box.rotation != Rotation{} && !is_even(transform.scale)) {
    // Stretched across its own axes, the box is no longer square.
    const Result<Mesh> mesh = mesh_of(box);
    return mesh ? collider_of(*mesh, transform) : mesh.error();
  }
  const Vec3 size = absolute(transform.scale);
  Collider collider = placed(Collider::Kind::box, transform, box.center, product(box.size * 0.5, size));
  // Mirrors are kept in the axes, so that the triangles keep their numbers.
  const Vec3 sign = quotient(transform.scale, size);
  const Matrix mirror{{sign.x, 0, 0}, {0, sign.y, 0}, {0, 0, sign.z}};
  collider.frame = {collider.frame.origin(), collider.frame.axes() * mirror * matrix_of(box.rotation)};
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

Result<Collider> make_collider(const Shape& shape, const Transform& transform) {
  if (!surefoot::is_usable(transform.position)) return Error{"position: must be finite and within 1e15"};
  if (!is_usable(transform.rotation)) return Error{"rotation: must be finite and not zero"};
  if (!surefoot::is_usable(transform.scale) || smallest(absolute(transform.scale)) < tolerance::smallest_size) {
    return Error{"scale: must be finite and not zero on any axis"};
  }
  Result<Collider> collider = std::visit([&](const auto& kind) { return collider_of(kind, transform); }, shape);
  if (!collider) return collider;
  const Bounds bounds = collider->bounds();
  if (!surefoot::is_usable(bounds.low) || !surefoot::is_usable(bounds.high)) return Error{"it reaches beyond 1e15"};
  return collider;
}

}  // namespace surefoot
