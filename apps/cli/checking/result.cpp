#include "cli/checking/result.hpp"

#include <algorithm>
#include <array>

#include "checker/words.hpp"
#include "cli/checking/escapes.hpp"
#include "io/rounding.hpp"
#include "io/xml.hpp"

namespace surefoot::cli {
namespace {

using checker::counted;
using checker::rounded;
using Status = Finding::Status;

std::string joined(const std::vector<std::string>& parts, const std::string& between) {
  std::string text;
  for (const std::string& part : parts) text += (text.empty() ? "" : between) + part;
  return text;
}

std::string goal_fact(const CheckedLevel& level) {
  const CheckReport& report = level.report;
  if (report.goals.total == 0) return "There is no goal to reach; --goal X,Y,Z gives one.";
  const std::string tally = report.goals.total > 1 ? "Reached " + std::to_string(report.goals.reached) + " of " +
                                                         counted(report.goals.total, "goal")
                            : report.goals.reached > 0 ? "Reached the goal"
                                                       : "Did not reach the goal";
  if (report.goals.reached == 0) return tally + '.';
  const CheckRoute& route = report.routes.front();
  const std::string& file = level.route_files.front();
  const std::string source = file.empty() ? "" : route.saved ? ", by the saved " + file : ", now saved as " + file;
  return tally + (report.goals.reached > 1 ? ", the first in " : " in ") +
         rounded(static_cast<double>(route.goal_tick.value_or(0)) / level.tick_rate) + " s" + source + '.';
}

/// The lines of a finding after its heading.
std::vector<std::string> lines_of(const CheckedLevel& level, std::size_t index) {
  const Finding& finding = level.report.findings[index];
  std::vector<std::string> lines{finding.cause, "Remedy: " + finding.remedy};
  if (finding.inputs.empty()) return lines;
  const std::string& file = level.finding_files[index];
  lines.push_back("Input: " + duration_of(finding.inputs, level) + " of play; " +
                  (file.empty() ? "--save writes it" : "saved as " + file) + '.');
  return lines;
}

/// The finding which says that a rule could not run to its end, or null.
const Finding* unfinished_finding(const CheckReport& report, std::string_view rule) {
  for (const Finding& finding : report.findings) {
    if (finding.rule == rule && finding.status == Status::unfinished) return &finding;
  }
  return nullptr;
}

io::TestCase case_of(const CheckedLevel& level, std::string_view rule) {
  io::TestCase test{.name = std::string(rule)};
  std::size_t problems = 0;
  for (const Finding& finding : level.report.findings) {
    if (finding.rule != rule || finding.status != Status::problem) continue;
    const std::string line = printable(place_of(finding, level) + ": " + finding.cause);
    if (problems == 0) test.message = line;
    problems += finding.count;
    test.details += line + "\nRemedy: " + printable(finding.remedy) + '\n';
    test.details += finding.inputs.empty() ? "\n" : "Input:\n" + inputs_text(finding.inputs) + '\n';
  }
  if (problems > 1) test.message = counted(problems, "problem") + ", the first with " + test.message;
  if (problems > 0) {
    test.outcome = io::TestCase::Outcome::failure;
  } else if (const Finding* unfinished = unfinished_finding(level.report, rule)) {
    test.outcome = io::TestCase::Outcome::failure;
    test.message = "not finished: " + printable(unfinished->subject + ": " + unfinished->cause);
    test.details = test.message + "\nRemedy: " + printable(unfinished->remedy) + '\n';
  } else if (!has_run(level.report, rule)) {
    test.outcome = io::TestCase::Outcome::skipped;
    test.message = "not run";
  }
  return test;
}

}  // namespace

const char* name_of(Status status) {
  constexpr std::array names{"problem", "note", "intended", "unfinished"};
  return names.at(static_cast<std::size_t>(status));
}

bool has_run(const CheckReport& report, std::string_view rule) {
  return std::find(report.rules.begin(), report.rules.end(), rule) != report.rules.end();
}

bool has_problems(const CheckedLevel& level) { return count_of(level.report, Status::problem) > 0; }

bool was_stopped(const CheckedLevel& level) { return level.error || !level.report.is_finished; }

bool is_unfinished(const CheckedLevel& level) {
  return was_stopped(level) || count_of(level.report, Status::unfinished) > 0;
}

bool has_passed(const CheckedLevel& level) { return !level.error && passes(level.report); }

std::string verdict_of(const CheckedLevel& level) {
  if (level.error) return "not checked";
  std::vector<std::string> parts;
  if (has_passed(level)) parts.emplace_back("no problems");
  if (!level.report.is_finished) parts.emplace_back("stopped early");
  if (const std::size_t problems = count_of(level.report, Status::problem)) {
    parts.push_back(counted(problems, "problem"));
  }
  if (const std::size_t rules = count_of(level.report, Status::unfinished)) {
    parts.push_back(counted(rules, "rule") + " not finished");
  }
  if (const std::size_t notes = count_of(level.report, Status::note)) parts.push_back(counted(notes, "note"));
  if (const std::size_t meant = count_of(level.report, Status::intended)) {
    parts.push_back(counted(meant, "intended finding"));
  }
  return joined(parts, ", ");
}

std::string verdict_of(std::span<const CheckedLevel> levels) {
  const auto faulty = std::count_if(levels.begin(), levels.end(), has_problems);
  const auto unfinished = std::count_if(levels.begin(), levels.end(), is_unfinished);
  std::vector<std::string> parts;
  if (faulty > 0) parts.push_back(std::to_string(faulty) + " with problems");
  if (unfinished > 0) parts.push_back(std::to_string(unfinished) + " not checked to the end");
  return counted(levels.size(), "level") + ": " + (parts.empty() ? "none with problems" : joined(parts, ", "));
}

std::vector<std::string> facts_of(const CheckedLevel& level) {
  const CheckReport& report = level.report;
  std::vector<std::string> facts;
  if (has_run(report, "goal") || report.goals.reached > 0) facts.push_back(goal_fact(level));
  if (report.pickups.total > 0) {
    facts.push_back("Took " + std::to_string(report.pickups.reached) + " of " +
                    counted(report.pickups.total, "pickup") + '.');
  }
  if (report.is_survey_complete) {
    const char* end = *report.is_survey_complete ? "." : " before the survey was cut short.";
    facts.push_back("Stood on " + counted(level.place_count, "place") + end);
  }
  std::vector<std::string> left_out;
  for (const CheckRule& rule : checker_rules()) {
    if (!has_run(report, rule.name) && unfinished_finding(report, rule.name) == nullptr) {
      left_out.emplace_back(rule.name);
    }
  }
  if (left_out.size() > report.rules.size() && !report.rules.empty()) {
    facts.push_back("Checked only: " + joined(report.rules, ", ") + '.');
  } else if (!left_out.empty()) {
    facts.push_back("Not checked: " + joined(left_out, ", ") + '.');
  }
  return facts;
}

std::string place_of(const Finding& finding, const CheckedLevel& level) {
  return finding.subject + (finding.position ? " at " + io::format_rounded(*finding.position, level.height) : "");
}

std::string duration_of(std::span<const InputRow> inputs, const CheckedLevel& level) {
  return rounded(inputs.empty() ? 0 : static_cast<double>(inputs.back().tick) / level.tick_rate) + " s";
}

std::string text_of(const CheckedLevel& level) {
  std::string text = printable(level.file) + ": " + verdict_of(level) + '\n';
  if (level.error) return text;
  for (const std::string& fact : facts_of(level)) text += "  " + printable(fact) + '\n';
  for (std::size_t i = 0; i < level.report.findings.size(); ++i) {
    const Finding& finding = level.report.findings[i];
    // What is meant is only counted, so that it does not bury what is not.
    if (finding.status == Status::intended) continue;
    const char* kind = finding.status == Status::note         ? "note on "
                       : finding.status == Status::unfinished ? "unfinished "
                                                              : "";
    text +=
        "\n  " + std::to_string(i + 1) + ". " + kind + finding.rule + ": " + printable(place_of(finding, level)) + '\n';
    for (const std::string& line : lines_of(level, i)) text += "     " + printable(line) + '\n';
  }
  return text;
}

std::string junit_of(std::span<const CheckedLevel> levels) {
  std::vector<io::TestSuite> suites;
  for (const CheckedLevel& level : levels) {
    io::TestSuite& suite = suites.emplace_back(io::TestSuite{.name = printable(level.file)});
    if (was_stopped(level)) {
      const std::string cause = level.error ? printable(level.error->message) : verdict_of(level);
      suite.cases.push_back({"check", io::TestCase::Outcome::error, cause, cause});
    }
    if (level.error) continue;
    for (const CheckRule& rule : checker_rules()) suite.cases.push_back(case_of(level, rule.name));
  }
  return io::junit_text(suites);
}

}  // namespace surefoot::cli
