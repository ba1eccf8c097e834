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

Exit run_edit(const EditOptions& options) {
  if constexpr (has_editor) {
    const DisplayOptions display = display_options(options.game);
    const auto height = options.height ? std::optional(positive_option("--height", *options.height)) : std::nullopt;
    const auto launch = value_or_throw(editor::open_level(options.file, height, games::bundled_games));
    const auto window = viewer::AppWindow::open(games::bundled_games, display, tell);
    if (!window) throw Error{window.error().message + ", and the editor needs a window"};
    launch(**window);
    return (*window)->run() ? Exit::success : Exit::refused;
  }
  if (!has_window) throw lacks_graphics("edit");
  throw Error{
      "this build has no editor: it was made with SUREFOOT_BUILD_EDITOR=OFF, as the shipping preset is; "
      "scripts/run edit builds one that has"};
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
