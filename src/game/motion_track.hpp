#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "surefoot/level.hpp"

namespace surefoot::game {

/// All that a mover carries from tick to tick. Its pose is a function of the count alone, so it never drifts.
struct MotionClock {
  /// How many ticks it has run for, and the same before the last tick.
  std::int64_t now = 0;
  std::int64_t before = 0;
  /// What each tick adds: 1, 0 while it waits, or -1 for a door that is closing.
  std::int64_t direction = 0;

  friend bool operator==(const MotionClock&, const MotionClock&) = default;
};

/// A level's motion, as a function of a clock.
class MotionTrack {
 public:
  MotionTrack(const LevelMotion& motion, const Transform& home, double tick_rate);

  [[nodiscard]] bool is_door() const { return door_.has_value(); }
  [[nodiscard]] MotionClock first_clock() const { return {.direction = waits_ ? 0 : 1}; }

  void advance(MotionClock& clock) const;
  /// Starts a mover, or opens a door.
  void start(MotionClock& clock) const;
  /// Stops a mover, or closes a door.
  void stop(MotionClock& clock) const;

  [[nodiscard]] Transform pose_at(std::int64_t count) const;
  /// That of the clock's last tick.
  [[nodiscard]] Movement movement_of(const MotionClock& clock) const;

  /// How far below its own position a path or a sliding door takes the object.
  [[nodiscard]] double descent() const;
  /// The counts at which a path has just reached each of its stops, or a door is fully open, in rising order.
  [[nodiscard]] std::vector<std::int64_t> arrivals() const;

 private:
  /// A place on a path, with the times in seconds at which it is reached and left.
  struct Stop {
    Vec3 offset;
    double arrival = 0;
    double departure = 0;
  };

  /// In ticks.
  struct Door {
    std::int64_t opening = 1;
    std::optional<std::int64_t> hold;
  };

  void set_up(const SteadyMotion& steady);
  void set_up(const PathMotion& path);
  void set_up(const HingeMotion& hinge);
  void set_up(const SlideMotion& slide);
  void set_up(const PosedMotion& posed);
  void set_up_door(double time, std::optional<double> close_after, std::optional<bool> wait);

  /// Seconds, or for a door the share by which it is open.
  [[nodiscard]] double progress_at(std::int64_t count) const;
  [[nodiscard]] Vec3 path_offset(double seconds) const;

  Transform home_;
  double tick_rate_;
  /// For each unit of progress.
  Vec3 shift_;
  Vec3 turn_;
  std::vector<Stop> stops_;
  bool repeats_ = false;
  std::optional<Door> door_;
  bool waits_ = false;
};

}  // namespace surefoot::game
