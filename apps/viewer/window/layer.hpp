#pragma once

#include <string>

#include "viewer/window/display.hpp"
#include "viewer/window/session.hpp"

union SDL_Event;

namespace surefoot::viewer {

/// The parts of the window that a layer may use. They outlive the layer.
struct AppContext {
  Session& session;
  Display& display;
  Renderer& renderer;
};

/// A screen that is added to the window from outside, such as the editor. While it shows, it gets the input and the
/// whole window, and the game is paused.
class Layer {
 public:
  virtual ~Layer() = default;

  /// Called at the start of every frame, whether or not the layer is showing.
  virtual void update(double seconds) = 0;
  /// Sees each event before the game does. Returns true to consume it.
  virtual bool handle_event(const SDL_Event& event) = 0;

  [[nodiscard]] virtual bool is_showing() const = 0;
  /// Fills the window.
  virtual void draw() = 0;
  [[nodiscard]] virtual std::string title() const = 0;

  /// Called when the player asks to quit. A layer that returns false must request the quit again when it is ready.
  [[nodiscard]] virtual bool allows_quitting() = 0;
  /// The program is ending, perhaps with no display left. Only the destructor may be called after this.
  virtual void end() = 0;
};

}  // namespace surefoot::viewer
