#include "checker/findings.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "checker/format.hpp"
#include "io/text.hpp"

namespace surefoot::checker {
namespace {

using Status = Finding::Status;

/// Indices into `Level::intended`, by rule name and object name. The object name is empty if the intent has none.
using IntentIndex = std::map<std::pair<std::string, std::string>, std::vector<std::size_t>>;

bool reaches(const LevelIntent& intent, const std::optional<Vec3>& point) {
  return !intent.position || (point && length(*point - *intent.position) <= intent.radius.value_or(0));
}

std::vector<std::size_t> intents_for(const Finding& finding, const Level& level, const IntentIndex& index) {
  std::vector<std::size_t> intents;
  const auto add = [&](const std::string& name) {
    const auto found = index.find({finding.rule, name});
    if (found != index.end()) intents.insert(intents.end(), found->second.begin(), found->second.end());
  };
  if (finding.object && !level.objects[*finding.object].name.empty()) add(level.objects[*finding.object].name);
  add("");
  std::erase_if(intents, [&](std::size_t i) { return level.intended[i].jump.value_or(false) && !finding.needs_jump; });
  return intents;
}

/// Leaves only the points that no intent covers, so that a new hole beside an intended edge is what the report marks.
void narrow_to(const CheckContext& context, std::span<const std::optional<Vec3>> points, Finding& finding) {
  finding.cause +=
      " Only a part of it is marked as intended, and " + context.format_point(*points.front()) + " is not.";
  // The input leads to the finding's first point, and would show the part that is intended.
  if (points.front() != finding.position) finding.inputs.clear();
  finding.position = points.front();
  finding.spots.clear();
  for (const std::optional<Vec3>& point : points.subspan(1)) finding.spots.push_back(*point);
}

// Every spot must be covered, or an intent for one doorway would hide a whole missing wall next to it.
void mark_if_intended(const CheckContext& context, const std::vector<std::size_t>& intents, Finding& finding,
                      std::vector<bool>& used) {
  std::vector<std::optional<Vec3>> points{finding.position};
  points.insert(points.end(), finding.spots.begin(), finding.spots.end());
  std::vector<std::optional<Vec3>> left = points;
  std::string reason;
  for (const std::size_t number : intents) {
    const LevelIntent& intent = context.level().intended[number];
    const auto is_reached = [&](const std::optional<Vec3>& point) { return reaches(intent, point); };
    if (std::none_of(points.begin(), points.end(), is_reached)) continue;
    used[number] = true;
    std::erase_if(left, is_reached);
    if (reason.empty()) reason = intent.reason.value_or("");
  }
  if (left.empty()) {
    finding.status = Status::intended;
    finding.reason = reason;
  } else if (left.size() < points.size() && left.front()) {
    narrow_to(context, left, finding);
  }
}

Finding note_on_unused(const CheckContext& context, std::size_t number) {
  const LevelIntent& intent = context.level().intended[number];
  return {.rule = io::lower_case(intent.rule),
          .status = Status::note,
          .subject = "the entry intended[" + std::to_string(number) + ']',
          .object = intent.object ? context.game().find(*intent.object) : std::nullopt,
          .position = intent.position,
          .cause = "It covers nothing that was found.",
          .remedy = "Take it out, so that it cannot hide a later fault, or correct what it names."};
}

/// The sort key: the status, and then the rule.
auto rank_of(const Finding& finding) {
  constexpr std::array order{Status::problem, Status::unfinished, Status::note, Status::intended};
  const std::span<const CheckRule> rules = checker_rules();
  return std::pair(std::ranges::find(order, finding.status) - order.begin(),
                   std::ranges::find(rules, finding.rule, &CheckRule::name) - rules.begin());
}

Finding summary_of(std::span<const Finding> rest) {
  const Finding& first = rest.front();
  Finding summary{.rule = first.rule, .status = first.status, .count = rest.size()};
  summary.subject = format_count(rest.size(), "more finding");
  summary.cause = "They are like those before. The first is about " + first.subject + '.';
  summary.remedy = "Deal with those first, as they may share a cause, and check again.";
  for (const Finding& finding : rest) {
    if (finding.position) summary.spots.push_back(*finding.position);
  }
  return summary;
}

}  // namespace

void apply_intents(const CheckContext& context, const std::vector<std::string>& finished_rules, Findings& findings) {
  const std::vector<LevelIntent>& intended = context.level().intended;
  IntentIndex index;
  for (std::size_t i = 0; i < intended.size(); ++i) {
    index[{io::lower_case(intended[i].rule), intended[i].object.value_or("")}].push_back(i);
  }
  std::vector<bool> used(intended.size());
  for (Finding& finding : findings) {
    if (finding.status == Status::unfinished) continue;
    const std::vector<std::size_t> intents = intents_for(finding, context.level(), index);
    if (!intents.empty()) mark_if_intended(context, intents, finding, used);
  }
  for (std::size_t i = 0; i < intended.size(); ++i) {
    const bool is_finished = std::ranges::count(finished_rules, io::lower_case(intended[i].rule)) > 0;
    if (!used[i] && is_finished) findings.push_back(note_on_unused(context, i));
  }
}

Findings sort_and_collapse(Findings findings, std::size_t most_alike) {
  std::map<std::pair<std::ptrdiff_t, std::ptrdiff_t>, Findings> kinds;
  for (Finding& finding : findings) kinds[rank_of(finding)].push_back(std::move(finding));
  Findings listed;
  for (auto& [rank, alike] : kinds) {
    // A single extra finding is kept, since its summary would take as much room and say less.
    const std::size_t kept = alike.size() - 1 > most_alike ? most_alike : alike.size();
    for (std::size_t i = 0; i < kept; ++i) listed.push_back(std::move(alike[i]));
    if (kept < alike.size()) listed.push_back(summary_of(std::span(alike).subspan(kept)));
  }
  return listed;
}

}  // namespace surefoot::checker
