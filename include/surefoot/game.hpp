#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/character_settings.hpp"
#include "surefoot/level.hpp"
#include "surefoot/result.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

/// What the player asks of a game during one tick: the body's input, and what lies beyond moving it.
struct PlayerInput : Input {
  bool use = false;
  /// Degrees. Without it, the player faces the way that it moves.
  std::optional<double> facing;

  friend bool operator==(const PlayerInput&, const PlayerInput&) = default;
};

/// A level being played.
class Game {
 public:
  /// Builds the level's world and places the player. The game keeps no reference to the level.
  [[nodiscard]] static Result<Game> start(const Level& level);

  /// Plays one tick, unless the status is `bad_argument`. The result's spans last until the next one.
  StepResult tick(const PlayerInput& input);

  /// How many ticks have been played.
  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
  [[nodiscard]] double tick_rate() const { return tick_rate_; }

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const CharacterState& player() const { return player_; }
  [[nodiscard]] const CharacterSettings& player_settings() const { return settings_; }

  /// The name that the level gives an object. It is empty for an unnamed object or a stale id.
  [[nodiscard]] std::string_view name_of(ObjectId id) const;

 private:
  Game() = default;

  World world_;
  /// In the order of the level's objects.
  std::vector<std::string> names_;
  double tick_rate_ = default_tick_rate;
  CharacterSettings settings_;
  CharacterState player_;
  std::uint64_t ticks_ = 0;
  Scratch scratch_;
};

}  // namespace surefoot
