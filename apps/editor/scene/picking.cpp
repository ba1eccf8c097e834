#include "editor/scene/picking.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/linear.hpp"

namespace surefoot::editor {
namespace {

/// A box is taken to be larger by this share of its distance, so that rounding hides nothing that lies on its side.
constexpr double box_slack = 1e-9;

/// How many times `way` it is from `origin` to a box, if the ray meets it.
std::optional<double> entry_into(const Bounds& box, const Vec3& origin, const Vec3& way) {
  double entry = 0;
  double exit = infinity;
  for (double Vec3::*axis : {&Vec3::x, &Vec3::z, &Vec3::y}) {
    const double low = box.low.*axis - origin.*axis;
    const double high = box.high.*axis - origin.*axis;
    if (way.*axis == 0) {
      if (low > 0 || high < 0) return std::nullopt;
      continue;
    }
    entry = std::max(entry, (way.*axis > 0 ? low : high) / way.*axis);
    exit = std::min(exit, (way.*axis > 0 ? high : low) / way.*axis);
    if (entry > exit * (1 + box_slack)) return std::nullopt;
  }
  return entry;
}

/// The world finds the first of all its objects, so each shape is asked in a world of its own.
std::optional<Hit> cast_at_shapes(const Thing& thing, const Vec3& origin, const Vec3& way, World& scratch) {
  std::optional<Hit> first;
  for (const Shape& shape : thing.shapes) {
    const Result<ObjectId> id = scratch.add(shape, thing.pose);
    if (!id) continue;
    const std::optional<WorldHit> hit = scratch.cast_ray(origin, way);
    scratch.remove(*id);
    if (hit && (!first || hit->fraction < first->fraction)) first = *hit;
  }
  return first;
}

void cast_at_looks(const Thing& thing, const Vec3& origin, const Vec3& way, std::optional<Hit>& first) {
  const Transform place = placement_of(thing).transform;
  const Rotation back = inverse(place.rotation);
  const Vec3 from = quotient(rotate(back, origin - place.position), place.scale);
  const Vec3 along = quotient(rotate(back, way), place.scale);
  for (const auto& mesh : thing.costume.drawing.meshes) {
    if (entry_into(mesh->bounds, from, along).value_or(infinity) > (first ? first->fraction : 1)) continue;
    const auto corner = [&](std::size_t i) { return viewer::vector_of(mesh->vertices[mesh->indices[i]].position); };
    for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
      const auto hit = cast_ray(from - mesh->origin, along, Triangle{corner(i), corner(i + 1), corner(i + 2)});
      if (!hit || (first && hit->fraction >= first->fraction)) continue;
      first = Hit{hit->fraction, origin + way * hit->fraction,
                  normalized(rotate(place.rotation, quotient(hit->normal, place.scale)))};
    }
  }
}

/// Of a box with these half edges.
bool lies_in(const Vec3& middle, const Matrix& halves, const Region& region) {
  return std::all_of(region.planes.begin(), region.planes.end(), [&](const Region::Plane& plane) {
    const Vec3 reach = absolute(transposed(halves) * plane.inward);
    return dot(middle - plane.point, plane.inward) >= reach.x + reach.y + reach.z;
  });
}

std::optional<Capsule> round_shape_of(const Thing& thing) {
  if (thing.is_drawn_otherwise) return std::nullopt;
  const auto* sphere = std::get_if<Sphere>(&thing.shapes.front());
  const auto* capsule = std::get_if<Capsule>(&thing.shapes.front());
  if (sphere == nullptr && capsule == nullptr) return std::nullopt;
  const Capsule own = capsule != nullptr ? *capsule : Capsule{sphere->center, sphere->center, sphere->radius};
  return Capsule{transform_point(thing.pose, own.a), transform_point(thing.pose, own.b),
                 own.radius * std::abs(thing.pose.scale.x)};
}

}  // namespace

std::optional<Pick> first_along(const Things& things, const Vec3& origin, const Vec3& direction, bool by_looks,
                                const std::function<bool(const Thing&)>& counts) {
  const std::span<const Bounds> bounds = things.bounds();
  std::vector<std::pair<double, std::size_t>> near;
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const std::optional<double> entry = entry_into(bounds[i], origin, direction);
    if (entry && std::isfinite(*entry)) near.emplace_back(*entry, i);
  }
  std::sort(near.begin(), near.end());
  std::optional<Pick> first;
  World scratch;
  for (const auto& [entry, index] : near) {
    if (first && first->distance < entry) break;
    const Thing& thing = *things.all()[index];
    if (!counts(thing)) continue;
    const double reach = 2 * (entry + length(bounds[index].high - bounds[index].low));
    std::optional<Hit> hit = cast_at_shapes(thing, origin, direction * reach, scratch);
    if (hit && hit->fraction == 0) continue;
    if (by_looks && thing.is_drawn_otherwise) cast_at_looks(thing, origin, direction * reach, hit);
    if (!hit || (first && first->distance <= hit->fraction * reach)) continue;
    const Vec3 normal = dot(hit->normal, direction) > 0 ? -hit->normal : hit->normal;
    first = Pick{{ItemKind::object, index}, hit->point, normal, hit->fraction * reach};
  }
  return first;
}

bool lies_in(const Capsule& capsule, const Region& region) {
  return std::all_of(region.planes.begin(), region.planes.end(), [&](const Region::Plane& plane) {
    return std::min(dot(capsule.a - plane.point, plane.inward), dot(capsule.b - plane.point, plane.inward)) >=
           capsule.radius * length(plane.inward);
  });
}

bool lies_in(const Thing& thing, const Bounds& bounds, const Region& region) {
  const Vec3 half = half_size_of(bounds);
  if (!lies_in(center_of(bounds), {{}, {}, {}}, region)) return false;
  if (lies_in(center_of(bounds), {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}, region)) return true;
  if (const std::optional<Capsule> round = round_shape_of(thing)) return lies_in(*round, region);
  const Bounds own = own_bounds(thing);
  const Vec3 own_half = product(half_size_of(own), thing.pose.scale);
  const Matrix turn = matrix_of(thing.pose.rotation);
  return lies_in(transform_point(thing.pose, center_of(own)),
                 {turn.x * own_half.x, turn.y * own_half.y, turn.z * own_half.z}, region);
}

}  // namespace surefoot::editor
