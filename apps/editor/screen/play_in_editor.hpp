#pragma once

#include <optional>

#include "editor/screen/session.hpp"
#include "viewer/window/session.hpp"

namespace surefoot::editor {

/// Starts a game of the level that is being edited. The game gets a copy, so nothing that happens in it can reach the
/// document. Each call returns false, and tells the designer why, if no game has started.
class PlayInEditor {
 public:
  PlayInEditor(viewer::Session& session, EditorSession& editor_session)
      : session_(session), editor_session_(editor_session) {}

  [[nodiscard]] bool play();
  /// From the ground under the pointer, or else in the middle of the view, and looking the way that the view does.
  [[nodiscard]] bool play_here(bool is_at_pointer);
  /// Plays the checker's route if it has one, and otherwise has the planner search.
  [[nodiscard]] bool watch_planner();
  [[nodiscard]] bool watch(viewer::InputTrack replay_input);

 private:
  viewer::PlayableLevel* start(const std::optional<Vec3>& spawn);

  viewer::Session& session_;
  EditorSession& editor_session_;
};

}  // namespace surefoot::editor
