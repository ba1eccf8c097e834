#include "editor/scene/picking.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/linear.hpp"
#include "level/shapes.hpp"

namespace surefoot::editor {
namespace {

/// Where a ray enters a box, in multiples of `delta`. Infinite if it misses.
double ray_box_entry(const Bounds& box, const Vec3& origin, const Vec3& delta) {
  // A relative tolerance, so that rounding does not cull a surface that lies on a face of its AABB.
  constexpr double slack = 1e-9;
  const auto [entry, exit] = ray_box_interval(box, origin, delta);
  return entry > exit * (1 + slack) ? infinity : entry;
}

/// A world reports only its nearest hit, so each shape is tested alone in a scratch world.
std::optional<Hit> cast_at_shapes(const SceneNode& node, const Vec3& origin, const Vec3& delta, World& scratch) {
  std::optional<Hit> first;
  for (const Shape& shape : node.shapes) {
    const Result<ObjectId> id = scratch.add(shape, node.pose);
    if (!id) continue;
    const std::optional<WorldHit> hit = scratch.cast_ray(origin, delta);
    scratch.remove(*id);
    if (hit && (!first || hit->fraction < first->fraction)) first = *hit;
  }
  return first;
}

void cast_at_looks(const SceneNode& node, const Vec3& origin, const Vec3& delta, std::optional<Hit>& first) {
  const Transform place = placement_of(node).transform;
  const Rotation back = inverse(place.rotation);
  const Vec3 from = quotient(rotate(back, origin - place.position), place.scale);
  const Vec3 along = quotient(rotate(back, delta), place.scale);
  for (const auto& mesh : node.renderable.mesh_set.meshes) {
    if (ray_box_entry(mesh->bounds, from, along) > (first ? first->fraction : 1)) continue;
    const auto corner = [&](std::size_t i) { return viewer::vector_of(mesh->vertices[mesh->indices[i]].position); };
    for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
      const auto hit = cast_ray(from - mesh->origin, along, Triangle{corner(i), corner(i + 1), corner(i + 2)});
      if (!hit || (first && hit->fraction >= first->fraction)) continue;
      first = Hit{hit->fraction, origin + delta * hit->fraction,
                  normalized(rotate(place.rotation, quotient(hit->normal, place.scale)))};
    }
  }
}

/// For an oriented box with these half axes.
bool is_box_inside(const Vec3& middle, const Matrix& halves, const SelectionVolume& volume) {
  return std::ranges::all_of(volume.planes, [&](const SelectionVolume::Plane& plane) {
    const Vec3 reach = absolute(transposed(halves) * plane.inward);
    return dot(middle - plane.point, plane.inward) >= reach.x + reach.y + reach.z;
  });
}

std::optional<Capsule> round_shape_of(const SceneNode& node) {
  if (node.has_separate_look) return std::nullopt;
  const std::optional<Capsule> own = level::as_capsule(node.shapes.front());
  if (!own) return std::nullopt;
  return Capsule{transform_point(node.pose, own->a), transform_point(node.pose, own->b),
                 own->radius * std::abs(node.pose.scale.x)};
}

}  // namespace

std::pair<double, double> ray_box_interval(const Bounds& box, const Vec3& origin, const Vec3& delta) {
  double entry = 0;
  double exit = infinity;
  for (double Vec3::*axis : {&Vec3::x, &Vec3::z, &Vec3::y}) {
    const double low = box.low.*axis - origin.*axis;
    const double high = box.high.*axis - origin.*axis;
    if (delta.*axis == 0 && (low > 0 || high < 0)) return {1, 0};
    if (delta.*axis == 0) continue;
    entry = std::max(entry, (delta.*axis > 0 ? low : high) / delta.*axis);
    exit = std::min(exit, (delta.*axis > 0 ? high : low) / delta.*axis);
    // Most boxes are clear misses, which need no more axes.
    if (entry > 2 * exit) break;
  }
  return {entry, exit};
}

std::optional<PickHit> raycast_nodes(const SceneNodes& nodes, const Vec3& origin, const Vec3& direction,
                                     bool includes_looks, const std::function<bool(const SceneNode&)>& filter) {
  const std::span<const Bounds> bounds = nodes.bounds();
  std::vector<std::pair<double, std::size_t>> near;
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const double entry = ray_box_entry(bounds[i], origin, direction);
    if (std::isfinite(entry)) near.emplace_back(entry, i);
  }
  std::ranges::sort(near);
  std::optional<PickHit> first;
  World scratch;
  for (const auto& [entry, index] : near) {
    if (first && first->distance < entry) break;
    const SceneNode& node = *nodes.all()[index];
    if (!filter(node)) continue;
    const double reach = 2 * (entry + length(bounds[index].high - bounds[index].low));
    std::optional<Hit> hit = cast_at_shapes(node, origin, direction * reach, scratch);
    if (hit && hit->fraction == 0) continue;
    if (includes_looks && node.has_separate_look) cast_at_looks(node, origin, direction * reach, hit);
    if (!hit || (first && first->distance <= hit->fraction * reach)) continue;
    const Vec3 normal = dot(hit->normal, direction) > 0 ? -hit->normal : hit->normal;
    first = PickHit{{ItemKind::object, index}, hit->point, normal, hit->fraction * reach};
  }
  return first;
}

bool is_inside(const Capsule& capsule, const SelectionVolume& volume) {
  return std::ranges::all_of(volume.planes, [&](const SelectionVolume::Plane& plane) {
    return std::min(dot(capsule.a - plane.point, plane.inward), dot(capsule.b - plane.point, plane.inward)) >=
           capsule.radius * length(plane.inward);
  });
}

bool is_inside(const SceneNode& node, const Bounds& bounds, const SelectionVolume& volume) {
  const Vec3 half = half_size_of(bounds);
  if (!is_box_inside(center_of(bounds), {{}, {}, {}}, volume)) return false;
  if (is_box_inside(center_of(bounds), {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}, volume)) return true;
  if (const std::optional<Capsule> round = round_shape_of(node)) return is_inside(*round, volume);
  const Bounds own = local_bounds(node);
  const Vec3 own_half = product(half_size_of(own), node.pose.scale);
  const Matrix turn = matrix_of(node.pose.rotation);
  return is_box_inside(transform_point(node.pose, center_of(own)),
                       {turn.x * own_half.x, turn.y * own_half.y, turn.z * own_half.z}, volume);
}

}  // namespace surefoot::editor
