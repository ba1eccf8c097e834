#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "surefoot/game.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

/// The player's input from the keyboard, the mouse and the gamepad. Directions are relative to the camera.
struct Controls {
  /// The vector (right, forward) has a length of at most 1.
  double right = 0;
  double forward = 0;
  bool jump = false;
  bool crouch = false;
  bool walk = false;
  bool use = false;
  /// One key may set both this and `walk`. It then sprints if the character can, and otherwise walks.
  bool sprint = false;
  bool dash = false;
};

struct Overlays {
  bool hit_shapes = false;
  bool contacts = false;
  bool probes = false;
  bool path = false;
  bool slopes = false;
};

/// The abilities that a character may lack.
struct Abilities {
  bool sprint = false;
  bool dash = false;
  bool air_jump = false;
  bool wall_jump = false;
  bool mantle = false;

  friend constexpr bool operator==(const Abilities&, const Abilities&) = default;
};

/// The text of the HUD.
struct HudStatus {
  std::int64_t score = 0;
  std::uint64_t tick = 0;
  /// Short lines such as "Carrots 3 of 8" and "Near misses 2".
  std::vector<std::string> counters;
  /// The objective, or the level's instructions.
  std::string goal;
  /// Messages raised since the last frame, to be shown briefly, such as "Near miss +50".
  std::vector<std::string> popups;
  /// Stays in the middle of the screen, as when the goal is reached.
  std::string banner;
  /// The name of the object that `use` would activate now, if any.
  std::string usable;
  Abilities abilities;
  /// Those that a swap has just given, for the HUD to teach.
  Abilities new_abilities;
  bool is_swimming = false;
};

/// A game as the window drives it: a level, or a game in code. It has no window code, so tests and `surefoot render`
/// can drive it too.
class Playable {
 public:
  virtual ~Playable() = default;

  /// Called on every input change, so that a press shorter than a frame is not lost.
  virtual void gather(const Controls& controls) = 0;
  /// Plays the fixed ticks that are due after `seconds` more have passed.
  virtual void advance(double seconds) = 0;
  virtual void step_once() = 0;
  virtual void restart() = 0;
  /// Has the game play itself, or returns control to the player.
  virtual void set_autoplay(bool on) = 0;

  /// Advances the camera by `seconds`, and fills `scene`, which must be empty. `aspect` is width over height.
  virtual void show(const CameraInput& turn, double seconds, double aspect, const Overlays& overlays,
                    RenderScene& scene) = 0;
  [[nodiscard]] virtual HudStatus take_status() = 0;
};

}  // namespace surefoot::viewer
