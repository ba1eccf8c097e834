#pragma once

#include <optional>
#include <tuple>

#include "editor/tools/jump.hpp"
#include "viewer/scene/avatar.hpp"

namespace surefoot::editor {

/// A figure of the hero that is set down to try a place out. It is posed, and jumps, only when something has changed.
class StandIn {
 public:
  /// Call it before the others.
  void stand(const Workshop& shop, const Vec3& place, const Vec3& heading);

  void show_figure(const Workshop& shop, Overlay& overlay);
  /// Its body, its step height, and why it could not stand here.
  void show_measures(const Workshop& shop, Overlay& overlay) const;
  /// With a `target`, it also says whether the jump gets there.
  void show_jump(const Workshop& shop, const std::optional<Vec3>& target, Overlay& overlay);

 private:
  std::tuple<std::uint64_t, Vec3, Vec3> stood_for_;
  CharacterState body_;
  /// Null if it can stand here.
  const char* trouble_ = nullptr;
  std::optional<Jump> jump_;

  std::optional<LevelCharacter> character_;
  viewer::Avatar figure_;
  std::vector<viewer::Prop> props_;
};

}  // namespace surefoot::editor
