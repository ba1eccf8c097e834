#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "surefoot/game.hpp"
#include "viewer/gameplay/playable.hpp"

namespace surefoot::viewer {

/// What the last few seconds of play left behind, for the overlays.
class DebugOverlay {
 public:
  /// For how many seconds a tick is kept.
  static constexpr double history_seconds = 4;

  void add(const Game& game, const TickResult& result);
  void clear() { ticks_.clear(); }

  /// Adds those of the path, the contacts and the probes that are asked for.
  void show(const Game& game, const Overlays& overlays, RenderScene& scene) const;

 private:
  struct TickRecord {
    std::vector<Leg> legs;
    std::vector<Contact> contacts;
    Vec3 up;
    bool grounded = false;
  };

  void show_path(double height, RenderScene& scene) const;
  void show_contacts(const Game& game, RenderScene& scene) const;

  std::deque<TickRecord> ticks_;
};

/// Outlines the player's body, and the shape that sensors test if that is another.
void show_player_shapes(const Game& game, const PlayerPose& pose, const std::optional<LevelHitShape>& hit_shape,
                        RenderScene& scene);

}  // namespace surefoot::viewer
