#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "checker/motion_samples.hpp"
#include "checker/shape_cache.hpp"
#include "surefoot/check.hpp"

namespace surefoot::checker {

/// The level under check, and the helpers and caches that its rules share.
class CheckContext {
 public:
  /// `game` must be a game of the same level that has not been ticked.
  CheckContext(Level level, Game game);

  [[nodiscard]] const Level& level() const { return level_; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] ShapeCache& shape_cache() { return shape_cache_; }
  /// Built on first use.
  [[nodiscard]] const MotionSamples& motion_samples();

  /// The height of the player's first character. Rules state their tolerances as fractions of it.
  [[nodiscard]] double height() const { return game_.player_settings().height; }
  /// The unit up vector at a point.
  [[nodiscard]] Vec3 up_at(const Vec3& point) const;

  /// A game that a rule may tick. Each call resets it to before its first tick.
  [[nodiscard]] Game& fresh_game();

  /// A finding with only its subject and its object filled in.
  [[nodiscard]] Finding new_finding(ObjectIndex object) const;
  [[nodiscard]] Finding new_finding(const LevelCharacter& character) const;
  [[nodiscard]] std::string format_point(const Vec3& point) const;

  /// Rules add one for each tick that they play and each query that they make, so that `Checker::advance` returns on
  /// time.
  std::uint64_t work_done = 0;
  /// How many more surface points the current rule may measure. If it reaches 0, the rule is reported as unfinished.
  std::uint64_t queries_left = 0;

 private:
  Level level_;
  Game game_;
  Game scratch_game_;
  Snapshot start_;
  ShapeCache shape_cache_;
  std::optional<MotionSamples> motion_samples_;
};

/// The AABB of all the solids.
[[nodiscard]] Bounds world_bounds(const World& world);

/// The centre of a box, sphere, capsule or arc at tick 0, or the position of any other object.
[[nodiscard]] Vec3 center_of_object(const LevelObject& object);

}  // namespace surefoot::checker
