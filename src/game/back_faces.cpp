#include "game/back_faces.hpp"

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "collision/gather.hpp"

namespace surefoot {
namespace {

bool has_triangles(const Collider& collider) {
  return collider.kind == Collider::Kind::mesh || collider.kind == Collider::Kind::terrain;
}

}  // namespace

BackFaces::BackFaces(const World& world, const Filter& filter, double body_height)
    : world_(world), filter_(filter), thickness_(body_height * tolerance::same_surface) {}

int BackFaces::crossing_at(const Vec3& point, const Vec3& direction) const {
  const Vec3 half = direction * thickness_;
  bool has_back = false;
  bool has_front = false;
  for_each_collider_near(world_.data(), filter_, {{point, point}, thickness_}, [&](const Collider& collider) {
    if (!has_triangles(collider) || collider.hollow || collider.one_way) return;
    const bool is_mirrored = collider.extent.x * collider.extent.y * collider.extent.z < 0;
    for_each_facet_near(collider, Frame(point, {}), {{Vec3{}, Vec3{}}, thickness_}, [&](const Facet& facet) {
      if (!cast_ray(-half, half * 2, facet.corners)) return;
      const auto& [a, b, c] = facet.corners;
      const bool is_from_behind = (dot(cross(b - a, c - a), direction) > 0) != is_mirrored;
      (is_from_behind ? has_back : has_front) = true;
    });
  });
  return (has_back ? 1 : 0) - (has_front ? 1 : 0);
}

BackFaces::RayExit BackFaces::exit_along(Vec3 from, const Vec3& direction, double reach) const {
  constexpr int max_crossings = 32;
  int exits = 0;
  for (int crossings = 0; crossings < max_crossings; ++crossings) {
    const auto hit = world_.cast_ray(from, direction * reach, filter_);
    if (!hit) return {};
    if (!has_triangles(world_.data().colliders[hit->object.index])) break;
    exits += crossing_at(hit->point, direction);
    if (exits > 0) return {.mesh = hit->object};
    from = hit->point + direction * thickness_;
  }
  return {.is_blocked = true};
}

std::optional<ObjectId> BackFaces::enclosing_mesh(const Vec3& point, const Vec3& up, double reach,
                                                  int horizontal_rays) const {
  const auto above = exit_along(point, up, reach).mesh;
  if (!above || exit_along(point, -up, reach).mesh) return above;
  const Frame frame = upright_frame({}, up);
  int blocked = 0;
  for (int ray = 0; ray < horizontal_rays; ++ray) {
    const double degrees = ray * 360.0 / horizontal_rays;
    const RayExit exit =
        exit_along(point, frame.vector_to_world({sin_degrees(degrees), 0, cos_degrees(degrees)}), reach);
    if (!exit.mesh && (!exit.is_blocked || 2 * ++blocked > horizontal_rays)) return std::nullopt;
  }
  return above;
}

}  // namespace surefoot
