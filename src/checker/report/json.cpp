#include <algorithm>
#include <utility>

#include "checker/report/escape.hpp"
#include "checker/report/summary.hpp"
#include "io/text.hpp"

namespace surefoot::checker {
namespace {

/// A leak around a wide level has thousands of spots.
constexpr std::size_t max_spots = 100;

using JsonValues = std::vector<std::string>;

std::string object(const std::vector<std::pair<const char*, std::string>>& fields) {
  JsonValues values;
  for (const auto& [name, value] : fields) values.push_back(json_string(name) + ": " + value);
  return io::indented_list('{', values, '}');
}

std::string row(const JsonValues& values) { return '[' + io::comma_list(values) + ']'; }

std::string point(const Vec3& at) {
  return row({io::format_number(at.x), io::format_number(at.y), io::format_number(at.z)});
}

std::string boolean(bool value) { return value ? "true" : "false"; }
std::string string_or_null(const std::string& text) { return text.empty() ? "null" : json_string(text); }
std::string input(const std::vector<InputRow>& rows) { return rows.empty() ? "null" : json_string(inputs_text(rows)); }

std::string tally(const CheckTally& counts) {
  return R"({"reached": )" + std::to_string(counts.reached) + R"(, "total": )" + std::to_string(counts.total) + '}';
}

std::string finding_json(const CheckedLevel& level, std::size_t index) {
  const Finding& finding = level.report.findings[index];
  JsonValues spots;
  const std::size_t count = std::min(finding.spots.size(), max_spots);
  for (std::size_t i = 0; i < count; ++i) spots.push_back(point(finding.spots[i * finding.spots.size() / count]));
  return object({{"rule", json_string(finding.rule)},
                 {"status", json_string(status_name(finding.status))},
                 {"count", std::to_string(finding.count)},
                 {"subject", json_string(finding.subject)},
                 {"object", finding.object ? std::to_string(*finding.object) : "null"},
                 {"name", string_or_null(finding.object ? level.object_names[*finding.object] : "")},
                 {"position", finding.position ? point(*finding.position) : "null"},
                 {"spots", row(spots)},
                 {"cause", json_string(finding.cause)},
                 {"remedy", json_string(finding.remedy)},
                 {"reason", string_or_null(finding.reason)},
                 {"input", input(finding.inputs)},
                 {"input_file", string_or_null(level.saved_files.findings[index])}});
}

std::string route_json(const CheckedLevel& level, std::size_t index) {
  const CheckRoute& route = level.report.routes[index];
  JsonValues objects;
  for (const ObjectIndex reached : route.objects) objects.push_back(std::to_string(reached));
  return object({{"objects", row(objects)},
                 {"goal_tick", route.goal_tick ? std::to_string(*route.goal_tick) : "null"},
                 {"was_saved", boolean(route.saved.has_value())},
                 {"input", input(route.inputs)},
                 {"input_file", string_or_null(level.saved_files.routes[index])}});
}

std::string level_json(const CheckedLevel& level) {
  const CheckReport& report = level.report;
  JsonValues rules;
  JsonValues routes;
  JsonValues findings;
  for (const std::string& rule : report.rules) rules.push_back(json_string(rule));
  for (std::size_t i = 0; i < report.routes.size(); ++i) routes.push_back(route_json(level, i));
  for (std::size_t i = 0; i < report.findings.size(); ++i) findings.push_back(finding_json(level, i));
  return object({{"file", json_string(level.file)},
                 {"error", level.error ? json_string(level.error->message) : "null"},
                 {"passed", boolean(has_passed(level))},
                 {"finished", boolean(!is_unfinished(level))},
                 {"problems", std::to_string(count_of(report, Finding::Status::problem))},
                 {"rules", row(rules)},
                 {"goals", tally(report.goals)},
                 {"pickups", tally(report.pickups)},
                 {"places", std::to_string(level.place_count)},
                 {"survey_complete", report.is_survey_complete ? boolean(*report.is_survey_complete) : "null"},
                 {"spent", std::to_string(report.spent)},
                 {"budget", std::to_string(report.budget)},
                 {"findings", io::indented_list('[', findings, ']')},
                 {"routes", io::indented_list('[', routes, ']')}});
}

}  // namespace

std::string json_report(std::span<const CheckedLevel> levels) {
  JsonValues values;
  std::size_t problems = 0;
  for (const CheckedLevel& level : levels) {
    values.push_back(level_json(level));
    problems += count_of(level.report, Finding::Status::problem);
  }
  return object({{"passed", boolean(std::all_of(levels.begin(), levels.end(), has_passed))},
                 {"problems", std::to_string(problems)},
                 {"levels", io::indented_list('[', values, ']')}}) +
         '\n';
}

}  // namespace surefoot::checker
