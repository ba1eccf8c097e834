#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "editor/tools/workshop.hpp"

namespace surefoot::editor {

/// What the selection turns and grows about. Nothing if none of it has a place.
[[nodiscard]] std::optional<Vec3> pivot_of_selection(const Workshop& shop);
/// The pose of the last item chosen that has a place.
[[nodiscard]] Transform lead_of_selection(const Workshop& shop);

/// Stretches along three axes and turns, both about the pivot, and then moves.
struct Carriage {
  Vec3 offset;
  Rotation turn;
  Vec3 stretch{1, 1, 1};
  std::array<Vec3, 3> axes{};
};

/// The selection as it was when a drag began. Every step of the drag starts from here, so no rounding adds up.
class Cargo {
 public:
  Cargo(const Workshop& shop, const Vec3& pivot);

  [[nodiscard]] std::vector<Edit> edits_for(const Carriage& carriage) const;
  [[nodiscard]] bool holds(std::size_t object) const { return is_held_[object]; }
  /// False if it is only points of paths, which belong in the air as much as on the ground.
  [[nodiscard]] bool stands() const { return !poses_.empty() || player_ || !intents_.empty(); }
  /// Round what is hit, from the pivot and along the axes of a rotation. Ask before anything has moved.
  [[nodiscard]] Bounds extent(const Rotation& axes) const;

 private:
  /// An object with more to change than its pose: waypoints, or the spawn of a checkpoint.
  struct Fitted {
    std::size_t index = 0;
    LevelObject object;
    std::vector<std::size_t> waypoints;
  };

  [[nodiscard]] Vec3 carried(const Vec3& point, const Carriage& carriage) const;
  [[nodiscard]] SetPose carried(const SetPose& pose, const Carriage& carriage) const;
  [[nodiscard]] LevelObject carried(const Fitted& fitted, const Carriage& carriage) const;
  [[nodiscard]] LevelPlayer carried(const LevelPlayer& player, const Carriage& carriage) const;

  const Workshop& shop_;
  Vec3 pivot_;
  Vec3 spawn_;
  double facing_;
  std::vector<bool> is_held_;
  std::vector<SetPose> poses_;
  /// From the end of the list to its start.
  std::vector<Fitted> fitted_;
  std::optional<LevelPlayer> player_;
  std::vector<std::pair<std::size_t, LevelIntent>> intents_;
};

}  // namespace surefoot::editor
