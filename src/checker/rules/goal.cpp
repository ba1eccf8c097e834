#include "checker/reachability.hpp"
#include "checker/rule.hpp"

namespace surefoot::checker {
namespace {

void report_goal(const CheckContext& context, const ReachTarget& target, Findings& findings) {
  if (target.is_goal) findings.push_back(unreached_finding(context, target));
}

}  // namespace

const RuleDefinition goal_rule{.info = {"goal", "a goal to which no way was found"}, .on_unreached = report_goal};

}  // namespace surefoot::checker
