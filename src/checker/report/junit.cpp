#include "checker/format.hpp"
#include "checker/report/summary.hpp"
#include "io/xml.hpp"

namespace surefoot::checker {
namespace {

io::TestCase junit_case(const CheckedLevel& level, std::string_view rule) {
  io::TestCase test{.name = std::string(rule)};
  std::size_t problems = 0;
  for (const Finding& finding : level.report.findings) {
    if (finding.rule != rule || finding.status != Finding::Status::problem) continue;
    const std::string line = printable(describe_location(finding, level) + ": " + finding.cause);
    if (problems == 0) test.message = line;
    problems += finding.count;
    test.details += line + "\nRemedy: " + printable(finding.remedy) + '\n';
    test.details += finding.inputs.empty() ? "\n" : "Input:\n" + inputs_text(finding.inputs) + '\n';
  }
  if (problems > 1) test.message = format_count(problems, "problem") + ", the first with " + test.message;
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

std::string junit_report(std::span<const CheckedLevel> levels) {
  std::vector<io::TestSuite> suites;
  for (const CheckedLevel& level : levels) {
    io::TestSuite& suite = suites.emplace_back(io::TestSuite{.name = printable(level.file)});
    if (was_stopped(level)) {
      const std::string cause = level.error ? printable(level.error->message) : summary_line(level);
      suite.cases.push_back({"check", io::TestCase::Outcome::error, cause, cause});
    }
    if (level.error) continue;
    for (const CheckRule& rule : checker_rules()) suite.cases.push_back(junit_case(level, rule.name));
  }
  return io::junit_text(suites);
}

}  // namespace surefoot::checker
