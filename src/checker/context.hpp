#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "checker/motion_samples.hpp"
#include "checker/shape_cache.hpp"
#include "surefoot/check.hpp"

namespace surefoot::checker {

/// The level that is being checked, and what its rules share.
class CheckContext {
 public:
  /// `game` is of the same level, and has not been played.
  CheckContext(Level level, Game game);

  [[nodiscard]] const Level& level() const { return level_; }
  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] ShapeCache& shape_cache() { return shape_cache_; }
  /// Is made when it is first asked for.
  [[nodiscard]] const MotionSamples& motion_samples();

  /// The height of the body that the player starts with. Every tolerance is a share of it.
  [[nodiscard]] double height() const { return game_.player_settings().height; }
  /// Of length 1.
  [[nodiscard]] Vec3 up_at(const Vec3& point) const;
  /// The level's characters, or the default one.
  [[nodiscard]] std::vector<LevelCharacter> characters() const;

  /// A game to play with, put back to before its first tick.
  [[nodiscard]] Game& fresh_game();

  /// Which of the level's objects a solid of the world belongs to.
  [[nodiscard]] std::optional<ObjectIndex> owner_of(ObjectId solid) const;
  /// The first of the solids that an object became, or null for a sensor.
  [[nodiscard]] const Object* solid_of(ObjectIndex object) const;
  /// A finding with its subject and its object filled in.
  [[nodiscard]] Finding new_finding(ObjectIndex object) const;
  [[nodiscard]] Finding new_finding(const LevelCharacter& character) const;
  [[nodiscard]] std::string format_point(const Vec3& point) const;

  /// Rules add the ticks that they play and the queries that they make, so that a slice ends in time.
  std::uint64_t work_done = 0;
  /// How many more points the rule in hand may measure. A rule that uses them all up is unfinished.
  std::uint64_t queries_left = 0;

 private:
  Level level_;
  Game game_;
  Game scratch_game_;
  Snapshot start_;
  ShapeCache shape_cache_;
  std::optional<MotionSamples> motion_samples_;
  std::vector<ObjectId> solids_;
};

/// The middle of a box, sphere or capsule as it is placed at first, or the position of any other object.
[[nodiscard]] Vec3 center_of_object(const LevelObject& object);

}  // namespace surefoot::checker
