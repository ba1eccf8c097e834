#include "character/box/platforms.hpp"

#include <algorithm>
#include <cmath>

#include "character/common/push_solver.hpp"

namespace surefoot::probes {
namespace {

// The tick is taken in equal spans. Within one, a solid is swept against the body as if it moved in a straight line.

constexpr int max_substeps = 256;
/// In degrees.
constexpr double max_turn = 4;
/// In skins. A sweep leaves out the swing of the box, so over a longer span a corner could pass through a solid's edge,
/// or a squeeze could come and go unseen.
constexpr double max_swing = 2;

/// The core is as tall as the box, so it allows no way out that is up or down. A solid can come in from those sides.
BoxWithCore with_short_core(BoxWithCore body, const BoxTolerances& tolerances) {
  body.core.half_size.y -= tolerances.size / 2;
  return body;
}

class Rider {
 public:
  Rider(BoxMover& mover, const Ride& ride)
      : mover_(mover), tolerances_(mover.tolerances), geometry_(mover.geometry), ride_(ride) {}

  bool run() {
    const int spans = count_spans();
    crushed_ = ride_.was_crushed;
    has_reported_ = ride_.was_crushed;
    for (int span = 1; span <= spans && mover_.has_budget(); ++span) {
      start_ = mover_.position();
      start_time_ = geometry_.time;
      geometry_.time = static_cast<double>(span) / spans;
      if (ride_.carrier != nullptr) carry();
      mover_.wait_until(geometry_.time);
      if (is_near_a_pusher_) give_way();
      // A joined leg has one speed, and a turning solid does not push at one speed.
      if (!is_near_a_turning_pusher_) mover_.join_legs();
    }
    // A solid may have stopped in the body, or swallowed it whole and so touch it no longer.
    return has_reported_ && mover_.is_in_overlap({});
  }

  /// At any time, counting from before the tick.
  [[nodiscard]] bool was_crushed() const { return has_reported_; }

 private:
  /// Objects do not push, but one that rises under a body in the air must not pass through it.
  [[nodiscard]] bool can_push(const Collider& collider) const {
    return geometry_.world.is_moving(collider) && (!is_box_object(collider) || (ride_.is_in_air && collider.probed));
  }

  [[nodiscard]] Vec3 displacement(const RigidMotion& motion, const Vec3& point, double from, double to) const {
    return geometry_.frame.vector_to_local(motion.displacement(geometry_.frame.to_world(point), from, to));
  }

  /// How far the box's corners swing round its middle in a tick, as a turning solid sees them.
  [[nodiscard]] double swing_of(const RigidMotion& motion) const {
    const Vec3 radians = geometry_.frame.vector_to_local(motion.radians());
    return length(horizontal(radians)) * mover_.height() / 2 + length(radians) * tolerances_.outer_radius;
  }

  /// Of a point in the world, as a way per tick in the body's frame.
  [[nodiscard]] Vec3 velocity_of(const RigidMotion* motion, const Vec3& point) const {
    return motion != nullptr ? geometry_.frame.vector_to_local(motion->velocity_at(point, geometry_.time)) : Vec3{};
  }

  int count_spans() {
    const Vec3 feet = geometry_.frame.to_world(mover_.position());
    double needed = 0;
    const auto allow_for = [&](const RigidMotion& motion) {
      const double way = length(motion.velocity_at(feet, 0));
      needed = std::max({needed, length(motion.turn) / max_turn, way / tolerances_.size});
      return way;
    };
    const double carried = ride_.carrier != nullptr ? allow_for(*ride_.carrier) : 0;
    const Bounds region = grown(bounds_of(mover_.body().box), splat(carried + tolerances_.size));
    geometry_.for_each_solid(region, [&](const Collider& collider) {
      if (!can_push(collider)) return;
      // The tree holds rough bounds. A solid that cannot reach the body must have no say in the spans.
      const RigidMotion& motion = geometry_.world.motions[collider.id.index];
      if (gaps_between(motion.swept, geometry_.frame.to_world(region)) != Vec3{}) return;
      is_near_a_pusher_ = true;
      allow_for(motion);
      is_near_a_turning_pusher_ = is_near_a_turning_pusher_ || motion.turn != Vec3{};
      needed = std::max(needed, swing_of(motion) / (max_swing * tolerances_.skin));
    });
    int spans = 1;
    while (spans < max_substeps && spans < needed) spans *= 2;
    return spans;
  }

  void carry() {
    const Vec3 wish = displacement(*ride_.carrier, mover_.position(), start_time_, geometry_.time);
    const double duration = geometry_.time - start_time_;
    PlaneSolver walls;
    for (double left = 1; walls.normals().size() < PlaneSolver::capacity;) {
      const auto [share, wall] =
          mover_.advance(walls.slide(wish) * left, duration * left, SolidSet::static_level, Purpose::ride);
      if (!wall) break;
      mover_.decide(*wall, Decision::slid);
      mover_.report_contact(*wall, wish / duration);
      walls.add(wall->normal());
      left *= 1 - share;
    }
  }

