#include "character/capsule/platforms.hpp"

#include <algorithm>
#include <utility>

#include "base/tolerances.hpp"
#include "character/capsule/depenetrate.hpp"
#include "character/capsule/step_up.hpp"
#include "character/capsule/support.hpp"
#include "character/common/plane_solver.hpp"
#include "character/common/push_solver.hpp"
#include "collision/capsule_query.hpp"
#include "collision/queries.hpp"

namespace surefoot {
namespace {

// The tick is taken in spans, each so short that no solid gets far into the body. The nearest point then still shows
// which way it came from, at any speed.

/// In radii.
constexpr double deepest_entry = 0.25;
/// In radians. Velocities are measured at the start of a span, so they must not turn much within it.
constexpr double max_turn = 0.25;

class Rider {
 public:
  Rider(CapsuleMover& mover, Ride& ride)
      : mover_(mover),
        tolerances_(mover.tolerances),
        world_(mover.geometry.world),
        frame_(mover.geometry.frame),
        ride_(ride),
        nudge_(mover.platform_record != nullptr ? mover.platform_record->nudge : Vec3{}),
        is_pinned_(mover.platform_record != nullptr && mover.platform_record->is_pinned) {}

  void run() {
    constexpr int max_substeps = 1 << 17;
    for (int span = 0; span < max_substeps && mover_.time_left() > 0 && mover_.has_budget(); ++span) {
      span_start_ = mover_.checkpoint();
      const double duration = safe_span();
      if (!carry(duration) && !scraping_) {
        // Held back by a wall, the body no longer moves with its ground, and the span was measured as if it did.
        scraping_ = true;
        mover_.rewind(span_start_);
        continue;
      }
      if (!ends_clear()) give_way();
      mover_.join_legs();
    }
    ride_.finished = mover_.time_left() == 0;
  }

 private:
  [[nodiscard]] Capsule capsule_at(const Vec3& position) const {
    const UprightCapsule capsule = mover_.capsule_at(position);
    return {frame_.to_world(capsule.base), frame_.to_world(capsule.base + unit_y * capsule.length), capsule.radius};
  }

