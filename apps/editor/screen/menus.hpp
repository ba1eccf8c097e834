#pragma once

#include <functional>
#include <optional>
#include <string>

#include "editor/model/commands.hpp"
#include "editor/screen/acts.hpp"

namespace surefoot::editor {

struct MenuState {
  const Document& document;
  /// Whether what the act switches is on.
  std::function<bool(Act)> is_on;
};

/// Returns the piece that was chosen from the Add menu.
[[nodiscard]] std::optional<Piece> draw_menu_bar(const MenuState& state, Wishes& wishes);
/// Fills the popup that is current with the pieces whose names start with what is typed. Enter takes the first.
[[nodiscard]] std::optional<Piece> draw_piece_finder(std::string& typed);
/// Returns whether the list is still wanted.
[[nodiscard]] bool draw_keys(bool is_wanted);

}  // namespace surefoot::editor
