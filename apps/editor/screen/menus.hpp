#pragma once

#include <functional>
#include <optional>
#include <string>

#include "editor/model/commands.hpp"
#include "editor/screen/actions.hpp"

// The menu bar, the Add popup and the list of shortcuts.

namespace surefoot::editor {

/// An entry of the Add menu: a prefab, or else one of the level's groups.
struct AddChoice {
  std::optional<Prefab> prefab;
  std::string group;
};

/// Returns what was chosen from the Add menu. `is_on` tells whether a toggle action is checked.
[[nodiscard]] std::optional<AddChoice> draw_menu_bar(const EditorDocument& document,
                                                     const std::function<bool(EditorAction)>& is_on,
                                                     PendingActions& pending);
/// Fills the current popup with the prefabs and groups whose names start with the typed text. Enter picks the first.
[[nodiscard]] std::optional<AddChoice> draw_add_search(const Level& level, std::string& typed);
/// Draws the list of shortcuts. Returns whether it is still open.
[[nodiscard]] bool draw_keys(bool is_wanted);

}  // namespace surefoot::editor
