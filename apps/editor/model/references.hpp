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

// The items of a level refer to objects and characters by name.

namespace surefoot::editor {

/// Hands out names that none of a list has. The list must not change meanwhile.
class UniqueNames {
 public:
  template <class Record>
  explicit UniqueNames(const std::vector<Record>& records) {
    taken_.reserve(records.size());
    for (const Record& record : records) taken_.insert(record.name);
  }

  [[nodiscard]] bool is_taken(std::string_view name) const { return taken_.contains(name); }
  /// `wanted` if it is free or empty, and else such as "lift 2" for "lift", or "lift 3" for "lift 2".
  [[nodiscard]] std::string take(const std::string& wanted);

 private:
  std::unordered_set<std::string_view> taken_;
  std::deque<std::string> given_;
  std::map<std::string, std::size_t> last_numbers_;
};

/// The first seed from `least` that no patch of scatter has.
[[nodiscard]] std::int64_t free_seed(const Level& level, std::int64_t least = 0);

/// What a name has become. Nothing if its bearer is gone.
using NameMapping = std::function<std::optional<std::string>(const std::string&)>;

/// An empty fate leaves every name as it is.
struct RenameMap {
  NameMapping objects;
  NameMapping characters;
  /// What the objects that rules start and stop undergo besides.
  NameMapping platforms;
};

/// Each brings a record's references up to date, and returns false if it has no point without those that are gone.
bool remap_references(const RenameMap& renames, LevelObject& object);
bool remap_references(const RenameMap& renames, LevelRule& rule);
bool remap_references(const RenameMap& renames, LevelScatter& scatter);
bool remap_references(const RenameMap& renames, LevelIntent& intent);

/// The edits that remove items, replace the objects in `changed`, and have all that is left follow the fates.
[[nodiscard]] std::vector<Edit> edits_with_references(const Level& level, const RenameMap& renames,
                                                      const std::function<bool(const Item&)>& is_removed,
                                                      std::map<std::size_t, LevelObject> changed = {});

}  // namespace surefoot::editor
