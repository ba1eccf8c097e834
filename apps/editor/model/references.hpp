#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "editor/model/edit.hpp"
#include "editor/model/item.hpp"

// Items refer to objects and characters by name. This keeps names unique, and references right after a rename.

namespace surefoot::editor {

using NameSet = std::unordered_set<std::string>;

inline bool is_in(const NameSet& names, const std::optional<std::string>& name) {
  return name && names.contains(*name);
}

/// Generates names that no record of a list has. The list must not change while this lives.
class UniqueNames {
 public:
  template <class Record>
  explicit UniqueNames(const std::vector<Record>& records) {
    taken_.reserve(records.size());
    for (const Record& record : records) taken_.insert(record.name);
  }

  [[nodiscard]] bool is_taken(std::string_view name) const { return taken_.contains(name); }
  /// Returns `wanted` if it is free or empty. Otherwise it adds a number: "lift 2" for "lift", "lift 3" for "lift 2".
  [[nodiscard]] std::string take(const std::string& wanted);

 private:
  std::unordered_set<std::string_view> taken_;
  std::deque<std::string> given_;
  std::map<std::string, std::size_t> last_numbers_;
};

/// The first seed from `least` upward that no scatter patch uses.
[[nodiscard]] std::int64_t free_seed(const Level& level, std::int64_t least = 0);

/// Maps an old name to the new one, or to nothing if the item was deleted.
using NameMapping = std::function<std::optional<std::string>(const std::string&)>;

/// Deletes these names and keeps the rest. The set must outlive the mapping.
inline NameMapping deleting(const NameSet& names) {
  return [&names](const std::string& name) { return names.contains(name) ? std::nullopt : std::optional(name); };
}

/// An empty mapping leaves every name as it is.
struct RenameMap {
  NameMapping objects;
  NameMapping characters;
  /// Applied before `objects` to a rule's `start` and `stop`, which must name objects that still move.
  NameMapping platforms;
};

/// Each updates a record's references, and returns false if it is pointless without those that were deleted.
bool remap_references(const RenameMap& renames, LevelObject& object);
bool remap_references(const RenameMap& renames, LevelRule& rule);
bool remap_references(const RenameMap& renames, LevelScatter& scatter);
bool remap_references(const RenameMap& renames, LevelIntent& intent);

/// The edits that remove items, replace the objects in `changed`, and remap the references of all that remains.
[[nodiscard]] std::vector<Edit> edits_with_references(const Level& level, const RenameMap& renames,
                                                      const std::function<bool(const Item&)>& is_removed,
                                                      std::map<std::size_t, LevelObject> changed = {});

}  // namespace surefoot::editor
