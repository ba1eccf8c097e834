#include "character/box/grounding.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/common/plane_solver.hpp"

namespace surefoot {
namespace {

double grade_of(const Vec3& normal) { return length(horizontal(normal)) / normal.y; }

/// How far below the feet the body would rest on what a downward sweep met. Negative if that is above them.
double drop_to(const BoxMover& mover, const BoxContact& below) {
  return mover.tolerances.snap(mover.position().y - below.start.y - below.move.y * below.rest);
}

std::optional<Decision> why_not_floor(const BoxMover& mover, const Collider& collider, const BoxContact& found,
                                      double top, const BoxFooting& from) {
  const BoxTolerances& tolerances = mover.tolerances;
  const bool is_above_feet = drop_to(mover, found) < -2 * tolerances.skin;
  if (!collider.probed) return Decision::ignored;
  if (is_above_feet && !tolerances.is_walkable(found.normal)) return Decision::too_steep;
  if (collider.id == from.object) return std::nullopt;
  if (collider.one_way && is_above_feet) return Decision::one_way;
  const double origin = std::min(from.base, mover.position().y) + mover.box.origin_height;
  if (top > std::max(origin, mover.position().y) + tolerances.lip) return Decision::too_high;
  return std::nullopt;
}

/// On the ground the box is not swept against objects, so it may be well inside one that counts as floor. The sweep
/// down onto each therefore starts above that object's top.
std::optional<BoxContact> highest_box_floor(BoxMover& mover, double depth, const BoxFooting& from) {
  const BoxWithCore body = mover.body();
  Bounds column = bounds_of(body.box);
  column.low.y -= depth;
  std::optional<BoxContact> highest;
  mover.geometry.for_each_solid(column, [&](const Collider& collider) {
    if (!is_box_object(collider)) return;
    const Obb object = mover.geometry.box_of(collider);
    const Bounds bounds = bounds_of(object);
    if (bounds.low.y > column.high.y) return;
    const Vec3 lift{0, std::max(bounds.high.y - mover.position().y, 0.0) + mover.tolerances.skin, 0};
    const Vec3 down{0, -lift.y - depth, 0};
    const auto impact = sweep_box(body.moved(lift), object, down, mover.tolerances);
    if (!impact) return;
    const BoxHit obstacle{*impact, facet_id(collider.id.index, 0), object};
    const BoxContact found = *mover.record_sweep(Purpose::ground, mover.position() + lift, down, obstacle);
    if (const auto reason = why_not_floor(mover, collider, found, bounds.high.y, from))
      return mover.decide(found, *reason);
    if (!highest || std::pair(drop_to(mover, found), found.id) < std::pair(drop_to(mover, *highest), highest->id))
      highest = found;
  });
  return highest;
}

std::optional<BoxContact> sweep_down(BoxMover& mover, double depth, const std::optional<BoxFooting>& from) {
  if (!from || !mover.has_probes) return mover.sweep_down(depth, SolidSet::all);
  auto level = mover.sweep_down(depth, SolidSet::level);
  auto object = highest_box_floor(mover, depth, *from);
  if (!object) return level;
  const double drop = drop_to(mover, *object);
  if (level && drop_to(mover, *level) <= drop) return level;
  const bool has_headroom = drop >= 0 || !mover.sweep({0, -drop, 0}, SolidSet::level, Purpose::ground);
  return has_headroom || drop >= -mover.tolerances.skin ? object : level;
}

void settle_on(BoxMover& mover, const BoxContact& below) {
  const BoxTolerances& tolerances = mover.tolerances;
  const double drop = drop_to(mover, below);
  // Rising to the skin of a steep face would ratchet the box up it, and a tiny correction would make it jitter.
  const bool is_near_enough = tolerances.rest_gap(below.normal) > 0 && std::abs(drop) < tolerances.lip;
  if (is_near_enough || (drop < 0 && !tolerances.is_walkable(below.normal))) return;
  mover.settle(drop);
}

BoxSupport support_on(BoxMover& mover, const BoxContact& contact, const Vec3& normal, double base) {
  mover.decide(contact, Decision::stood);
  return {{mover.object_at(contact.id), normal, base}, contact};
}

/// Whether a steep face is only the bevel of a step: walkable ground lies just beyond it, within a step of `base`.
bool is_step_bevel(BoxMover& mover, const BoxContact& steep, double base) {
  const BoxTolerances& tolerances = mover.tolerances;
  const double rise = std::min(base - mover.position().y, 0.0) + tolerances.step_height;
  if (rise <= 0 || steep.is_box_object()) return false;
  const double run =
      std::min(rise * tolerances.slope_cosine / tolerances.slope_sine, 2 * tolerances.size) + 2 * tolerances.skin;
  const MoverCheckpoint start = mover.checkpoint();
  mover.advance(Purpose::step, {0, rise, 0});
  mover.advance(Purpose::step, normalized(horizontal(steep.normal)) * -run);
  const auto top =
      mover.sweep({0, start.position.y - mover.position().y - tolerances.skin, 0}, SolidSet::level, Purpose::step);
  mover.rewind(start);
  return top && tolerances.is_walkable(top->normal);
}

std::optional<BoxSupport> stand_on(BoxMover& mover, const BoxContact& below, const std::optional<BoxFooting>& from) {
  const MoverCheckpoint start = mover.checkpoint();
  settle_on(mover, below);
  if (auto support = rest_on(mover, below)) return support;
  if (from && is_step_bevel(mover, below, from->base)) {
    return support_on(mover, below, unit_y, std::min(from->base, mover.position().y));
  }
  mover.rewind(start);
  return std::nullopt;
}

/// Makes a horizontal move and looks down. Returns the ground there if it is walkable, and leaves the body above it.
std::optional<BoxContact> walkable_ground_after(BoxMover& mover, const Vec3& move, double depth,
                                                const BoxFooting& from) {
  mover.advance(Purpose::ground, move);
  auto below = sweep_down(mover, depth, from);
  return below && mover.tolerances.is_walkable(below->normal) ? below : std::nullopt;
}

/// The least horizontal distance away from a steep face at which walkable ground is under the body, up to `farthest`.
std::optional<double> distance_to_foot(BoxMover& mover, const Vec3& steep_normal, double farthest,
                                       const BoxFooting& from) {
  const BoxTolerances& tolerances = mover.tolerances;
  const MoverCheckpoint start = mover.checkpoint();
  const Vec3 away = normalized(horizontal(steep_normal));
  const auto is_far_enough = [&](double distance) {
    const bool found =
        walkable_ground_after(mover, away * distance, tolerances.step_height + tolerances.outer_radius + distance, from)
            .has_value();
    mover.rewind(start);
    return found;
  };
  double low = 0;
  double high = tolerances.skin;
  while (!is_far_enough(high)) {
    if (high >= farthest) return std::nullopt;
    low = std::exchange(high, std::min(4 * high, farthest));
  }
  while (high - low > tolerances.size * tolerance::box_foot_accuracy) {
    const double middle = (low + high) / 2;
    (is_far_enough(middle) ? high : low) = middle;
  }
  return high;
}

/// Replaces the legs since `start` with one straight leg if that is free, so that no sensor sees the detour.
void go_straight_from(BoxMover& mover, const MoverCheckpoint& start) {
  Vec3 move = mover.position() - start.position;
  // Without this, a body that presses on the face would jitter by the error of the search.
  if (length(horizontal(move)) <= 2 * mover.tolerances.size * tolerance::box_foot_accuracy) move = {0, move.y, 0};
  if (mover.geometry.sweep(mover.body().moved(start.position - mover.position()), move, SolidSet::level)) return;
  const double duration = mover.time() - start.time;
  mover.rewind({start.position, start.time, start.legs, mover.trace.count()});
  mover.advance(Purpose::walk, move, duration);
}

/// A face that is only a little steeper than the ground is met by a sweep well past its foot, and a turn can push the
/// body up one. The body would slide down and land again in every few ticks, so it is stopped at the foot instead.
std::optional<BoxSupport> back_off(BoxMover& mover, const BoxContact& steep, const BoxFooting& from,
                                   const StrideStart& start, double distance) {
  const BoxTolerances& tolerances = mover.tolerances;
  const MoverCheckpoint on_face = mover.checkpoint();
  const double farthest = 2 * (distance + mover.box.grid) + 8 * tolerances.skin;
  const auto way = distance_to_foot(mover, steep.normal, farthest, from);
  if (!way) return std::nullopt;
  const auto ground = walkable_ground_after(mover, normalized(horizontal(steep.normal)) * *way,
                                            tolerances.step_height + tolerances.outer_radius + *way, from);
  // Ground that is lower than a walk could have led to is at the bottom of a drop, down which the body falls.
  const double grade = std::max(grade_of(from.normal), grade_of(ground->normal));
  if (mover.position().y - drop_to(mover, *ground) <
      start.base - (distance + 2 * mover.box.grid) * grade - 4 * tolerances.skin) {
    mover.rewind(on_face);
    return std::nullopt;
  }
  settle_on(mover, *ground);
  go_straight_from(mover, start.checkpoint);
  mover.report_contact(steep, on_face.position - start.checkpoint.position);
  return support_on(mover, *ground, ground->normal, mover.position().y);
}

/// On rough ground there may be no walkable foot straight downhill. A stride up the face is then not made at all.
std::optional<BoxSupport> take_back_stride(BoxMover& mover, const BoxContact& steep, const StrideStart& start) {
  const BoxTolerances& tolerances = mover.tolerances;
  const double end_height = mover.position().y - drop_to(mover, steep);
  if (dot(start.move, steep.normal) >= 0 || end_height < start.checkpoint.position.y - tolerances.skin)
    return std::nullopt;
  const Vec3 down{0, -4 * tolerances.skin - mover.box.grid, 0};
  const BoxWithCore body = mover.body().moved(start.checkpoint.position - mover.position());
  const auto below = mover.record_sweep(Purpose::ground, start.checkpoint.position, down,
                                        mover.geometry.sweep(body, down, SolidSet::all));
  if (!below) return std::nullopt;
  const bool is_walkable = tolerances.is_walkable(below->normal);
  const double climbed = start.checkpoint.position.y - start.base;
  const bool is_perch = climbed > tolerances.lip && climbed <= tolerances.step_height;
  if (!is_walkable && !is_perch) return std::nullopt;
  mover.rewind({start.checkpoint.position, start.checkpoint.time, start.checkpoint.legs, mover.trace.count()});
  mover.report_contact(steep, start.move);
  return support_on(mover, *below, is_walkable ? below->normal : unit_y, std::min(start.base, mover.position().y));
}

}  // namespace

std::optional<BoxSupport> rest_on(BoxMover& mover, const BoxContact& contact) {
  const BoxTolerances& tolerances = mover.tolerances;
  if (tolerances.is_walkable(contact.normal)) return support_on(mover, contact, contact.normal, mover.position().y);
  const MoverCheckpoint start = mover.checkpoint();
  PlaneSolver faces;
  faces.add(contact.normal);
  while (faces.normals().size() < PlaneSolver::capacity) {
    // Gravity, projected onto a slope, points down by the square of the slope's sine.
    const Vec3 downhill = faces.slide(-unit_y);
    if (-downhill.y <= square(tolerances.slope_sine)) return support_on(mover, contact, unit_y, mover.position().y);
    const auto next =
        mover.advance(Purpose::ground, normalized(downhill) * (8 * tolerances.skin), 0, SolidSet::all).hit;
    if (!next) break;
    if (tolerances.is_walkable(next->normal)) return support_on(mover, *next, next->normal, mover.position().y);
    faces.add(next->normal);
  }
  mover.rewind(start);
  mover.decide(contact, Decision::too_steep);
  return std::nullopt;
}

std::optional<BoxSupport> snap_to_ground(BoxMover& mover, double depth, const std::optional<BoxFooting>& from) {
  const auto below = sweep_down(mover, depth + 4 * mover.tolerances.skin, from);
  if (below && drop_to(mover, *below) <= depth) return stand_on(mover, *below, from);
  if (below) mover.decide(*below, Decision::too_far);
  return std::nullopt;
}

std::optional<BoxSupport> find_ground_after_stride(BoxMover& mover, const BoxFooting& from, const StrideStart& start,
                                                   double distance) {
  const BoxTolerances& tolerances = mover.tolerances;
  const auto deepest = [&](double grades) {
    const double step = std::max(tolerances.step_height, mover.box.grid) + tolerances.lip;
    return grades > 0 ? step + 4 * tolerances.skin + (distance + 2 * mover.box.grid) * grades : step;
  };
  // Most ground is just under the feet, and a short look meets few facets.
  const double steepest = grade_of(from.normal) + tolerances.slope_sine / tolerances.slope_cosine;
  auto below = sweep_down(mover, 4 * tolerances.skin, from);
  if (!below) below = sweep_down(mover, deepest(steepest), from);
  if (!below) return std::nullopt;
  const double grade = tolerances.is_walkable(below->normal) ? grade_of(below->normal) : 0;
  if (drop_to(mover, *below) > deepest(grade_of(from.normal) + grade)) {
    mover.decide(*below, Decision::too_far);
    return std::nullopt;
  }
  if (auto support = stand_on(mover, *below, from)) return support;
  if (auto support = back_off(mover, *below, from, start, distance)) return support;
  return take_back_stride(mover, *below, start);
}

}  // namespace surefoot