  /// Those that may touch the body if it goes no further than `distance`.
  template <class Visit>
  void for_each_moving_solid(double distance, const Visit& visit) const {
    mover_.geometry.for_each_moving_solid(grown(swept_axis(mover_.capsule(), {}), splat(distance)), visit);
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
  [[nodiscard]] Vec3 travel_of(const ContactPoint& contact) const {
    const RigidMotion& motion = world_.motions[object_of(contact.id)];
    return frame_.vector_to_local(motion.velocity_at(frame_.to_world(contact.point), mover_.time()));
  }

  [[nodiscard]] double safe_span() const {
    const double time = mover_.time();
    const Capsule capsule = capsule_at(mover_.position());
    const RigidMotion* carrier = ride_.carrier;
    const Vec3 own =
        nudge_ + (carrier != nullptr ? carrier->velocity_at(capsule.a, time) : frame_.vector_to_world(ride_.drift));
    const double own_spin = carrier != nullptr ? length(carrier->radians()) : 0;
    const double entry = deepest_entry * tolerances_.radius;
    double span = std::min(mover_.time_left(), own_spin > 0 ? max_turn / own_spin : 1);

    for_each_moving_solid(length(own) * span, [&](const Collider& collider, const RigidMotion& motion) {
      const Vec3 its = motion.velocity_at(capsule.a, time);
      const double spin = length(motion.radians());
      double closing = scraping_ ? length(its) + length(own) : length(its - own);
      closing += length(cross(motion.radians(), capsule.b - capsule.a));
      if (&motion != carrier && spin + own_spin > 0) closing += max_turn * (length(its) + length(own));
      const double longest = spin > 0 ? std::min(span, max_turn / spin) : span;
      // A solid that cannot reach the body must have no say in the spans.
      const double reach = (closing + spin * length(own) * span) * span;
      if (reach <= entry && longest == span) return;
      const auto contact = nearest(collider, mover_.position(), time, reach);
      if (contact) span = std::min(longest, (std::max(contact->gap, 0.0) + entry) / closing);
    });
    return span;
  }

  /// Returns false if a still solid was in the way.
  bool carry(double duration) {
    const double end = duration >= mover_.time_left() ? 1 : mover_.time() + duration;
    // Carrying the lower end keeps the gap under a body that stays upright. One that turns does so about its feet.
    const Vec3 carried = ride_.up_is_turning ? frame_.to_world(mover_.position()) : capsule_at(mover_.position()).a;
    Vec3 wish = ride_.carrier == nullptr
                    ? ride_.drift * duration
                    : frame_.vector_to_local(ride_.carrier->displacement(carried, mover_.time(), end));
    if (nudge_ != Vec3{}) wish += frame_.vector_to_local(nudge_) * duration;
    PlaneSolver walls;
    for (double share = 1; walls.normals().size() < PlaneSolver::capacity;) {
      const CapsuleAdvance advance = mover_.advance(Purpose::ride, walls.slide(wish) * share, duration * share);
      if (!advance.hit) break;
      if (!scraping_) return false;
      mover_.report_contact(*advance.hit, wish / duration);
      mover_.trace.decide(advance.note, Decision::slid);
      walls.add(advance.hit->normal);
      share *= 1 - advance.share;
    }
    mover_.wait_until(end);
    ride_.drift = walls.slide_in_air(ride_.drift);
    return walls.empty();
  }

  [[nodiscard]] bool is_solid_for_body(const Collider& collider, const ContactPoint& contact) const {
    if (!collider.one_way) return true;
    const double least_gap = tolerances_.radius * tolerance::overlap_gap;
    return is_walkable(tolerances_, contact) && !nearest(collider, span_start_.position, span_start_.time, least_gap);
  }

  /// Adds the moving surfaces that the body touches, and returns the one that is deepest in it.
  ContactPoint find_pushers(PushSolver& solver) {
    const double stop_gap = tolerances_.radius * tolerance::stop_gap;
    ContactPoint deepest;
    for_each_moving_solid(0, [&](const Collider& collider, const RigidMotion&) {
      const auto contact = nearest(collider, mover_.position(), mover_.time(), tolerances_.touch_gap);
      if (!contact || !is_solid_for_body(collider, *contact)) return;
      const double wanted = contact->gap < stop_gap ? tolerances_.skin : std::min(contact->gap, tolerances_.skin);
      solver.add(*contact, dot(contact->normal, mover_.position()) + wanted - contact->gap);
      if (contact->gap < deepest.gap) deepest = *contact;
    });
    return deepest;
  }

  /// Deep in a solid that crushes it, the nearest way out is through to the far side. The body is left where it is.
  [[nodiscard]] bool can_push(const ContactPoint& contact) const {
    const bool is_deep = ride_.was_crushed && contact.gap < -2 * deepest_entry * tolerances_.radius;
    return contact.gap < tolerances_.radius * tolerance::stop_gap && !is_deep &&
           (!is_pinned_ || is_walkable(tolerances_, contact));
  }

  /// A body that is pushed against a step goes up it, as it would on its own.
  bool rise_over(const ContactPoint& obstacle) {
    if (ride_.support == nullptr || is_walkable(tolerances_, obstacle) ||
        !can_step_up(mover_, obstacle, *ride_.support))
      return false;
    const double rise = std::max(obstacle.point.y - mover_.position().y, 0.0) + tolerances_.skin;
    return !mover_.advance(Purpose::step, {0, rise, 0}).hit;
  }

  /// At the end of the tick the solids are where the world holds them, so one quick test can show that none pushes.
  bool ends_clear() {
    LocalGeometry& geometry = mover_.geometry;
    if (mover_.time_left() > 0 || geometry.has_one_way()) return false;
    geometry.exclude_moving_solids(false);
    const bool is_clear = !is_closer_than(mover_, tolerance::clear_gap, ride_.left_mesh) && !geometry.has_one_way();
    geometry.exclude_moving_solids(true);
    if (!is_clear) return false;
    ride_.crushed = false;
    ride_.clear_at = mover_.position();
    return true;
  }

  /// Moves out of the moving solids by the least that will do, so that one which only slides past tows nothing.
  void give_way() {
    constexpr int max_pushes = 24;
    PushSolver solver;
    ContactPoint deepest = find_pushers(solver);
    for (int push = 0; push < max_pushes && can_push(deepest); ++push) {
      note_push(deepest);
      const double depth = tolerances_.skin - deepest.gap;
      const auto way = solver.solve(mover_.position());
      const bool is_trapped = !way || length(*way) > crush_ratio * depth;
      const Vec3 move = is_trapped ? deepest.normal * (depth / 2) : *way;
      const CapsuleAdvance advance =
          mover_.advance(Purpose::push, move * std::min(1.0, tolerances_.radius / 2 / length(move)));
      if (advance.hit && !rise_over(*advance.hit))
        solver.add(*advance.hit, dot(advance.hit->normal, mover_.position()));
      deepest = find_pushers(solver);
      if (is_trapped) break;
    }
    ride_.crushed = deepest.gap < tolerances_.radius * tolerance::overlap_gap;
    if (ride_.crushed && !std::exchange(ride_.was_crushed, true)) {
      const ContactPoint& other = solver.opposite(deepest);
      mover_.note(Purpose::push, deepest, Decision::crushed);
      mover_.report_contact(deepest, -travel_of(deepest));
      mover_.report_contact(other, {});
      mover_.report_event(EventType::crushed, mover_.part_of(deepest).object, mover_.part_of(other).object);
    }
  }

  void note_push(const ContactPoint& contact) {
    const Vec3 travel = travel_of(contact);
    mover_.note(Purpose::push, contact, Decision::pushed);
    mover_.report_contact(contact, -travel);
    if (!is_walkable(tolerances_, contact)) return;
    ride_.lifter = contact;
    ride_.lift = dot(travel, contact.normal);
  }

  CapsuleMover& mover_;
  const CapsuleTolerances& tolerances_;
  const WorldData& world_;
  const Frame& frame_;
  Ride& ride_;
  /// These two are a crowd's, as in `PlatformRecord`.
  Vec3 nudge_;
  bool is_pinned_;
  bool scraping_ = false;
  CapsuleMover::Checkpoint span_start_{};
};

}  // namespace

Vec3 expected_ride(const CapsuleMover& mover, const Ride& ride) {
  const Frame& frame = mover.geometry.frame;
  if (ride.carrier == nullptr) return ride.drift;
  return frame.vector_to_local(ride.carrier->displacement(frame.to_world(mover.capsule().base), 0, 1));
}

void take_ride(CapsuleMover& mover, Ride& ride) {
  PlatformRecord* record = mover.platform_record;
  if (record == nullptr || !record->is_replayed) {
    mover.geometry.exclude_moving_solids(true);
    Rider(mover, ride).run();
    mover.geometry.exclude_moving_solids(false);
    if (record != nullptr) {
      mover.record_ride();
      record->result = static_cast<const PlatformResult&>(ride);
      record->drift = ride.drift;
    }
  } else if (record->result) {
    mover.replay_ride();
    static_cast<PlatformResult&>(ride) = *record->result;
    ride.drift = record->drift;
  }
  mover.geometry.set_one_way_reference(mover.capsule());
  mover.end_platform_pass(ride.carrier, ride.was_crushed);
}

}  // namespace surefoot
