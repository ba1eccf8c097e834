#include "cli/game_argument.hpp"

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include "cli/output.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"
#include "viewer/window/window.hpp"

namespace surefoot::cli {
namespace {

Result<viewer::Size> size_option(const std::string& text) {
  constexpr std::int64_t least = 16;
  constexpr std::int64_t most = 8192;
  const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
  const std::int64_t width = io::parse_integer(text.substr(0, cross)).value_or(0);
  const std::int64_t height = io::parse_integer(text.substr(std::min(cross + 1, text.size()))).value_or(0);
  if (std::min(width, height) < least || std::max(width, height) > most) {
    return Error{"--size must be like 1280x720, with each side from 16 to 8192, but is " + io::quote(text)};
  }
  return viewer::Size{static_cast<int>(width), static_cast<int>(height)};
}

Result<viewer::Overlays> overlays_option(const std::string& text) {
  viewer::Overlays overlays;
  const std::vector<std::string_view> names{"hit-shapes", "contacts", "probes", "path", "slopes", "all"};
  const std::array switches{&overlays.hit_shapes, &overlays.contacts, &overlays.probes, &overlays.path,
                            &overlays.slopes};
  for (const std::string& name : split_lists({text})) {
    if (std::find(names.begin(), names.end(), name) == names.end()) {
      return Error{"--show: there is no overlay " + io::quote(name) + "; " + io::suggestion(name, names)};
    }
    for (std::size_t index = 0; index < switches.size(); ++index) {
      if (name == names[index] || name == "all") *switches[index] = true;
    }
  }
  return overlays;
}

Result<viewer::OpenGame> open_coded_game(const viewer::BundledGame& bundled, const GameArgument& argument,
                                         std::uint64_t seed) {
  if (argument.replay || argument.ghost || argument.level.spawn || argument.level.height) {
    return Error{std::string(bundled.title) + " is not a level, so it takes no input, ghost, spawn or height"};
  }
  if (argument.seed) {
    const std::int64_t number = io::parse_integer(*argument.seed).value_or(-1);
    if (number < 0) return Error{"--seed must be a whole number from 0, but is " + io::quote(*argument.seed)};
    seed = static_cast<std::uint64_t>(number);
  }
  return viewer::open_game(bundled, seed);
}

/// If a level is named too, the recording is played in that level, and not in its own.
Result<viewer::OpenGame> open_recorded_game(const std::string& file, const LevelArgument& level) {
  if (level.spawn || level.height) return Error{file + ": a recording has its own spawn and height"};
  auto recording = load_recording(file, input_files());
  if (!recording) return recording.error();
  std::error_code ignored;
  if (file != level.file) recording->level = std::filesystem::absolute(level.file, ignored).generic_string();
  return viewer::open_game(*recording);
}

Result<viewer::OpenGame> open_level_game(const LevelArgument& argument, const std::optional<std::string>& replay_file) {
  if (viewer::is_recording(argument.file)) {
    if (replay_file) return Error{argument.file + ": is a recording, so it takes no other input"};
    return open_recorded_game(argument.file, argument);
  }
  if (replay_file && viewer::is_recording(*replay_file)) return open_recorded_game(*replay_file, argument);
  const auto level = open_level(argument);
  if (!level) return level.error();
  auto game = viewer::open_game(*level);
  if (!game) return game;
  game->level->set_overrides(argument.spawn ? level->player.position : std::nullopt,
                             argument.height ? player_character(*level).height : std::nullopt);
  if (!replay_file) return game;
  auto replay = viewer::load_input_track(*replay_file, input_files());
  if (!replay) return replay.error();
  game->level->replay(std::move(*replay));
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

Result<DisplayOptions> display_options(const GameArgument& argument) {
  const auto size = argument.size ? size_option(*argument.size) : viewer::Size{};
  if (!size) return size.error();
  const auto overlays = argument.overlays ? overlays_option(*argument.overlays) : viewer::Overlays{};
  if (!overlays) return overlays.error();
  DisplayOptions display{*size, std::nullopt, *overlays};
  if (argument.quality == "low") display.quality = viewer::Quality::low;
  if (argument.quality == "high") display.quality = viewer::Quality::high;
  if (argument.quality && !display.quality) {
    return Error{"--quality must be low or high, but is " + io::quote(*argument.quality)};
  }
  const auto& rate = argument.max_fps;
  display.max_fps = rate ? io::parse_number(*rate).value_or(0) : viewer::WindowSettings{}.max_frame_rate;
  // Below 4, a frame would be longer than the most that the clock counts, and the game would slow down.
  if (display.max_fps < 4) return Error{"--max-fps must be a number from 4, but is " + io::quote(*rate)};
  return display;
}

Result<viewer::OpenGame> open_game(const GameArgument& argument, std::uint64_t usual_seed) {
  LevelArgument level = argument.level;
  const viewer::BundledGame* bundled = viewer::find_bundled(games::bundled_games, level.file);
  if (bundled != nullptr && bundled->file.empty()) return open_coded_game(*bundled, argument, usual_seed);
  if (argument.seed) return Error{"--seed is only for burrow; surefoot generate --seed makes a level"};
  std::error_code ignored;
  if (bundled != nullptr) {
    const auto file = viewer::find_example(bundled->file);
    if (!file) return file.error();
    level.file = file->string();
  } else if (level.file.find_first_of("./") == std::string::npos && !std::filesystem::exists(level.file, ignored)) {
    return Error{"there is no game or file " + io::quote(level.file) + "; " +
                 io::suggestion(level.file, std::vector<std::string_view>{"burrow", "jungle", "yard"})};
  }
  auto game = open_level_game(level, argument.replay);
  if (const auto error = game && argument.ghost ? game->level->load_ghost(*argument.ghost) : std::nullopt)
    return *error;
  return game;
}

std::optional<Error> check_output(const std::string& file, FileKind written, const viewer::OpenGame& game) {
  return game.level != nullptr ? check_output(file, written, game.level->level()) : check_output(file, written);
}

Error lacks_graphics(const std::string& command) {
  return {command +
          " needs graphics, and this build has none; scripts/run installs the packages and builds with them, unless "
          "SUREFOOT_BUILD_GRAPHICS is OFF"};
}

viewer::RenderScene scene_at(viewer::OpenGame& game, std::uint64_t tick, const CameraInput& turn,
                             const DisplayOptions& display) {
  const double aspect = static_cast<double>(display.size.width) / display.size.height;
  const double dt = 1 / (game.level != nullptr ? game.level->game().tick_rate() : default_tick_rate);
  // The camera and the avatar are smoothed over time, so they are updated for the last few seconds too.
  const std::uint64_t first_shown = tick - std::min<std::uint64_t>(tick, 192);
  viewer::RenderScene picture;
  for (std::uint64_t played = 0; played < tick; ++played) {
    if (played == first_shown && game.level != nullptr) game.level->reset_camera();
    game.playable->step_once();
    if (played >= first_shown) game.playable->show({}, dt, aspect, {}, picture = {});
  }
  game.playable->show(turn, turn.yaw != 0 || turn.pitch != 0 ? 10 : 0, aspect, display.overlays, picture = {});
  return picture;
}

}  // namespace surefoot::cli
