#include "character/box/ride.hpp"

#include <algorithm>
#include <cmath>

#include "character/squeeze.hpp"

namespace surefoot::probes {
namespace {

// The tick is taken in equal spans. Within one, a solid is swept against the body as if it moved in a straight line.

constexpr int most_spans = 256;
/// In degrees.
constexpr double greatest_turn = 4;
/// In skins. A sweep leaves out the swing of the box, so over a longer span a corner could pass through a solid's edge,
/// or a squeeze could come and go unseen.
constexpr double greatest_swing = 2;

/// The core is as tall as the box, so it allows no way out that is up or down. A solid can come in from those sides.
Hull with_short_core(Hull hull, const Measures& measures) {
  hull.core.half_size.y -= measures.size / 2;
  return hull;
}

class Rider {
 public:
  Rider(Body& body, const Ride& ride) : body_(body), measures_(body.measures), space_(body.space), ride_(ride) {}

  bool run() {
    const int spans = count_spans();
    crushed_ = ride_.was_crushed;
    has_reported_ = ride_.was_crushed;
    for (int span = 1; span <= spans && body_.has_budget(); ++span) {
      start_ = body_.position();
      start_time_ = space_.time;
      space_.time = static_cast<double>(span) / spans;
      if (ride_.carrier != nullptr) carry();
      body_.wait_until(space_.time);
      if (is_near_a_pusher_) give_way();
      // A joined leg has one speed, and a turning solid does not push at one speed.
      if (!is_near_a_turning_pusher_) body_.join_legs();
    }
    // A solid may have stopped in the body, or swallowed it whole and so touch it no longer.
    return has_reported_ && body_.is_in_overlap({});
  }

  /// At any time, counting from before the tick.
  [[nodiscard]] bool was_crushed() const { return has_reported_; }

 private:
  /// Objects do not push, but one that rises under a body in the air must not pass through it.
  [[nodiscard]] bool can_push(const Collider& collider) const {
    return space_.world.is_moving(collider) && (!is_object(collider) || (ride_.is_in_air && collider.probed));
  }

  [[nodiscard]] Vec3 displacement(const RigidMotion& motion, const Vec3& point, double from, double to) const {
    return space_.frame.vector_to_local(motion.displacement(space_.frame.to_world(point), from, to));
  }

  /// How far the box's corners swing round its middle in a tick, as a turning solid sees them.
  [[nodiscard]] double swing_of(const RigidMotion& motion) const {
    const Vec3 radians = space_.frame.vector_to_local(motion.radians());
    return length(horizontal(radians)) * body_.height() / 2 + length(radians) * measures_.girth;
  }

  /// Of a point in the world, as a way per tick in the body's frame.
  [[nodiscard]] Vec3 velocity_of(const RigidMotion* motion, const Vec3& point) const {
    return motion != nullptr ? space_.frame.vector_to_local(motion->velocity_at(point, space_.time)) : Vec3{};
  }

  int count_spans() {
    const Vec3 feet = space_.frame.to_world(body_.position());
    double needed = 0;
    const auto allow_for = [&](const RigidMotion& motion) {
      const double way = length(motion.velocity_at(feet, 0));
      needed = std::max({needed, length(motion.turn) / greatest_turn, way / measures_.size});
      return way;
    };
    const double carried = ride_.carrier != nullptr ? allow_for(*ride_.carrier) : 0;
    const Bounds region = grown(bounds_of(body_.hull().box), splat(carried + measures_.size));
    space_.for_each_solid(region, [&](const Collider& collider) {
      if (!can_push(collider)) return;
      // The tree holds rough bounds. A solid that cannot reach the body must have no say in the spans.
      const RigidMotion& motion = space_.world.motions[collider.id.index];
      if (gaps_between(motion.swept, space_.frame.to_world(region)) != Vec3{}) return;
      is_near_a_pusher_ = true;
      allow_for(motion);
      is_near_a_turning_pusher_ = is_near_a_turning_pusher_ || motion.turn != Vec3{};
      needed = std::max(needed, swing_of(motion) / (greatest_swing * measures_.skin));
    });
    int spans = 1;
    while (spans < most_spans && spans < needed) spans *= 2;
    return spans;
  }

  void carry() {
    const Vec3 wish = displacement(*ride_.carrier, body_.position(), start_time_, space_.time);
    const double duration = space_.time - start_time_;
    Planes walls;
    for (double left = 1; walls.normals().size() < Planes::capacity;) {
      const auto [share, wall] =
          body_.advance(walls.slide(wish) * left, duration * left, Solids::still_level, Purpose::ride);
      if (!wall) break;
      body_.decide(*wall, Decision::slid);
      body_.report_contact(*wall, wish / duration);
      walls.add(wall->normal());
      left *= 1 - share;
    }
  }

