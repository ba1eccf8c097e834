#include <chrono>
#include <memory>
#include <utility>

#include "cli/game_argument.hpp"
#include "editor/screen/editor.hpp"
#include "viewer/gameplay/interrupt.hpp"
#include "viewer/window/window.hpp"

namespace surefoot::cli {
namespace {

struct PlayOptions {
  GameArgument game;
  std::optional<std::string> name;
  std::optional<std::string> record;
  std::optional<std::string> trace;
  bool watch = false;
  bool paused = false;
};

viewer::RunFiles run_files(const PlayOptions& options, const viewer::OpenGame& game) {
  for (const auto& [file, kind] : {std::pair{options.record, FileKind::recording}, {options.trace, FileKind::text}}) {
    if (!file) continue;
    if (game.level == nullptr) throw Error{game.title + " is not a level, so it cannot be recorded or traced"};
    throw_if_error(check_output(*file, kind, game.level->level()));
  }
  if (options.record && !viewer::is_recording(*options.record)) {
    throw Error{*options.record + ": the name must end in .recording, by which replay finds it in a folder"};
  }
  if (options.record && options.trace && is_same_file(*options.record, *options.trace)) {
    throw Error{*options.trace + ": --record and --trace need a file each"};
  }
  if (options.trace) game.level->keep_trace();
  return viewer::RunFiles{options.record.value_or(""), options.trace.value_or("")};
}

bool needs_a_game(const PlayOptions& options) {
  const GameArgument& game = options.game;
  return options.record || options.trace || options.watch || options.paused || game.replay || game.ghost || game.seed ||
         game.level.spawn || game.level.height;
}

Exit play_in_window(const PlayOptions& options, const DisplayOptions& display, viewer::OpenGame game,
                    viewer::RunFiles files) {
  if constexpr (has_window) {
    auto window = viewer::AppWindow::open(games::bundled_games, display, tell);
    if (!window) throw Error{window.error().message + "; surefoot render draws a picture without one"};
    if constexpr (has_editor) editor::attach(**window);
    viewer::Session& session = (*window)->session();
    session.set_overlays(display.overlays);
    viewer::UnsavedWork run;
    run.set(!files.recording.empty() || !files.trace.empty());
    if (game.playable) session.play(std::move(game), std::move(files));
    if (options.watch) session.act(viewer::Action::watch);
    if (options.paused) session.act(viewer::Action::pause);
    return (*window)->run() ? Exit::success : Exit::refused;
  }
  throw lacks_graphics("play");
}

Exit run_play(PlayOptions& options) {
  if (!has_window) throw lacks_graphics("play");
  const DisplayOptions display = display_options(options.game);
  if (!options.name) {
    if (needs_a_game(options)) throw Error{"these options need a level, as in: surefoot play jungle"};
    return play_in_window(options, display, {}, {});
  }

  options.game.level.file = *options.name;
  const auto seed = static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
  viewer::OpenGame game = open_game(options.game, seed);
  if (options.watch && game.level != nullptr && game.level->last_tick()) {
    throw Error{"--watch has the planner play, so it cannot be used with a replay"};
  }
  viewer::RunFiles files = run_files(options, game);
  return play_in_window(options, display, std::move(game), std::move(files));
}

}  // namespace

Command play_command() {
  const auto options = std::make_shared<PlayOptions>();
  return {"play", "Play a game, a level or any model in a window",
          with_game({{"LEVEL", "", "burrow, jungle, yard, beacon, a level, a model or a recording (default: the menu)",
                      &options->name},
                     {"--record", "OUT.recording", "Where to save the run when it ends", &options->record},
                     {"--trace", "OUT.csv", "Where to save its trace", &options->trace},
                     {"--replay", "FILE", "A recording or an input to watch, with a seek bar", &options->game.replay},
                     {"--watch", "", "Have the planner play", &options->watch},
                     {"--paused", "", "Start paused", &options->paused},
                     {"--max-fps", "N", "The most frames a second; play is the same at any", &options->game.max_fps}},
                    options->game),
          R"(WASD or the left stick runs, Space jumps, and a click lets the mouse look. F1 lists all the keys.

Examples:
  surefoot play burrow
  surefoot play castle.glb --height 0.3 --record walk.recording
  surefoot play walk.recording --show path,contacts
  surefoot play jungle --watch)",
          [options] { return run_play(*options); }};
}

}  // namespace surefoot::cli
