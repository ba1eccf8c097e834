#include "checker/format.hpp"
#include "checker/rule.hpp"

namespace surefoot::checker {
namespace {

void report_pit(const CheckContext& context, const Survey& survey, Findings& findings) {
  for (const SurveyPit& pit : survey.pits) {
    Finding& finding =
        findings.emplace_back(pit.object ? context.new_finding(*pit.object) : Finding{.subject = "the ground"});
    finding.position = pit.position;
    finding.cause = "The player can get in here, and a way out was not found within this budget.";
    if (length(pit.bounds.high - pit.bounds.low) >= context.height()) {
      finding.cause += " Its floor has an area of about " + format_brief(pit.area) + ", between " +
                       context.format_point(pit.bounds.low) + " and " + context.format_point(pit.bounds.high) + '.';
    }
    finding.remedy = "Add steps or a ramp out of it, cover it, or put a hazard in it that makes the player respawn.";
    finding.inputs = pit.inputs;
  }
}

}  // namespace

const RuleDefinition pit_rule{.info = {"pit", "ground that can be entered and not left"}, .on_survey = report_pit};

}  // namespace surefoot::checker
