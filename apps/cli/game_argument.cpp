#include "cli/game_argument.hpp"

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include "cli/output.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"

namespace surefoot::cli {
namespace {

viewer::Size size_option(const std::string& text) {
  constexpr std::int64_t least = 16;
  constexpr std::int64_t most = 8192;
  const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
  const std::int64_t width = io::parse_integer(text.substr(0, cross)).value_or(0);
  const std::int64_t height = io::parse_integer(text.substr(std::min(cross + 1, text.size()))).value_or(0);
  if (std::min(width, height) < least || std::max(width, height) > most) {
    throw Error{"--size must be like 1280x720, with each side from 16 to 8192, but is " + io::quote(text)};
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

viewer::Overlays overlays_option(const std::string& text) {
  viewer::Overlays overlays;
  const std::vector<std::string_view> names{"hit-shapes", "contacts", "probes", "path", "slopes", "all"};
  const std::array switches{&overlays.hit_shapes, &overlays.contacts, &overlays.probes, &overlays.path,
                            &overlays.slopes};
  for (const std::string& name : split_lists({text})) {
    if (std::find(names.begin(), names.end(), name) == names.end()) {
      throw Error{"--show: there is no overlay " + io::quote(name) + "; " + io::suggestion(name, names)};
    }
    for (std::size_t index = 0; index < switches.size(); ++index) {
      if (name == names[index] || name == "all") *switches[index] = true;
    }
  }
  return overlays;
}

viewer::OpenGame open_coded_game(const viewer::BundledGame& bundled, const GameArgument& argument, std::uint64_t seed) {
  if (argument.replay || argument.ghost || argument.level.spawn || argument.level.height) {
    throw Error{std::string(bundled.title) + " is not a level, so it takes no input, ghost, spawn or height"};
  }
  if (argument.seed) {
    const std::int64_t number = io::parse_integer(*argument.seed).value_or(-1);
    if (number < 0) throw Error{"--seed must be a whole number from 0, but is " + io::quote(*argument.seed)};
    seed = static_cast<std::uint64_t>(number);
  }
  return value_or_throw(viewer::open_game(bundled, seed));
}

/// If a level is named too, the recording is played in that level, and not in its own.
viewer::OpenGame open_recorded_game(const std::string& file, const LevelArgument& level) {
  if (level.spawn || level.height) throw Error{file + ": a recording has its own spawn and height"};
  Recording recording = value_or_throw(load_recording(file, input_files()));
  std::error_code ignored;
  if (file != level.file) recording.level = std::filesystem::absolute(level.file, ignored).generic_string();
  return value_or_throw(viewer::open_game(recording));
}

viewer::OpenGame open_level_game(const LevelArgument& argument, const std::optional<std::string>& replay_file) {
  if (viewer::is_recording(argument.file)) {
    if (replay_file) throw Error{argument.file + ": is a recording, so it takes no other input"};
    return open_recorded_game(argument.file, argument);
  }
  if (replay_file && viewer::is_recording(*replay_file)) return open_recorded_game(*replay_file, argument);
  const Level level = open_level(argument);
  viewer::OpenGame game = value_or_throw(viewer::open_game(level));
  game.level->set_overrides(argument.spawn ? level.player.position : std::nullopt,
                            argument.height ? player_character(level).height : std::nullopt);
  if (replay_file) game.level->replay(value_or_throw(viewer::load_input_track(*replay_file, input_files())));
  return game;
}

}  // namespace

std::vector<CommandOption> with_game(std::vector<CommandOption> own, GameArgument& argument) {
  own.insert(own.end(),
             {{"--ghost", "FILE", "A trace, a recording or an input to show beside the player", &argument.ghost},
              {"--show", "LIST", "Overlays: hit-shapes, contacts, probes, path, slopes, or all", &argument.overlays},
              {"--size", "WxH", "In pixels (default: 1280x720)", &argument.size},
              {"--quality", "low|high", "How much to draw", &argument.quality},
              {"--seed", "N", "Which tunnel Burrow digs", &argument.seed}});
  for (CommandOption& option : with_level({}, argument.level)) {
    if (option.name.starts_with('-')) own.push_back(std::move(option));
  }
  return own;
}

DisplayOptions display_options(const GameArgument& argument) {
  DisplayOptions display;
  if (argument.size) display.size = size_option(*argument.size);
  if (argument.overlays) display.overlays = overlays_option(*argument.overlays);
  if (argument.quality == "low") display.quality = viewer::Quality::low;
  if (argument.quality == "high") display.quality = viewer::Quality::high;
  if (argument.quality && !display.quality) {
    throw Error{"--quality must be low or high, but is " + io::quote(*argument.quality)};
  }
  const auto& rate = argument.max_fps;
  if (rate) display.max_frame_rate = io::parse_number(*rate).value_or(0);
  // Below 4, a frame would be longer than the most that the clock counts, and the game would slow down.
  if (display.max_frame_rate < 4) throw Error{"--max-fps must be a number from 4, but is " + io::quote(*rate)};
  return display;
}

viewer::OpenGame open_game(const GameArgument& argument, std::uint64_t usual_seed) {
  LevelArgument level = argument.level;
  const viewer::BundledGame* bundled = viewer::find_bundled(games::bundled_games, level.file);
  if (bundled != nullptr && bundled->file.empty()) return open_coded_game(*bundled, argument, usual_seed);
  if (argument.seed) throw Error{"--seed is only for burrow; surefoot generate --seed makes a level"};
  std::error_code ignored;
  if (bundled != nullptr) {
    level.file = value_or_throw(viewer::find_example(bundled->file)).string();
  } else if (level.file.find_first_of("./") == std::string::npos && !std::filesystem::exists(level.file, ignored)) {
    std::vector<std::string_view> names;
    names.reserve(games::bundled_games.size());
    for (const viewer::BundledGame& game : games::bundled_games) names.push_back(game.name);
    throw Error{"there is no game or file " + io::quote(level.file) + "; " + io::suggestion(level.file, names)};
  }
  viewer::OpenGame game = open_level_game(level, argument.replay);
  if (argument.ghost) throw_if_error(game.level->load_ghost(*argument.ghost));
  return game;
}

Error lacks_graphics(const std::string& command) {
  return {command +
          " needs graphics, and this build has none; scripts/run installs the packages and builds with them, unless "
          "SUREFOOT_BUILD_GRAPHICS is OFF"};
}

Result<viewer::Image> render_at(viewer::OpenGame& game, std::uint64_t tick, const CameraInput& turn,
                                const DisplayOptions& display) {
  const double aspect = static_cast<double>(display.size.width) / display.size.height;
  const double dt = 1 / (game.level != nullptr ? game.level->game().tick_rate() : default_tick_rate);
  // The camera and the avatar are smoothed over time, so they are updated for the last few seconds too.
  const std::uint64_t first_shown = tick - std::min<std::uint64_t>(tick, 192);
  viewer::RenderScene scene;
  for (std::uint64_t played = 0; played < tick; ++played) {
    if (played == first_shown && game.level != nullptr) game.level->reset_camera();
    game.playable->step_once();
    if (played >= first_shown) game.playable->show({}, dt, aspect, {}, scene = {});
  }
  game.playable->show(turn, turn.yaw != 0 || turn.pitch != 0 ? 10 : 0, aspect, display.overlays, scene = {});
  if constexpr (has_renderer) {
    return viewer::render_offscreen(scene, display.size.width, display.size.height,
                                    display.quality.value_or(viewer::Quality::high));
  }
  return Error{"this build has no graphics"};
}

}  // namespace surefoot::cli
