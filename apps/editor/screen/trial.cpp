#include "editor/screen/trial.hpp"

#include <utility>

namespace surefoot::editor {

viewer::LevelMode* Trial::start(const std::optional<Vec3>& spawn) {
  Level level = studio_.desk().document.level();
  if (spawn) level.player.position = spawn;
  auto opened = viewer::open_game(level);
  if (!opened) {
    session_.notify(opened.error().message, true);
    return nullptr;
  }
  viewer::LevelMode* const played = opened->level;
  played->note_changes(spawn, std::nullopt);
  session_.play(std::move(*opened));
  return played;
}

bool Trial::play() { return start(std::nullopt) != nullptr; }

bool Trial::play_here(bool is_at_pointer) {
  const auto ground = is_at_pointer ? studio_.desk().workbench.ground_under_pointer() : studio_.place(false);
  if (!ground) {
    session_.notify("There is no ground under the pointer", true);
    return false;
  }
  viewer::LevelMode* const played = start(ground);
  if (played != nullptr) played->look_along(studio_.forward());
  return played != nullptr;
}

bool Trial::watch_planner() {
  auto route = studio_.problems().route(studio_.desk().document);
  viewer::LevelMode* const played = start(std::nullopt);
  if (played != nullptr) route ? played->replay(std::move(*route), viewer::Driver::planner) : played->play_itself(true);
  return played != nullptr;
}

bool Trial::watch(viewer::InputTrack tape) {
  viewer::LevelMode* const played = start(std::nullopt);
  if (played != nullptr) played->replay(std::move(tape));
  return played != nullptr;
}

}  // namespace surefoot::editor
