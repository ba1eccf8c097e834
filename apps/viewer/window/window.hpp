#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "viewer/render/renderer.hpp"
#include "viewer/window/display.hpp"
#include "viewer/window/layer.hpp"
#include "viewer/window/session.hpp"

namespace surefoot::viewer {

struct WindowSettings {
  Size size;
  /// If empty, the renderer's suggestion is used.
  std::optional<Quality> quality;
  /// At least 1. Vsync also limits the rate, where it is available.
  double max_frame_rate = 240;
};

/// The game window. There can be only one at a time.
class AppWindow {
 public:
  /// It opens on the start menu, which lists `games`. `log` also receives each notice that it shows.
  [[nodiscard]] static Result<std::unique_ptr<AppWindow>> open(GameList games, const WindowSettings& settings,
                                                               std::function<void(const std::string&)> log);
  virtual ~AppWindow() = default;

  [[nodiscard]] virtual Session& session() = 0;
  [[nodiscard]] virtual AppContext context() = 0;
  /// Sets the window's only layer, which must have been made with this window's `context`.
  virtual void set_layer(std::unique_ptr<Layer> layer) = 0;
  /// Handles pending events, plays a frame of `seconds`, and presents it.
  virtual void play_frame(double seconds) = 0;
  /// Plays frames until the player quits or a signal arrives. Returns false if a run could not be saved.
  [[nodiscard]] virtual bool run() = 0;
};

}  // namespace surefoot::viewer
