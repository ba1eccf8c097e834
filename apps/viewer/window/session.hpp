#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "viewer/gameplay/catalog.hpp"
#include "viewer/gameplay/saving.hpp"
#include "viewer/render/renderer.hpp"

namespace surefoot::viewer {

enum class Screen : std::uint8_t {
  /// The start menu, with a game playing itself behind it (attract mode).
  games,
  playing,
  /// The pause menu.
  menu,
  help,
};

/// What a key, a button or an item of a menu asks for.
enum class Action : std::uint8_t {
  up,
  down,
  confirm,
  /// Leaves a menu, or opens one from a game.
  back,
  show_games,
  help,
  quit,
  pause,
  step,
  step_back,
  skip_back,
  skip_ahead,
  go_to_start,
  go_to_end,
  restart,
  watch,
  replay,
  race,
  save,
  quality,
  hit_shapes,
  contacts,
  probes,
  path,
  slopes,
  /// The window handles these two, which it polls with `take_request`.
  full_screen,
  screenshot,
};

struct MenuItem {
  std::string title;
  std::string note;
  Action action = Action::confirm;
  /// For `confirm`, the game to start.
  const BundledGame* game = nullptr;
};

/// A message that is shown for a limited time.
struct Notice {
  std::string text;
  bool is_failure = false;
  double seconds_left = 0;
};

struct LayerKey {
  std::string key;
  std::string label;
};

/// The window's state: the game, the menus and the files being loaded. It handles no devices and draws nothing. To add
/// a screen, add an entry to `Screen`, its actions, and a function in screens.hpp that draws it.
class Session {
 public:
  /// It opens on the start menu, which lists `games`. `log` also receives each notice, for the terminal.
  Session(GameList games, Quality quality, std::function<void(const std::string&)> log);

  /// Starts a game at once. Its run is saved to `files` however it ends.
  void play(OpenGame game, RunFiles files = {});
  /// Ends the game and saves its run. Returns false if any file of this session could not be saved.
  bool end_game();

  void act(Action action);
  void gather(const Controls& controls);
  void select(std::size_t item) { selected_ = item; }
  void set_overlays(const Overlays& overlays) { overlays_ = overlays; }
  void seek(std::uint64_t tick);
  /// Opens a file dropped on the window: a level, a model, a recording, an input file or a trace.
  void drop(const std::filesystem::path& file);
  void notify(const std::string& message, bool is_failure = false);
  /// `play_frame` does this too.
  void age_notices(double seconds);
  void cancel_quit() { wants_to_quit_ = false; }
  /// Sets the key that opens the window's layer, for the hints and the help to show.
  void set_layer_key(LayerKey key) { layer_key_ = std::move(key); }

  /// Plays a frame and fills `scene`, which must be empty. Returns false while there is nothing to show.
  bool play_frame(const CameraInput& turn, double seconds, double aspect, RenderScene& scene);
  /// Whether the action has been asked for since the last call.
  [[nodiscard]] bool take_request(Action action);

  [[nodiscard]] Screen screen() const { return screen_; }
  /// Empty unless the screen is a menu.
  [[nodiscard]] std::vector<MenuItem> menu() const;
  [[nodiscard]] std::size_t selected() const { return selected_; }
  [[nodiscard]] const std::string& game_title() const { return game_.title; }
  /// Null unless a level is being played.
  [[nodiscard]] const PlayableLevel* level() const { return game_.level; }
  [[nodiscard]] const HudStatus& status() const { return status_; }
  [[nodiscard]] const Overlays& overlays() const { return overlays_; }
  [[nodiscard]] const std::deque<Notice>& notices() const { return notices_; }
  [[nodiscard]] const std::deque<Notice>& popups() const { return popups_; }
  /// The name of what is being loaded to be played, if anything is.
  [[nodiscard]] std::string loading() const;
  [[nodiscard]] const std::optional<LayerKey>& layer_key() const { return layer_key_; }
  [[nodiscard]] Quality quality() const { return quality_; }
  [[nodiscard]] InputSource input_source() const;
  /// Whether an input track is playing.
  [[nodiscard]] bool can_seek() const;
  [[nodiscard]] bool is_paused() const { return is_paused_; }
  [[nodiscard]] bool is_recording() const { return !files_.recording.empty() || !files_.trace.empty(); }
  [[nodiscard]] bool wants_to_quit() const { return wants_to_quit_; }
  [[nodiscard]] double seconds_in_game() const { return seconds_in_game_; }

  static constexpr double popup_seconds = 1.6;

 private:
  struct PendingLoad {
    std::string name;
    /// Set if the game is for attract mode, and not for the player.
    std::optional<std::size_t> attract_index;
    std::future<Result<OpenGame>> game;
  };

  /// Activates the selected menu item, and returns the action that remains to be handled.
  [[nodiscard]] Action choose();
  void act_in_menu(Action action);
  void act_in_game(Action action);
  void act_in_level(Action action, PlayableLevel& level);
  void go_to(Screen screen);
  void load(const BundledGame& bundled, std::optional<std::size_t> attract_index);
  void finish_loads();
  bool play_attract_mode(double seconds, double aspect, RenderScene& scene);
  void report(const SaveReport& saved);

  GameList games_;
  std::function<void(const std::string&)> log_;
  Quality quality_;
  Screen screen_ = Screen::games;
  Screen screen_before_help_ = Screen::games;
  std::size_t selected_ = 0;
  std::vector<Action> requests_;
  bool wants_to_quit_ = false;
  bool has_failed_to_save_ = false;
  std::optional<LayerKey> layer_key_;

  OpenGame game_;
  RunFiles files_;
  HudStatus status_;
  Overlays overlays_;
  bool is_paused_ = false;
  /// Used only for a game that is not a level.
  bool is_autoplay_ = false;
  double seconds_in_game_ = 0;

  /// The games behind the start menu. Each is loaded when first selected, and is kept so that it is planned only once.
  std::vector<std::optional<OpenGame>> attract_games_;
  std::size_t shown_attract_ = 0;
  double attract_idle_seconds_ = 0;

  std::deque<Notice> notices_;
  std::deque<Notice> popups_;
  std::deque<PendingLoad> loads_;
};

}  // namespace surefoot::viewer
