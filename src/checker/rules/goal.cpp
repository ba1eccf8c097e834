#include "checker/quest.hpp"
#include "checker/rule.hpp"

namespace surefoot::checker {
namespace {

void report_goal(const Subject& subject, const Target& target, Findings& findings) {
  if (!target.is_goal) return;
  findings.push_back(finding_for_miss(subject, target));
  findings.back().remedy = remedy_for_miss(target, "goal");
}

}  // namespace

const Rule goal_rule{.about = {"goal", "a goal to which no way was found"}, .of_miss = report_goal};

}  // namespace surefoot::checker
