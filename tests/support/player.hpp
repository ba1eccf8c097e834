#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "support/cases.hpp"
#include "support/referee.hpp"

namespace surefoot::tests {

/// The usual body's radius, and the most that it rests off a surface.
inline constexpr double radius = 0.3;
inline constexpr double skin = radius / 60;

inline constexpr Input idle{};
inline constexpr Input forward{.move = {1, 0, 0}};
inline constexpr Input backward{.move = {-1, 0, 0}};
inline constexpr Input jump{.jump = true};
inline constexpr Input running_jump{.move = {1, 0, 0}, .jump = true};

/// Full speed, turned from +X towards +Z.
[[nodiscard]] Input heading(double degrees);
/// The length of a vector as seen from above.
[[nodiscard]] double level_length(const Vec3& vector);

/// A body that starts, stops and steers at once, so that distances are easy to work out.
inline constexpr CharacterSettings nimble{.run_up_time = 0, .air_control = 1, .jump_height = 0.9};

struct Start {
  Vec3 at;
  /// Ticks a second.
  double rate = 60;
  /// Takes the place of the settings' `run_speed`.
  double speed = 4;
  CharacterSettings settings = nimble;
};

/// Some ticks in a row. The first entry is the tick before them.
struct Stretch {
  std::vector<Tick> ticks;

  [[nodiscard]] const Tick& last() const { return ticks.back(); }
  [[nodiscard]] Vec3 end() const { return last().position; }
  [[nodiscard]] Vec3 travel() const { return end() - ticks.front().position; }
  [[nodiscard]] double highest() const;
  [[nodiscard]] double lowest() const;
  /// The furthest that the body got from where it began.
  [[nodiscard]] double wander() const;
  /// The longest move of one tick, as seen from above.
  [[nodiscard]] double longest_stride() const;
  /// How far the move of any tick was from `stride`, as a share of it.
  [[nodiscard]] double stride_error(const Vec3& stride) const;
  [[nodiscard]] int ticks_in_air() const;
  [[nodiscard]] int count(EventType type) const;
};

/// Plays a character in a view of a scene, and fails the test at the first tick that the referee faults. All that goes
/// in and comes out is in the scene's own space and units.
class Player {
 public:
  Player(const View& view, const Scene& scene, const Start& start = {});

  const Tick& tick(const Input& input);
  Stretch hold(double seconds, const Input& input = idle);
  /// Holds the input until `grounded` is as given, which must be within five seconds.
  Stretch hold_until_grounded(bool grounded, const Input& input = idle);
  /// Calls `move` in place of `step`, once for each of `ticks`.
  Stretch shift(const Vec3& displacement, int ticks = 1);
  /// Calls `drive` in place of `step`.
  Stretch request(double seconds, DriveRequest asked);
  /// Writes the state's velocity, as a game may.
  void launch(const Vec3& velocity);
  /// From now on a solid moves steadily, and spins about its position at some degrees a second.
  void drive(std::size_t solid, const Vec3& velocity, const Vec3& spin = {});
  void make_one_way(std::size_t solid);
  void set_surface(std::size_t solid, Surface surface);
  /// The volume goes wherever the solid `on` does. Its box is given as things are now.
  void add_volume(Volume kind, const Box& box, std::size_t on = 0);

  /// These two are in the view, for the library's functions to work on.
  [[nodiscard]] CharacterState& state() { return state_; }
  [[nodiscard]] const CharacterSettings& settings() const { return settings_; }
  [[nodiscard]] std::string_view mode() const { return mode_name(settings_, state_); }

  [[nodiscard]] const Tick& now() const { return now_; }
  [[nodiscard]] int ticks_played() const { return ticks_played_; }
  [[nodiscard]] ObjectId object(std::size_t solid) const { return world_.objects()[solid]; }
  [[nodiscard]] const Transform& pose(std::size_t solid) const { return solids_[solid].transform; }
  [[nodiscard]] const Referee& referee() const { return referee_; }

 private:
  struct Drive {
    std::size_t solid;
    Vec3 velocity;
    Vec3 spin;
  };

  [[nodiscard]] Transform in_view(const Transform& pose) const;
  void move_solids();
  [[nodiscard]] Tick seen(const StepResult& result) const;
  const Tick& judge(const StepResult& result);

  View view_;
  std::vector<Solid> solids_;
  std::vector<Drive> drives_;
  /// Each volume, and the solid that it goes with.
  std::vector<std::pair<ObjectId, std::size_t>> volumes_;
  World world_;
  CharacterSettings settings_;
  double dt_;
  Referee referee_;
  Scratch scratch_;
  CharacterState state_;
  Tick now_;
  int ticks_played_ = 0;
  bool faulted_ = false;
};

}  // namespace surefoot::tests
