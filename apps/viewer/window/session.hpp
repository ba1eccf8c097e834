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
  /// The start menu, with a game playing itself behind it.
  games,
  playing,
  /// The menu within a game.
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
  /// These two are the window's own, which takes them with `take_request`.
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

/// Words that show for a while.
struct Notice {
  std::string text;
  bool is_failure = false;
  double seconds_left = 0;
};

struct LayerKey {
  std::string key;
  std::string label;
};

/// What is going on in the window: the game, the menus and the files being loaded. It knows no device and draws
/// nothing, so another screen is an entry of `Screen`, its actions, and a function that draws it.
class Session {
 public:
  /// `log` gets each message too, for the terminal. It opens on the start menu, which lists `games`.
  Session(GameList games, Quality quality, std::function<void(const std::string&)> log);

  /// Goes straight into a game. `files` get its run when it ends, however it does.
  void play(OpenGame game, RunFiles files = {});
  /// Ends the game and saves its run. Returns false if any file of this session could not be saved.
  bool end_game();

  void act(Action action);
  void gather(const Controls& controls);
  void select(std::size_t item) { selected_ = item; }
  void set_overlays(const Overlays& overlays) { overlays_ = overlays; }
  void seek(std::uint64_t tick);
  /// A level, a model, a recording, an input or a trace.
  void drop(const std::filesystem::path& file);
  void notify(const std::string& message, bool is_failure = false);
  /// `play_frame` does this too.
  void age_notices(double seconds);
  /// Takes back a request to quit.
  void cancel_quit() { wants_to_quit_ = false; }
  /// Has the hints and the help name the key that leads to the window's guest.
  void set_layer_key(LayerKey key) { layer_key_ = std::move(key); }

  /// Plays a frame and fills an empty picture. Returns false while there is nothing to show.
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
  /// Whether there is a tape to move about in.
  [[nodiscard]] bool can_seek() const;
  [[nodiscard]] bool is_paused() const { return is_paused_; }
  [[nodiscard]] bool is_recording() const { return !files_.recording.empty() || !files_.trace.empty(); }
  [[nodiscard]] bool wants_to_quit() const { return wants_to_quit_; }
  [[nodiscard]] double seconds_in_game() const { return seconds_in_game_; }

  static constexpr double popup_seconds = 1.6;

 private:
  struct PendingLoad {
    std::string name;
    /// Which backdrop it is, unless it is to be played.
    std::optional<std::size_t> attract_index;
    std::future<Result<OpenGame>> game;
  };

  /// Gives what is left to do for the item that is selected.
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
  /// For a game that is not a level.
  bool is_autoplay_ = false;
  double seconds_in_game_ = 0;

  /// Each is loaded when it is first chosen in the start menu, and is kept so that it is planned only once.
  std::vector<std::optional<OpenGame>> attract_games_;
  std::size_t shown_attract_ = 0;
  double attract_idle_seconds_ = 0;

  std::deque<Notice> notices_;
  std::deque<Notice> popups_;
  std::deque<PendingLoad> loads_;
};

}  // namespace surefoot::viewer
