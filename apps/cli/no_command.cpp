#include <iomanip>
#include <sstream>
#include <string>
#include <system_error>

#include "cli/game_argument.hpp"
#include "editor/screen/editor.hpp"
#include "io/file.hpp"
#include "viewer/gameplay/saving.hpp"
#include "viewer/window/window.hpp"

namespace surefoot::cli {
namespace {

constexpr std::string_view what_next = R"(
To try next (from Surefoot's source folder, scripts/run stands in for surefoot):

  surefoot
      on a desktop, opens a window with three games
  surefoot render YOUR_MODEL.glb --output picture.png
      puts the character in a .glb, .gltf or .obj of your own
  surefoot sim examples/course.level.json --input examples/course.input.csv
      prints a run tick by tick; edit either file and run it again
  surefoot --help
      lists the commands
)";

/// Plays a route, and describes its pickups, checkpoints and result.
std::string describe_run(Game game, const viewer::InputTrack& route) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(1);
  const auto seconds = [&] { return static_cast<double>(game.ticks()) / game.tick_rate(); };
  double distance = 0;
  int jumps = 0;
  while (game.ticks() < route.last_tick) {
    const TickResult result = game.tick(input_at(route.inputs, game.ticks() + 1));
    if (result.status == StepStatus::bad_argument) break;
    for (const Leg& leg : result.legs) distance += length(leg.to - leg.from);
    for (const GameEvent& event : result.events) {
      jumps += event.type == GameEventType::jumped ? 1 : 0;
      const bool is_reached = event.type == GameEventType::goal || event.type == GameEventType::checkpoint;
      if (!is_reached && event.type != GameEventType::pickup) continue;
      text << std::setw(7) << seconds() << " s  " << (is_reached ? "reaches " : "takes ") << event.name << '\n';
    }
  }
  text << '\n'
       << (game.has_reached_goal() ? "It reached the goal" : "It did not reach the goal, and stopped") << " after "
       << seconds() << " s (" << game.ticks() << " ticks), " << distance << " m and " << jumps << " jumps, with "
       << game.score() << " points.\n";
  return text.str();
}

/// If an earlier run saved an identical picture, removes the new file and returns the name of the old one.
std::filesystem::path without_duplicate(const std::filesystem::path& wanted, const std::filesystem::path& saved) {
  constexpr std::uint64_t max_bytes = 1 << 26;
  const auto bytes = io::read_file(saved, max_bytes);
  std::error_code ignored;
  for (int number = 1; bytes && viewer::numbered_name(wanted, number) != saved; ++number) {
    std::filesystem::path earlier = viewer::numbered_name(wanted, number);
    if (!std::filesystem::is_regular_file(earlier, ignored)) continue;
    const auto earlier_bytes = io::read_file(earlier, max_bytes);
    if (earlier_bytes && *earlier_bytes == *bytes && std::filesystem::remove(saved, ignored)) return earlier;
  }
  return saved;
}

Result<std::filesystem::path> save_picture(viewer::OpenGame& jungle, std::uint64_t tick) {
  const auto image = render_at(jungle, tick, {}, {});
  if (!image) return image.error();
  const std::filesystem::path wanted = "surefoot-jungle.png";
  const std::filesystem::path file = viewer::unused_name(wanted);
  if constexpr (has_renderer) {
    if (auto error = viewer::save_png(*image, file)) return *error;
  }
  return without_duplicate(wanted, file);
}

Exit let_the_planner_play(const std::string& reason) {
  viewer::OpenGame jungle = value_or_throw(viewer::open_game(*viewer::find_bundled(games::bundled_games, "jungle"), 0));
  tell(reason + ", so the planner plays Jungle");
  const Route route = value_or_throw(solve(jungle.level->game(), {.threads = 0}));
  const viewer::InputTrack replay{route.inputs, route.inputs.empty() ? 0 : route.inputs.back().tick, {}};
  print("Jungle, as Surefoot's planner plays it:\n\n" + describe_run(jungle.level->game().clone(), replay));

  jungle.level->replay(replay);
  if (const auto file = save_picture(jungle, replay.last_tick / 3)) {
    print("A picture of the run is in " + file->string() + ".\n");
  } else {
    tell("there is no picture: " + file.error().message);
  }
  print(what_next);
  return route.found ? Exit::success : Exit::no;
}

}  // namespace

Exit run_without_command() {
  if constexpr (has_window) {
    const auto window = viewer::AppWindow::open(games::bundled_games, {}, tell);
    if (!window) return let_the_planner_play(window.error().message);
    if constexpr (has_editor) editor::attach(**window);
    return (*window)->run() ? Exit::success : Exit::refused;
  }
  return let_the_planner_play("this build has no window");
}

}  // namespace surefoot::cli
