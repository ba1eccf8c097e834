#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <optional>

#include "character/common/path_solver.hpp"
#include "character/common/platform_motion.hpp"
#include "character/common/scratch_data.hpp"
#include "collision/world_data.hpp"

namespace surefoot {

/// The result of moving a body along a sweep.
template <class ContactType>
struct Advance {
  /// How much of the displacement was made, from 0 to 1.
  double share = 1;
  std::optional<ContactType> hit;
  /// The sweep's number in the debug trace.
  std::size_t note = 0;
};

/// What `rewind` restores after a trial move.
struct MoverCheckpoint {
  Vec3 position;
  double time;
  std::size_t legs;
  std::size_t notes;
};

/// What `CapsuleMover` and `BoxMover` share: a body's position during one step, the clock, and the path that it leaves.
/// Positions and vectors are in `frame`, and times are fractions of the tick.
///
/// Other code only proposes moves. A mover alone changes the position, and only by what a sweep has proved free, so no
/// fault elsewhere can put the body inside a solid.
class MoverBase {
 public:
  MoverBase(const WorldData& in_world, const CharacterSettings& in_settings, const CharacterState& state, double in_dt,
            ScratchData& scratch)
      : world(in_world),
        settings(in_settings),
        dt(in_dt),
        frame(upright_frame(state.position, state.up)),
        trace(scratch.trace),
        output_(scratch.output),
        height_(std::clamp(state.height, settings.crouch_height, settings.height)) {}
  MoverBase(const MoverBase&) = delete;
  MoverBase& operator=(const MoverBase&) = delete;

  /// The lowest point of the body's axis.
  [[nodiscard]] const Vec3& position() const { return position_; }
  [[nodiscard]] double height() const { return height_; }
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] double time_left() const { return 1 - time_; }
  [[nodiscard]] double time_after(double duration) const { return duration >= time_left() ? 1 : time_ + duration; }
  void wait_until(double time) { time_ = std::max(time_, std::min(time, 1.0)); }

  /// False once the step has done as much work as it may. It then ends as `cut_short`.
  [[nodiscard]] bool has_budget() const { return sweeps_ < max_sweeps && output_.has_room(); }

  /// Curves the legs of the airborne move that follows into a parabola. `surplus` is how much more the body rises in
  /// a tick at that move's mean velocity than at its final one.
  void begin_arc(double surplus) { gravity_ = 2 * surplus / time_left(); }

  [[nodiscard]] MoverCheckpoint checkpoint() const { return {position_, time_, output_.legs.size(), trace.count()}; }
  void rewind(const MoverCheckpoint& to);
  /// Merges the last two legs if they are collinear. Earlier checkpoints are then invalid.
  void join_legs() {
    if (output_.legs.size() >= platform_sizes_.legs + 2) output_.join_last_legs();
  }

  [[nodiscard]] ObjectId object_at(FacetId id) const { return world.part_of(id).object; }
  void report_event(EventType type, ObjectId object = {}, ObjectId other = {});
  void report_landing(ObjectId ground, double speed);

  /// The platform pass spans the whole tick, and so does the body's own move. This restarts the clock between them.
  void end_platform_pass(const PlatformMotion& platform);
  /// For a crowd, which runs a member's platform pass once and replays it for each move that it tries.
  void replay_platform_pass(const PlatformRecord& record);
  void save_own_move(PlatformRecord& record) const;

  const WorldData& world;
  const CharacterSettings& settings;
  /// In seconds.
  const double dt;
  /// Its origin is where the body began the step, and its Y axis is the body's up direction.
  const Frame frame;
  DebugTrace& trace;
  /// How far steps have lifted the body while it was in the air.
  double rise_over_steps = 0;

 protected:
  static constexpr std::size_t max_sweeps = 1 << 17;

  /// Moves to a position that the caller has proved free, and records the leg.
  void add_leg(const Vec3& to, double end, double bulge = 0) {
    assert(output_.legs.size() < StepOutput::capacity.legs);
    output_.legs.push_back({position_, to, time_, end, {0, bulge, 0}});
    position_ = to;
  }

  /// Returns the bulge of an airborne leg of this duration. `hit_normal` is that of what ends it, or zero.
  double follow_arc(double duration, const Vec3& hit_normal) {
    if (!(gravity_ > 0)) return 0;
    const double bulge = gravity_ * square(duration) / 8;
    max_gravity_ = std::max(max_gravity_, gravity_);
    // The arc goes on along a vertical wall. Any other surface turns it into a slide.
    if (std::abs(hit_normal.y) > tolerance::lift_off) gravity_ = 0;
    return bulge;
  }

  /// Merges the platform pass and the own move into one path. Returns the body's height along it.
  double merge_path_segments(PathSweeper& sweeper, const PathShape& shape);

  StepOutput& output_;
  Vec3 position_;
  double height_;
  double start_height_ = height_;
  double time_ = 0;
  std::size_t sweeps_ = 0;
  /// The gravity that curves the present arc, as a length per tick squared, and the most that has curved any.
  double gravity_ = 0;
  double max_gravity_ = 0;
  /// How many entries of the output the platform pass wrote.
  StepOutput::Sizes platform_sizes_{};

 private:
  /// Null if there was no platform pass.
  const PlatformMotion* platform_ = nullptr;
};

}  // namespace surefoot
