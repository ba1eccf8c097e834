#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "editor/tools/jump_gauge.hpp"
#include "editor/tools/tool_context.hpp"
#include "surefoot/character.hpp"
#include "viewer/scene/avatar.hpp"

namespace surefoot::editor {

/// A preview of the player's character at a spot, with its size and its jumps. Both are cached until something changes.
class CharacterPreview {
 public:
  /// Call it before the other methods.
  void stand(const ToolContext& context, const Vec3& place, const Vec3& heading);

  void show_avatar(const ToolContext& context, ToolOverlay& overlay);
  /// Draws its collision shape and step height, or says why it cannot stand here.
  void show_dimensions(const ToolContext& context, ToolOverlay& overlay) const;
  /// With a `target`, it also says whether each jump reaches it.
  void show_jump(const ToolContext& context, const std::optional<Vec3>& target, ToolOverlay& overlay);

 private:
  std::tuple<std::uint64_t, Vec3, Vec3> cache_key_;
  CharacterState body_;
  /// Null if it can stand here.
  const char* failure_ = nullptr;
  std::optional<JumpGauge> gauge_;

  std::optional<LevelCharacter> character_;
  viewer::Avatar avatar_;
  std::vector<viewer::MeshInstance> instances_;
};

}  // namespace surefoot::editor
