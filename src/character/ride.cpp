#include "character/ride.hpp"

#include <algorithm>
#include <utility>

#include "base/tolerances.hpp"
#include "character/climb.hpp"
#include "character/overlap.hpp"
#include "character/planes.hpp"
#include "character/squeeze.hpp"
#include "character/support.hpp"
#include "collision/capsule_query.hpp"
#include "collision/queries.hpp"

namespace surefoot {
namespace {

// The tick is taken in spans, each so short that no solid gets far into the body. The nearest point then still shows
// which way it came from, at any speed.

/// In radii.
constexpr double deepest_entry = 0.25;
/// In radians. Velocities are measured at the start of a span, so they must not turn much within it.
constexpr double greatest_turn = 0.25;

class Rider {
 public:
  Rider(Body& body, Ride& ride)
      : body_(body),
        limits_(body.limits),
        world_(body.surroundings.world),
        frame_(body.surroundings.frame),
        ride_(ride),
        nudge_(body.ride_record != nullptr ? body.ride_record->nudge : Vec3{}),
        is_pinned_(body.ride_record != nullptr && body.ride_record->is_pinned) {}

  void run() {
    constexpr int most_spans = 1 << 17;
    for (int span = 0; span < most_spans && body_.time_left() > 0 && body_.has_budget(); ++span) {
      span_start_ = body_.mark();
      const double duration = safe_span();
      if (!carry(duration) && !scraping_) {
        // Held back by a wall, the body no longer moves with its ground, and the span was measured as if it did.
        scraping_ = true;
        body_.rewind(span_start_);
        continue;
      }
      if (!ends_clear()) give_way();
      body_.join_legs();
    }
    ride_.finished = body_.time_left() == 0;
  }

 private:
  [[nodiscard]] Capsule capsule_at(const Vec3& position) const {
    const UprightCapsule upright = body_.upright_at(position);
    return {frame_.to_world(upright.base), frame_.to_world(upright.base + unit_y * upright.length), upright.radius};
  }

  /// Those that may touch the body if it goes no further than `distance`.
  template <class Visit>
  void for_each_mover(double distance, const Visit& visit) const {
    body_.surroundings.for_each_mover(grown(swept_axis(body_.upright(), {}), splat(distance)), visit);
  }

  /// The world holds a solid where it ends, so the body is taken there and the answer is brought back.
  [[nodiscard]] std::optional<ContactPoint> nearest(const Collider& collider, const Vec3& position, double time,
                                                    double limit) const {
    const RigidMotion& motion = world_.motions[collider.id.index];
    const Frame at_end(motion.pivot, motion.turning(time, 1));
    const Vec3 pivot = motion.pivot_at(time);
    const auto [a, b, radius] = capsule_at(position);
    const auto found = separation(collider, {at_end.to_world(a - pivot), at_end.to_world(b - pivot), radius}, limit);
    if (!found) return std::nullopt;
    const Vec3 normal = frame_.vector_to_local(at_end.vector_to_local(found->normal));
    return ContactPoint{found->distance, frame_.to_local(pivot + at_end.to_local(found->point)), normal, normal,
                        facet_id(collider.id.index, found->triangle)};
  }

  /// How far a solid's surface moves in a tick, in the body's frame.
  [[nodiscard]] Vec3 travel_of(const ContactPoint& touch) const {
    const RigidMotion& motion = world_.motions[object_of(touch.id)];
    return frame_.vector_to_local(motion.velocity_at(frame_.to_world(touch.point), body_.time()));
  }

