#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "editor/scene/scene_nodes.hpp"
#include "surefoot/find_spawn.hpp"
#include "viewer/scene/avatar.hpp"

namespace surefoot::editor {

/// The player's character, shown at its spawn point.
class PlayerStart {
 public:
  void sync(const Level& level);
  /// If the level gives no position and the solids have changed, searches for one as the game does. That may be slow.
  void resolve_spawn(const SceneNodes& nodes);

  [[nodiscard]] bool has_spawn() const { return player_.position || found_for_; }
  /// Whether the search found nowhere to stand.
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
  /// The `solid_revision` at the last search.
  std::optional<std::uint64_t> found_for_;

  viewer::Avatar avatar_;
  /// The posed avatar, cached for this pose and this `solid_revision`.
  std::vector<viewer::MeshInstance> instances_;
  PlayerPose posed_;
  std::uint64_t posed_for_ = 0;
};

}  // namespace surefoot::editor
