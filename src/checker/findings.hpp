#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "checker/rule.hpp"

// Turns the rules' raw findings into the list that a report shows.

namespace surefoot::checker {

/// Marks the findings that the level's intents cover as intended. An intent that covers nothing adds a note, but only
/// if its rule is among the `finished_rules`.
void apply_intents(const CheckContext& context, const std::vector<std::string>& finished_rules, Findings& findings);

/// Sorts by status and then by rule. In each group, one summary replaces all findings after the first `most_alike`.
[[nodiscard]] Findings sort_and_collapse(Findings findings, std::size_t most_alike);

}  // namespace surefoot::checker
