#pragma once

#include <functional>
#include <optional>
#include <string>

#include "viewer/window/window.hpp"

// The level editor's entry points. It is a layer of the game's window, and Tab switches between it and the game.

namespace surefoot::editor {

/// Adds the editor to a window, with no level open. It costs nothing until it is first shown.
void attach(viewer::AppWindow& window);

/// Adds the editor to a window, and shows a level in it. Call it only once.
using Launcher = std::function<void(viewer::AppWindow&)>;

/// Opens a level, a model or a bundled game by name, so that a bad file is reported before any window opens. Without a
/// name it starts an untitled level. `height` is that of the player's character, and is only allowed for a new level.
[[nodiscard]] Result<Launcher> open_level(const std::optional<std::string>& name, std::optional<double> height,
                                          viewer::GameList games);

}  // namespace surefoot::editor
