#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "collision/mesh/solids.hpp"
#include "level/shapes.hpp"

// One `lower_kind` for each kind of level shape. Its return type decides how the kind collides, is drawn and may be
// scaled. A kind that generates triangles returns `std::make_shared<const MeshShape>(...)` as a `MeshRef`, wound
// counter-clockwise as seen from outside. The editor lowers pasted shapes before it validates them, so clamp any count.

namespace surefoot::level {
namespace {

Box lower_kind(const BoxShape& box) { return {box.size, box.center.value_or(Vec3{})}; }
Sphere lower_kind(const SphereShape& sphere) { return {sphere.center.value_or(Vec3{}), sphere.radius}; }
Capsule lower_kind(const CapsuleShape& capsule) { return capsule_of(capsule, {}); }
Arc lower_kind(const ArcShape& arc) { return {arc.tunnel_radius, arc.span, arc.tube, arc.clearance}; }
MeshRef lower_kind(const MeshShape& mesh) { return {MeshRef(), &mesh}; }
const ModelShape* lower_kind(const ModelShape& model) { return &model; }
const TerrainShape* lower_kind(const TerrainShape& terrain) { return &terrain; }

std::vector<Box> lower_kind(const BoxesShape& set) {
  std::vector<Box> boxes;
  boxes.reserve(set.boxes.size());
  for (const BoxShape& box : set.boxes) boxes.push_back(lower_kind(box));
  return boxes;
}

/// A shape that is not valid has no triangles.
MeshRef generated(const Result<SolidSurface>& surface) {
  if (!surface) return std::make_shared<const MeshShape>();
  const auto& [vertices, triangles] = *surface;
  return std::make_shared<const MeshShape>(
      MeshShape{{vertices.begin(), vertices.end()}, {triangles.begin(), triangles.end()}});
}

MeshRef lower_kind(const CylinderShape& cylinder) {
  return generated(cylinder_surface(cylinder.radius, cylinder.height));
}
MeshRef lower_kind(const HullShape& hull) { return generated(hull_surface(hull.points)); }
MeshRef lower_kind(const RampShape& ramp) { return generated(ramp_surface(ramp.size)); }

MeshRef lower_kind(const StairsShape& stairs) {
  const auto steps = static_cast<std::uint32_t>(std::clamp<std::int64_t>(stairs.steps, 1, Mesh::max_steps));
  return generated(stairs_surface(stairs.size, steps));
}

template <class... Lowered>
bool lowers_to_one_of(const LevelShape& shape) {
  return std::visit([](const auto& kind) { return (std::is_same_v<decltype(lower_kind(kind)), Lowered> || ...); },
                    shape);
}

}  // namespace

LoweredShape lower(const LevelShape& shape) {
  return std::visit([](const auto& kind) { return LoweredShape(lower_kind(kind)); }, shape);
}

Capsule capsule_of(const LevelHitShape& shape, const Vec3& default_center) {
  const Vec3 center = std::visit([&](const auto& kind) { return kind.center.value_or(default_center); }, shape);
  if (const auto* sphere = std::get_if<SphereShape>(&shape)) return {center, center, sphere->radius};
  const auto& capsule = std::get<CapsuleShape>(shape);
  const Vec3 half_axis = unit_y * (capsule.height / 2 - capsule.radius);
  return {center - half_axis, center + half_axis, capsule.radius};
}

bool is_round(const LevelShape& shape) { return lowers_to_one_of<Sphere, Capsule, Arc>(shape); }
bool can_be_sensor(const LevelShape& shape) {
  const bool is_convex_mesh = std::holds_alternative<CylinderShape>(shape) ||
                              std::holds_alternative<HullShape>(shape) || std::holds_alternative<RampShape>(shape);
  return is_convex_mesh || lowers_to_one_of<Sphere, Capsule, Box, Arc>(shape);
}

Result<SensorShape> sensor_shape_of(const LevelShape& shape) {
  if (!can_be_sensor(shape)) return Error{"its shape is not convex"};
  if (auto plain = lower_to<SensorShape>(shape)) return std::move(*plain);
  const auto hull = Mesh::hull(std::get<MeshRef>(lower(shape))->vertices);
  if (!hull) return hull.error();
  return SensorShape(*hull);
}

bool is_mesh_like(const LevelShape& shape) {
  return lowers_to_one_of<MeshRef, const ModelShape*, const TerrainShape*>(shape);
}

}  // namespace surefoot::level
