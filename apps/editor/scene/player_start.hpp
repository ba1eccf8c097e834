#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "editor/scene/scene_nodes.hpp"
#include "surefoot/find_spawn.hpp"
#include "viewer/scene/avatar.hpp"

namespace surefoot::editor {

/// The player, standing where it starts.
class PlayerStart {
 public:
  void sync(const Level& level);
  /// Finds a place for a player that has none stated, as the game does, if the solids have changed. That may be slow.
  void resolve_spawn(const SceneNodes& nodes);

  [[nodiscard]] bool has_spawn() const { return player_.position || found_for_; }
  /// Whether a place was looked for, and there is none.
  [[nodiscard]] bool lacks_spawn() const { return !player_.position && !found_; }
  [[nodiscard]] Vec3 feet() const { return player_.position.value_or(found_.value_or(SpawnPoint{}).position); }
  [[nodiscard]] double facing() const;
  [[nodiscard]] Capsule body() const;

  void show(const SceneNodes& nodes, viewer::RenderScene& render_scene);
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

  viewer::Avatar avatar_;
  /// The figure, as it was posed for these.
  std::vector<viewer::MeshInstance> props_;
  PlayerPose posed_;
  std::uint64_t posed_for_ = 0;
};

}  // namespace surefoot::editor
