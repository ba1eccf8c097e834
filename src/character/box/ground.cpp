#include "character/box/ground.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/planes.hpp"

namespace surefoot::probes {
namespace {

double grade_of(const Vec3& normal) { return length(horizontal(normal)) / normal.y; }

/// How far below the feet the body would rest on what a downward sweep met. Negative if that is above them.
double drop_to(const Body& body, const Blocker& below) {
  return body.measures.tidy(body.position().y - below.start.y - below.move.y * below.rest);
}

std::optional<Decision> why_not_floor(const Body& body, const Collider& collider, const Blocker& met, double top,
                                      const Footing& from) {
  const Measures& measures = body.measures;
  const bool is_above_feet = drop_to(body, met) < -2 * measures.skin;
  if (!collider.probed) return Decision::ignored;
  if (is_above_feet && !measures.is_walkable(met.normal())) return Decision::too_steep;
  if (collider.id == from.object) return std::nullopt;
  if (collider.one_way && is_above_feet) return Decision::one_way;
  const double origin = std::min(from.base, body.position().y) + body.box.origin_height;
  if (top > std::max(origin, body.position().y) + measures.lip) return Decision::too_high;
  return std::nullopt;
}

/// On the ground the body's box is not tested against objects, so it may be well into one that is floor. Each is
/// therefore come down on from above its top.
std::optional<Blocker> highest_box_floor(Body& body, double depth, const Footing& from) {
  const Hull hull = body.hull();
  Bounds column = bounds_of(hull.box);
  column.low.y -= depth;
  std::optional<Blocker> highest;
  body.space.for_each_solid(column, [&](const Collider& collider) {
    if (!is_object(collider)) return;
    const Obb object = body.space.box_of(collider);
    const Bounds bounds = bounds_of(object);
    if (bounds.low.y > column.high.y) return;
    const Vec3 lift{0, std::max(bounds.high.y - body.position().y, 0.0) + body.measures.skin, 0};
    const Vec3 down{0, -lift.y - depth, 0};
    const auto meeting = meet(hull.moved(lift), object, down, body.measures);
    if (!meeting) return;
    const Obstacle obstacle{*meeting, facet_id(collider.id.index, 0), object};
    const Blocker met = *body.noted(Purpose::ground, body.position() + lift, down, obstacle);
    if (const auto reason = why_not_floor(body, collider, met, bounds.high.y, from)) return body.decide(met, *reason);
    if (!highest || std::pair(drop_to(body, met), met.id) < std::pair(drop_to(body, *highest), highest->id))
      highest = met;
  });
  return highest;
}

std::optional<Blocker> look_down(Body& body, double depth, const std::optional<Footing>& from) {
  if (!from) return body.look_down(depth, Solids::all);
  auto level = body.look_down(depth, Solids::level);
  auto object = highest_box_floor(body, depth, *from);
  if (!object) return level;
  const double drop = drop_to(body, *object);
  if (level && drop_to(body, *level) <= drop) return level;
  const bool has_headroom = drop >= 0 || !body.sweep({0, -drop, 0}, Solids::level, Purpose::ground);
  return has_headroom || drop >= -body.measures.skin ? object : level;
}

void settle(Body& body, const Blocker& below) {
  const Measures& measures = body.measures;
  const double drop = drop_to(body, below);
  // Rising to the skin of a steep face would ratchet the body up it, and regaining the last of it would be a tremble.
  const bool is_near_enough = measures.rest_gap(below.normal()) > 0 && std::abs(drop) < measures.lip;
  if (is_near_enough || (drop < 0 && !measures.is_walkable(below.normal()))) return;
  body.settle(drop);
}

Support support_on(Body& body, const Blocker& touch, const Vec3& normal, double base) {
  body.decide(touch, Decision::stood);
  return {{body.object_of(touch), normal, base}, touch};
}

/// Whether a steep face is only the bevel of a step: walkable ground lies just beyond it, within a step of `base`.
bool leads_to_footing(Body& body, const Blocker& steep, double base) {
  const Measures& measures = body.measures;
  const double rise = std::min(base - body.position().y, 0.0) + measures.step_height;
  if (rise <= 0 || steep.is_object()) return false;
  const double run =
      std::min(rise * measures.slope_cosine / measures.slope_sine, 2 * measures.size) + 2 * measures.skin;
  const Body::Mark start = body.mark();
  body.advance({0, rise, 0}, 0, Solids::level, Purpose::step);
  body.advance(normalized(horizontal(steep.normal())) * -run, 0, Solids::level, Purpose::step);
  const auto top =
      body.sweep({0, start.position.y - body.position().y - measures.skin, 0}, Solids::level, Purpose::step);
  body.rewind(start);
  return top && measures.is_walkable(top->normal());
}

std::optional<Support> stand_on(Body& body, const Blocker& below, const std::optional<Footing>& from) {
  const Body::Mark start = body.mark();
  settle(body, below);
  if (auto support = rest_on(body, below)) return support;
  if (from && leads_to_footing(body, below, from->base)) {
    return support_on(body, below, unit_y, std::min(from->base, body.position().y));
  }
  body.rewind(start);
  return std::nullopt;
}

/// Makes a level move and looks down. Returns the ground there if it is walkable, and leaves the body above it.
std::optional<Blocker> walkable_ground_after(Body& body, const Vec3& move, double depth, const Footing& from) {
  body.advance(move, 0, Solids::level, Purpose::ground);
  auto below = look_down(body, depth, from);
  return below && body.measures.is_walkable(below->normal()) ? below : std::nullopt;
}

/// The least level distance away from a steep face at which walkable ground is under the body, up to `farthest`.
std::optional<double> distance_to_foot(Body& body, const Vec3& steep_normal, double farthest, const Footing& from) {
  const Measures& measures = body.measures;
  const Body::Mark start = body.mark();
  const Vec3 away = normalized(horizontal(steep_normal));
  const auto is_far_enough = [&](double distance) {
    const bool found =
        walkable_ground_after(body, away * distance, measures.step_height + measures.girth + distance, from)
            .has_value();
    body.rewind(start);
    return found;
  };
  double low = 0;
  double high = measures.skin;
  while (!is_far_enough(high)) {
    if (high >= farthest) return std::nullopt;
    low = std::exchange(high, std::min(4 * high, farthest));
  }
  while (high - low > measures.size * tolerance::box_foot_accuracy) {
    const double middle = (low + high) / 2;
    (is_far_enough(middle) ? high : low) = middle;
  }
  return high;
}

/// Replaces the legs since `start` with one straight leg if that is free, so that no sensor sees the detour.
void go_straight_from(Body& body, const Body::Mark& start) {
  Vec3 move = body.position() - start.position;
  // Without this, a body that presses on the face would tremble by the error of the search.
  if (length(horizontal(move)) <= 2 * body.measures.size * tolerance::box_foot_accuracy) move = {0, move.y, 0};
  if (body.space.sweep(body.hull().moved(start.position - body.position()), move, Solids::level)) return;
  const double duration = body.time() - start.time;
  body.rewind({start.position, start.time, start.legs, body.notebook.count()});
  body.advance(move, duration, Solids::level, Purpose::walk);
}

/// A face that is only a little steeper than the ground is met by a sweep well past its foot, and a turn can push the
/// body up one. The body would slide down and land again in every few ticks, so it is stopped at the foot instead.
std::optional<Support> back_off(Body& body, const Blocker& steep, const Footing& from, const StrideStart& start,
                                double distance) {
  const Measures& measures = body.measures;
  const Body::Mark on_face = body.mark();
  const double farthest = 2 * (distance + body.box.grid) + 8 * measures.skin;
  const auto way = distance_to_foot(body, steep.normal(), farthest, from);
  if (!way) return std::nullopt;
  const auto ground = walkable_ground_after(body, normalized(horizontal(steep.normal())) * *way,
                                            measures.step_height + measures.girth + *way, from);
  // Ground that is lower than a walk could have led to is at the bottom of a drop, down which the body falls.
  const double grade = std::max(grade_of(from.normal), grade_of(ground->normal()));
  if (body.position().y - drop_to(body, *ground) <
      start.base - (distance + 2 * body.box.grid) * grade - 4 * measures.skin) {
    body.rewind(on_face);
    return std::nullopt;
  }
  settle(body, *ground);
  go_straight_from(body, start.mark);
  body.report_contact(steep, on_face.position - start.mark.position);
  return support_on(body, *ground, ground->normal(), body.position().y);
}

/// On rough ground there may be no walkable foot straight downhill. A stride up the face is then not made at all.
std::optional<Support> take_back_stride(Body& body, const Blocker& steep, const StrideStart& start) {
  const Measures& measures = body.measures;
  const double end_height = body.position().y - drop_to(body, steep);
  if (dot(start.move, steep.normal()) >= 0 || end_height < start.mark.position.y - measures.skin) return std::nullopt;
  const Vec3 down{0, -4 * measures.skin - body.box.grid, 0};
  const Hull hull = body.hull().moved(start.mark.position - body.position());
  const auto below = body.noted(Purpose::ground, start.mark.position, down, body.space.sweep(hull, down, Solids::all));
  if (!below) return std::nullopt;
  const bool is_walkable = measures.is_walkable(below->normal());
  const double climbed = start.mark.position.y - start.base;
  const bool is_perch = climbed > measures.lip && climbed <= measures.step_height;
  if (!is_walkable && !is_perch) return std::nullopt;
  body.rewind({start.mark.position, start.mark.time, start.mark.legs, body.notebook.count()});
  body.report_contact(steep, start.move);
  return support_on(body, *below, is_walkable ? below->normal() : unit_y, std::min(start.base, body.position().y));
}

}  // namespace

std::optional<Support> rest_on(Body& body, const Blocker& touch) {
  const Measures& measures = body.measures;
  if (measures.is_walkable(touch.normal())) return support_on(body, touch, touch.normal(), body.position().y);
  const Body::Mark start = body.mark();
  Planes faces;
  faces.add(touch.normal());
  while (faces.normals().size() < Planes::capacity) {
    // The way down a slope falls by the square of its sine.
    const Vec3 downhill = faces.slide(-unit_y);
    if (-downhill.y <= square(measures.slope_sine)) return support_on(body, touch, unit_y, body.position().y);
    const auto next = body.advance(normalized(downhill) * (8 * measures.skin), 0, Solids::all, Purpose::ground).blocker;
    if (!next) break;
    if (measures.is_walkable(next->normal())) return support_on(body, *next, next->normal(), body.position().y);
    faces.add(next->normal());
  }
  body.rewind(start);
  body.decide(touch, Decision::too_steep);
  return std::nullopt;
}

std::optional<Support> touch_down(Body& body, double depth, const std::optional<Footing>& from) {
  const auto below = look_down(body, depth + 4 * body.measures.skin, from);
  if (below && drop_to(body, *below) <= depth) return stand_on(body, *below, from);
  if (below) body.decide(*below, Decision::too_far);
  return std::nullopt;
}

std::optional<Support> keep_to_ground(Body& body, const Footing& from, const StrideStart& start, double distance) {
  const Measures& measures = body.measures;
  const auto deepest = [&](double grades) {
    const double step = std::max(measures.step_height, body.box.grid) + measures.lip;
    return grades > 0 ? step + 4 * measures.skin + (distance + 2 * body.box.grid) * grades : step;
  };
  // Most ground is just under the feet, and a short look meets few facets.
  const double steepest = grade_of(from.normal) + measures.slope_sine / measures.slope_cosine;
  auto below = look_down(body, 4 * measures.skin, from);
  if (!below) below = look_down(body, deepest(steepest), from);
  if (!below) return std::nullopt;
  const double grade = measures.is_walkable(below->normal()) ? grade_of(below->normal()) : 0;
  if (drop_to(body, *below) > deepest(grade_of(from.normal) + grade)) {
    body.decide(*below, Decision::too_far);
    return std::nullopt;
  }
  if (auto support = stand_on(body, *below, from)) return support;
  if (auto support = back_off(body, *below, from, start, distance)) return support;
  return take_back_stride(body, *below, start);
}

}  // namespace surefoot::probes
