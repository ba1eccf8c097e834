#include "checker/quest.hpp"
#include "checker/rule.hpp"

namespace surefoot::checker {
namespace {

void report_pickup(const Subject& subject, const Target& target, Findings& findings) {
  if (target.is_goal) return;
  findings.push_back(finding_for_miss(subject, target));
  findings.back().remedy = remedy_for_miss(target, "pickup");
}

}  // namespace

const Rule pickup_rule{.about = {"pickup", "a pickup to which no way was found"}, .of_miss = report_pickup};

}  // namespace surefoot::checker
