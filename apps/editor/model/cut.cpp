#include "editor/model/cut.hpp"

#include <algorithm>
#include <utility>

#include "editor/model/commands.hpp"

namespace surefoot::editor {
namespace {

bool has_any(const NameSet& names, const std::vector<std::string>& list) {
  return std::ranges::any_of(list, [&](const std::string& name) { return names.contains(name); });
}

void record_references(const EditorDocument& document, Cut& cut) {
  const Level& level = document.level();
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    if (document.is_selected({ItemKind::object, i}) || !has_any(cut.objects, level.objects[i].needs)) continue;
    cut.goals.push_back({document.object_revisions()[i].uid, level.objects[i].needs});
  }
  const RenameMap renames{deleting(cut.objects), deleting(cut.characters)};
  for (std::size_t i = 0; i < level.rules.size(); ++i) {
    const LevelRule& rule = level.rules[i];
    const bool goes_along = document.is_selected({ItemKind::rule, i}) || is_in(cut.objects, rule.object);
    if (goes_along || !(has_any(cut.objects, rule.needs) || is_in(cut.characters, rule.swap))) continue;
    LevelRule after = rule;
    cut.rules.push_back({rule, remap_references(renames, after) ? std::optional(after) : std::nullopt});
  }
  if (is_in(cut.characters, level.player.character)) cut.player_character = level.player.character;
}

/// The names that no record has taken since the cut, and that pasted items therefore get back.
template <class Record>
NameSet still_free(NameSet names, const std::vector<Record>& records) {
  for (const Record& record : records) names.erase(record.name);
  return names;
}

/// Puts each name in `returned` back into `needs`, at the index that it had `before`.
void restore_needs(std::vector<std::string>& needs, const std::vector<std::string>& before, const NameSet& returned) {
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!returned.contains(before[i]) || std::ranges::find(needs, before[i]) != needs.end()) continue;
    needs.insert(needs.begin() + static_cast<std::ptrdiff_t>(std::min(i, needs.size())), before[i]);
  }
}

void restore_goals(const EditorDocument& document, const Cut& cut, const NameSet& returned, std::vector<Edit>& edits) {
  const std::span<const Revisions> revisions = document.object_revisions();
  for (const Cut::Goal& goal : cut.goals) {
    const auto found = std::ranges::find(revisions, goal.uid, &Revisions::uid);
    if (found == revisions.end()) continue;
    const auto index = static_cast<std::size_t>(found - revisions.begin());
    LevelObject object = document.level().objects[index];
    if (role_of(object) != Role::goal) continue;
    restore_needs(object.needs, goal.needs, returned);
    edits.emplace_back(Splice<LevelObject>{index, 1, {std::move(object)}});
  }
}

/// Rules have no uid, so look for an equal one. If it was edited since, accept the only rule with its event and object.
LevelRule* find_rule(std::vector<LevelRule>& rules, const LevelRule& wanted) {
  if (const auto same = std::ranges::find(rules, wanted); same != rules.end()) return &*same;
  const auto is_alike = [&](const LevelRule& rule) { return rule.on == wanted.on && rule.object == wanted.object; };
  if (std::ranges::count_if(rules, is_alike) != 1) return nullptr;
  return &*std::ranges::find_if(rules, is_alike);
}

/// Only the first `count` rules were there before the paste.
void restore_rules(const Level& level, std::size_t count, const Cut& cut, const NameSet& objects,
                   const NameSet& characters, std::vector<Edit>& edits) {
  const UniqueNames present(level.objects);
  const RenameMap renames{
      [&](const std::string& name) { return present.is_taken(name) ? std::optional(name) : std::nullopt; }};
  std::vector<LevelRule> rules(level.rules.begin(), level.rules.begin() + static_cast<std::ptrdiff_t>(count));
  for (const auto& [before, after] : cut.rules) {
    const bool swaps = is_in(characters, before.swap);
    if (LevelRule* left = after ? find_rule(rules, *after) : nullptr) {
      restore_needs(left->needs, before.needs, objects);
      if (swaps) left->swap = before.swap;
    } else if (!after && swaps) {
      LevelRule rule{.on = before.on, .object = before.object, .needs = before.needs, .swap = before.swap};
      if (remap_references(renames, rule)) rules.push_back(std::move(rule));
    }
  }
  edits.emplace_back(Splice<LevelRule>{0, count, std::move(rules)});
}

}  // namespace

Result<Cut> cut_selection(EditorDocument& document) {
  Cut cut{.text = copy_selection(document)};
  if (cut.text.empty()) return cut;
  for (const Item& item : document.selection()) {
    if (item.kind == ItemKind::object) cut.objects.insert(document.level().objects[item.index].name);
    if (item.kind == ItemKind::character) cut.characters.insert(document.level().characters[item.index].name);
  }
  record_references(document, cut);
  if (auto error = remove_selection(document)) return *error;
  return cut;
}

std::optional<Error> paste(EditorDocument& document, const Cut& cut, const std::optional<DropTarget>& target) {
  const Level& level = document.level();
  const NameSet objects = still_free(cut.objects, level.objects);
  const NameSet characters = still_free(cut.characters, level.characters);
  const std::size_t rule_count = level.rules.size();
  document.begin_transaction("Paste");
  std::optional<Error> error = paste_onto(document, cut.text, target);
  if (!error) {
    std::vector<Edit> edits;
    restore_goals(document, cut, objects, edits);
    restore_rules(level, rule_count, cut, objects, characters, edits);
    if (is_in(characters, cut.player_character)) {
      LevelPlayer player = level.player;
      player.character = cut.player_character;
      edits.emplace_back(SetPlayer{player});
    }
    const std::span<const Item> pasted = document.selection();
    error = document.apply("Paste", std::move(edits), {pasted.begin(), pasted.end()});
  }
  error ? document.cancel_transaction() : document.commit_transaction();
  return error;
}

}  // namespace surefoot::editor
