#include "geometry/rays.hpp"
#include "world/gather.hpp"
#include "world/queries.hpp"

namespace surefoot {
namespace {

struct MeshTriangle {
  Triangle corners;
  std::uint32_t source;
};

/// Calls `visit` with each triangle that a ray in the mesh's space crosses before `limit`, which `visit` may lower.
template <class Visit>
void for_each_crossing(const MeshData& mesh, const Vec3& origin, const Vec3& displacement, const double& limit,
                       const Visit& visit) {
  const Ray ray(origin, displacement);
  for_each_leaf_in_order(mesh.tree(), PathTest({origin, origin}, displacement), limit, [&](std::uint32_t place) {
    const MeshLeaf leaf = mesh.leaf(place);
    for (std::size_t i = 0; i < leaf.size(); ++i) {
      const MeshTriangle triangle{leaf.triangle(i), leaf.source(i)};
      const auto hit = ray.against(triangle.corners);
      if (hit && hit->fraction <= limit) visit(triangle, *hit);
    }
  });
}

template <class Visit>
void for_each_crossing(const TerrainData& terrain, const Vec3& origin, const Vec3& displacement, const double& limit,
                       const Visit& visit) {
  const Ray ray(origin, displacement);
  const TerrainPathTest path(terrain, {origin, origin}, displacement);
  for_each_patch_in_order(terrain, path, limit, [&](const Patch& patch) {
    for (const std::uint32_t half : {0U, 1U}) {
      const auto hit = ray.against(patch.half(half));
      if (hit && hit->fraction <= limit) visit(patch.first_triangle + half, *hit);
    }
  });
}

std::uint32_t name_of(const MeshTriangle& triangle) { return triangle.source; }
std::uint32_t name_of(std::uint32_t terrain_triangle) { return terrain_triangle; }

template <class Stored>
std::optional<WorldHit> ray_against_triangles(const Collider& collider, const Stored& stored, const Vec3& origin,
                                              const Vec3& displacement, double limit) {
  std::optional<WorldHit> best;
  for_each_crossing(stored, collider.to_mesh(origin), collider.vector_to_mesh(displacement), limit,
                    [&](const auto& triangle, const Hit& hit) {
                      if (best && hit.fraction == limit && best->triangle < name_of(triangle)) return;
                      best = WorldHit{hit, {collider.id, name_of(triangle)}};
                      limit = hit.fraction;
                    });
  if (best) {
    best->point = origin + displacement * best->fraction;
    best->normal = normalized(collider.frame.vector_to_world(quotient(best->normal, collider.extent)));
  }
  return best;
}

/// A ray from inside leaves through more front faces than it enters by.
bool is_inside_along(const MeshData& mesh, const Vec3& point, const Vec3& direction) {
  int exits = 0;
  const Vec3 displacement = direction * (2 * length(mesh.bounds.high - mesh.bounds.low));
  for_each_crossing(mesh, point, displacement, 1, [&](const MeshTriangle& triangle, const Hit&) {
    const auto [a, b, c] = triangle.corners;
    exits += dot(cross(b - a, c - a), direction) > 0 ? 1 : -1;
  });
  return exits > 0;
}

bool is_inside_mesh(const MeshData& mesh, const Vec3& point) {
  if (!mesh.closed || !contains(mesh.bounds, {point, point})) return false;
  // A ray exactly through an edge counts it twice. The angles are odd so that it is rare, and a second ray confirms.
  return is_inside_along(mesh, point, {0.137, 0.943, 0.303}) && is_inside_along(mesh, point, {-0.829, 0.211, 0.518});
}

}  // namespace

std::optional<WorldHit> cast_ray(const Collider& collider, const Vec3& origin, const Vec3& displacement, double limit) {
  if (collider.kind == Collider::Kind::mesh) {
    return ray_against_triangles(collider, collider.mesh->data(), origin, displacement, limit);
  }
  if (collider.kind == Collider::Kind::terrain) {
    return ray_against_triangles(collider, *collider.terrain, origin, displacement, limit);
  }
  const Frame& frame = collider.frame;
  const Vec3 start = frame.to_local(origin);
  const Vec3 move = frame.vector_to_local(displacement);
  const bool is_box = collider.kind == Collider::Kind::box;
  const auto hit = is_box ? ray_against_box(start, move, collider.extent)
                          : ray_against_capsule(start, move, {-collider.extent, collider.extent, collider.rounding});
  if (!hit || hit->fraction > limit) return std::nullopt;
  const std::uint32_t triangle = is_box ? FramedBox{{}, collider.extent}.triangle_at(hit->point, hit->normal) : 0;
  return WorldHit{{hit->fraction, origin + displacement * hit->fraction, frame.vector_to_world(hit->normal)},
                  {collider.id, triangle}};
}

bool contains(const Collider& collider, const Vec3& point) {
  if (collider.kind == Collider::Kind::box) return collider.box().contains(point);
  if (collider.kind == Collider::Kind::terrain) return false;
  if (collider.kind == Collider::Kind::mesh) {
    return !collider.hollow && is_inside_mesh(collider.mesh->data(), collider.to_mesh(point));
  }
  const auto [a, b, radius] = collider.capsule();
  return length_squared(point - closest_on_segment(point, a, b)) < square(radius);
}

std::optional<WorldHit> World::cast_ray(const Vec3& origin, const Vec3& displacement, const Filter& filter) const {
  if (!is_usable(origin) || !is_usable(displacement)) return std::nullopt;
  std::optional<WorldHit> best;
  double limit = 1;
  for_each_leaf_in_order(data_->tree.tree(), PathTest({origin, origin}, displacement), limit, [&](std::uint32_t index) {
    const Collider& collider = data_->colliders[index];
    if (!collider.passes(filter)) return;
    const auto hit = surefoot::cast_ray(collider, origin, displacement, limit);
    if (!hit || (best && hit->fraction == limit && best->object.index < index)) return;
    best = hit;
    limit = hit->fraction;
  });
  return best;
}

ObjectId World::object_at(const Vec3& point, const Filter& filter) const {
  ObjectId found;
  if (!is_usable(point)) return found;
  for_each_collider_near(*data_, filter, {{point, point}, 0}, [&](const Collider& collider) {
    if ((!found || collider.id.index < found.index) && contains(collider, point)) found = collider.id;
  });
  return found;
}

}  // namespace surefoot
