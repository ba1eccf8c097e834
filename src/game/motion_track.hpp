#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "surefoot/level.hpp"

namespace surefoot::game {

/// The playback state of a `MotionTrack`. The pose is a function of `now` alone, so it never drifts.
struct MotionClock {
  /// The position on the track in ticks, after and before the last tick.
  std::int64_t now = 0;
  std::int64_t before = 0;
  /// What each tick adds: 1, 0 while it is stopped, or -1 for a door that is closing.
  std::int64_t direction = 0;

  friend bool operator==(const MotionClock&, const MotionClock&) = default;
};

/// An object's motion (steady, path, hinge, slide or posed) as an animation track, sampled by tick.
class MotionTrack {
 public:
  MotionTrack(const LevelMotion& motion, const Transform& base_pose, double tick_rate);

  [[nodiscard]] bool is_door() const { return door_.has_value(); }
  [[nodiscard]] bool closes_by_itself() const { return door_ && door_->hold_ticks; }
  /// Whether the game's hooks pose the object. The track itself then stays at the base pose.
  [[nodiscard]] bool is_posed() const { return is_posed_; }
  [[nodiscard]] MotionClock initial_clock() const { return {.direction = starts_stopped_ ? 0 : 1}; }

  void advance(MotionClock& clock) const;
  /// Starts or pauses the motion. A door opens or closes.
  void set_running(MotionClock& clock, bool running) const;

  [[nodiscard]] Transform pose_at(std::int64_t tick) const;
  /// The movement during the clock's last tick.
  [[nodiscard]] Movement movement_of(const MotionClock& clock) const;

  /// How far below its base pose a path or a sliding door takes the object.
  [[nodiscard]] double max_descent(const Vec3& up) const;
  /// The ticks at which a path has just reached each waypoint, or a door is fully open, in rising order.
  [[nodiscard]] std::vector<std::int64_t> keyframe_ticks() const;

 private:
  /// A waypoint, with the times in seconds at which it is reached and left.
  struct Keyframe {
    Vec3 offset;
    double arrival = 0;
    double departure = 0;
  };

  struct Door {
    std::int64_t opening_ticks = 1;
    /// How long it stays open, if it closes by itself.
    std::optional<std::int64_t> hold_ticks;
  };

  void configure(const SteadyMotion& steady);
  void configure(const PathMotion& path);
  void configure(const HingeMotion& hinge);
  void configure(const SlideMotion& slide);
  void configure(const PosedMotion& posed);
  void configure_door(double time, std::optional<double> close_after, std::optional<bool> wait);

  /// Seconds, or for a door the fraction by which it is open.
  [[nodiscard]] double progress_at(std::int64_t tick) const;
  [[nodiscard]] Vec3 path_offset(double seconds) const;

  Transform base_pose_;
  double tick_rate_;
  /// Per unit of progress. The rotation is an axis whose length is in degrees.
  Vec3 translation_;
  Vec3 rotation_;
  std::vector<Keyframe> keyframes_;
  bool repeats_ = false;
  std::optional<Door> door_;
  bool starts_stopped_ = false;
  bool is_posed_ = false;
};

}  // namespace surefoot::game
