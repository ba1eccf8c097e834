#include "editor/screen/play_in_editor.hpp"

#include <utility>

namespace surefoot::editor {

viewer::PlayableLevel* PlayInEditor::start(const std::optional<Vec3>& spawn) {
  Level level = editor_session_.context().document.level();
  if (spawn) level.player.position = spawn;
  auto opened = viewer::open_game(level);
  if (!opened) {
    session_.notify(opened.error().message, true);
    return nullptr;
  }
  viewer::PlayableLevel* const played = opened->level;
  played->set_overrides(spawn, std::nullopt);
  session_.play(std::move(*opened));
  return played;
}

bool PlayInEditor::play() { return start(std::nullopt) != nullptr; }

bool PlayInEditor::play_here(bool is_at_pointer) {
  const auto ground =
      is_at_pointer ? editor_session_.context().tools.ground_under_pointer() : editor_session_.place(false);
  if (!ground) {
    session_.notify("There is no ground under the pointer", true);
    return false;
  }
  viewer::PlayableLevel* const played = start(ground);
  if (played != nullptr) played->look_along(editor_session_.forward());
  return played != nullptr;
}

bool PlayInEditor::watch_planner() {
  auto route = editor_session_.problems().route(editor_session_.context().document);
  viewer::PlayableLevel* const played = start(std::nullopt);
  if (played != nullptr)
    route ? played->replay(std::move(*route), viewer::InputSource::planner) : played->set_autoplay(true);
  return played != nullptr;
}

bool PlayInEditor::watch(viewer::InputTrack replay_input) {
  viewer::PlayableLevel* const played = start(std::nullopt);
  if (played != nullptr) played->replay(std::move(replay_input));
  return played != nullptr;
}

}  // namespace surefoot::editor
