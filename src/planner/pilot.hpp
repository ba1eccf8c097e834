#pragma once

#include <cstdint>
#include <vector>

#include "planner/scenery.hpp"

namespace surefoot::planner {

enum class Fate : std::uint8_t { playing, arrived, harmed, died, fell_out };

/// A sensor's report of the player.
struct Sighting {
  ObjectIndex object = 0;
  std::uint64_t tick = 0;
};

/// What has come of the ticks since the last restart.
struct Course {
  Fate fate = Fate::playing;
  /// What harmed or killed the player.
  std::optional<ObjectIndex> culprit;
  /// Where it last stood, and on what.
  Vec3 brink;
  ObjectId brink_solid;
  bool has_flown = false;
  bool has_jumped = false;
};

/// Plays a copy of the game, and judges each tick. Every input that the planner tries goes through it.
class Pilot {
 public:
  /// A moment to go back to.
  struct Moment {
    Snapshot snapshot;
    Course course;
    std::size_t inputs = 0;
    std::size_t sightings = 0;
  };

  Pilot(const Game& original, const Scenery& level) : scenery(level), game_(original.clone()) { restart(level.start); }

  void restart(const Snapshot& snapshot);
  void save(Moment& moment) const;
  void go_back(const Moment& moment);

  /// Returns whether play goes on. Nothing is played once it does not.
  bool tick(PlayerInput input);
  /// The same, with no help in facing the goal.
  bool tick_as_given(const PlayerInput& input);
  /// Plays on after a fall out of the level, until the respawn.
  void finish_fall();

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] const CharacterState& body() const { return game_.player(); }
  [[nodiscard]] const Agility& agility() const { return scenery.agility_in(game_); }
  [[nodiscard]] const Course& course() const { return course_; }
  [[nodiscard]] bool is_playing() const { return course_.fate == Fate::playing; }
  [[nodiscard]] const TickResult& last_tick() const { return last_tick_; }
  [[nodiscard]] std::span<const Sighting> sightings() const { return sightings_; }
  /// Whole ticks, and at least one.
  [[nodiscard]] int ticks_in(double seconds) const;

  /// The inputs since a restart from the scenery's start, up to a tick. The last row is the last tick.
  [[nodiscard]] std::vector<InputRow> rows(std::uint64_t last_tick = max_tick) const;

  const Scenery& scenery;
  /// Every tick played, taken back or not.
  std::uint64_t spent = 0;
  /// For a move's own look ahead. It is kept here so that its memory is used again.
  Moment spare;

 private:
  void judge(const GameEvent& event);
  [[nodiscard]] bool has_fallen_out() const;

  Game game_;
  Course course_;
  TickResult last_tick_;
  std::vector<PlayerInput> inputs_;
  std::vector<Sighting> sightings_;
};

}  // namespace surefoot::planner
