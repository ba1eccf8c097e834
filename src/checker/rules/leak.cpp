#include <algorithm>

#include "base/linear.hpp"
#include "checker/format.hpp"
#include "checker/rule.hpp"

namespace surefoot::checker {
namespace {

std::string describe_extent(const CheckContext& context, const SurveyLeak& leak) {
  Bounds bounds;
  for (const Vec3& brink : leak.brinks) bounds = merged(bounds, brink);
  if (largest(bounds.high - bounds.low) < context.height()) return "";
  return " The same happens at " + format_count(leak.brinks.size() - 1, "more place") + " along this edge, between " +
         context.format_point(bounds.low) + " and " + context.format_point(bounds.high) + '.';
}

void report_leak(const CheckContext& context, const Survey& survey, Findings& findings) {
  for (const SurveyLeak& leak : survey.leaks) {
    if (leak.brinks.empty()) continue;
    Finding& finding =
        findings.emplace_back(leak.object ? context.new_finding(*leak.object) : Finding{.subject = "the ground"});
    finding.position = leak.brinks.front();
    finding.spots.assign(leak.brinks.begin() + 1, leak.brinks.end());
    finding.cause = leak.needs_jump ? "With a jump from here, the player falls out of the level."
                                    : "The player can leave the ground here and fall out of the level.";
    finding.cause += describe_extent(context, leak);
    finding.remedy = leak.needs_jump ? "Raise the wall, or move what the player jumps from."
                                     : "Close the hole, or wall off the edge.";
    finding.remedy += R"( If the fall is part of the game, mark it as "intended".)";
    finding.inputs = leak.inputs;
    finding.needs_jump = leak.needs_jump;
  }
  // Once the player is on a roof, all its edges leak. The leak that is reached soonest is nearest to the cause.
  const auto last_tick = [](const Finding& leak) { return leak.inputs.empty() ? 0 : leak.inputs.back().tick; };
  std::ranges::stable_sort(findings, {}, last_tick);
}

}  // namespace

const RuleDefinition leak_rule{.info = {"leak", "a way out of the map, or through a hole in the floor"},
                               .on_survey = report_leak};

}  // namespace surefoot::checker
