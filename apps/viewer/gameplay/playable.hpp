#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "surefoot/game.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

/// What the player does with the keys, the mouse and the gamepad, in terms of the screen.
struct Controls {
  /// Together of a length up to 1.
  double right = 0;
  double forward = 0;
  bool jump = false;
  bool crouch = false;
  bool walk = false;
  bool use = false;
};

struct Overlays {
  bool hit_shapes = false;
  bool contacts = false;
  bool probes = false;
  bool path = false;
  bool slopes = false;
};

/// What the window writes over the picture.
struct HudStatus {
  std::int64_t score = 0;
  std::uint64_t tick = 0;
  /// Short lines such as "Carrots 3 of 8" and "Near misses 2".
  std::vector<std::string> counters;
  /// What to do, and how.
  std::string goal;
  /// Words that have come up since the last frame and show for a moment, such as "Near miss +50".
  std::vector<std::string> popups;
  /// Stays in the middle of the screen, as when the goal is reached.
  std::string banner;
  /// What a press of `use` would use now, if anything.
  std::string usable;
};

/// One game, as the window sees it. It has no window code, so tests and pictures can play it too.
class Playable {
 public:
  virtual ~Playable() = default;

  /// Called for every change, so that a press shorter than a frame is not lost.
  virtual void gather(const Controls& controls) = 0;
  /// Plays the ticks that come due in a frame.
  virtual void advance(double seconds) = 0;
  virtual void step_once() = 0;
  virtual void restart() = 0;
  /// Has the game play itself, or hands it back.
  virtual void set_autoplay(bool on) = 0;

  /// Moves the camera on by `seconds`, and fills an empty picture whose width is `aspect` times its height.
  virtual void show(const CameraInput& turn, double seconds, double aspect, const Overlays& overlays,
                    RenderScene& scene) = 0;
  [[nodiscard]] virtual HudStatus take_status() = 0;
};

}  // namespace surefoot::viewer
