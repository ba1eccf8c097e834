#pragma once

#include <algorithm>
#include <cstddef>
#include <numbers>
#include <optional>
#include <span>

#include "character/journal.hpp"
#include "character/surroundings.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

/// The settings that the geometry of movement needs, with the tolerances as lengths.
struct Limits {
  Limits(const CharacterSettings& settings, const SlopeLimit& slope);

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
struct Advance {
  /// Of the displacement, from 0 to 1.
  double share = 1;
  std::optional<ContactPoint> blocker;
  /// The number of the sweep's note.
  std::size_t note = 0;
};

/// What the body would rest on if it went straight down.
struct Landing {
  ContactPoint touch;
  /// Negative if the body has to rise a little to regain the skin.
  double drop = 0;
  std::size_t note = 0;
};

/// A capsule during one step, in a frame whose origin is where it started and whose Y axis is its up direction.
/// Walking, climbing and flying only propose moves. This class alone changes the position, and only by what a sweep
/// has proved free, so no fault of theirs can put the body inside anything.
class Body {
 public:
  /// A place to go back to after a trial.
  struct Mark {
    Vec3 position;
    double time;
    std::size_t legs;
    std::size_t notes;
  };

  Body(const WorldData& world, const CharacterSettings& settings, const CharacterState& state, double tick_length,
       ScratchData& scratch);

  /// The lowest point.
  [[nodiscard]] const Vec3& position() const { return position_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] UprightCapsule upright() const { return upright_at(position_); }
  [[nodiscard]] UprightCapsule upright_at(const Vec3& position) const;
  /// The shares of the tick that are spent and left.
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] double time_left() const { return 1 - time_; }
  /// False once the step has used up its budget of work.
  [[nodiscard]] bool has_budget() const;

  /// Goes as far along the displacement as is free. All of it would take `duration`, as a share of the tick.
  Advance advance(Purpose purpose, const Vec3& displacement, double duration = 0);
  /// Bends the legs of the flight that follows into a parabola. `surplus` is how much more the body rises in a tick at
  /// the flight's mean velocity than at its last.
  void begin_flight(double surplus) { gravity_ = 2 * surplus / time_left(); }
  void wait_until(double time) { time_ = std::max(time_, time); }
  [[nodiscard]] std::optional<Landing> look_down(double depth);
  /// Takes a landing that `look_down` found from the present position.
  void settle(const Landing& landing) { go({0, -landing.drop, 0}, 0); }
  /// The walkable face that ends at a touched edge, or `no_facet`.
  [[nodiscard]] FacetId tread_at(const ContactPoint& edge);
  /// Keeps the feet in place. It grows only if there is room for all of the growth.
  void resize(double height);
  /// Goes somewhere without passing through the space between. The caller proves the place free.
  void leap_to(const Vec3& position) { position_ = position; }

  [[nodiscard]] Mark mark() const { return {position_, time_, journal_.legs.size(), notebook.count()}; }
  void rewind(const Mark& mark);

  /// Writes down a touch that was found with no sweep.
  void note(Purpose purpose, const ContactPoint& touch, Decision decision) {
    if (notebook.is_open) write_note(purpose, {}, &touch, 0, decision);
  }

  /// `travel` is the body's displacement over a whole tick.
  void report_contact(const ContactPoint& touch, const Vec3& travel);
  void report_event(EventType type, ObjectId object = {}, ObjectId other = {});
  /// Joins the last two legs if they are in line. No mark from before may be used after.
  void join_legs() { journal_.join_last_legs(); }
  /// Being carried and pushed takes a whole tick, and so does the body's own move. This starts the clock again.
  void end_ride(const RigidMotion* carrier, bool was_crushed);
  /// These two copy the ride's legs and reports to and from `ride_record`.
  void record_ride() const;
  void replay_ride();
  /// Whether a crowd moves the body, even if no solid does.
  [[nodiscard]] bool is_moved_by_crowd() const {
    return ride_record != nullptr &&
           (ride_record->is_replayed ? ride_record->result.has_value() : ride_record->nudge != Vec3{});
  }
  [[nodiscard]] Part part_of(const ContactPoint& touch) const { return surroundings.world.part_of(touch.id); }
  /// Turns the legs into the tick's path in world space, at the end of the step. Returns `StepResult::crouched_height`.
  std::optional<double> publish_legs();

  const Limits limits;
  /// In seconds.
  const double dt;
  Surroundings surroundings;
  Notebook& notebook;
  /// Null except for a member of a crowd.
  RideRecord* const ride_record;
  /// The normal of the last ground. Sweeps try it first, to rule out the facets under the body.
  Vec3 likely_axis = unit_y;
  /// The solid that the body is following, if any.
  ObjectId leader;
  /// The last wall that was in the way of a step up.
  std::optional<ContactPoint> wall_above_step;

 private:
  class Sweeper;

  [[nodiscard]] SweepHit sweep(Purpose purpose, const Vec3& displacement, double distance);
  void prefer_tread(ContactPoint& edge);
  SUREFOOT_COLD void write_note(Purpose purpose, const Vec3& displacement, const ContactPoint* touch, double share,
                                Decision decision);
  [[nodiscard]] double resting_fraction(const SweepHit& hit, double distance) const;
  [[nodiscard]] bool is_path_proved();
  void to_world(std::span<Leg> legs) const;
  void go(const Vec3& displacement, double duration, double bulge = 0);

  Journal& journal_;
  Vec3 position_;
  double height_;
  double time_ = 0;
  std::size_t sweeps_ = 0;
  Journal::Sizes ride_;
  double start_height_ = height_;
  const RigidMotion* carrier_ = nullptr;
  bool was_crushed_ = false;
  /// What bends the present flight, as a length per tick squared, and the most that has bent any.
  double gravity_ = 0;
  double greatest_gravity_ = 0;
};

/// However low its slope limit, a body stands on the edge of a tread until the touch leans by 45 degrees.
inline constexpr double tread_edge_cosine = 1 / std::numbers::sqrt2;

/// How far down to look first, in radii. Level ground and gentle slopes are found within it, from few facets.
inline constexpr double short_look = 1.0 / 8;

}  // namespace surefoot
