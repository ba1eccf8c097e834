#include "editor/model/names.hpp"

#include <algorithm>
#include <utility>

#include "editor/model/changes.hpp"

namespace surefoot::editor {
namespace {

/// Without the number that tells copies apart.
std::string stem_of(const std::string& name) {
  const std::size_t space = name.find_last_not_of("0123456789");
  const bool is_numbered = space != std::string::npos && space > 0 && space + 1 < name.size() && name[space] == ' ';
  return is_numbered ? name.substr(0, space) : name;
}

/// Returns false if the name is lost.
bool follow_name(const Fate& fate, std::optional<std::string>& name) {
  if (!fate || !name) return true;
  name = fate(*name);
  return name.has_value();
}

void follow_names(const Fate& fate, std::vector<std::string>& names) {
  if (!fate) return;
  for (const std::string& name : std::exchange(names, {})) {
    if (auto now = fate(name)) names.push_back(std::move(*now));
  }
}

bool is_touched(const Fate& fate, const std::string& name) { return fate && fate(name) != name; }

// Objects and patches may be large, so they are not copied to find out.
bool is_touched(const Fates& fates, const LevelObject& object) {
  return std::any_of(object.needs.begin(), object.needs.end(),
                     [&](const std::string& name) { return is_touched(fates.objects, name); });
}

bool is_touched(const Fates& fates, const LevelScatter& scatter) {
  return scatter.on && is_touched(fates.objects, *scatter.on);
}

template <class Record>
bool is_touched(const Fates& fates, const Record& record) {
  Record copy = record;
  return !follow(fates, copy) || copy != record;
}

template <class Record>
void sweep(const Level& level, const Fates& fates, const std::function<bool(const Item&)>& is_removed,
           std::map<std::size_t, Record> changed, std::vector<Edit>& edits) {
  const std::vector<Record>& list = list_of<Record>(level);
  for (std::size_t i = list.size(); i-- > 0;) {
    Splice<Record> splice{i, 1, {}};
    if (!is_removed({kind_of<Record>, i})) {
      if (const auto other = changed.find(i); other != changed.end()) {
        splice.items.push_back(std::move(other->second));
      } else if (is_touched(fates, list[i])) {
        splice.items.push_back(list[i]);
      } else {
        continue;
      }
      if (!follow(fates, splice.items.front())) splice.items.clear();
    }
    edits.emplace_back(std::move(splice));
  }
}

void sweep_characters(const Level& level, const Fates& fates, const std::function<bool(const Item&)>& is_removed,
                      std::vector<Edit>& edits) {
  std::optional<std::string> first_left;
  for (std::size_t i = level.characters.size(); i-- > 0;) {
    if (is_removed({ItemKind::character, i})) {
      edits.emplace_back(Splice<LevelCharacter>{i, 1, {}});
    } else {
      first_left = level.characters[i].name;
    }
  }
  LevelPlayer player = level.player;
  if (!follow_name(fates.characters, player.character)) player.character = first_left;
  edits.emplace_back(SetPlayer{player});
}

}  // namespace

std::string FreeNames::take(const std::string& wish) {
  if (wish.empty()) return wish;
  std::string name = wish;
  if (is_taken(name)) {
    const std::string stem = stem_of(wish);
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

bool follow(const Fates& fates, LevelObject& object) {
  follow_names(fates.objects, object.needs);
  return true;
}

bool follow(const Fates& fates, LevelRule& rule) {
  follow_names(fates.objects, rule.needs);
  bool has_all_effects = follow_name(fates.characters, rule.swap);
  for (auto* name : {&rule.start, &rule.stop}) has_all_effects &= follow_name(fates.movers, *name);
  for (auto* name : {&rule.open, &rule.close, &rule.start, &rule.stop}) {
    has_all_effects &= follow_name(fates.objects, *name);
  }
  const bool has_effect = rule != LevelRule{rule.on, rule.object, rule.needs};
  return follow_name(fates.objects, rule.object) && (has_all_effects || has_effect);
}

bool follow(const Fates& fates, LevelScatter& scatter) { return follow_name(fates.objects, scatter.on); }
bool follow(const Fates& fates, LevelIntent& intent) { return follow_name(fates.objects, intent.object); }

std::vector<Edit> upkeep(const Level& level, const Fates& fates, const std::function<bool(const Item&)>& is_removed,
                         std::map<std::size_t, LevelObject> changed) {
  std::vector<Edit> edits;
  sweep<LevelObject>(level, fates, is_removed, std::move(changed), edits);
  sweep<LevelRule>(level, fates, is_removed, {}, edits);
  sweep<LevelScatter>(level, fates, is_removed, {}, edits);
  sweep<LevelIntent>(level, fates, is_removed, {}, edits);
  sweep_characters(level, fates, is_removed, edits);
  return edits;
}

}  // namespace surefoot::editor
