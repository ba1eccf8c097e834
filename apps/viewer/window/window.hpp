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
  /// Without it, what suits the machine.
  std::optional<Quality> quality;
  /// From 1. The display's own rate is a limit too, where it can be known.
  double max_frame_rate = 240;
};

/// The game window. There can be only one at a time.
class AppWindow {
 public:
  /// It opens on the start menu, which lists `games`. `log` gets the messages that it shows.
  [[nodiscard]] static Result<std::unique_ptr<AppWindow>> open(GameList games, const WindowSettings& settings,
                                                               std::function<void(const std::string&)> log);
  virtual ~AppWindow() = default;

  [[nodiscard]] virtual Session& session() = 0;
  [[nodiscard]] virtual AppContext context() = 0;
  /// There is room for one guest, which was made for this window's host.
  virtual void set_layer(std::unique_ptr<Layer> layer) = 0;
  /// Takes the events that are waiting, plays a frame of so many seconds, and shows it.
  virtual void play_frame(double seconds) = 0;
  /// Plays frames until the player quits or a signal asks for that. Returns false if a run could not be saved.
  [[nodiscard]] virtual bool run() = 0;
};

}  // namespace surefoot::viewer
