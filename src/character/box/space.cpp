#include "character/box/space.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "collision/queries.hpp"
#include "collision/rays.hpp"

namespace surefoot::probes {
namespace {

Bounds swept(const Hull& hull, const Vec3& move) {
  const Bounds start = bounds_of(hull.box);
  return {start.low + lesser(move, {}), start.high + greater(move, {})};
}

Vec3 wound_normal(const Triangle& t) { return normalized(cross(t.b - t.a, t.c - t.a)); }

bool is_level(const Collider& collider) { return !is_object(collider) && !collider.one_way; }

}  // namespace

Frame Space::view_of(const Collider& collider) const {
  if (!world.is_moving(collider) || time == 1) return frame;
  const RigidMotion& motion = world.motions[collider.id.index];
  return {frame.origin() + motion.displacement(frame.origin(), time, 1), motion.turning(time, 1) * frame.axes()};
}

Obb Space::box_of(const Collider& collider) const {
  return {view_of(collider).to_local(collider.frame), collider.extent};
}

template <class Visit>
void Space::for_each_piece(const Collider& collider, const Bounds& region, const Visit& visit) const {
  if (is_object(collider)) return visit(Convex(box_of(collider)), facet_id(collider.id.index, 0));
  for_each_facet_near(collider, view_of(collider), {region, measures_.skin}, [&](const Facet& facet) {
    const Triangle& corners = facet.corners;
    const bool is_round = collider.kind == Collider::Kind::rounded;
    visit(is_round ? Convex(Capsule{corners.a, corners.b, facet.rounding}) : Convex(corners), facet.id);
  });
}

bool Space::blocks(const Collider& collider, const Convex& shape, const Meeting& meeting) const {
  if (!collider.one_way) return !(is_object(collider) && meeting.holds_core);
  if (meeting.started_in_overlap || !measures_.is_walkable(meeting.plane.normal)) return false;
  const auto* triangle = std::get_if<Triangle>(&shape);
  return triangle == nullptr || (is_gentle(shape) && !is_underside(collider, wound_normal(*triangle)));
}

void Space::sweep(const Collider& collider, const Hull& hull, const Vec3& move, std::optional<Obstacle>& first) const {
  for_each_piece(collider, swept(hull, move), [&](const Convex& shape, FacetId id) {
    const auto meeting = meet(hull, shape, move, measures_);
    if (!meeting || (first && std::pair(first->entry, first->id) < std::pair(meeting->entry, id))) return;
    if (crush_faces_.let_pass(id, shape, move)) return;
    if (blocks(collider, shape, *meeting)) first = Obstacle{*meeting, id, shape};
  });
}

std::optional<Obstacle> Space::sweep(const Hull& hull, const Vec3& move, Solids solids) const {
  std::optional<Obstacle> first;
  for_each_solid(swept(hull, move), [&](const Collider& collider) {
    const bool is_met = is_object(collider) ? solids == Solids::all && collider.probed
                                            : solids != Solids::still_level || !world.is_moving(collider);
    if (is_met) sweep(collider, hull, move, first);
  });
  return first;
}

bool Space::is_gentle(const Convex& shape) const {
  const auto* triangle = std::get_if<Triangle>(&shape);
  return triangle != nullptr && measures_.is_walkable(absolute(wound_normal(*triangle)));
}

void Space::find_overlap(const Collider& collider, const Hull& hull, std::optional<Obstacle>& deepest) const {
  if (!is_level(collider)) return;
  bool deepest_is_ground = deepest && is_gentle(deepest->shape);
  for_each_piece(collider, bounds_of(hull.box), [&](const Convex& shape, FacetId id) {
    // Any wall comes before any gentle ground.
    const bool is_ground = deepest && is_gentle(shape);
    if (is_ground && !deepest_is_ground) return;
    const bool competes = deepest && is_ground == deepest_is_ground;
    const auto found = overlap(hull, shape, measures_, competes ? deepest->plane.gap : infinity);
    if (!found || (competes && std::pair(deepest->plane.gap, deepest->id) < std::pair(found->plane.gap, id))) return;
    deepest = Obstacle{{found->plane, 0, 0, true, found->holds_core}, id, shape};
    deepest_is_ground = is_gentle(shape);
  });
}

std::optional<Obstacle> Space::deepest_overlap(const Hull& hull) const {
  std::optional<Obstacle> deepest;
  for_each_solid(bounds_of(hull.box), [&](const Collider& collider) { find_overlap(collider, hull, deepest); });
  return deepest;
}

bool Space::is_enclosed(const Vec3& point, ObjectId ground) const {
  bool inside = false;
  for_each_solid({point, point}, [&](const Collider& collider) {
    inside = inside ||
             (is_level(collider) && collider.id != ground && contains(collider, view_of(collider).to_world(point)));
  });
  return inside;
}

std::optional<WorldHit> Space::first_wall(const Vec3& from, const Vec3& way, ObjectId ignored) const {
  std::optional<Hit> first;
  FacetId first_id = no_facet;
  const Bounds region = spanning(from, from + way);
  for_each_solid(region, [&](const Collider& collider) {
    if (!is_level(collider) || collider.id == ignored) return;
    for_each_piece(collider, region, [&](const Convex& shape, FacetId id) {
      const auto* round = std::get_if<Capsule>(&shape);
      const auto hit = round != nullptr ? ray_against_capsule(from, way, *round)
                                        : ray_against_triangle(from, way, *std::get_if<Triangle>(&shape));
      if (!hit || measures_.is_walkable(absolute(hit->normal))) return;
      if (first && std::pair(first->fraction, first_id) < std::pair(hit->fraction, id)) return;
      first = hit;
      first_id = id;
    });
  });
  if (!first) return std::nullopt;
  return WorldHit{{first->fraction, frame.to_world(first->point), frame.vector_to_world(first->normal)},
                  world.part_of(first_id)};
}

void Space::note_crush(const Hull& hull) {
  const Bounds region = bounds_of(hull.box);
  const Vec3 middle = hull.core.frame.origin();
  for_each_solid(region, [&](const Collider& collider) {
    if (!is_level(collider)) return;
    const bool is_inside = contains(collider, view_of(collider).to_world(middle));
    bool has_face = false;
    for_each_piece(collider, region, [&](const Convex& shape, FacetId id) {
      const auto* face = std::get_if<Triangle>(&shape);
      if (face == nullptr || !overlap(hull, shape, measures_)) return;
      const Vec3 wound = wound_normal(*face);
      const Vec3 outward = (dot(middle - face->a, wound) < 0) == is_inside ? wound : -wound;
      crush_faces_.add(id, outward, dot(face->a, outward) + measures_.skin);
      has_face = true;
    });
    // A solid that holds the whole box lets it out at any side.
    if (is_inside && !has_face) crush_faces_.add(facet_id(collider.id.index, 0), unit_y, infinity);
  });
}

double Space::depth_below(const Vec3& point, double depth) const {
  double found = infinity;
  const Vec3 way{0, -depth, 0};
  for_each_solid(spanning(point, point + way), [&](const Collider& collider) {
    if (is_object(collider) && !collider.probed) return;
    const auto hit = cast_ray(collider, frame.to_world(point), frame.vector_to_world(way));
    if (hit && hit->fraction > 0) found = std::min(found, hit->fraction * depth);
  });
  return found;
}

}  // namespace surefoot::probes
