#pragma once

#include <optional>

#include "editor/screen/session.hpp"
#include "viewer/window/session.hpp"

namespace surefoot::editor {

/// Starts a game of the level that is being edited. The game gets a copy, so playing never changes the document. Each
/// call returns false, and tells the user why, if the game could not start.
class PlayInEditor {
 public:
  PlayInEditor(viewer::Session& session, EditorSession& editor_session)
      : session_(session), editor_session_(editor_session) {}

  [[nodiscard]] bool play();
  /// Starts on the ground under the pointer, or else in the middle of the viewport, facing as the camera does.
  [[nodiscard]] bool play_here(bool is_at_pointer);
  /// Replays the checker's route if there is one, and otherwise runs the planner.
  [[nodiscard]] bool watch_planner();
  [[nodiscard]] bool watch(viewer::InputTrack replay_input);

 private:
  viewer::PlayableLevel* start(const std::optional<Vec3>& spawn);

  viewer::Session& session_;
  EditorSession& editor_session_;
};

}  // namespace surefoot::editor