  /// A solid that has come into the body, with the gap as it is now. It is swept from where the body would be had it
  /// gone with that solid, which shows the side that it came from at any speed.
  std::optional<BoxContact> find_pusher() {
    const BoxWithCore body = mover_.body();
    std::optional<BoxHit> deepest;
    geometry_.for_each_solid(
        merged(bounds_of(body.box), bounds_of(body.moved(start_ - mover_.position()).box)),
        [&](const Collider& collider) {
          if (!can_push(collider)) return;
          const RigidMotion& motion = geometry_.world.motions[collider.id.index];
          const Vec3 middle = start_ + unit_y * (mover_.height() / 2);
          const Vec3 way = mover_.position() - start_ - displacement(motion, middle, start_time_, geometry_.time);
          const auto found = sweep_moving_solid(geometry_, collider, body.moved(-way), way, tolerances_);
          if (!found) return;
          if (!deepest || std::pair(found->plane.gap, found->id) < std::pair(deepest->plane.gap, deepest->id))
            deepest = found;
        });
    if (!deepest) deepest = geometry_.deepest_overlap(with_short_core(body, tolerances_));
    return deepest ? mover_.record_sweep(Purpose::push, mover_.position(), {}, deepest) : std::nullopt;
  }

  void add(PushSolver& solver, const BoxContact& surface, double depth) const {
    solver.add({.normal = surface.normal(), .id = surface.id}, dot(surface.normal(), mover_.position()) + depth);
  }

  /// Moves out of the moving solids by the least that will do, so that one which only slides past tows nothing.
  void give_way() {
    constexpr int max_pushes = 16;
    const BoxMover::Checkpoint before = mover_.checkpoint();
    PushSolver solver;
    std::optional<BoxContact> other;
    auto pusher = find_pusher();
    for (int push = 0; pusher && push < max_pushes; ++push) {
      const double depth = tolerances_.rest_gap(pusher->normal()) - pusher->plane.gap;
      // Deep in a solid that crushes it, the nearest way out is through to the far side.
      if (crushed_ && depth > tolerances_.size / 2) break;
      add(solver, *pusher, depth);
      const auto way = solver.solve(mover_.position());
      if (!way || length(*way) > crush_ratio * depth) break;
      mover_.decide(*pusher, Decision::pushed);
      report_push(*pusher);
      other = mover_.advance(*way, 0, SolidSet::static_level, Purpose::push).hit;
      if (other) add(solver, *other, 0);
      if (!other) other = pusher;
      pusher = find_pusher();
    }
    if (pusher && crushed_) mover_.rewind(before);
    crushed_ = pusher && !pusher->is_box_object() && !geometry_.world.colliders[object_of(pusher->id)].one_way;
    if (crushed_ && !std::exchange(has_reported_, true)) report_crush(*pusher, other.value_or(*pusher));
  }

  void report_push(const BoxContact& pusher) {
    const WorldHit hit = mover_.world_hit(pusher);
    const Vec3 carried = velocity_of(ride_.carrier, geometry_.frame.to_world(mover_.position()));
    mover_.report_contact(pusher, carried - velocity_of(geometry_.world.motion_of(hit.object), hit.point));
  }

  void report_crush(const BoxContact& pusher, const BoxContact& other) {
    mover_.decide(pusher, Decision::crushed);
    mover_.report_contact(pusher, {});
    mover_.report_contact(other, {});
    mover_.report_event(EventType::crushed, mover_.object_of(pusher), mover_.object_of(other));
  }

  BoxMover& mover_;
  const BoxTolerances& tolerances_;
  LocalSolids& geometry_;
  const Ride& ride_;
  bool is_near_a_pusher_ = false;
  bool is_near_a_turning_pusher_ = false;
  bool crushed_ = false;
  bool has_reported_ = false;
  /// Of the span.
  Vec3 start_;
  double start_time_ = 0;
};

}  // namespace

std::optional<BoxHit> overlap_moving_solid(const LocalSolids& geometry, const Collider& solid, const BoxWithCore& body,
                                           const BoxTolerances& tolerances) {
  std::optional<BoxHit> deepest;
  geometry.find_overlap(solid, with_short_core(body, tolerances), deepest);
  return deepest;
}

std::optional<BoxHit> sweep_moving_solid(const LocalSolids& geometry, const Collider& solid, const BoxWithCore& body,
                                         const Vec3& move, const BoxTolerances& tolerances) {
  // A solid that turns is seen as it ends the move, so a box that really starts clear of it can seem to start in it.
  // From there the box would catch on the seams of its faces, or slip past its corners.
  constexpr int max_pushes = 4;
  Vec3 out;
  const bool turns = geometry.world.motions[solid.id.index].turn != Vec3{};
  for (int push = 0; turns && push < max_pushes; ++push) {
    const auto overlap = overlap_moving_solid(geometry, solid, body.moved(out), tolerances);
    if (!overlap || overlap->holds_core) break;
    out -= overlap->normal() * overlap->plane.gap;
  }
  const Vec3 way = move - out;
  std::optional<BoxHit> found;
  if (length(way) >= tolerances.least_move)
    geometry.sweep(solid, with_short_core(body.moved(out), tolerances), way, found);
  // An object pushes only what it rises under.
  if (!found || (is_box_object(solid) && (found->started_in_overlap || !tolerances.is_walkable(found->normal()))))
    return std::nullopt;
  found->plane.gap += dot(way, found->normal());
  return found;
}

bool take_ride(BoxMover& mover, const Ride& ride) {
  Rider rider(mover, ride);
  const bool crushed = rider.run();
  mover.end_platform_pass(ride.carrier, rider.was_crushed());
  return crushed;
}

}  // namespace surefoot::probes
