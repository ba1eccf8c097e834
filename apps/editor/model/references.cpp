#include "editor/model/references.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::editor {
namespace {

/// The name without its numeric suffix.
std::string stem_of(const std::string& name) {
  const std::size_t space = name.find_last_not_of("0123456789");
  const bool is_numbered = space != std::string::npos && space > 0 && space + 1 < name.size() && name[space] == ' ';
  return is_numbered ? name.substr(0, space) : name;
}

/// Returns false if the named item was deleted.
bool remap_name(const NameMapping& mapping, std::optional<std::string>& name) {
  if (!mapping || !name) return true;
  name = mapping(*name);
  return name.has_value();
}

void remap_names(const NameMapping& mapping, std::vector<std::string>& names) {
  if (!mapping) return;
  for (const std::string& name : std::exchange(names, {})) {
    if (auto now = mapping(name)) names.push_back(std::move(*now));
  }
}

bool is_affected(const NameMapping& mapping, const std::string& name) { return mapping && mapping(name) != name; }

// Objects and patches may be large, so these two overloads avoid the copy that the general one makes.
bool is_affected(const RenameMap& renames, const LevelObject& object) {
  return std::ranges::any_of(object.needs, [&](const std::string& name) { return is_affected(renames.objects, name); });
}

bool is_affected(const RenameMap& renames, const LevelScatter& scatter) {
  return scatter.on && is_affected(renames.objects, *scatter.on);
}

template <class Record>
bool is_affected(const RenameMap& renames, const Record& record) {
  Record copy = record;
  return !remap_references(renames, copy) || copy != record;
}

template <class Record>
void add_list_edits(const Level& level, const RenameMap& renames, const std::function<bool(const Item&)>& is_removed,
                    std::map<std::size_t, Record> changed, std::vector<Edit>& edits) {
  const std::vector<Record>& list = list_of<Record>(level);
  for (std::size_t i = list.size(); i-- > 0;) {
    Splice<Record> splice{i, 1, {}};
    if (!is_removed({kind_of<Record>, i})) {
      if (const auto other = changed.find(i); other != changed.end()) {
        splice.items.push_back(std::move(other->second));
      } else if (is_affected(renames, list[i])) {
        splice.items.push_back(list[i]);
      } else {
        continue;
      }
      if (!remap_references(renames, splice.items.front())) splice.items.clear();
    }
    edits.emplace_back(std::move(splice));
  }
}

void add_character_edits(const Level& level, const RenameMap& renames,
                         const std::function<bool(const Item&)>& is_removed, std::vector<Edit>& edits) {
  std::optional<std::string> first_left;
  for (std::size_t i = level.characters.size(); i-- > 0;) {
    if (is_removed({ItemKind::character, i})) {
      edits.emplace_back(Splice<LevelCharacter>{i, 1, {}});
    } else {
      first_left = level.characters[i].name;
    }
  }
  LevelPlayer player = level.player;
  if (!remap_name(renames.characters, player.character)) player.character = first_left;
  edits.emplace_back(SetPlayer{player});
}

}  // namespace

std::string UniqueNames::take(const std::string& wanted) {
  if (wanted.empty()) return wanted;
  std::string name = wanted;
  if (is_taken(name)) {
    const std::string stem = stem_of(wanted);
    std::size_t& number = last_numbers_.try_emplace(stem, 1).first->second;
    while (is_taken(name)) name = stem + ' ' + std::to_string(++number);
  }
  taken_.insert(given_.emplace_back(name));
  return name;
}

std::int64_t free_seed(const Level& level, std::int64_t least) {
  std::unordered_set<std::int64_t> taken;
  for (const LevelScatter& scatter : level.scatter) taken.insert(scatter.seed.value_or(0));
  std::int64_t seed = least;
  while (taken.contains(seed)) ++seed;
  return seed;
}

bool remap_references(const RenameMap& renames, LevelObject& object) {
  remap_names(renames.objects, object.needs);
  return true;
}

bool remap_references(const RenameMap& renames, LevelRule& rule) {
  remap_names(renames.objects, rule.needs);
  bool has_all_effects = remap_name(renames.characters, rule.swap);
  for (auto* name : {&rule.start, &rule.stop}) has_all_effects &= remap_name(renames.platforms, *name);
  for (auto* name : {&rule.open, &rule.close, &rule.start, &rule.stop}) {
    has_all_effects &= remap_name(renames.objects, *name);
  }
  const bool has_effect =
      rule != LevelRule{.on = rule.on, .object = rule.object, .needs = rule.needs, .trigger = rule.trigger};
  return remap_name(renames.objects, rule.object) && (has_all_effects || has_effect);
}

bool remap_references(const RenameMap& renames, LevelScatter& scatter) {
  return remap_name(renames.objects, scatter.on);
}
bool remap_references(const RenameMap& renames, LevelIntent& intent) {
  return remap_name(renames.objects, intent.object);
}

std::vector<Edit> edits_with_references(const Level& level, const RenameMap& renames,
                                        const std::function<bool(const Item&)>& is_removed,
                                        std::map<std::size_t, LevelObject> changed) {
  std::vector<Edit> edits;
  add_list_edits<LevelObject>(level, renames, is_removed, std::move(changed), edits);
  add_list_edits<LevelRule>(level, renames, is_removed, {}, edits);
  add_list_edits<LevelScatter>(level, renames, is_removed, {}, edits);
  add_list_edits<LevelIntent>(level, renames, is_removed, {}, edits);
  for (std::size_t i = level.lanes.size(); i-- > 0;) {
    if (is_removed({ItemKind::lane, i})) edits.emplace_back(Splice<LevelLane>{i, 1, {}});
  }
  add_character_edits(level, renames, is_removed, edits);
  return edits;
}

}  // namespace surefoot::editor
