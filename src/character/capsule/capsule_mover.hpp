#pragma once

#include <algorithm>
#include <cstddef>
#include <numbers>
#include <optional>
#include <span>

#include "character/capsule/local_geometry.hpp"
#include "character/common/step_output.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

/// The settings that the geometry of movement needs, with the tolerances as lengths.
struct CapsuleTolerances {
  CapsuleTolerances(const CharacterSettings& settings, const SlopeLimit& slope);

  double radius;
  double skin;
  double touch_gap;
  double least_move;
  /// The greatest height of a step, with its slack.
  double step_height;
  /// Of the steepest walkable slope.
  double slope_cosine;
  double slope_sine;
};

/// How far a move got.
struct CapsuleAdvance {
  /// Of the displacement, from 0 to 1.
  double share = 1;
  std::optional<ContactPoint> hit;
  /// The number of the sweep's note.
  std::size_t note = 0;
};

/// What the body would rest on if it went straight down.
struct GroundHit {
  ContactPoint contact;
  /// Negative if the body has to rise a little to regain the skin.
  double drop = 0;
  std::size_t note = 0;
};

/// A capsule during one step, in a frame whose origin is where it started and whose Y axis is its up direction.
/// Walking, climbing and flying only propose moves. This class alone changes the position, and only by what a sweep
/// has proved free, so no fault of theirs can put the body inside anything.
class CapsuleMover {
 public:
  /// A place to go back to after a trial.
  struct Checkpoint {
    Vec3 position;
    double time;
    std::size_t legs;
    std::size_t notes;
  };

  CapsuleMover(const WorldData& world, const CharacterSettings& settings, const CharacterState& state,
               double tick_length, ScratchData& scratch);

  /// The lowest point.
  [[nodiscard]] const Vec3& position() const { return position_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] UprightCapsule capsule() const { return capsule_at(position_); }
  [[nodiscard]] UprightCapsule capsule_at(const Vec3& position) const;
  /// The shares of the tick that are spent and left.
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] double time_left() const { return 1 - time_; }
  /// False once the step has used up its budget of work.
  [[nodiscard]] bool has_budget() const;

  /// Goes as far along the displacement as is free. All of it would take `duration`, as a share of the tick.
  CapsuleAdvance advance(Purpose purpose, const Vec3& displacement, double duration = 0);
  /// Bends the legs of the flight that follows into a parabola. `surplus` is how much more the body rises in a tick at
  /// the flight's mean velocity than at its last.
  void begin_flight(double surplus) { gravity_ = 2 * surplus / time_left(); }
  void wait_until(double time) { time_ = std::max(time_, time); }
  [[nodiscard]] std::optional<GroundHit> sweep_down(double depth);
  /// Takes a landing that `sweep_down` found from the present position.
  void settle(const GroundHit& ground) { go({0, -ground.drop, 0}, 0); }
  /// The walkable face that ends at a touched edge, or `no_facet`.
  [[nodiscard]] FacetId tread_at(const ContactPoint& edge);
  /// Keeps the feet in place. It grows only if there is room for all of the growth.
  void resize(double height);
  /// Goes somewhere without passing through the space between. The caller proves the place free.
  void teleport(const Vec3& position) { position_ = position; }

  [[nodiscard]] Checkpoint checkpoint() const { return {position_, time_, output_.legs.size(), trace.count()}; }
  void rewind(const Checkpoint& checkpoint);

  /// Writes down a touch that was found with no sweep.
  void note(Purpose purpose, const ContactPoint& contact, Decision decision) {
    if (trace.enabled) write_note(purpose, {}, &contact, 0, decision);
  }

  /// `travel` is the body's displacement over a whole tick.
  void report_contact(const ContactPoint& contact, const Vec3& travel);
  void report_event(EventType type, ObjectId object = {}, ObjectId other = {});
  /// Joins the last two legs if they are in line. No mark from before may be used after.
  void join_legs() { output_.join_last_legs(); }
  /// Being carried and pushed takes a whole tick, and so does the body's own move. This starts the clock again.
  void end_platform_pass(const RigidMotion* carrier, bool was_crushed);
  /// These two copy the ride's legs and reports to and from `platform_record`.
  void record_ride() const;
  void replay_ride();
  /// Whether a crowd moves the body, even if no solid does.
  [[nodiscard]] bool is_moved_by_crowd() const {
    return platform_record != nullptr &&
           (platform_record->is_replayed ? platform_record->result.has_value() : platform_record->nudge != Vec3{});
  }
  [[nodiscard]] Part part_of(const ContactPoint& contact) const { return geometry.world.part_of(contact.id); }
  /// Turns the legs into the tick's path in world space, at the end of the step. Returns `StepResult::crouched_height`.
  std::optional<double> publish_legs();

  const CapsuleTolerances tolerances;
  /// In seconds.
  const double dt;
  LocalGeometry geometry;
  DebugTrace& trace;
  /// Null except for a member of a crowd.
  PlatformRecord* const platform_record;
  /// The normal of the last ground. Sweeps try it first, to rule out the facets under the body.
  Vec3 likely_axis = unit_y;
  /// The solid that the body is following, if any.
  ObjectId leader;
  /// The last wall that was in the way of a step up.
  std::optional<ContactPoint> wall_above_step;

 private:
  class CapsulePathSweeper;

  [[nodiscard]] SweepHit sweep(Purpose purpose, const Vec3& displacement, double distance);
  void prefer_tread(ContactPoint& edge);
  SUREFOOT_COLD void write_note(Purpose purpose, const Vec3& displacement, const ContactPoint* contact, double share,
                                Decision decision);
  [[nodiscard]] double resting_fraction(const SweepHit& hit, double distance) const;
  [[nodiscard]] bool is_path_swept();
  void to_world(std::span<Leg> legs) const;
  void go(const Vec3& displacement, double duration, double bulge = 0);

  StepOutput& output_;
  Vec3 position_;
  double height_;
  double time_ = 0;
  std::size_t sweeps_ = 0;
  StepOutput::Sizes ride_;
  double start_height_ = height_;
  const RigidMotion* carrier_ = nullptr;
  bool was_crushed_ = false;
  /// What bends the present flight, as a length per tick squared, and the most that has bent any.
  double gravity_ = 0;
  double max_gravity_ = 0;
};

/// However low its slope limit, a body stands on the edge of a tread until the touch leans by 45 degrees.
inline constexpr double tread_edge_cosine = 1 / std::numbers::sqrt2;

/// How far down to look first, in radii. Level ground and gentle slopes are found within it, from few facets.
inline constexpr double short_ground_sweep = 1.0 / 8;

}  // namespace surefoot
