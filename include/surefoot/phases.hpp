#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "surefoot/game.hpp"

// A game's own code runs inside a tick, in hooks. Each hook is handed an object that only the tick can make and that
// cannot be copied. It offers what may be done in that phase, and shows only the results that are solved by then.

namespace surefoot {

class Phase {
 public:
  Phase(const Phase&) = delete;
  Phase& operator=(const Phase&) = delete;

  /// The number of the tick being played. The first is 1.
  [[nodiscard]] std::uint64_t tick() const;
  /// As the phases so far have left it.
  [[nodiscard]] const Game& game() const { return game_; }

 protected:
  Phase(const Game& game, GameData& data) : game_(game), data_(data) {}
  ~Phase() = default;

  [[nodiscard]] GameData& data() const { return data_; }

 private:
  const Game& game_;
  GameData& data_;
};

/// Before anything moves.
class InputPhase : public Phase {
 public:
  /// Change it to play something other than what was pressed, such as a recording.
  [[nodiscard]] PlayerInput& input();

 private:
  friend class Game;
  using Phase::Phase;
};

/// After the level's own moving objects have moved, and before the player does.
class MoverPhase : public Phase {
 public:
  /// Moves an object whose motion is of the type "posed" during this tick, turning it the short way round. It keeps its
  /// scale. An error changes nothing.
  std::optional<Error> move_to(ObjectIndex object, const Vec3& position, const Rotation& rotation = {});

 private:
  friend class Game;
  using Phase::Phase;
};

/// Just before the player's step. These return false, and change nothing, for a number that cannot be played.
class CharacterPhase : public Phase {
 public:
  /// As the functions of the same names.
  bool launch(const Vec3& velocity);
  bool jump(double height);
  bool start_move(const TimedMove& move);
  bool teleport(const Vec3& position);
  /// For a small change in every tick, such as wind.
  bool set_velocity(const Vec3& velocity);
  /// It lasts until it is set again, or for this tick only if the level states an `up`.
  bool set_up(const Vec3& up);

 private:
  friend class Game;
  using Phase::Phase;
};

/// After the step and before the level's sensors, for a game's own tests of the path.
class SensorPhase : public Phase {
 public:
  [[nodiscard]] std::span<const Leg> legs() const;
  [[nodiscard]] std::span<const Contact> contacts() const;

 private:
  friend class Game;
  using Phase::Phase;
};

/// After the level's own rules. A function that returns false was given the wrong kind of thing, and did nothing.
class RulePhase : public Phase {
 public:
  [[nodiscard]] std::span<const GameEvent> events() const;

  void add_points(std::int64_t points);

  /// These take effect from the next tick.
  bool open(ObjectIndex door);
  bool close(ObjectIndex door);
  bool start(ObjectIndex mover);
  bool stop(ObjectIndex mover);

  /// Where the player respawns from now on.
  bool set_spawn(const Vec3& position);
  /// These take effect when the hook returns. A swap waits until the new body fits.
  void respawn();
  bool swap_to(std::string_view character);

 private:
  friend class Game;
  using Phase::Phase;
};

/// Override the hooks that you need. They are called once a tick, in this order, and must not tick or restore the game.
/// What they keep for themselves is not in a snapshot.
class GameHooks {
 public:
  virtual ~GameHooks() = default;

  virtual void on_input(InputPhase& /*phase*/) {}
  virtual void on_movers(MoverPhase& /*phase*/) {}
  virtual void on_characters(CharacterPhase& /*phase*/) {}
  virtual void on_sensors(SensorPhase& /*phase*/) {}
  virtual void on_rules(RulePhase& /*phase*/) {}
};

}  // namespace surefoot
