#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <random>
#include <vector>

#include "surefoot/surefoot.hpp"

// An endless run round the inside of a tunnel, along +Z. These are all of its rules. They need only surefoot::core,
// and draw nothing.

namespace burrow {

constexpr double tunnel_radius = 5;
/// The tunnel's mesh, which repeats.
constexpr double piece_length = 48;
/// How far ahead of the hero things are laid.
constexpr double sight = 110;

constexpr double top_speed = 30;
constexpr double side_speed = 9;
constexpr double jump_height = 1.69;
/// The height that clears a root. The band of a near miss reaches from there to just above a jump.
constexpr double root_height = 0.9;
constexpr int carrot_points = 10;
constexpr int near_miss_points = 50;

struct Pad {
  /// From -1, to the left, to 1.
  double steer = 0;
  bool jump = false;
};

/// A ring of obstacles. There is always a way through at its lane, which can be reached from the lane before.
struct Row {
  double depth = 0;
  /// Degrees round the tunnel, from the bottom towards +X, which is to the left.
  double lane = 0;
  bool has_root = false;
};

struct Tally {
  std::uint64_t ticks = 0;
  int score = 0;
  int carrots = 0;
  int near_misses = 0;
  int lives = 3;

  friend bool operator==(const Tally&, const Tally&) = default;
};

[[nodiscard]] double speed_at(double depth);
/// The point at a height above the wall, and the angle of a point.
[[nodiscard]] surefoot::Vec3 point_at(double depth, double angle, double height);
[[nodiscard]] double angle_of(const surefoot::Vec3& point);

/// One run. To start again, assign a new one.
struct Run {
  explicit Run(std::uint64_t seed);

  /// Plays the ticks that come due in a frame, with what `latch` has gathered.
  void advance(double seconds, const std::function<void()>& after_tick = {});
  void tick();

  surefoot::Clock clock;
  surefoot::InputLatch<Pad, &Pad::jump> latch;

  surefoot::World world;
  surefoot::ObjectId tunnel;
  surefoot::Sensors sensors;
  surefoot::SensorMemory memory;
  /// Those ahead of the hero, nearest first.
  std::deque<Row> rows;

  surefoot::CharacterSettings settings;
  surefoot::CharacterState hero;
  surefoot::Scratch scratch;
  Tally tally;
  /// The seconds for which nothing hurts, after a hit.
  double grace = 0;
  bool has_jumped_twice = false;

  /// The last tick: where it began, the step, and the events that counted.
  surefoot::Vec3 before;
  surefoot::StepResult stepped;
  std::vector<surefoot::SensorEvent> events;

 private:
  void move(const Pad& pad);
  void judge(const surefoot::SensorEvent& event);
  void lay_row();
  void lay(const surefoot::Sensor& sensor);
  double random(double low, double high);

  std::mt19937_64 random_;
  surefoot::SensorSweep sweep_;
  surefoot::SensorId next_sensor_ = 0;
  bool was_jump_down_ = false;
};

}  // namespace burrow
