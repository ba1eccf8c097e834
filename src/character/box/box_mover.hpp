#pragma once

#include <cstddef>
#include <optional>

#include "character/box/local_solids.hpp"
#include "character/common/step_output.hpp"

namespace surefoot::probes {

/// What a sweep met, where the body's position was when it began, and the number of its note.
struct BoxContact : BoxHit {
  Vec3 start;
  Vec3 move;
  std::size_t note = 0;
};

/// How far a move got.
struct BoxAdvance {
  /// Of the displacement, from 0 to 1.
  double share = 1;
  std::optional<BoxContact> hit;
};

/// A box during one step, in a frame whose origin is where its feet started and whose Y axis is its up direction.
/// Walking, flying and riding only propose moves. This class alone changes the position and the facing, and only to
/// what it has proved free of the level.
class BoxMover {
 public:
  /// A place to go back to after a trial.
  struct Checkpoint {
    Vec3 position;
    double time;
    std::size_t legs;
    std::size_t notes;
  };

  BoxMover(const WorldData& world, const CharacterSettings& settings, const CharacterState& state, double tick_rate,
           ScratchData& scratch);
  BoxMover(const BoxMover&) = delete;
  BoxMover& operator=(const BoxMover&) = delete;

  [[nodiscard]] const Vec3& position() const { return position_; }
  [[nodiscard]] const Vec3& forward() const { return forward_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] BoxWithCore body() const { return body_at(position_, forward_); }
  /// The shares of the tick that are spent and left.
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] double time_left() const { return 1 - time_; }
  [[nodiscard]] bool has_budget() const { return output_.has_room(); }

  /// Looks without moving.
  [[nodiscard]] std::optional<BoxContact> sweep(const Vec3& move, SolidSet solids, Purpose purpose);
  /// The same straight down, after stepping off any lip that the body is over.
  [[nodiscard]] std::optional<BoxContact> sweep_down(double depth, SolidSet solids);
  /// Goes as far along the move as is free. All of it would take `duration`, as a share of the tick.
  BoxAdvance advance(const Vec3& move, double duration, SolidSet solids, Purpose purpose);
  /// Goes down to what a sweep from here has found, or as far up towards it as is free.
  void settle(double drop);
  /// Bends a flight into a parabola. The gravity is a length per tick squared.
  void set_gravity(double gravity) { gravity_ = gravity; }
  void wait_until(double time) { time_ = std::max(time_, std::min(time, 1.0)); }

  /// Faces another way, and moves out of the level to make room. Returns false, and changes nothing, if there is none.
  bool turn_to(const Vec3& forward);
  /// Faces that way if it can do so where it is.
  bool turn_in_place(const Vec3& forward);
  [[nodiscard]] bool is_in_overlap(ObjectId ground) const;
  /// Gets out of an overlap, with its middle crossing no surface. Returns false, and changes nothing, if it cannot.
  bool depenetrate();
  /// Keeps the feet in place. It grows only if there is room for all of the growth.
  void resize(double height);
  /// Goes to the nearest corner of its cell of the grid that is free.
  void snap_to_grid();

  [[nodiscard]] Checkpoint checkpoint() const { return {position_, time_, output_.legs.size(), trace.count()}; }
  void rewind(const Checkpoint& checkpoint);

  /// Writes down a sweep that was made elsewhere.
  std::optional<BoxContact> record_sweep(Purpose purpose, const Vec3& start, const Vec3& move,
                                         const std::optional<BoxHit>& found);
  void decide(const BoxContact& hit, Decision decision) { trace.decide(hit.note, decision); }
  /// In the world.
  [[nodiscard]] WorldHit world_hit(const BoxContact& hit) const;
  [[nodiscard]] Vec3 to_world(const Vec3& point) const { return tolerances.snap(geometry.frame.to_world(point)); }

  /// `travel` is the body's displacement over a whole tick.
  void report_contact(const BoxContact& hit, const Vec3& travel);
  void report_event(EventType type, ObjectId object = {}, ObjectId other = {});
  [[nodiscard]] ObjectId object_of(const BoxHit& obstacle) const { return geometry.world.part_of(obstacle.id).object; }
  /// Joins the last two legs if they are in line. No mark from before may be used after.
  void join_legs() {
    if (output_.legs.size() >= ride_.legs + 2) output_.join_last_legs();
  }
  /// Being carried and pushed takes a whole tick, and so does the body's own move. This starts the clock again.
  void end_platform_pass(const RigidMotion* carrier, bool was_crushed);
  /// Turns the legs into the tick's path in world space, at the end of the step. Returns `StepResult::crouched_height`.
  std::optional<double> publish_legs();

  const ProbeSettings box;
  const BoxTolerances tolerances;
  /// Ticks a second.
  const double rate;
  LocalSolids geometry;
  DebugTrace& trace;

 private:
  class BoxPathSweeper;

  [[nodiscard]] BoxWithCore body_at(const Vec3& position, const Vec3& forward) const {
    return body_at(position, forward, height_);
  }
  [[nodiscard]] BoxWithCore body_at(const Vec3& position, const Vec3& forward, double height) const;
  [[nodiscard]] std::optional<Vec3> push_out_of_level(const BoxWithCore& body, double farthest, Purpose purpose);
  [[nodiscard]] std::optional<double> rise_off(const BoxWithCore& body, const BoxHit& overlap) const;
  bool sidestep(BoxContact hit, const Vec3& move, SolidSet solids, Purpose purpose);
  void go(const Vec3& move, double duration);
  void bend_last_leg();

  const Filter& filter_;
  StepOutput& output_;
  Vec3 position_;
  Vec3 forward_;
  double height_;
  double time_ = 0;
  StepOutput::Sizes ride_;
  double start_height_ = height_;
  const RigidMotion* carrier_ = nullptr;
  bool was_crushed_ = false;
  double gravity_ = 0;
};

}  // namespace surefoot::probes
