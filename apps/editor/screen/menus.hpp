#pragma once

#include <functional>
#include <optional>
#include <string>

#include "editor/model/commands.hpp"
#include "editor/screen/actions.hpp"

namespace surefoot::editor {

struct MenuState {
  const EditorDocument& document;
  /// Whether what the act switches is on.
  std::function<bool(EditorAction)> is_on;
};

/// Returns the piece that was chosen from the Add menu.
[[nodiscard]] std::optional<Prefab> draw_menu_bar(const MenuState& state, PendingActions& pending);
/// Fills the popup that is current with the pieces whose names start with what is typed. Enter takes the first.
[[nodiscard]] std::optional<Prefab> draw_prefab_search(std::string& typed);
/// Returns whether the list is still wanted.
[[nodiscard]] bool draw_keys(bool is_wanted);

}  // namespace surefoot::editor
