#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "checker/rule.hpp"
#include "checker/words.hpp"

namespace surefoot::checker {
namespace {

std::string extent_words(const Subject& subject, const SurveyLeak& leak) {
  Bounds bounds;
  for (const Vec3& brink : leak.brinks) bounds = merged(bounds, brink);
  if (largest(bounds.high - bounds.low) < subject.height()) return "";
  return " The same happens at " + counted(leak.brinks.size() - 1, "more place") + " along this edge, between " +
         subject.words_for(bounds.low) + " and " + subject.words_for(bounds.high) + '.';
}

void report_leak(const Subject& subject, const Survey& survey, Findings& findings) {
  for (const SurveyLeak& leak : survey.leaks) {
    if (leak.brinks.empty()) continue;
    Finding finding = leak.object ? subject.about(*leak.object) : Finding{.subject = "the ground"};
    finding.position = leak.brinks.front();
    finding.spots.assign(leak.brinks.begin() + 1, leak.brinks.end());
    finding.cause = leak.needs_jump ? "With a jump from here, the player falls out of the level."
                                    : "The player can leave the ground here and fall out of the level.";
    finding.cause += extent_words(subject, leak);
    finding.remedy = leak.needs_jump ? "Raise the wall, or move what the player jumps from."
                                     : "Close the hole, or wall off the edge.";
    finding.remedy += R"( If the fall is part of the game, mark it as "intended".)";
    finding.inputs = leak.inputs;
    findings.push_back(std::move(finding));
  }
  // Once the player is on the roof, all of its edges leak. The one that is reached soonest is nearest to the cause.
  const auto last_tick = [](const Finding& leak) { return leak.inputs.empty() ? 0 : leak.inputs.back().tick; };
  std::stable_sort(findings.begin(), findings.end(),
                   [&](const Finding& a, const Finding& b) { return last_tick(a) < last_tick(b); });
}

}  // namespace

const Rule leak_rule{.about = {"leak", "a way out of the map, or through a hole in the floor"},
                     .of_survey = report_leak};

}  // namespace surefoot::checker
