#include "checker/report/summary.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "checker/format.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"

namespace surefoot::checker {
namespace {

std::string goal_sentence(const CheckedLevel& level) {
  const CheckReport& report = level.report;
  if (report.goals.total == 0) return "There is no goal to reach; --goal X,Y,Z gives one.";
  const std::string tally = report.goals.total > 1 ? "Reached " + std::to_string(report.goals.reached) + " of " +
                                                         format_count(report.goals.total, "goal")
                            : report.goals.reached > 0 ? "Reached the goal"
                                                       : "Did not reach the goal";
  if (report.goals.reached == 0) return tally + '.';
  const CheckRoute& route = report.routes.front();
  const std::string& file = level.saved_files.routes.front();
  const std::string source = file.empty() ? "" : route.saved ? ", by the saved " + file : ", now saved as " + file;
  return tally + (report.goals.reached > 1 ? ", the first in " : " in ") +
         format_brief(static_cast<double>(route.goal_tick.value_or(0)) / level.tick_rate) + " s" + source + '.';
}

}  // namespace

CheckedLevel checked_level(std::string file, const Level& level, const Checker& checker) {
  CheckedLevel checked{.file = std::move(file),
                       .report = checker.report(),
                       .height = checker.game().player_settings().height,
                       .tick_rate = checker.game().tick_rate()};
  checked.place_count = checked.report.places.size();
  checked.saved_files.routes.resize(checked.report.routes.size());
  checked.saved_files.findings.resize(checked.report.findings.size());
  for (const LevelObject& object : level.objects) checked.object_names.push_back(object.name);
  return checked;
}

std::string progress_text(const CheckProgress& progress) {
  // Once the checker has finished, all that can still take time is the map.
  constexpr std::array stages{"drawing", "measuring", "replaying", "surveying", "planning"};
  const std::string stage = stages.at(static_cast<std::size_t>(progress.stage));
  return progress.spent > 0 ? stage + ", " + format_count(progress.spent, "tick") + " played" : stage;
}

const char* status_name(Finding::Status status) {
  constexpr std::array names{"problem", "note", "intended", "unfinished"};
  return names.at(static_cast<std::size_t>(status));
}

bool has_run(const CheckReport& report, std::string_view rule) { return std::ranges::count(report.rules, rule) > 0; }

const Finding* unfinished_finding(const CheckReport& report, std::string_view rule) {
  for (const Finding& finding : report.findings) {
    if (finding.rule == rule && finding.status == Finding::Status::unfinished) return &finding;
  }
  return nullptr;
}

bool has_problems(const CheckedLevel& level) { return count_of(level.report, Finding::Status::problem) > 0; }

bool was_stopped(const CheckedLevel& level) { return level.error || !level.report.is_finished; }

bool is_unfinished(const CheckedLevel& level) {
  return was_stopped(level) || count_of(level.report, Finding::Status::unfinished) > 0;
}

bool has_passed(const CheckedLevel& level) { return !level.error && passes(level.report); }

std::string summary_line(const CheckedLevel& level) {
  if (level.error) return "not checked";
  std::vector<std::string> parts;
  if (has_passed(level)) parts.emplace_back("no problems");
  if (!level.report.is_finished) parts.emplace_back("stopped early");
  const auto add = [&](Finding::Status status, const char* noun, const char* ending) {
    if (const std::size_t count = count_of(level.report, status)) parts.push_back(format_count(count, noun) + ending);
  };
  add(Finding::Status::problem, "problem", "");
  add(Finding::Status::unfinished, "rule", " not finished");
  add(Finding::Status::note, "note", "");
  add(Finding::Status::intended, "intended finding", "");
  return io::comma_list(parts);
}

std::string summary_line(std::span<const CheckedLevel> levels) {
  const auto faulty = std::count_if(levels.begin(), levels.end(), has_problems);
  const auto unfinished = std::count_if(levels.begin(), levels.end(), is_unfinished);
  std::vector<std::string> parts;
  if (faulty > 0) parts.push_back(std::to_string(faulty) + " with problems");
  if (unfinished > 0) parts.push_back(std::to_string(unfinished) + " not checked to the end");
  return format_count(levels.size(), "level") + ": " + (parts.empty() ? "none with problems" : io::comma_list(parts));
}

std::vector<std::string> coverage_sentences(const CheckedLevel& level) {
  const CheckReport& report = level.report;
  std::vector<std::string> facts;
  if (has_run(report, "goal") || report.goals.reached > 0) facts.push_back(goal_sentence(level));
  if (report.pickups.total > 0) {
    facts.push_back("Took " + std::to_string(report.pickups.reached) + " of " +
                    format_count(report.pickups.total, "pickup") + '.');
  }
  if (report.is_survey_complete) {
    const char* end = *report.is_survey_complete ? "." : " before the survey was cut short.";
    facts.push_back("Stood on " + format_count(level.place_count, "place") + end);
  }
  std::vector<std::string> left_out;
  for (const CheckRule& rule : checker_rules()) {
    if (!has_run(report, rule.name) && unfinished_finding(report, rule.name) == nullptr) {
      left_out.emplace_back(rule.name);
    }
  }
  if (left_out.size() > report.rules.size() && !report.rules.empty()) {
    facts.push_back("Checked only: " + io::comma_list(report.rules) + '.');
  } else if (!left_out.empty()) {
    facts.push_back("Not checked: " + io::comma_list(left_out) + '.');
  }
  return facts;
}

std::string describe_location(const Finding& finding, const CheckedLevel& level) {
  return finding.subject + (finding.position ? " at " + io::format_rounded(*finding.position, level.height) : "");
}

std::string format_duration(std::span<const InputRow> inputs, const CheckedLevel& level) {
  return format_brief(inputs.empty() ? 0 : static_cast<double>(inputs.back().tick) / level.tick_rate) + " s";
}

}  // namespace surefoot::checker
