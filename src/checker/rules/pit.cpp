#include <utility>

#include "checker/rule.hpp"
#include "checker/words.hpp"

namespace surefoot::checker {
namespace {

void report_pit(const Subject& subject, const Survey& survey, Findings& findings) {
  for (const SurveyPit& pit : survey.pits) {
    Finding finding = pit.object ? subject.about(*pit.object) : Finding{.subject = "the ground"};
    finding.position = pit.position;
    finding.cause = "The player can get in here, and a way out was not found within this budget.";
    if (length(pit.bounds.high - pit.bounds.low) >= subject.height()) {
      finding.cause += " Its floor has an area of about " + rounded(pit.area) + ", between " +
                       subject.words_for(pit.bounds.low) + " and " + subject.words_for(pit.bounds.high) + '.';
    }
    finding.remedy = "Add steps or a ramp out of it, cover it, or put a hazard in it that makes the player respawn.";
    finding.inputs = pit.inputs;
    findings.push_back(std::move(finding));
  }
}

}  // namespace

const Rule pit_rule{.about = {"pit", "ground that can be entered and not left"}, .of_survey = report_pit};

}  // namespace surefoot::checker
