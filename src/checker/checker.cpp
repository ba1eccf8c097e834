#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <utility>

#include "base/linear.hpp"
#include "checker/findings.hpp"
#include "checker/format.hpp"
#include "checker/reachability.hpp"
#include "checker/rule.hpp"
#include "level/validate.hpp"
#include "surefoot/check.hpp"

namespace surefoot {

using checker::Findings;
using checker::ReachTarget;
using checker::RuleDefinition;

struct CheckerData {
  enum class CheckerPhase : std::uint8_t { measure, try_saved, survey, try_visits, plan, done };

  checker::CheckContext context;
  checker::ReachabilityTracker reachability;
  CheckOptions options;
  std::vector<const RuleDefinition*> rules;
  std::uint64_t budget = 0;

  CheckerPhase phase = CheckerPhase::measure;
  /// How many rules have finished measuring.
  std::size_t measured = 0;
  /// The index of the next object, input, visit or target of the current phase.
  std::size_t next = 0;
  Findings findings;
  /// Ticks spent by the searches that have finished.
  std::uint64_t spent = 0;
  std::optional<Surveyor> surveyor;
  /// Ticks given to the surveyor so far. It reports what it really spent only as part of a whole `Survey`.
  std::uint64_t surveyed = 0;
  std::optional<Survey> survey;
  std::optional<Planner> planner;
};

namespace {

using CheckerPhase = CheckerData::CheckerPhase;

/// In ticks. After the survey's third, the planner is left with its own default budget.
constexpr double default_budget = 48e6;
/// A player that is permanently stuck gets nowhere with any budget, and its ticks are the slowest of all.
constexpr std::uint64_t budget_when_stuck = 30'000;
constexpr std::uint64_t survey_budget_divisor = 3;
/// Measuring one surface point is charged as this many ticks.
constexpr std::uint64_t ticks_per_query = 3;
/// With more targets than this, one survey is quicker than planning for each.
constexpr std::size_t few_targets = 8;
/// The remaining budget is divided by no more than this, since most targets use little of their share.
constexpr std::uint64_t max_budget_shares = 16;

void add(Findings& all, const RuleDefinition& rule, Findings found) {
  for (Finding& finding : found) {
    finding.rule = rule.info.name;
    all.push_back(std::move(finding));
  }
}

void go_to(CheckerData& data, CheckerPhase phase) {
  data.phase = phase;
  data.next = 0;
}

/// How many surface points one rule may measure. A small search budget does not lower it.
std::uint64_t query_budget(const CheckerData& data) {
  return std::max(data.budget, static_cast<std::uint64_t>(default_budget)) / ticks_per_query;
}

Finding out_of_queries_finding(const CheckerData& data) {
  return {.status = Finding::Status::unfinished,
          .subject = "the comparison with what is drawn",
          .cause = "Its budget ran out after " + checker::format_count(query_budget(data), "point") +
                   ", so this rule may have missed a problem.",
          .remedy = "Raise the budget above " + checker::format_count(query_budget(data) * ticks_per_query, "tick") +
                    ", or leave this rule out."};
}

void measure(CheckerData& data) {
  if (data.measured == data.rules.size()) {
    data.context.shape_cache().clear();
    return go_to(data, CheckerPhase::try_saved);
  }
  const RuleDefinition& rule = *data.rules[data.measured];
  Findings found;
  if (data.next == 0) data.context.queries_left = query_budget(data);
  if (rule.on_level != nullptr && data.next == 0) rule.on_level(data.context, found);
  if (rule.on_object != nullptr && data.next < data.context.level().objects.size()) {
    rule.on_object(data.context, static_cast<ObjectIndex>(data.next++), found);
  } else {
    if (data.context.queries_left == 0) found.push_back(out_of_queries_finding(data));
    ++data.measured;
    data.next = 0;
  }
  add(data.findings, rule, std::move(found));
}

void try_saved(CheckerData& data) {
  if (data.next < data.options.saved.size() && data.reachability.left() > 0) {
    data.reachability.try_input(data.context, data.options.saved[data.next], data.next);
    ++data.next;
    return;
  }
  const auto needs_survey = [](const RuleDefinition* rule) { return rule->on_survey != nullptr; };
  const bool surveys = std::ranges::any_of(data.rules, needs_survey) || data.reachability.left() > few_targets;
  go_to(data, surveys ? CheckerPhase::survey : CheckerPhase::plan);
}

std::uint64_t survey_budget(const CheckerData& data) {
  return std::max<std::uint64_t>(data.budget / survey_budget_divisor, 1);
}

/// Goals come first, and then the longest inputs, which pass the most other targets on their way.
void sort_visits(const Level& level, std::vector<SurveyVisit>& visits) {
  const auto rank = [&](const SurveyVisit& visit) {
    return std::pair(role_of(level.objects[visit.object]) == Role::goal,
                     visit.inputs.empty() ? 0 : visit.inputs.back().tick);
  };
  std::ranges::stable_sort(visits, std::greater(), rank);
}

void run_survey(CheckerData& data, std::uint64_t ticks) {
  if (!data.surveyor) {
    data.surveyor = Surveyor::start(data.context.game(), {survey_budget(data), data.options.threads}).value();
  }
  data.context.work_done += ticks;
  data.surveyed = std::min(data.surveyed + ticks, survey_budget(data));
  if (data.surveyor->advance(ticks)) return;
  data.survey = data.surveyor->survey();
  data.surveyor.reset();
  data.spent += data.survey->spent;
  sort_visits(data.context.level(), data.survey->visits);
  go_to(data, CheckerPhase::try_visits);
}

void try_visit(CheckerData& data) {
  if (!data.survey || data.next == data.survey->visits.size()) return go_to(data, CheckerPhase::plan);
  const SurveyVisit& visit = data.survey->visits[data.next++];
  if (data.reachability.unreached_target(visit.object) != nullptr)
    data.reachability.try_input(data.context, visit.inputs);
}

/// The planner's budget for one target. Goals matter most, so they share three quarters of what is left, or all of it
/// if no pickups remain.
std::uint64_t planner_budget(const CheckerData& data, const ReachTarget& target) {
  const std::uint64_t left = data.budget - std::min(data.spent, data.budget);
  const std::uint64_t open = data.reachability.left();
  if (!target.is_goal || open == 1) return left / std::min(open, max_budget_shares);
  const auto is_pending_goal = [](const ReachTarget& other) {
    return other.is_goal && !other.is_reached && !other.is_given_up;
  };
  const std::uint64_t goals = std::ranges::count_if(data.reachability.targets(), is_pending_goal);
  return (goals == open ? left : left - left / 4) / std::min(goals, max_budget_shares);
}

void start_plan(CheckerData& data, const ReachTarget& target) {
  const RouteOptions options{
      .goal = target.aim, .budget = planner_budget(data, target), .threads = data.options.threads};
  if (auto planner = Planner::start(data.context.game(), options)) {
    data.planner = std::move(*planner);
  } else {
    data.reachability.give_up(data.next++, std::nullopt);
  }
}

void plan(CheckerData& data, std::uint64_t ticks) {
  if (data.reachability.left() == 0) return go_to(data, CheckerPhase::done);
  const ReachTarget& target = data.reachability.targets()[data.next];
  if (target.is_reached) {
    ++data.next;
    return;
  }
  if (!data.planner) return start_plan(data, target);
  const std::uint64_t before = data.planner->progress().spent;
  const bool goes_on = data.planner->advance(ticks);
  const PlannerProgress progress = data.planner->progress();
  data.context.work_done += goes_on ? ticks : progress.spent - before;
  if (goes_on) return;
  Route route = data.planner->route();
  data.planner.reset();
  data.spent += progress.spent;
  if (route.found) data.reachability.try_input(data.context, route.inputs);
  if (!target.is_reached) data.reachability.give_up(data.next, std::move(route));
  ++data.next;
}

void run_phase(CheckerData& data, std::uint64_t ticks) {
  switch (data.phase) {
    case CheckerPhase::measure:
      return measure(data);
    case CheckerPhase::try_saved:
      return try_saved(data);
    case CheckerPhase::survey:
      return run_survey(data, ticks);
    case CheckerPhase::try_visits:
      return try_visit(data);
    case CheckerPhase::plan:
      return plan(data, ticks);
    case CheckerPhase::done:
      return;
  }
}

bool has_run(const CheckerData& data, std::size_t rule) {
  if (data.rules[rule]->on_unreached != nullptr)
    return data.phase > CheckerPhase::try_saved && data.reachability.left() == 0;
  if (data.rules[rule]->on_survey != nullptr) return data.survey && data.survey->is_complete;
  const auto gave_up = [&](const Finding& finding) {
    return finding.status == Finding::Status::unfinished && finding.rule == data.rules[rule]->info.name;
  };
  return rule < data.measured && std::none_of(data.findings.begin(), data.findings.end(), gave_up);
}

Finding incomplete_survey_finding(const CheckerData& data) {
  const bool is_out_of_ticks = data.survey->spent >= survey_budget(data);
  return {.status = Finding::Status::unfinished,
          .subject = "the survey",
          .cause = std::string(is_out_of_ticks ? "Its budget" : "Its memory") + " ran out after " +
                   checker::format_count(data.survey->spent, "tick") +
                   ", with more left to try, so this rule may have missed a problem.",
          .remedy = is_out_of_ticks ? "Raise the budget above " + checker::format_count(data.budget, "tick") +
                                          ", or leave this rule out."
                                    : "Check the level in parts, or leave this rule out."};
}

Findings all_findings(const CheckerData& data, const std::optional<Survey>& survey) {
  Findings findings = data.findings;
  for (const RuleDefinition* rule : data.rules) {
    Findings found;
    if (rule->on_survey != nullptr && survey) rule->on_survey(data.context, *survey, found);
    if (rule->on_survey != nullptr && data.survey && !data.survey->is_complete) {
      found.push_back(incomplete_survey_finding(data));
    }
    for (const ReachTarget& target : data.reachability.targets()) {
      const bool is_missed = target.is_given_up && !target.is_reached;
      if (rule->on_unreached != nullptr && is_missed) rule->on_unreached(data.context, target, found);
    }
    add(findings, *rule, std::move(found));
  }
  return findings;
}

std::uint64_t budget_for(const Level& level, const Game& game, const CheckOptions& options) {
  const double rate = std::max(game.tick_rate() / default_tick_rate, 1.0);
  const std::uint64_t budget = options.budget.value_or(static_cast<std::uint64_t>(default_budget * rate));
  const auto moves = [](const LevelObject& object) { return object.motion.has_value(); };
  const bool stays_stuck = game.player().stuck && std::none_of(level.objects.begin(), level.objects.end(), moves);
  return stays_stuck ? std::min(budget, budget_when_stuck) : budget;
}

std::optional<Error> check_intents(const Level& level) {
  for (std::size_t i = 0; i < level.intended.size(); ++i) {
    if (const auto cause = checker::rule_name_error(level.intended[i].rule)) {
      return level::to_error({level::JsonPath().field("intended").item(i).field("rule"), *cause}, level.file);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Error> validate(const CheckOptions& options) {
  for (const auto& [field, names] : {std::pair{"only: ", &options.only}, std::pair{"skip: ", &options.skip}}) {
    for (const std::string& name : *names) {
      if (const auto cause = checker::rule_name_error(name)) return Error{field + *cause};
    }
  }
  if (checker::rules_chosen_by(options).empty()) return Error{"skip: leaves no rule to run"};
  if (options.goal && !is_usable(*options.goal)) return Error{"goal: each number must be from -1e15 to 1e15"};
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
  std::vector<const RuleDefinition*> rules = checker::rules_chosen_by(options);
  const auto runs = [&](const RuleDefinition& rule) { return std::ranges::count(rules, &rule) > 0; };
  checker::ReachabilityTracker reachability(named, runs(checker::goal_rule), runs(checker::pickup_rule), options.goal);
  return Checker(std::make_unique<CheckerData>(CheckerData{.context = {level, std::move(*game)},
                                                           .reachability = std::move(reachability),
                                                           .options = options,
                                                           .rules = std::move(rules),
                                                           .budget = budget}));
}

Checker::Checker(std::unique_ptr<CheckerData> data) : data_(std::move(data)) {}
Checker::Checker(Checker&& other) noexcept = default;
Checker& Checker::operator=(Checker&& other) noexcept = default;
Checker::~Checker() = default;

bool Checker::advance(std::uint64_t ticks) {
  // The limit keeps `work_done` from overflowing.
  const std::uint64_t slice = std::clamp<std::uint64_t>(ticks, 1, std::numeric_limits<std::uint64_t>::max() / 4);
  std::uint64_t& work_done = data_->context.work_done;
  for (work_done = 0; work_done < slice && data_->phase != CheckerPhase::done; ++work_done)
    run_phase(*data_, slice - work_done);
  return data_->phase != CheckerPhase::done;
}

CheckProgress Checker::progress() const {
  using enum CheckProgress::Stage;
  constexpr std::array stages{measuring, replaying, surveying, replaying, planning, finished};
  const std::uint64_t running = data_->planner    ? data_->planner->progress().spent
                                : data_->surveyor ? data_->surveyed
                                                  : 0;
  return {stages.at(static_cast<std::size_t>(data_->phase)), data_->spent + running, data_->budget};
}

CheckReport Checker::report() const {
  const CheckerData& data = *data_;
  std::optional<Survey> survey = data.surveyor ? data.surveyor->survey() : data.survey;
  CheckReport report{.is_finished = data.phase == CheckerPhase::done, .spent = progress().spent, .budget = data.budget};
  for (std::size_t i = 0; i < data.rules.size(); ++i) {
    if (has_run(data, i)) report.rules.emplace_back(data.rules[i]->info.name);
  }
  Findings findings = all_findings(data, survey);
  checker::apply_intents(data.context, report.rules, findings);
  report.findings = checker::sort_and_collapse(std::move(findings), data.options.most_alike);

  report.routes = data.reachability.routes();
  std::stable_partition(report.routes.begin(), report.routes.end(),
                        [](const CheckRoute& route) { return route.goal_tick.has_value(); });
  for (const ReachTarget& target : data.reachability.targets()) {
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

const Game& Checker::game() const { return data_->context.game(); }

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
