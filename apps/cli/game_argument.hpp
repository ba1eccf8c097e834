#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/output.hpp"
#include "games/bundled_games.hpp"
#include "viewer/gameplay/catalog.hpp"
#include "viewer/window/window.hpp"

// What `play`, `edit` and `render` share. Code that needs graphics is under `if constexpr` and not `#if`, so that every
// build checks that it compiles.

namespace surefoot::cli {

inline constexpr bool has_renderer = SUREFOOT_HAS_RENDERER != 0;
inline constexpr bool has_window = SUREFOOT_HAS_WINDOW != 0;
inline constexpr bool has_editor = SUREFOOT_HAS_EDITOR != 0;

/// A game and the way to show it, as they were typed.
struct GameArgument {
  LevelArgument level;
  /// A recording or an input file to play back.
  std::optional<std::string> replay;
  std::optional<std::string> ghost;
  std::optional<std::string> seed;
  std::optional<std::string> size;
  std::optional<std::string> quality;
  std::optional<std::string> overlays;
  std::optional<std::string> max_fps;
};

struct DisplayOptions : viewer::WindowSettings {
  viewer::Overlays overlays;
};

/// Appends the shared options to a command's own. Each command declares the level's file and `replay` itself.
[[nodiscard]] std::vector<CommandOption> with_game(std::vector<CommandOption> own, GameArgument& argument);

[[nodiscard]] DisplayOptions display_options(const GameArgument& argument);
[[nodiscard]] viewer::OpenGame open_game(const GameArgument& argument, std::uint64_t usual_seed);

[[nodiscard]] Error lacks_graphics(const std::string& command);

/// Plays up to a tick, turns the camera, and draws what a window would show.
[[nodiscard]] Result<viewer::Image> render_at(viewer::OpenGame& game, std::uint64_t tick, const CameraInput& turn,
                                              const DisplayOptions& display);

}  // namespace surefoot::cli