  [[nodiscard]] double safe_span() const {
    const double time = body_.time();
    const Capsule capsule = capsule_at(body_.position());
    const RigidMotion* carrier = ride_.carrier;
    const Vec3 own =
        nudge_ + (carrier != nullptr ? carrier->velocity_at(capsule.a, time) : frame_.vector_to_world(ride_.drift));
    const double own_spin = carrier != nullptr ? length(carrier->radians()) : 0;
    const double entry = deepest_entry * limits_.radius;
    double span = std::min(body_.time_left(), own_spin > 0 ? greatest_turn / own_spin : 1);

    for_each_mover(length(own) * span, [&](const Collider& collider, const RigidMotion& motion) {
      const Vec3 its = motion.velocity_at(capsule.a, time);
      const double spin = length(motion.radians());
      double closing = scraping_ ? length(its) + length(own) : length(its - own);
      closing += length(cross(motion.radians(), capsule.b - capsule.a));
      if (&motion != carrier && spin + own_spin > 0) closing += greatest_turn * (length(its) + length(own));
      const double longest = spin > 0 ? std::min(span, greatest_turn / spin) : span;
      // A solid that cannot reach the body must have no say in the spans.
      const double reach = (closing + spin * length(own) * span) * span;
      if (reach <= entry && longest == span) return;
      const auto touch = nearest(collider, body_.position(), time, reach);
      if (touch) span = std::min(longest, (std::max(touch->gap, 0.0) + entry) / closing);
    });
    return span;
  }

  /// Returns false if a still solid was in the way.
  bool carry(double duration) {
    const double end = duration >= body_.time_left() ? 1 : body_.time() + duration;
    // Carrying the lower end keeps the gap under a body that stays upright. One that turns does so about its feet.
    const Vec3 carried = ride_.up_is_turning ? frame_.to_world(body_.position()) : capsule_at(body_.position()).a;
    Vec3 wish = ride_.carrier == nullptr
                    ? ride_.drift * duration
                    : frame_.vector_to_local(ride_.carrier->displacement(carried, body_.time(), end));
    if (nudge_ != Vec3{}) wish += frame_.vector_to_local(nudge_) * duration;
    Planes walls;
    for (double share = 1; walls.normals().size() < Planes::capacity;) {
      const Advance advance = body_.advance(Purpose::ride, walls.slide(wish) * share, duration * share);
      if (!advance.blocker) break;
      if (!scraping_) return false;
      body_.report_contact(*advance.blocker, wish / duration);
      body_.notebook.decide(advance.note, Decision::slid);
      walls.add(advance.blocker->normal);
      share *= 1 - advance.share;
    }
    body_.wait_until(end);
    ride_.drift = walls.slide_in_air(ride_.drift);
    return walls.empty();
  }

  [[nodiscard]] bool is_solid_for_body(const Collider& collider, const ContactPoint& touch) const {
    if (!collider.one_way) return true;
    const double least_gap = limits_.radius * tolerance::overlap_gap;
    return is_walkable(limits_, touch) && !nearest(collider, span_start_.position, span_start_.time, least_gap);
  }

  /// Adds the moving surfaces that the body touches, and returns the one that is deepest in it.
  ContactPoint find_pushers(Squeeze& squeeze) {
    const double stop_gap = limits_.radius * tolerance::stop_gap;
    ContactPoint deepest;
    for_each_mover(0, [&](const Collider& collider, const RigidMotion&) {
      const auto touch = nearest(collider, body_.position(), body_.time(), limits_.touch_gap);
      if (!touch || !is_solid_for_body(collider, *touch)) return;
      const double wanted = touch->gap < stop_gap ? limits_.skin : std::min(touch->gap, limits_.skin);
      squeeze.add(*touch, dot(touch->normal, body_.position()) + wanted - touch->gap);
      if (touch->gap < deepest.gap) deepest = *touch;
    });
    return deepest;
  }

  /// Deep in a solid that crushes it, the nearest way out is through to the far side. The body is left where it is.
  [[nodiscard]] bool can_push(const ContactPoint& touch) const {
    const bool is_deep = ride_.was_crushed && touch.gap < -2 * deepest_entry * limits_.radius;
    return touch.gap < limits_.radius * tolerance::stop_gap && !is_deep && (!is_pinned_ || is_walkable(limits_, touch));
  }

