#include "editor/model/rule_changes.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "editor/model/item.hpp"

namespace surefoot::editor {
namespace {

constexpr std::size_t max_sentences = 4;

using Names = std::vector<std::string>;

Names missing_from(const Names& others, Names names) {
  std::erase_if(names, [&](const std::string& name) { return std::ranges::find(others, name) != others.end(); });
  return names;
}

std::string quoted_text(const LevelRule& rule) {
  std::string text = name_of(Level{.rules = {rule}}, Item{ItemKind::rule});
  for (std::size_t i = 0; i < rule.needs.size(); ++i) text += (i == 0 ? " (needs " : ", ") + rule.needs[i];
  return '"' + text + (rule.needs.empty() ? "\"" : ")\"");
}

void describe_needs(const RuleSnapshot& before, const RuleSnapshot& after, Names& sentences) {
  const Names none;
  for (const auto& [uid, goal] : after.goals) {
    const auto old = before.goals.find(uid);
    const Names& old_needs = old != before.goals.end() ? old->second.needs : none;
    const Names lost = missing_from(goal.needs, old_needs);
    const Names gained = missing_from(old_needs, goal.needs);
    const std::string subject = '"' + goal.name + '"';
    if (!gained.empty()) {
      sentences.push_back(subject + " now needs " + quoted_list(gained) +
                          (lost.empty() ? "" : " in place of " + quoted_list(lost)) + '.');
    } else if (!lost.empty()) {
      sentences.push_back(subject + " no longer needs " + quoted_list(lost) + '.');
    }
  }
}

/// Rules with the same event and object. Rules have no identity, so only these are compared with each other.
struct RuleGroup {
  std::vector<const LevelRule*> removed;
  std::vector<const LevelRule*> added;
};

using RuleGroups = std::map<std::pair<GameEventType, std::optional<std::string>>, RuleGroup>;

RuleGroups differing_rules(const std::vector<LevelRule>& before, const std::vector<LevelRule>& after) {
  RuleGroups groups;
  if (before == after) return groups;
  for (const LevelRule& rule : before) groups[{rule.on, rule.object}].removed.push_back(&rule);
  for (const LevelRule& rule : after) {
    RuleGroup& group = groups[{rule.on, rule.object}];
    const auto same = std::ranges::find_if(group.removed, [&](const LevelRule* old) { return *old == rule; });
    if (same != group.removed.end()) {
      group.removed.erase(same);
    } else {
      group.added.push_back(&rule);
    }
  }
  return groups;
}

std::string describe_change(const LevelRule& before, const LevelRule& after) {
  const std::string old = quoted_text(before);
  const std::string now = quoted_text(after);
  return old == now ? "Changed the rule " + now + '.' : "The rule " + old + " is now " + now + '.';
}

void describe_rules(const RuleSnapshot& before, const RuleSnapshot& after, Names& sentences) {
  RuleGroup unpaired;
  Names changes;
  for (const auto& [cause, group] : differing_rules(before.rules, after.rules)) {
    const std::size_t pairs = std::min(group.removed.size(), group.added.size());
    for (std::size_t i = 0; i < pairs; ++i) changes.push_back(describe_change(*group.removed[i], *group.added[i]));
    std::ranges::copy(std::span(group.removed).subspan(pairs), std::back_inserter(unpaired.removed));
    std::ranges::copy(std::span(group.added).subspan(pairs), std::back_inserter(unpaired.added));
  }
  // One rule that goes as another comes has had its event or its object changed.
  if (unpaired.removed.size() == 1 && unpaired.added.size() == 1) {
    changes.push_back(describe_change(*unpaired.removed[0], *unpaired.added[0]));
    unpaired = {};
  }
  for (const LevelRule* rule : unpaired.removed) sentences.push_back("Removed " + describe_rule(*rule) + '.');
  std::ranges::move(changes, std::back_inserter(sentences));
  for (const LevelRule* rule : unpaired.added) sentences.push_back("Added " + describe_rule(*rule) + '.');
}

}  // namespace

std::string describe_rule(const LevelRule& rule) { return "the rule " + quoted_text(rule); }

std::vector<std::string> describe_changes(const RuleSnapshot& before, const RuleSnapshot& after) {
  Names sentences;
  describe_needs(before, after, sentences);
  describe_rules(before, after, sentences);
  return sentences;
}

std::string summarize(std::span<const std::string> sentences) {
  const std::size_t shown = sentences.size() > max_sentences ? max_sentences - 1 : sentences.size();
  std::string text;
  for (const std::string& sentence : sentences.first(shown)) text += (text.empty() ? "" : " ") + sentence;
  if (shown == sentences.size()) return text;
  return text + " There are " + std::to_string(sentences.size() - shown) + " more changes to rules and needs.";
}

std::string quoted_list(std::span<const std::string> names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    text += (i == 0 ? "\"" : i + 1 == names.size() ? " and \"" : ", \"") + names[i] + '"';
  }
  return text;
}

}  // namespace surefoot::editor
