#include <memory>
#include <utility>

#include "cli/game_argument.hpp"
#include "io/text.hpp"

namespace surefoot::cli {
namespace {

struct RenderOptions {
  GameArgument game;
  std::string output;
  std::optional<std::string> tick;
  std::optional<std::string> turn;
  std::optional<std::string> tilt;
};

double degrees_option(const std::string& name, const std::optional<std::string>& text) {
  const double degrees = text ? io::parse_number(*text).value_or(infinity) : 0;
  if (std::abs(degrees) <= 360) return degrees;
  throw Error{name + " must be a number of degrees from -360 to 360, but is " + io::quote(*text)};
}

std::uint64_t tick_to_draw(const RenderOptions& options, const viewer::OpenGame& game) {
  const auto last = game.level != nullptr ? game.level->last_tick() : std::nullopt;
  if (!options.tick) return last.value_or(0);
  const std::uint64_t most = last.value_or(std::uint64_t{1} << 20);
  const std::int64_t tick = io::parse_integer(*options.tick).value_or(-1);
  if (tick >= 0 && static_cast<std::uint64_t>(tick) <= most) return static_cast<std::uint64_t>(tick);
  throw Error{"--tick must be a whole number from 0 to " + std::to_string(most) +
              (last ? ", where the input ends" : "") + ", but is " + io::quote(*options.tick)};
}

Exit run_render(const RenderOptions& options) {
  if (!has_renderer) throw lacks_graphics("render");
  const DisplayOptions display = display_options(options.game);
  const CameraInput turn{degrees_option("--turn", options.turn), degrees_option("--tilt", options.tilt)};
  viewer::OpenGame game = open_game(options.game, 1);
  const Level no_level;
  throw_if_error(check_output(options.output, FileKind::image, game.level != nullptr ? game.level->level() : no_level));
  if (!io::lower_case(options.output).ends_with(".png") && !options.output.starts_with("/dev/")) {
    throw Error{options.output + ": the picture is a PNG, so the name must end in .png"};
  }
  const std::uint64_t tick = tick_to_draw(options, game);

  if (game.level == nullptr) {
    game.playable->set_autoplay(true);
  } else {
    for (const std::string& warning : game.level->warnings()) tell(warning);
  }
  const viewer::Image image = value_or_throw(render_at(game, tick, turn, display));
  if constexpr (has_renderer) throw_if_error(viewer::save_png(image, options.output));
  return Exit::success;
}

}  // namespace

Command render_command() {
  const auto options = std::make_shared<RenderOptions>();
  return {"render", "Draw what the window would show as a PNG, with no display",
          with_game({{"LEVEL", "", "burrow, jungle, yard, beacon, a level, a model or a recording",
                      &options->game.level.file},
                     {"--output", "OUT.png", "The file to write; it is replaced whole or not at all", &options->output},
                     {"--input", "FILE", "An input or a recording to play first", &options->game.replay},
                     {"--tick", "N", "The tick to draw (default: the input's last, or 0)", &options->tick},
                     {"--turn", "DEGREES", "Turns the camera to the left, round the player", &options->turn},
                     {"--tilt", "DEGREES", "Makes the camera look further down", &options->tilt}},
                    options->game),
          R"(The quality is high unless you say otherwise. Burrow plays itself up to the tick.

Examples:
  surefoot render castle.glb --turn 90 --output castle.png
  surefoot render examples/course.level.json --input examples/course.input.csv --show all --output course.png
  surefoot render burrow --tick 900 --output burrow.png)",
          [options] { return run_render(*options); }};
}

}  // namespace surefoot::cli