  /// A body that is pushed against a step goes up it, as it would on its own.
  bool rise_over(const ContactPoint& obstacle) {
    if (ride_.support == nullptr || is_walkable(limits_, obstacle) ||
        !leads_to_footing(body_, obstacle, *ride_.support))
      return false;
    const double rise = std::max(obstacle.point.y - body_.position().y, 0.0) + limits_.skin;
    return !body_.advance(Purpose::step, {0, rise, 0}).blocker;
  }

  /// At the end of the tick the solids are where the world holds them, so one quick test can show that none pushes.
  bool ends_clear() {
    Surroundings& around = body_.surroundings;
    if (body_.time_left() > 0 || around.has_one_way()) return false;
    around.leave_out_movers(false);
    const bool is_clear = !is_closer_than(body_, tolerance::clear_gap, ride_.left_mesh) && !around.has_one_way();
    around.leave_out_movers(true);
    if (!is_clear) return false;
    ride_.crushed = false;
    ride_.clear_at = body_.position();
    return true;
  }

  /// Moves out of the moving solids by the least that will do, so that one which only slides past tows nothing.
  void give_way() {
    constexpr int most_pushes = 24;
    Squeeze squeeze;
    ContactPoint deepest = find_pushers(squeeze);
    for (int push = 0; push < most_pushes && can_push(deepest); ++push) {
      note_push(deepest);
      const double depth = limits_.skin - deepest.gap;
      const auto way = squeeze.way_out(body_.position());
      const bool is_trapped = !way || length(*way) > crush_ratio * depth;
      const Vec3 move = is_trapped ? deepest.normal * (depth / 2) : *way;
      const Advance advance = body_.advance(Purpose::push, move * std::min(1.0, limits_.radius / 2 / length(move)));
      if (advance.blocker && !rise_over(*advance.blocker))
        squeeze.add(*advance.blocker, dot(advance.blocker->normal, body_.position()));
      deepest = find_pushers(squeeze);
      if (is_trapped) break;
    }
    ride_.crushed = deepest.gap < limits_.radius * tolerance::overlap_gap;
    if (ride_.crushed && !std::exchange(ride_.was_crushed, true)) {
      const ContactPoint& other = squeeze.opposite(deepest);
      body_.note(Purpose::push, deepest, Decision::crushed);
      body_.report_contact(deepest, -travel_of(deepest));
      body_.report_contact(other, {});
      body_.report_event(EventType::crushed, body_.part_of(deepest).object, body_.part_of(other).object);
    }
  }

  void note_push(const ContactPoint& touch) {
    const Vec3 travel = travel_of(touch);
    body_.note(Purpose::push, touch, Decision::pushed);
    body_.report_contact(touch, -travel);
    if (!is_walkable(limits_, touch)) return;
    ride_.lifter = touch;
    ride_.lift = dot(travel, touch.normal);
  }

  Body& body_;
  const Limits& limits_;
  const WorldData& world_;
  const Frame& frame_;
  Ride& ride_;
  /// These two are a crowd's, as in `RideRecord`.
  Vec3 nudge_;
  bool is_pinned_;
  bool scraping_ = false;
  Body::Mark span_start_{};
};

}  // namespace

Vec3 expected_ride(const Body& body, const Ride& ride) {
  const Frame& frame = body.surroundings.frame;
  if (ride.carrier == nullptr) return ride.drift;
  return frame.vector_to_local(ride.carrier->displacement(frame.to_world(body.upright().base), 0, 1));
}

void take_ride(Body& body, Ride& ride) {
  RideRecord* record = body.ride_record;
  if (record == nullptr || !record->is_replayed) {
    body.surroundings.leave_out_movers(true);
    Rider(body, ride).run();
    body.surroundings.leave_out_movers(false);
    if (record != nullptr) {
      body.record_ride();
      record->result = static_cast<const RideResult&>(ride);
      record->drift = ride.drift;
    }
  } else if (record->result) {
    body.replay_ride();
    static_cast<RideResult&>(ride) = *record->result;
    ride.drift = record->drift;
  }
  body.surroundings.judge_one_way_from(body.upright());
  body.end_ride(ride.carrier, ride.was_crushed);
}

}  // namespace surefoot
