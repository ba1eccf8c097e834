#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "surefoot/game.hpp"
#include "viewer/gameplay/playable.hpp"

namespace surefoot::viewer {

/// Keeps the last few seconds of paths and contacts, and draws them as debug lines.
class DebugOverlay {
 public:
  static constexpr double history_seconds = 4;

  void add(const Game& game, const TickResult& result);
  void clear() { ticks_.clear(); }

  /// Adds lines for the path, the contacts and the probes, where `overlays` enables them.
  void show(const Game& game, const Overlays& overlays, RenderScene& scene) const;

 private:
  struct TickRecord {
    std::vector<Leg> legs;
    std::vector<Contact> contacts;
    Vec3 up;
    bool grounded = false;
  };

  std::deque<TickRecord> ticks_;
};

/// Outlines the player's body, and its separate hit shape for sensors if it has one.
void show_player_shapes(const Game& game, const PlayerPose& pose, const std::optional<LevelHitShape>& hit_shape,
                        RenderScene& scene);

}  // namespace surefoot::viewer
