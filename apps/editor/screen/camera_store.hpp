#pragma once

#include <filesystem>
#include <optional>

#include "editor/tools/tool_controller.hpp"

// Remembers where the camera last was in each level. That is the user's own state and not the level's, so it is kept in
// `surefoot/cameras` under $XDG_STATE_HOME, or else under ~/.local/state.

namespace surefoot::editor {

[[nodiscard]] std::optional<CameraPose> load_camera(const std::filesystem::path& level_file);
/// Does nothing if the level has no file yet. A failure loses only the view, and is not reported.
void store_camera(const std::filesystem::path& level_file, const CameraPose& pose);

}  // namespace surefoot::editor
