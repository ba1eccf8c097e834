#include <memory>

#include "cli/game_argument.hpp"
#include "editor/screen/editor.hpp"

namespace surefoot::cli {
namespace {

struct EditOptions {
  /// Only its size, quality and frame rate are used.
  GameArgument game;
  std::optional<std::string> file;
  std::optional<std::string> height;
};

Error lacks_editor() {
  if (!has_window) return lacks_graphics("edit");
  return {
      "this build has no editor: it was made with SUREFOOT_BUILD_EDITOR=OFF, as the shipping preset is; "
      "scripts/run edit builds one that has"};
}

Exit run_edit(const EditOptions& options) {
  if constexpr (has_editor) {
    const auto display = display_options(options.game);
    if (!display) return refuse(display.error());
    std::optional<double> height;
    if (options.height) {
      const auto number = positive_option("--height", *options.height);
      if (!number) return refuse(number.error());
      height = *number;
    }
    const auto launch = editor::open_level(options.file, height, games::bundled_games);
    if (!launch) return refuse(launch.error());

    const auto window =
        viewer::AppWindow::open(games::bundled_games, {display->size, display->quality, display->max_fps}, tell);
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
           {"--max-fps", "N", "The most frames a second", &options->game.max_fps}},
          R"(Tab switches between editing and playing, Ctrl+S saves, and F1 lists all the keys.

Examples:
  surefoot edit first.level.json --height 0.3
  surefoot edit castle.glb
  surefoot edit jungle)",
          [options] { return run_edit(*options); }};
}

}  // namespace surefoot::cli
