#include <memory>

#include "cli/game_argument.hpp"
#include "editor/screen/editor.hpp"
#include "io/text.hpp"

namespace surefoot::cli {
namespace {

struct EditOptions {
  /// Only its size and its quality are options.
  GameArgument game;
  std::optional<std::string> file;
  std::optional<std::string> height;
  std::optional<std::string> max_fps;
};

Error lacks_editor() {
  if (!has_window) return lacks_graphics("edit");
  return {
      "this build has no editor: it was made with SUREFOOT_BUILD_EDITOR=OFF, as the shipping preset is; "
      "scripts/run edit builds one that has"};
}

Exit run_edit(const EditOptions& options) {
  if constexpr (has_editor) {
    const auto look = look_of(options.game);
    if (!look) return refuse(look.error());
    const auto max_fps = frame_rate_option(options.max_fps);
    if (!max_fps) return refuse(max_fps.error());
    const auto height = options.height ? std::optional(io::parse_number(*options.height).value_or(0)) : std::nullopt;
    if (height && *height <= 0)
      return refuse({"--height must be a number above 0, but is " + io::quote(*options.height)});
    const auto launch = editor::open_level(options.file, height, games::bundled_games);
    if (!launch) return refuse(launch.error());

    const auto window = viewer::AppWindow::open(games::bundled_games, {look->size, look->quality, *max_fps}, tell);
    if (!window) return refuse({window.error().message + ", and the editor needs a window"});
    (*launch)(**window);
    return (*window)->run() ? Exit::success : Exit::refused;
  }
  return refuse(lacks_editor());
}

}  // namespace

Command edit_command() {
  const auto options = std::make_shared<EditOptions>();
  return {"edit",
          has_editor ? "Edit a level in the game's window, or start a new one" : "Edit a level (not in this build)",
          {{"LEVEL", "", "A level, which need not exist yet, or a model to make one of", &options->file},
           {"--height", "H", "The hero's height in a new level (default: 1.8)", &options->height},
           {"--size", "WxH", "In pixels (default: 1280x720)", &options->game.size},
           {"--quality", "low|high", "How much to draw", &options->game.quality},
           {"--max-fps", "N", "The most frames a second", &options->max_fps}},
          R"(Tab switches between editing and playing, Ctrl+S saves, and F1 lists all the keys.

Examples:
  surefoot edit first.level.json --height 0.3
  surefoot edit castle.glb
  surefoot edit jungle)",
          [options] { return run_edit(*options); }};
}

}  // namespace surefoot::cli
