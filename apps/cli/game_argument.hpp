#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/level_argument.hpp"
#include "cli/output.hpp"
#include "games/bundled_games.hpp"
#include "viewer/gameplay/catalog.hpp"
#include "viewer/render/renderer.hpp"
#include "viewer/window/display.hpp"

// What `play`, `edit` and `render` share. Code that needs graphics stands under `if constexpr`, so every build compiles
// it.

namespace surefoot::cli {

inline constexpr bool has_renderer = SUREFOOT_HAS_RENDERER != 0;
inline constexpr bool has_window = SUREFOOT_HAS_WINDOW != 0;
inline constexpr bool has_editor = SUREFOOT_HAS_EDITOR != 0;

/// A game and the way to show it, as they were typed.
struct GameArgument {
  LevelArgument level;
  /// A recording or an input.
  std::optional<std::string> tape;
  std::optional<std::string> ghost;
  std::optional<std::string> seed;
  std::optional<std::string> size;
  std::optional<std::string> quality;
  std::optional<std::string> overlays;
};

struct Look {
  viewer::Size size;
  std::optional<viewer::Quality> quality;
  viewer::Overlays overlays;
};

/// `own`, then the options of the argument but for its level's file and its tape, which each command names itself.
[[nodiscard]] std::vector<Option> with_game(std::vector<Option> own, GameArgument& argument);

[[nodiscard]] Result<Look> look_of(const GameArgument& argument);
/// The value of --max-fps, or its default.
[[nodiscard]] Result<double> frame_rate_option(const std::optional<std::string>& text);
[[nodiscard]] Result<viewer::OpenGame> open_game(const GameArgument& argument, std::uint64_t usual_seed);

/// As in output.hpp, for the game's level if it has one.
[[nodiscard]] std::optional<Error> check_output(const std::string& file, FileKind written,
                                                const viewer::OpenGame& game);

[[nodiscard]] Error lacks_graphics(const std::string& command);

/// Plays on to a tick, and gives the picture that a window would show there after the camera was turned.
[[nodiscard]] viewer::RenderScene picture_at(viewer::OpenGame& game, std::uint64_t tick, const CameraInput& turn,
                                             const Look& look);

}  // namespace surefoot::cli
