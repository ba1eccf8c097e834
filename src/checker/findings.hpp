#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "checker/rule.hpp"

// From what the rules found to what a report lists.

namespace surefoot::checker {

/// Marks the findings that the level's intents cover. An intent that covers nothing adds a note, if its rule is among
/// those that are `sure` to have missed nothing.
void apply_intents(const CheckContext& context, const std::vector<std::string>& sure, Findings& findings);

/// In the order of a report, with all but the first `most_alike` of each rule and status summed up in one.
[[nodiscard]] Findings sort_and_collapse(Findings findings, std::size_t most_alike);

}  // namespace surefoot::checker
