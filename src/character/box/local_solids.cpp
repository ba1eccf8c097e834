#include "character/box/local_solids.hpp"

#include <algorithm>
#include <utility>

#include "collision/queries.hpp"
#include "collision/rays.hpp"

namespace surefoot {
namespace {

Bounds swept(const BoxWithCore& body, const Vec3& move) {
  const Bounds start = bounds_of(body.box);
  return {start.low + lesser(move, {}), start.high + greater(move, {})};
}

Vec3 wound_normal(const Triangle& t) { return normalized(cross(t.b - t.a, t.c - t.a)); }

}  // namespace

void LocalSolids::list_solids(const Bounds& region) {
  const Bounds in_world = frame.to_world(region);
  std::size_t count = 0;
  for_each_collider_near(world, filter_, {in_world, tolerances_.skin}, [&](const Collider& collider) {
    if (count++ >= listed_.size()) return;
    const Bounds bounds = world.is_moving(collider) ? world.motions[collider.id.index].swept : collider.bounds();
    listed_[count - 1] = {&collider, FloatBounds::enclosing(grown(bounds, splat(tolerances_.skin)))};
  });
  listed_count_ = std::min(count, listed_.size());
  listed_region_ = count <= listed_.size() ? in_world : Bounds{};
}

bool LocalSolids::has_moving_solids(const Bounds& region) const {
  bool found = false;
  if (world.moved.empty()) return found;
  const Bounds in_world = frame.to_world(region);
  for_each_solid(region, [&](const Collider& solid) {
    found = found || (world.is_moving(solid) && gaps_between(world.motions[solid.id.index].swept, in_world) == Vec3{});
  });
  return found;
}

Frame LocalSolids::view_of(const Collider& collider) const {
  if (!world.is_moving(collider) || time == 1) return frame;
  const RigidMotion& motion = world.motions[collider.id.index];
  return {frame.origin() + motion.displacement(frame.origin(), time, 1), motion.turning(time, 1) * frame.axes()};
}

Obb LocalSolids::box_of(const Collider& collider) const {
  return {view_of(collider).to_local(collider.frame), collider.extent};
}

template <class Visit>
void LocalSolids::for_each_piece(const Collider& collider, const Obb& box, const Vec3& move, const double& limit,
                                 const Visit& visit) const {
  if (is_object(collider)) return visit(ConvexPiece(box_of(collider)), facet_id(collider.id.index, 0));
  for_each_facet_along(collider, view_of(collider), box, move, tolerances_.slack / 2, limit, [&](const Facet& facet) {
    visit(piece_of(facet, collider.kind == Collider::Kind::rounded), facet.id);
  });
}

bool LocalSolids::blocks(const Collider& collider, const ConvexPiece& shape, const BoxImpact& impact) const {
  if (!collider.one_way) return !(is_object(collider) && impact.holds_core);
  if (impact.started_in_overlap || !tolerances_.is_walkable(impact.normal)) return false;
  const auto* triangle = std::get_if<Triangle>(&shape);
  return triangle == nullptr || (is_gentle(shape) && !is_underside(collider, wound_normal(*triangle)));
}

void LocalSolids::sweep(const Collider& collider, const BoxWithCore& body, const Vec3& move,
                        std::optional<BoxHit>& first) const {
  // A stair's edge belongs to the riser as much as to the tread. The one whose face is met comes first.
  const double edge_delay = has_probes_ ? 0 : tolerances_.slack / (2 * largest(absolute(move)));
  const auto order_of = [&](const BoxImpact& impact) { return impact.entry + (impact.is_on_face ? 0 : edge_delay); };
  double limit = first ? order_of(*first) : 1;
  for_each_piece(collider, body.box, move, limit, [&](const ConvexPiece& shape, FacetId id) {
    const auto deeper = has_probes_ ? std::nullopt : crush_faces_.pressed_into(id, move);
    const auto impact = deeper ? deeper : sweep_box(body, shape, move, tolerances_);
    if (!impact || (first && std::pair(limit, first->id) < std::pair(order_of(*impact), id))) return;
    if ((!deeper && crush_faces_.let_pass(id, shape, move)) || !blocks(collider, shape, *impact)) return;
    first = BoxHit{*impact, id, shape};
    limit = order_of(*impact);
  });
}

std::optional<BoxHit> LocalSolids::sweep(const BoxWithCore& body, const Vec3& move, SolidSet solids) const {
  std::optional<BoxHit> first;
  for_each_solid(swept(body, move), [&](const Collider& collider) {
    const bool is_met = is_object(collider) ? solids == SolidSet::all && collider.probed
                                            : solids != SolidSet::static_level || !world.is_moving(collider);
    if (is_met) sweep(collider, body, move, first);
  });
  return first;
}

bool LocalSolids::is_gentle(const ConvexPiece& shape) const {
  const auto* triangle = std::get_if<Triangle>(&shape);
  return triangle != nullptr && tolerances_.is_walkable(absolute(wound_normal(*triangle)));
}

void LocalSolids::find_overlap(const Collider& collider, const BoxWithCore& body,
                               std::optional<BoxHit>& deepest) const {
  if (!is_level(collider)) return;
  bool deepest_is_ground = deepest && is_gentle(deepest->shape);
  for_each_piece(collider, body.box, {}, 1, [&](const ConvexPiece& shape, FacetId id) {
    // Any wall comes before any gentle ground.
    const bool is_ground = deepest && is_gentle(shape);
    if (is_ground && !deepest_is_ground) return;
    const bool competes = deepest && is_ground == deepest_is_ground;
    const auto found = overlap_box(body, shape, tolerances_, competes ? deepest->gap : infinity);
    if (!found || (competes && std::pair(deepest->gap, deepest->id) < std::pair(found->plane.gap, id))) return;
    deepest = BoxHit{{found->plane, 0, 0, true, found->holds_core}, id, shape};
    deepest_is_ground = is_gentle(shape);
  });
}

std::optional<BoxHit> LocalSolids::deepest_overlap(const BoxWithCore& body) const {
  std::optional<BoxHit> deepest;
  for_each_solid(bounds_of(body.box), [&](const Collider& collider) { find_overlap(collider, body, deepest); });
  return deepest;
}

std::optional<BoxHit> LocalSolids::overlap_moving_solid(const Collider& solid, const BoxWithCore& body) const {
  std::optional<BoxHit> deepest;
  find_overlap(solid, body.with_short_core(tolerances_), deepest);
  return deepest;
}

std::optional<BoxHit> LocalSolids::sweep_moving_solid(const Collider& solid, const BoxWithCore& body,
                                                      const Vec3& move) const {
  // A solid that turns is seen at its final pose, so a box that really starts clear of it can seem to start inside it.
  // From there the box would catch on the seams of its faces, or slip past its corners. So it is pushed out first.
  constexpr int max_pushes = 4;
  Vec3 out;
  const bool turns = world.motions[solid.id.index].turn != Vec3{};
  for (int push = 0; turns && push < max_pushes; ++push) {
    const auto overlap = overlap_moving_solid(solid, body.moved(out));
    if (!overlap || overlap->holds_core) break;
    out -= overlap->normal * overlap->gap;
  }
  const Vec3 rest = move - out;
  std::optional<BoxHit> found;
  if (length(rest) >= tolerances_.least_move) sweep(solid, body.moved(out).with_short_core(tolerances_), rest, found);
  // A box object pushes only what it rises under.
  if (!found || (is_object(solid) && (found->started_in_overlap || !tolerances_.is_walkable(found->normal))))
    return std::nullopt;
  found->gap += dot(rest, found->normal);
  return found;
}

bool LocalSolids::is_enclosed(const Vec3& point, ObjectId ground) const {
  bool inside = false;
  for_each_solid({point, point}, [&](const Collider& collider) {
    inside = inside ||
             (is_level(collider) && collider.id != ground && contains(collider, view_of(collider).to_world(point)));
  });
  return inside;
}

bool LocalSolids::crosses_surface(const Vec3& from, const Vec3& way) const {
  bool crosses = false;
  for_each_solid(spanning(from, from + way), [&](const Collider& collider) {
    const Frame view = view_of(collider);
    // A point that lies exactly on a surface may leave it to either side.
    crosses =
        crosses || (is_level(collider) && !contains(collider, view.to_world(from)) &&
                    cast_ray(collider, view.to_world(from + way * tolerance::least_move), view.vector_to_world(way)));
  });
  return crosses;
}

std::optional<WorldHit> LocalSolids::first_wall(const Vec3& from, const Vec3& way, ObjectId ignored) const {
  std::optional<Hit> first;
  FacetId first_id = no_facet;
  const Bounds region = spanning(from, from + way);
  for_each_solid(region, [&](const Collider& collider) {
    if (!is_level(collider) || collider.id == ignored) return;
    for_each_piece(collider, {{from, {}}, splat(tolerances_.skin)}, way, 1, [&](const ConvexPiece& shape, FacetId id) {
      const auto* round = std::get_if<Capsule>(&shape);
      const auto hit = round != nullptr ? ray_against_capsule(from, way, *round)
                                        : ray_against_triangle(from, way, *std::get_if<Triangle>(&shape));
      if (!hit || tolerances_.is_walkable(absolute(hit->normal))) return;
      if (first && std::pair(first->fraction, first_id) < std::pair(hit->fraction, id)) return;
      first = hit;
      first_id = id;
    });
  });
  if (!first) return std::nullopt;
  return WorldHit{{first->fraction, frame.to_world(first->point), frame.vector_to_world(first->normal)},
                  world.part_of(first_id)};
}

void LocalSolids::collect_crush_faces(const BoxWithCore& body) {
  const Bounds region = bounds_of(body.box);
  const Vec3 middle = body.core.frame.origin();
  for_each_solid(region, [&](const Collider& collider) {
    if (!is_level(collider)) return;
    const bool is_inside = contains(collider, view_of(collider).to_world(middle));
    bool has_face = false;
    for_each_piece(collider, body.box, {}, 1, [&](const ConvexPiece& shape, FacetId id) {
      const auto* face = std::get_if<Triangle>(&shape);
      if (face == nullptr || !overlap_box(body, shape, tolerances_)) return;
      const Vec3 wound = wound_normal(*face);
      const Vec3 outward = (dot(middle - face->a, wound) < 0) == is_inside ? wound : -wound;
      crush_faces_.add(id, outward, dot(face->a, outward) + tolerances_.skin, is_inside);
      has_face = true;
    });
    // A solid that holds the whole box lets it out at any side.
    if (is_inside && !has_face) crush_faces_.add(facet_id(collider.id.index, 0), unit_y, infinity);
  });
}

double LocalSolids::depth_below(const Vec3& point, double depth) const {
  double found = infinity;
  const Vec3 way{0, -depth, 0};
  for_each_solid(spanning(point, point + way), [&](const Collider& collider) {
    if (is_ignored(collider)) return;
    const auto hit = cast_ray(collider, frame.to_world(point), frame.vector_to_world(way));
    if (hit && hit->fraction > 0) found = std::min(found, hit->fraction * depth);
  });
  return found;
}

}  // namespace surefoot
