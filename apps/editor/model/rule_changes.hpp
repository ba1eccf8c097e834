#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "surefoot/level.hpp"

// An edit to one item can change a rule or a goal's needs elsewhere, out of the user's sight. This puts that in words.

namespace surefoot::editor {

/// A level's rules and its goals' needs at one moment.
struct RuleSnapshot {
  struct Goal {
    std::string name;
    std::vector<std::string> needs;
  };

  std::vector<LevelRule> rules;
  /// By `Revisions::uid`. An object that is no goal any more is listed with no needs.
  std::map<std::uint64_t, Goal> goals;
};

/// Such as `the rule "on use door: open door (needs key)"`.
[[nodiscard]] std::string describe_rule(const LevelRule& rule);

/// A sentence for each difference. A goal that was deleted gets none.
[[nodiscard]] std::vector<std::string> describe_changes(const RuleSnapshot& before, const RuleSnapshot& after);

/// Joins the first few sentences, and counts the rest.
[[nodiscard]] std::string summarize(std::span<const std::string> sentences);

/// Such as `"key" and "coin"`.
[[nodiscard]] std::string quoted_list(std::span<const std::string> names);

}  // namespace surefoot::editor
