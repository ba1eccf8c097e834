#include "bench/course.hpp"

#include <algorithm>
#include <array>

#include "scenes/random.hpp"

namespace surefoot::bench {
namespace {

/// Enough for any library's own margin round the body.
constexpr double clearance = 0.05;
/// A spawn needs this much free way in some direction, which rules out the insides of pillars and cupboards.
constexpr double elbow_room = 1;
constexpr std::array<Vec3, 4> ways{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
/// These two bound the search in a scene that is huge, or has next to no ground.
constexpr int max_storeys = 256;
constexpr std::size_t max_rays_per_spawn = 1000;

Bounds placed_bounds(const scenes::TriangleList& list, const Transform& transform) {
  Bounds all;
  for (const IndexedTriangle& triangle : list.triangles) {
    for (const std::uint32_t corner : triangle) all = merged(all, transform_point(transform, list.vertices[corner]));
  }
  return all;
}

Bounds placed_bounds(const Primitive& shape, const Transform& transform) {
  const auto [low, high] = bounds_of(shape);
  Bounds all;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 point{corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y, corner & 4 ? high.z : low.z};
    all = merged(all, transform_point(transform, point));
  }
  return all;
}

Bounds scene_bounds(const scenes::Scene& scene) {
  Bounds all;
  for (const scenes::Solid& solid : scene.solids) {
    all =
        merged(all, std::visit([&](const auto& shape) { return placed_bounds(shape, solid.transform); }, solid.shape));
  }
  return all;
}

bool has_room(const World& world, const CharacterSettings& settings, const Vec3& feet) {
  const Vec3 foot = feet + Vec3{0, settings.radius, 0};
  const Vec3 head = feet + Vec3{0, settings.height - settings.radius, 0};
  if (world.object_at(foot) || world.overlap(Capsule{foot, head, settings.radius + clearance / 2}, {}) > 0)
    return false;

  const Capsule above_steps{foot + Vec3{0, settings.step_height, 0}, head, settings.radius};
  return std::ranges::any_of(ways, [&](const Vec3& way) { return !world.cast(above_steps, way * elbow_room); });
}

/// Whether there is ground all round, as there is not on a rail or on top of a wall.
bool has_footing(const World& world, const CharacterSettings& settings, const Vec3& feet) {
  const Vec3 reach{0, 2 * settings.radius + settings.step_height, 0};
  return std::ranges::all_of(ways, [&](const Vec3& way) {
    return world.cast_ray(feet + way * (2 * settings.radius) + reach, reach * -2).has_value();
  });
}

/// Every surface under `from` that could be on a storey of its own. The first one met is often a roof.
std::vector<WorldHit> surfaces_below(const World& world, Vec3 from, double bottom, double body_height) {
  std::vector<WorldHit> surfaces;
  for (int storey = 0; storey < max_storeys && from.y > bottom; ++storey) {
    const std::optional<WorldHit> hit = world.cast_ray(from, {0, bottom - from.y, 0});
    if (!hit) break;
    if (hit->fraction > 0) surfaces.push_back(*hit);
    from.y += (bottom - from.y) * hit->fraction - body_height;
  }
  return surfaces;
}

/// Whether a mesh's triangle has its front down, like the ceiling of a level that is only meant to be seen from inside.
bool faces_down(const scenes::Solid& solid, std::uint32_t triangle) {
  const auto* list = std::get_if<scenes::TriangleList>(&solid.shape);
  if (list == nullptr) return false;
  const auto corner = [&](int index) {
    return transform_point(solid.transform, list->vertices[list->triangles[triangle][index]]);
  };
  return cross(corner(1) - corner(0), corner(2) - corner(0)).y < 0;
}

enum class Sides : bool { front, both };

/// It may find too few.
std::vector<Vec3> find_spawns(const scenes::Scene& scene, const Bounds& bounds, std::size_t count, Sides sides,
                              Company company) {
  const CharacterSettings settings = runner_settings();
  const World world = scenes::build_world(scene);
  const std::vector<ObjectId> objects = world.objects();
  scenes::Random random(1);
  std::vector<Vec3> spawns;
  World taken;
  for (std::size_t ray = 0; ray < count * max_rays_per_spawn && spawns.size() < count; ++ray) {
    const Vec3 sky{random.between(bounds.low.x, bounds.high.x), bounds.high.y + 1,
                   random.between(bounds.low.z, bounds.high.z)};
    for (const WorldHit& hit : surfaces_below(world, sky, bounds.low.y - 1, settings.height)) {
      const scenes::Solid& solid = scene.solids[std::ranges::find(objects, hit.object) - objects.begin()];
      if (hit.normal.y < cos_degrees(settings.max_slope)) continue;
      if (sides == Sides::front && faces_down(solid, hit.triangle)) continue;
      // On a slope the round foot touches off its lowest point, so it stands higher.
      const Vec3 feet = hit.point + Vec3{0, (settings.radius + clearance) / hit.normal.y - settings.radius, 0};
      if (!has_room(world, settings, feet) || !has_footing(world, settings, feet)) continue;
      const Capsule column{feet, feet + Vec3{0, settings.height, 0}, settings.radius + clearance};
      if (taken.overlap(column, {}) > 0) continue;
      spawns.push_back(feet);
      if (company == Company::blocking) taken.add(column).value();
    }
  }
  return spawns;
}

}  // namespace

bool Course::is_left_at(const Vec3& position) const {
  return position.y < bounds.low.y - 1 || position.x < bounds.low.x || position.x > bounds.high.x ||
         position.z < bounds.low.z || position.z > bounds.high.z;
}

CharacterSettings runner_settings() {
  return {.height = 1.8,
          .radius = 0.3,
          .step_height = 0.35,
          .max_slope = 50,
          .run_speed = 5,
          .run_up_time = 0,
          .air_control = 1,
          .gravity = 20};
}

Result<Course> plan_course(const scenes::Scene& scene, std::size_t count, Company company) {
  const Bounds bounds = scene_bounds(scene);
  // Some files are wound the wrong way throughout.
  for (const Sides sides : {Sides::front, Sides::both}) {
    std::vector<Vec3> spawns = find_spawns(scene, bounds, count, sides, company);
    if (spawns.size() < count) continue;
    spawns.resize(count);
    return Course{std::move(spawns), bounds};
  }
  return Error{"too little ground has room for a body 1.8 tall, with +Y up"};
}

void make_room_for_box(const scenes::Scene& scene, Course& course) {
  constexpr double margin = 0.005;
  const World world = scenes::build_world(scene);
  CharacterSettings larger = runner_settings();
  larger.height += 2 * margin;
  larger.box = {larger.radius + margin, larger.radius + margin, larger.radius + margin};
  std::vector<Vec3> kept;
  for (const Vec3& spawn : course.spawns) {
    const CharacterState body = place(world, larger, spawn);
    if (!body.stuck) kept.push_back(body.position + Vec3{0, margin, 0});
  }
  course.spawns = std::move(kept);
}

}  // namespace surefoot::bench
