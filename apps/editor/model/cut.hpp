#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/model/placement.hpp"
#include "editor/model/references.hpp"

// Cut and paste within one document. A cut removes the references to what was cut, and the paste restores them.

namespace surefoot::editor {

/// What a cut removed from a document.
struct Cut {
  struct Goal {
    /// See `Revisions::uid`.
    std::uint64_t uid = 0;
    std::vector<std::string> needs;
  };
  struct Rule {
    LevelRule before;
    /// Nothing if the cut left the rule without an effect, and so removed it.
    std::optional<LevelRule> after;
  };

  /// The clipboard text. Empty if nothing was cut.
  std::string text;
  NameSet objects;
  NameSet characters;
  /// The goals and rules that stayed behind and referred to what was cut, as they were before the cut.
  std::vector<Goal> goals;
  std::vector<Rule> rules;
  std::optional<std::string> player_character;
};

/// Copies the selection and deletes it. Does nothing if none of it can be copied.
[[nodiscard]] Result<Cut> cut_selection(EditorDocument& document);

/// Pastes a cut into the document that it came from, as one undo entry. References are not restored to an item whose
/// name has been taken in the meantime.
[[nodiscard]] std::optional<Error> paste(EditorDocument& document, const Cut& cut,
                                         const std::optional<DropTarget>& target);

}  // namespace surefoot::editor
