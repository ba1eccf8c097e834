#include "viewer/window/window.hpp"

#include <epoxy/gl.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>

#include "viewer/gameplay/interrupt.hpp"
#include "viewer/window/input_devices.hpp"
#include "viewer/window/screens.hpp"

namespace surefoot::viewer {
namespace {

Session* running_session = nullptr;
Layer* running_layer = nullptr;

void end_running_game() {
  if (Layer* layer = std::exchange(running_layer, nullptr)) layer->end();
  if (Session* session = std::exchange(running_session, nullptr)) session->end_game();
}

/// Saves the run and the layer's work after an exception, and when Xlib exits the program on losing the display.
class SaveOnExit {
 public:
  SaveOnExit(Session& session, Layer* layer) {
    running_session = &session;
    running_layer = layer;
    static_cast<void>(std::atexit(end_running_game));
    catch_interrupts({SIGINT, SIGTERM, SIGHUP}, EXIT_SUCCESS);
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  }
  SaveOnExit(const SaveOnExit&) = delete;
  SaveOnExit& operator=(const SaveOnExit&) = delete;
  ~SaveOnExit() { end_running_game(); }
};

std::string window_title(const Session& session) {
  if (session.screen() == Screen::help) return "Controls";
  if (session.screen() == Screen::games) return "Games";
  std::string state;
  if (session.input_source() != InputSource::player)
    state = session.input_source() == InputSource::replay ? ", replay" : ", playing itself";
  if (session.level() != nullptr && session.level()->game().has_reached_goal()) state += ", finished";
  if (session.screen() == Screen::menu) {
    state = ", menu";
  } else if (session.is_paused()) {
    state += ", paused at tick " + std::to_string(session.status().tick);
  }
  return session.game_title() + state;
}

/// The game must get these even while a layer is showing, or it would resume with a key still held.
bool changes_device_state(const SDL_Event& event) {
  return event.type == SDL_KEYUP || event.type == SDL_MOUSEBUTTONUP || event.type == SDL_CONTROLLERBUTTONUP ||
         event.type == SDL_CONTROLLERAXISMOTION || event.type == SDL_CONTROLLERDEVICEADDED ||
         event.type == SDL_CONTROLLERDEVICEREMOVED;
}

class GameWindow final : public AppWindow {
 public:
  GameWindow(GameList games, const WindowSettings& settings, std::unique_ptr<Display> display, Renderer renderer,
             std::function<void(const std::string&)> log)
      : session_(games, settings.quality.value_or(renderer.suggested_quality()), std::move(log)),
        display_(std::move(display)),
        renderer_(std::move(renderer)),
        shortest_frame_(1 / settings.max_frame_rate) {}

  Session& session() override { return session_; }
  AppContext context() override { return {session_, *display_, renderer_}; }
  void set_layer(std::unique_ptr<Layer> layer) override { layer_ = std::move(layer); }

  void play_frame(double seconds) override {
    if (layer_) layer_->update(seconds);
    poll_events();
    if (shows_layer()) {
      session_.age_notices(seconds);
      layer_->draw();
    } else {
      play_game(seconds);
    }
    confirm_quit();
    if (session_.take_request(Action::full_screen)) display_->toggle_full_screen();
    if (display_->is_minimized()) return;
    if (session_.take_request(Action::screenshot)) save_screenshot(display_->size());
    display_->present();
    display_->set_title((shows_layer() ? layer_->title() : window_title(session_)) + " - Surefoot");
  }

  bool run() override {
    using Timer = std::chrono::steady_clock;
    const SaveOnExit save_on_exit(session_, layer_.get());
    Timer::time_point last = Timer::now();
    while (!session_.wants_to_quit() && !is_interrupted()) {
      const Timer::time_point now = Timer::now();
      play_frame(std::chrono::duration<double>(now - last).count());
      last = now;
      std::this_thread::sleep_until(now + shortest_frame_);
    }
    // Background work may take a moment to stop, so the window is hidden first.
    display_->hide();
    return session_.end_game();
  }

 private:
  [[nodiscard]] bool shows_layer() const { return layer_ && layer_->is_showing(); }

  void confirm_quit() {
    if (session_.wants_to_quit() && layer_ && !layer_->allows_quitting()) session_.cancel_quit();
  }

  void poll_events() {
    for (SDL_Event event; !session_.wants_to_quit() && SDL(PollEvent)(&event) != 0;) {
      if (!(layer_ && layer_->handle_event(event)) || changes_device_state(event)) handle_game_event(event);
      if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL(free)(event.drop.file);
      confirm_quit();
    }
  }

  void handle_game_event(const SDL_Event& event) {
    if (event.type == SDL_QUIT) {
      session_.act(Action::quit);
    } else if (event.type == SDL_DROPFILE) {
      session_.drop(event.drop.file);
    } else if (!imgui_.handle_event(event, display_->density())) {
      devices_.handle_event(event, session_);
    }
  }

  void play_game(double seconds) {
    const Size size = display_->size();
    RenderScene scene;
    const double aspect = static_cast<double>(size.width) / size.height;
    const bool has_scene = session_.play_frame(devices_.finish_frame(seconds, session_), seconds, aspect, scene);
    if (display_->is_minimized()) return;
    if (has_scene) {
      renderer_.draw(scene, size.width, size.height, session_.quality());
    } else {
      glClearColor(0.08F, 0.09F, 0.11F, 1);
      glClear(GL_COLOR_BUFFER_BIT);
    }
    draw_screen(Canvas(imgui_.begin_frame(size, seconds)));
    imgui_.end_frame();
  }

  void draw_screen(const Canvas& canvas) {
    if (session_.screen() == Screen::playing) {
      draw_hud(canvas, session_, devices_.prefers_gamepad());
    } else if (session_.screen() == Screen::help) {
      draw_help(canvas, session_);
    } else {
      draw_menu(canvas, session_, devices_.prefers_gamepad());
    }
    draw_notices(canvas, session_);
  }

  void save_screenshot(Size size) {
    const std::filesystem::path file = unused_name("surefoot.png");
    const auto error = save_png(read_framebuffer(size.width, size.height), file);
    session_.notify(error ? error->message : "saved the picture in " + file.string(), error.has_value());
  }

  // The session is destroyed last, so that the window has closed before a pending load is waited for.
  Session session_;
  std::unique_ptr<Display> display_;
  Renderer renderer_;
  ImGuiBackend imgui_;
  InputDevices devices_;
  std::unique_ptr<Layer> layer_;
  std::chrono::duration<double> shortest_frame_;
};

}  // namespace

Result<std::unique_ptr<AppWindow>> AppWindow::open(GameList games, const WindowSettings& settings,
                                                   std::function<void(const std::string&)> log) {
  auto display = Display::open(settings.size);
  if (!display) return display.error();
  auto renderer = Renderer::create();
  if (!renderer) return renderer.error();
  return std::unique_ptr<AppWindow>(
      std::make_unique<GameWindow>(games, settings, std::move(*display), std::move(*renderer), std::move(log)));
}

}  // namespace surefoot::viewer
