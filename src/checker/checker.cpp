#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "checker/findings.hpp"
#include "checker/quest.hpp"
#include "checker/rule.hpp"
#include "checker/words.hpp"
#include "level/validation_error.hpp"
#include "surefoot/check.hpp"

namespace surefoot {

using checker::Findings;
using checker::Rule;
using checker::Target;

struct CheckerData {
  enum class Step : std::uint8_t { measure, try_saved, survey, try_visits, plan, done };

  checker::Subject subject;
  checker::Quest quest;
  CheckOptions options;
  std::vector<const Rule*> rules;
  std::uint64_t budget = 0;

  Step step = Step::measure;
  /// How many rules have been measured, and the next object, input, visit or target of the step.
  std::size_t measured = 0;
  std::size_t next = 0;
  Findings findings;
  /// By the searches that are over.
  std::uint64_t spent = 0;
  std::optional<Surveyor> surveyor;
  /// What the surveyor has been asked for. It says what it has spent only with a whole survey.
  std::uint64_t surveyed = 0;
  std::optional<Survey> survey;
  std::optional<Planner> planner;
};

namespace {

using Step = CheckerData::Step;

/// Leaves the planner all that it has by itself.
constexpr double usual_budget = 48e6;
/// A body that is stuck for good goes nowhere in any budget, and its ticks are the slowest of all.
constexpr std::uint64_t budget_when_stuck = 30'000;
constexpr std::uint64_t surveys_in_a_budget = 3;
/// A point that is measured counts as this many ticks.
constexpr std::uint64_t ticks_in_a_query = 3;
/// With more targets than this, one survey is quicker than planning for each.
constexpr std::size_t few_targets = 8;
/// A budget is split among no more targets than this at once, since most leave nearly all of their share.
constexpr std::uint64_t most_shares = 16;

bool has_rule(const std::vector<const Rule*>& rules, const Rule& rule) {
  return std::find(rules.begin(), rules.end(), &rule) != rules.end();
}

void add(Findings& all, const Rule& rule, Findings found) {
  for (Finding& finding : found) {
    finding.rule = rule.about.name;
    all.push_back(std::move(finding));
  }
}

void go_to(CheckerData& data, Step step) {
  data.step = step;
  data.next = 0;
}

/// The points that one rule may measure. A budget that is small, to keep a search short, does not lower it.
std::uint64_t query_budget(const CheckerData& data) {
  return std::max(data.budget, static_cast<std::uint64_t>(usual_budget)) / ticks_in_a_query;
}

Finding finding_for_short_comparison(const CheckerData& data) {
  return {.status = Finding::Status::unfinished,
          .subject = "the comparison with what is drawn",
          .cause = "Its budget ran out after " + checker::counted(query_budget(data), "point") +
                   ", so this rule may have missed a problem.",
          .remedy = "Raise the budget above " + checker::counted(query_budget(data) * ticks_in_a_query, "tick") +
                    ", or leave this rule out."};
}

void measure(CheckerData& data) {
  if (data.measured == data.rules.size()) {
    data.subject.figures().clear();
    go_to(data, Step::try_saved);
    return;
  }
  const Rule& rule = *data.rules[data.measured];
  Findings found;
  if (data.next == 0) data.subject.queries_left = query_budget(data);
  if (rule.of_level != nullptr && data.next == 0) rule.of_level(data.subject, found);
  if (rule.of_object != nullptr && data.next < data.subject.level().objects.size()) {
    rule.of_object(data.subject, static_cast<ObjectIndex>(data.next++), found);
  } else {
    if (data.subject.queries_left == 0) found.push_back(finding_for_short_comparison(data));
    ++data.measured;
    data.next = 0;
  }
  add(data.findings, rule, std::move(found));
}

void try_saved(CheckerData& data) {
  if (data.next < data.options.saved.size() && data.quest.left() > 0) {
    data.quest.try_input(data.subject, data.options.saved[data.next], data.next);
    ++data.next;
    return;
  }
  const auto needs_survey = [](const Rule* rule) { return rule->of_survey != nullptr; };
  const bool surveys =
      std::any_of(data.rules.begin(), data.rules.end(), needs_survey) || data.quest.left() > few_targets;
  go_to(data, surveys ? Step::survey : Step::plan);
}

std::uint64_t survey_budget(const CheckerData& data) {
  return std::max<std::uint64_t>(data.budget / surveys_in_a_budget, 1);
}

/// The goals first, and then the longest, which pass the most of the others.
void sort_visits(const Level& level, std::vector<SurveyVisit>& visits) {
  const auto rank = [&](const SurveyVisit& visit) {
    return std::pair(role_of(level.objects[visit.object]) == Role::goal,
                     visit.inputs.empty() ? 0 : visit.inputs.back().tick);
  };
  std::stable_sort(visits.begin(), visits.end(), [&](const auto& a, const auto& b) { return rank(a) > rank(b); });
}

void run_survey(CheckerData& data, std::uint64_t ticks) {
  if (!data.surveyor) {
    data.surveyor = Surveyor::start(data.subject.game(), {survey_budget(data), data.options.threads}).value();
  }
  data.subject.effort += ticks;
  data.surveyed = std::min(data.surveyed + ticks, survey_budget(data));
  if (data.surveyor->advance(ticks)) return;
  data.survey = data.surveyor->survey();
  data.surveyor.reset();
  data.spent += data.survey->spent;
  sort_visits(data.subject.level(), data.survey->visits);
  go_to(data, Step::try_visits);
}

void try_visit(CheckerData& data) {
  if (!data.survey || data.next == data.survey->visits.size()) {
    go_to(data, Step::plan);
    return;
  }
  const SurveyVisit& visit = data.survey->visits[data.next++];
  if (data.quest.open_target(visit.object) != nullptr) data.quest.try_input(data.subject, visit.inputs);
}

/// A goal has the most of what is left, since it matters most. Its rivals are the other goals.
std::uint64_t share_for(const CheckerData& data, const Target& target) {
  const std::uint64_t left = data.budget - std::min(data.spent, data.budget);
  const std::uint64_t open = data.quest.left();
  if (!target.is_goal || open == 1) return left / std::min(open, most_shares);
  const auto is_rival = [](const Target& other) { return other.is_goal && !other.is_reached && !other.is_given_up; };
  const std::uint64_t goals = std::count_if(data.quest.targets().begin(), data.quest.targets().end(), is_rival);
  return (goals == open ? left : left - left / 4) / std::min(goals, most_shares);
}

void start_plan(CheckerData& data, const Target& target) {
  const RouteOptions options{.goal = target.aim, .budget = share_for(data, target), .threads = data.options.threads};
  if (auto planner = Planner::start(data.subject.game(), options)) {
    data.planner = std::move(*planner);
  } else {
    data.quest.give_up(data.next++, std::nullopt);
  }
}

void plan(CheckerData& data, std::uint64_t ticks) {
  if (data.quest.left() == 0) {
    go_to(data, Step::done);
    return;
  }
  const Target& target = data.quest.targets()[data.next];
  if (target.is_reached) {
    ++data.next;
    return;
  }
  if (!data.planner) {
    start_plan(data, target);
    return;
  }
  const std::uint64_t before = data.planner->progress().spent;
  const bool goes_on = data.planner->advance(ticks);
  const PlannerProgress progress = data.planner->progress();
  data.subject.effort += goes_on ? ticks : progress.spent - before;
  if (goes_on) return;
  Route route = data.planner->route();
  data.planner.reset();
  data.spent += progress.spent;
  if (route.found) data.quest.try_input(data.subject, route.inputs);
  if (!target.is_reached) data.quest.give_up(data.next, std::move(route));
  ++data.next;
}

void take_step(CheckerData& data, std::uint64_t ticks) {
  switch (data.step) {
    case Step::measure:
      return measure(data);
    case Step::try_saved:
      return try_saved(data);
    case Step::survey:
      return run_survey(data, ticks);
    case Step::try_visits:
      return try_visit(data);
    case Step::plan:
      return plan(data, ticks);
    case Step::done:
      return;
  }
}

bool has_run(const CheckerData& data, std::size_t rule) {
  if (data.rules[rule]->of_miss != nullptr) return data.step > Step::try_saved && data.quest.left() == 0;
  if (data.rules[rule]->of_survey != nullptr) return data.survey && data.survey->is_complete;
  const auto gave_up = [&](const Finding& finding) {
    return finding.status == Finding::Status::unfinished && finding.rule == data.rules[rule]->about.name;
  };
  return rule < data.measured && std::none_of(data.findings.begin(), data.findings.end(), gave_up);
}

Finding finding_for_short_survey(const CheckerData& data) {
  const bool is_out_of_ticks = data.survey->spent >= survey_budget(data);
  return {.status = Finding::Status::unfinished,
          .subject = "the survey",
          .cause = std::string(is_out_of_ticks ? "Its budget" : "Its memory") + " ran out after " +
                   checker::counted(data.survey->spent, "tick") +
                   ", with more left to try, so this rule may have missed a problem.",
          .remedy = is_out_of_ticks ? "Raise the budget above " + checker::counted(data.budget, "tick") +
                                          ", or leave this rule out."
                                    : "Check the level in parts, or leave this rule out."};
}

Findings all_findings(const CheckerData& data, const std::optional<Survey>& survey) {
  Findings findings = data.findings;
  for (const Rule* rule : data.rules) {
    Findings found;
    if (rule->of_survey != nullptr && survey) rule->of_survey(data.subject, *survey, found);
    if (rule->of_survey != nullptr && data.survey && !data.survey->is_complete) {
      found.push_back(finding_for_short_survey(data));
    }
    for (const Target& target : data.quest.targets()) {
      const bool is_missed = target.is_given_up && !target.is_reached;
      if (rule->of_miss != nullptr && is_missed) rule->of_miss(data.subject, target, found);
    }
    add(findings, *rule, std::move(found));
  }
  return findings;
}

std::uint64_t budget_for(const Level& level, const Game& game, const CheckOptions& options) {
  const double rate = std::max(game.tick_rate() / default_tick_rate, 1.0);
  const std::uint64_t budget = options.budget.value_or(static_cast<std::uint64_t>(usual_budget * rate));
  const auto moves = [](const LevelObject& object) { return object.motion.has_value(); };
  const bool stays_stuck = game.player().stuck && std::none_of(level.objects.begin(), level.objects.end(), moves);
  return stays_stuck ? std::min(budget, budget_when_stuck) : budget;
}

std::optional<Error> check_intents(const Level& level) {
  for (std::size_t i = 0; i < level.intended.size(); ++i) {
    if (const auto cause = checker::fault_in_rule_name(level.intended[i].rule)) {
      return level::error_of({level::JsonPath().field("intended").item(i).field("rule"), *cause}, level.file);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Error> validate(const CheckOptions& options) {
  for (const auto& [field, names] : {std::pair{"only: ", &options.only}, std::pair{"skip: ", &options.skip}}) {
    for (const std::string& name : *names) {
      if (const auto cause = checker::fault_in_rule_name(name)) return Error{field + *cause};
    }
  }
  if (checker::rules_chosen_by(options).empty()) return Error{"skip: leaves no rule to run"};
  if (options.goal &&
      !(is_finite(*options.goal) && largest(absolute(*options.goal)) <= tolerance::largest_coordinate)) {
    return Error{"goal: each number must be from -1e15 to 1e15"};
  }
  if (options.budget == 0) return Error{"budget: must be at least 1"};
  if (options.most_alike == 0) return Error{"most_alike: must be at least 1"};
  for (const std::vector<InputRow>& rows : options.saved) {
    const auto is_out_of_order = [](const InputRow& a, const InputRow& b) { return a.tick >= b.tick; };
    if (std::adjacent_find(rows.begin(), rows.end(), is_out_of_order) != rows.end()) {
      return Error{"saved: the rows of each input must be in rising order of tick"};
    }
  }
  return std::nullopt;
}

Result<Checker> Checker::start(const Level& level, const CheckOptions& options) {
  if (auto error = validate(options)) return *error;
  if (auto error = validate(level)) return *error;
  if (auto error = check_intents(level)) return *error;
  const Level named = checker::with_named_targets(level);
  auto game = Game::start(named);
  if (!game) return game.error();
  const std::uint64_t budget = budget_for(level, *game, options);
  std::vector<const Rule*> rules = checker::rules_chosen_by(options);
  checker::Quest quest(named, has_rule(rules, checker::goal_rule), has_rule(rules, checker::pickup_rule), options.goal);
  return Checker(std::make_unique<CheckerData>(CheckerData{.subject = {level, std::move(*game)},
                                                           .quest = std::move(quest),
                                                           .options = options,
                                                           .rules = std::move(rules),
                                                           .budget = budget}));
}

Checker::Checker(std::unique_ptr<CheckerData> data) : data_(std::move(data)) {}
Checker::Checker(Checker&& other) noexcept = default;
Checker& Checker::operator=(Checker&& other) noexcept = default;
Checker::~Checker() = default;

bool Checker::advance(std::uint64_t ticks) {
  // The efforts are added up, and must not overflow.
  const std::uint64_t slice = std::clamp<std::uint64_t>(ticks, 1, std::numeric_limits<std::uint64_t>::max() / 4);
  std::uint64_t& effort = data_->subject.effort;
  for (effort = 0; effort < slice && data_->step != Step::done; ++effort) take_step(*data_, slice - effort);
  return data_->step != Step::done;
}

CheckProgress Checker::progress() const {
  using enum CheckProgress::Stage;
  constexpr std::array stages{measuring, replaying, surveying, replaying, planning, finished};
  const std::uint64_t running = data_->planner    ? data_->planner->progress().spent
                                : data_->surveyor ? data_->surveyed
                                                  : 0;
  return {stages.at(static_cast<std::size_t>(data_->step)), data_->spent + running, data_->budget};
}

CheckReport Checker::report() const {
  const CheckerData& data = *data_;
  std::optional<Survey> survey = data.surveyor ? data.surveyor->survey() : data.survey;
  CheckReport report{.is_finished = data.step == Step::done, .spent = progress().spent, .budget = data.budget};
  for (std::size_t i = 0; i < data.rules.size(); ++i) {
    if (has_run(data, i)) report.rules.emplace_back(data.rules[i]->about.name);
  }
  Findings findings = all_findings(data, survey);
  checker::apply_intents(data.subject, report.rules, findings);
  report.findings = checker::summed_up(std::move(findings), data.options.most_alike);

  report.routes = data.quest.routes();
  std::stable_partition(report.routes.begin(), report.routes.end(),
                        [](const CheckRoute& route) { return route.goal_tick.has_value(); });
  for (const Target& target : data.quest.targets()) {
    CheckTally& tally = target.is_goal ? report.goals : report.pickups;
    ++tally.total;
    tally.reached += target.is_reached ? 1 : 0;
  }
  if (survey) {
    report.is_survey_complete = survey->is_complete;
    report.places = std::move(survey->places);
  }
  return report;
}

const Game& Checker::game() const { return data_->subject.game(); }

std::size_t count_of(const CheckReport& report, Finding::Status status) {
  std::size_t count = 0;
  for (const Finding& finding : report.findings) count += finding.status == status ? finding.count : 0;
  return count;
}

bool passes(const CheckReport& report) {
  return report.is_finished && count_of(report, Finding::Status::problem) == 0 &&
         count_of(report, Finding::Status::unfinished) == 0;
}

Result<CheckReport> check_level(const Level& level, const CheckOptions& options) {
  auto checker = Checker::start(level, options);
  if (!checker) return checker.error();
  while (checker->advance(std::numeric_limits<std::uint64_t>::max())) {
  }
  return checker->report();
}

}  // namespace surefoot
