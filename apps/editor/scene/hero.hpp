#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "editor/scene/things.hpp"
#include "game/find_spawn.hpp"
#include "viewer/scene/avatar.hpp"

namespace surefoot::editor {

/// The player, standing where it starts.
class Hero {
 public:
  void follow(const Level& level);
  /// Finds a place for a player that has none stated, as the game does, if the solids have changed. That may be slow.
  void find_place(const Things& things);

  [[nodiscard]] bool has_place() const { return player_.position || found_for_; }
  /// Whether a place was looked for, and there is none.
  [[nodiscard]] bool is_homeless() const { return !player_.position && !found_; }
  [[nodiscard]] Vec3 feet() const { return player_.position.value_or(found_.value_or(SpawnPoint{}).position); }
  [[nodiscard]] double facing() const;
  [[nodiscard]] Capsule body() const;

  void show(const Things& things, viewer::RenderScene& picture);
  void add_outline(const viewer::Color& color, std::vector<viewer::Line>& lines) const;
  void add_hit_shape(std::vector<viewer::Line>& lines) const;

 private:
  [[nodiscard]] PlayerPose pose() const;

  LevelPlayer player_;
  LevelCharacter character_;
  CharacterSettings settings_ = settings_of(character_);
  LevelUp up_;
  std::optional<SpawnPoint> found_ = SpawnPoint{};
  /// The revision of the solids among which it was looked for.
  std::optional<std::uint64_t> found_for_;

  viewer::Avatar figure_;
  /// The figure, as it was posed for these.
  std::vector<viewer::Prop> props_;
  PlayerPose posed_;
  std::uint64_t posed_for_ = 0;
};

}  // namespace surefoot::editor
