#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"

// Cutting an item takes its name out of what stays. Pasting it into the same document puts the name back.

namespace surefoot::editor {

/// What a cut took from a document.
struct Cut {
  struct Goal {
    /// As in `Revisions`.
    std::uint64_t uid = 0;
    std::vector<std::string> needs;
  };
  struct Rule {
    LevelRule before;
    /// Nothing if the cut left it with no effect.
    std::optional<LevelRule> after;
  };

  /// For the clipboard. If it is empty, nothing was cut.
  std::string text;
  std::vector<std::string> objects;
  std::vector<std::string> characters;
  /// Those that stayed and named one of the above, as they were.
  std::vector<Goal> goals;
  std::vector<Rule> rules;
  std::optional<std::string> player_character;
};

/// Copies the selection and removes it. What cannot be copied is not removed.
[[nodiscard]] Result<Cut> cut_selection(EditorDocument& document);

/// Pastes a cut into the document that it came from, in one step. An item whose name has been taken since is only a
/// copy, so nothing comes to name it.
[[nodiscard]] std::optional<Error> paste(EditorDocument& document, const Cut& cut, const std::optional<Vec3>& place);

}  // namespace surefoot::editor
