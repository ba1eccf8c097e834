#pragma once

#include <cstdint>
#include <optional>

#include "editor/scene/scene.hpp"

namespace surefoot::editor {

/// Keeps the player's start where the user has seen it, as part of each undo entry. A level with no start gets the one
/// that was shown, or the search for one would move it whenever a wall is added. A start on a terrain rises and falls
/// with it, or sculpting would bury it.
class StartKeeper final : public EditHook {
 public:
  /// Both must outlive it.
  StartKeeper(EditorDocument& document, EditorScene& scene);
  StartKeeper(const StartKeeper&) = delete;
  StartKeeper& operator=(const StartKeeper&) = delete;
  ~StartKeeper() override;

  void before_entry() override;
  [[nodiscard]] std::vector<Edit> closing_edits() override;

 private:
  struct Ground {
    /// The terrain's `Revisions::uid`.
    std::uint64_t uid = 0;
    Transform pose;
    /// Where the feet rested on it.
    Vec3 feet;
  };

  [[nodiscard]] std::optional<SpawnPoint> shown_start() const;
  [[nodiscard]] std::optional<Ground> terrain_under(const Vec3& feet) const;
  /// Where a body rests on the terrain, straight above or below `feet`.
  [[nodiscard]] std::optional<Vec3> resting_place(const SceneNode& terrain, const Vec3& feet) const;
  [[nodiscard]] Vec3 follow_ground(const Vec3& feet) const;

  EditorDocument& document_;
  EditorScene& scene_;
  // These are as they were before the entry.
  std::optional<Vec3> stored_;
  std::optional<SpawnPoint> shown_;
  std::optional<Ground> ground_;
};

}  // namespace surefoot::editor
