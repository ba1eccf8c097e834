#pragma once

#include <optional>
#include <tuple>

#include "editor/tools/jump_arc.hpp"
#include "viewer/scene/avatar.hpp"

namespace surefoot::editor {

/// A figure of the hero that is set down to try a place out. It is posed, and jumps, only when something has changed.
class CharacterPreview {
 public:
  /// Call it before the others.
  void stand(const ToolContext& context, const Vec3& place, const Vec3& heading);

  void show_figure(const ToolContext& context, ToolOverlay& overlay);
  /// Its body, its step height, and why it could not stand here.
  void show_measures(const ToolContext& context, ToolOverlay& overlay) const;
  /// With a `target`, it also says whether the jump gets there.
  void show_jump(const ToolContext& context, const std::optional<Vec3>& target, ToolOverlay& overlay);

 private:
  std::tuple<std::uint64_t, Vec3, Vec3> cache_key_;
  CharacterState body_;
  /// Null if it can stand here.
  const char* failure_ = nullptr;
  std::optional<JumpArc> jump_;

  std::optional<LevelCharacter> character_;
  viewer::Avatar avatar_;
  std::vector<viewer::MeshInstance> props_;
};

}  // namespace surefoot::editor
