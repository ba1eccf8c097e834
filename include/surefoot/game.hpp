#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "surefoot/camera.hpp"
#include "surefoot/character.hpp"
#include "surefoot/character_settings.hpp"
#include "surefoot/level.hpp"
#include "surefoot/result.hpp"
#include "surefoot/sensors.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

/// An object's place in `Level::objects`.
using ObjectIndex = std::uint32_t;

/// What the player asks of a game during one tick: the body's input, and what lies beyond moving it.
struct PlayerInput : Input {
  /// When this goes from false to true, the nearest thing within reach that has a rule on `use` is used.
  bool use = false;

  friend bool operator==(const PlayerInput&, const PlayerInput&) = default;
};

struct GameEvent {
  GameEventType type = GameEventType::jumped;
  /// When it happened, as a share of the tick.
  double fraction = 0;
  /// The sensor, or what was used, landed on or bumped, or the solid that crushes.
  std::optional<ObjectIndex> object;
  /// That object's name, "object/trigger" for a trigger in a model, or for `swap` the new character's name. It lasts as
  /// long as the game.
  std::string_view name;
  /// For `near_miss`, the least gap of the pass.
  double clearance = 0;
  /// For `landed`, how fast the body came down.
  double speed = 0;

  friend bool operator==(const GameEvent&, const GameEvent&) = default;
};

/// What happened in a tick, in order of time. The spans last until the next one.
struct TickResult {
  /// After `bad_argument` nothing has changed.
  StepStatus status = StepStatus::done;
  /// An event that makes the player respawn is the last on its path.
  std::span<const GameEvent> events;
  /// These are the body's whole step, even if it ends in a respawn.
  std::span<const Contact> contacts;
  std::span<const Leg> legs;
};

/// Where to draw the player.
struct PlayerPose {
  /// The lowest point of the body.
  Vec3 position;
  /// Of length 1, and at right angles.
  Vec3 up{0, 1, 0};
  Vec3 forward{0, 0, 1};
  double height = 0;
  /// See `Ground::foot_drop`.
  double foot_drop = 0;
  /// For `CameraTarget::stepped`.
  double stepped = 0;

  friend constexpr bool operator==(const PlayerPose&, const PlayerPose&) = default;
};

class GameHooks;
struct GameData;
struct GameState;

/// All that changes as a game is played. Use one again and again: only its first use allocates.
class Snapshot {
 public:
  Snapshot();
  Snapshot(const Snapshot& other);
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(const Snapshot& other);
  Snapshot& operator=(Snapshot&& other) noexcept;
  ~Snapshot();

  friend bool operator==(const Snapshot& a, const Snapshot& b);

 private:
  friend class Game;

  std::unique_ptr<GameState> state_;
};

/// A level being played. It changes only by a whole tick, or by going back to a snapshot. Use it from one thread at a
/// time. One that was moved from may only be assigned to or destroyed.
class Game {
 public:
  /// Builds the level's world and places the player. The game keeps no reference to the level.
  [[nodiscard]] static Result<Game> start(const Level& level);

  Game(Game&& other) noexcept;
  Game& operator=(Game&& other) noexcept;
  ~Game();

  /// Another game of the same level at the same tick, as for another thread. Meshes and terrain are shared.
  [[nodiscard]] Game clone() const;

  /// Plays one tick. See phases.hpp for the hooks.
  TickResult tick(const PlayerInput& input);
  TickResult tick(const PlayerInput& input, GameHooks& hooks);

  /// Has each tick write down the player's probes and sweeps, as `Scratch::keep_notes` does. A clone starts without.
  void keep_notes(bool on);
  /// Those of the last tick. Their `user_data` is an `ObjectIndex`.
  [[nodiscard]] std::span<const Note> notes() const;

  void save(Snapshot& snapshot) const;
  /// Takes a snapshot of any game of the same level. Returns false, and changes nothing, for one that is empty or has
  /// other numbers of characters, moving objects or sensors.
  bool restore(const Snapshot& snapshot);

  /// How many ticks have been played.
  [[nodiscard]] std::uint64_t ticks() const;
  [[nodiscard]] double tick_rate() const;
  [[nodiscard]] std::int64_t score() const;
  [[nodiscard]] bool has_reached_goal() const;
  /// Whether the object is a pickup that has been taken.
  [[nodiscard]] bool holds(ObjectIndex pickup) const;

  /// The solids and volumes as they are now.
  [[nodiscard]] const World& world() const;
  /// The sensors as they are now, for queries and debug drawing. Each one's `user_data` is its `ObjectIndex`.
  [[nodiscard]] const Sensors& sensors() const;

  [[nodiscard]] const CharacterState& player() const;
  /// Degrees about the up direction, from -180 to 180. With +Y up, 0 is +Z and 90 is +X.
  [[nodiscard]] double facing() const;
  /// The name of the player's movement mode, as `mode_name` gives it.
  [[nodiscard]] std::string_view mode() const;
  /// The name and settings of the character that the player is now.
  [[nodiscard]] std::string_view character() const;
  [[nodiscard]] const CharacterSettings& player_settings() const;
  [[nodiscard]] const CameraSettings& camera_settings() const;

  /// Poses at a share of the last tick, for drawing. A respawn is not blended. An unknown object is at the origin.
  [[nodiscard]] PlayerPose player_pose(double fraction = 1) const;
  [[nodiscard]] Transform pose_of(ObjectIndex object, double fraction = 1) const;

  [[nodiscard]] std::optional<ObjectIndex> find(std::string_view name) const;
  /// The name that the level gives a solid. It is empty for an unnamed object or a stale id.
  [[nodiscard]] std::string_view name_of(ObjectId id) const;

  /// For the library's own use.
  [[nodiscard]] const GameData& data() const { return *data_; }

 private:
  explicit Game(std::unique_ptr<GameData> data);

  std::unique_ptr<GameData> data_;
};

}  // namespace surefoot