  /// A solid that has come into the body, with the gap as it is now. It is swept from where the body would be had it
  /// gone with that solid, which shows the side that it came from at any speed.
  std::optional<Blocker> find_pusher() {
    const Hull hull = body_.hull();
    std::optional<Obstacle> deepest;
    space_.for_each_solid(
        merged(bounds_of(hull.box), bounds_of(hull.moved(start_ - body_.position()).box)),
        [&](const Collider& collider) {
          if (!can_push(collider)) return;
          const RigidMotion& motion = space_.world.motions[collider.id.index];
          const Vec3 middle = start_ + unit_y * (body_.height() / 2);
          const Vec3 way = body_.position() - start_ - displacement(motion, middle, start_time_, space_.time);
          const auto met = sweep_against_mover(space_, collider, hull.moved(-way), way, measures_);
          if (!met) return;
          if (!deepest || std::pair(met->plane.gap, met->id) < std::pair(deepest->plane.gap, deepest->id))
            deepest = met;
        });
    if (!deepest) deepest = space_.deepest_overlap(with_short_core(hull, measures_));
    return deepest ? body_.noted(Purpose::push, body_.position(), {}, deepest) : std::nullopt;
  }

  void add(Squeeze& squeeze, const Blocker& surface, double depth) const {
    squeeze.add({.normal = surface.normal(), .id = surface.id}, dot(surface.normal(), body_.position()) + depth);
  }

  /// Moves out of the moving solids by the least that will do, so that one which only slides past tows nothing.
  void give_way() {
    constexpr int most_pushes = 16;
    const Body::Mark before = body_.mark();
    Squeeze squeeze;
    std::optional<Blocker> other;
    auto pusher = find_pusher();
    for (int push = 0; pusher && push < most_pushes; ++push) {
      const double depth = measures_.rest_gap(pusher->normal()) - pusher->plane.gap;
      // Deep in a solid that crushes it, the nearest way out is through to the far side.
      if (crushed_ && depth > measures_.size / 2) break;
      add(squeeze, *pusher, depth);
      const auto way = squeeze.way_out(body_.position());
      if (!way || length(*way) > crush_ratio * depth) break;
      body_.decide(*pusher, Decision::pushed);
      report_push(*pusher);
      other = body_.advance(*way, 0, Solids::still_level, Purpose::push).blocker;
      if (other) add(squeeze, *other, 0);
      if (!other) other = pusher;
      pusher = find_pusher();
    }
    if (pusher && crushed_) body_.rewind(before);
    crushed_ = pusher && !pusher->is_object() && !space_.world.colliders[object_of(pusher->id)].one_way;
    if (crushed_ && !std::exchange(has_reported_, true)) report_crush(*pusher, other.value_or(*pusher));
  }

  void report_push(const Blocker& pusher) {
    const WorldHit hit = body_.hit_of(pusher);
    const Vec3 carried = velocity_of(ride_.carrier, space_.frame.to_world(body_.position()));
    body_.report_contact(pusher, carried - velocity_of(space_.world.motion_of(hit.object), hit.point));
  }

  void report_crush(const Blocker& pusher, const Blocker& other) {
    body_.decide(pusher, Decision::crushed);
    body_.report_contact(pusher, {});
    body_.report_contact(other, {});
    body_.report_event(EventType::crushed, body_.object_of(pusher), body_.object_of(other));
  }

  Body& body_;
  const Measures& measures_;
  Space& space_;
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

std::optional<Obstacle> overlap_with_mover(const Space& space, const Collider& solid, const Hull& hull,
                                           const Measures& measures) {
  std::optional<Obstacle> deepest;
  space.find_overlap(solid, with_short_core(hull, measures), deepest);
  return deepest;
}

std::optional<Obstacle> sweep_against_mover(const Space& space, const Collider& solid, const Hull& hull,
                                            const Vec3& move, const Measures& measures) {
  // A solid that turns is seen as it ends the move, so a box that really starts clear of it can seem to start in it.
  // From there the box would catch on the seams of its faces, or slip past its corners.
  constexpr int most_pushes = 4;
  Vec3 out;
  const bool turns = space.world.motions[solid.id.index].turn != Vec3{};
  for (int push = 0; turns && push < most_pushes; ++push) {
    const auto overlap = overlap_with_mover(space, solid, hull.moved(out), measures);
    if (!overlap || overlap->holds_core) break;
    out -= overlap->normal() * overlap->plane.gap;
  }
  const Vec3 way = move - out;
  std::optional<Obstacle> met;
  if (length(way) >= measures.least_move) space.sweep(solid, with_short_core(hull.moved(out), measures), way, met);
  // An object pushes only what it rises under.
  if (!met || (is_object(solid) && (met->started_in_overlap || !measures.is_walkable(met->normal()))))
    return std::nullopt;
  met->plane.gap += dot(way, met->normal());
  return met;
}

bool take_ride(Body& body, const Ride& ride) {
  Rider rider(body, ride);
  const bool crushed = rider.run();
  body.end_ride(ride.carrier, rider.was_crushed());
  return crushed;
}

}  // namespace surefoot::probes
