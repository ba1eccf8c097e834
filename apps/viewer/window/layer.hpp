#pragma once

#include <string>

#include "viewer/window/display.hpp"
#include "viewer/window/session.hpp"

union SDL_Event;

namespace surefoot::viewer {

/// The parts of the window that a guest may use. They outlive it.
struct AppContext {
  Session& session;
  Display& display;
  Renderer& renderer;
};

/// A screen that the game knows nothing of, such as an editor. While it shows, it has the window and the game waits.
class Layer {
 public:
  virtual ~Layer() = default;

  /// Begins every frame, whether or not the guest shows.
  virtual void update(double seconds) = 0;
  /// It sees each event before the game does. Returns true to keep it.
  virtual bool handle_event(const SDL_Event& event) = 0;

  [[nodiscard]] virtual bool is_showing() const = 0;
  /// Fills the window.
  virtual void draw() = 0;
  [[nodiscard]] virtual std::string title() const = 0;

  /// The player has asked to quit. A guest that says no has the session quit again when it is ready.
  [[nodiscard]] virtual bool allows_quitting() = 0;
  /// The program is ending, perhaps with no display left. Only the destructor may be called after this.
  virtual void end() = 0;
};

}  // namespace surefoot::viewer
