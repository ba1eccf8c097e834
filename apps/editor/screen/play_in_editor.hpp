#pragma once

#include "editor/screen/session.hpp"
#include "viewer/window/session.hpp"

// Starts a game of the level that is being edited. The game gets a copy, so playing never changes the document. Each
// function returns false, and tells the user why, if the game could not start.
namespace surefoot::editor {

/// Performs `play`, `play_here` or `watch`. `play_here` starts on the ground under the pointer, or else in the middle
/// of the viewport, facing as the camera does. `watch` replays the checker's route if there is one, or runs the
/// planner.
[[nodiscard]] bool play_in_editor(viewer::Session& session, EditorSession& editor, EditorAction action,
                                  bool is_at_pointer);
[[nodiscard]] bool replay_in_editor(viewer::Session& session, EditorSession& editor, viewer::InputTrack input);

}  // namespace surefoot::editor
