#include "checker/reachability.hpp"
#include "checker/rule.hpp"

namespace surefoot::checker {
namespace {

void report_pickup(const CheckContext& context, const ReachTarget& target, Findings& findings) {
  if (!target.is_goal) findings.push_back(unreached_finding(context, target));
}

}  // namespace

const RuleDefinition pickup_rule{.info = {"pickup", "a pickup to which no way was found"},
                                 .on_unreached = report_pickup};

}  // namespace surefoot::checker
