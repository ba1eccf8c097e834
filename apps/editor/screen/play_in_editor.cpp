#include "editor/screen/play_in_editor.hpp"

#include <optional>
#include <utility>

namespace surefoot::editor {
namespace {

viewer::PlayableLevel* start_game(viewer::Session& session, EditorSession& editor, const std::optional<Vec3>& spawn) {
  Level level = editor.context().document.level();
  if (spawn) level.player.position = spawn;
  auto opened = viewer::open_game(level);
  if (!opened) {
    session.notify(opened.error().message, true);
    return nullptr;
  }
  viewer::PlayableLevel* const played = opened->level;
  played->set_overrides(spawn, std::nullopt);
  session.play(std::move(*opened));
  return played;
}

}  // namespace

bool play_in_editor(viewer::Session& session, EditorSession& editor, EditorAction action, bool is_at_pointer) {
  std::optional<Vec3> spawn;
  if (action == EditorAction::play_here) {
    spawn = is_at_pointer ? editor.context().tools.ground_under_pointer() : editor.place(false);
    if (!spawn) {
      session.notify("There is no ground under the pointer", true);
      return false;
    }
  }
  viewer::PlayableLevel* const played = start_game(session, editor, spawn);
  if (played == nullptr) return false;
  if (spawn) played->look_along(editor.forward());
  if (action == EditorAction::watch) {
    auto route = editor.problems().route(editor.context().document);
    route ? played->replay(std::move(*route), viewer::InputSource::planner) : played->set_autoplay(true);
  }
  return true;
}

bool replay_in_editor(viewer::Session& session, EditorSession& editor, viewer::InputTrack input) {
  viewer::PlayableLevel* const played = start_game(session, editor, std::nullopt);
  if (played != nullptr) played->replay(std::move(input));
  return played != nullptr;
}

}  // namespace surefoot::editor
