#include "cli/checking/saved.hpp"

#include <map>
#include <set>
#include <system_error>

#include "cli/output.hpp"
#include "io/file.hpp"

namespace surefoot::cli {
namespace {

namespace fs = std::filesystem;

std::string route_file(const fs::path& stem, std::size_t index) {
  return stem.string() + ".route" + (index == 0 ? "" : '-' + std::to_string(index + 1)) + ".csv";
}

bool save(CheckedLevel& level, const fs::path& file, const std::vector<InputRow>& inputs) {
  // If this fails, so does the writing, with the better message.
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  auto error = check_kind(file, FileKind::text);
  if (!error) error = io::write_file(file, inputs_text(inputs));
  if (error && !level.has_failed_to_save) level.messages.push_back(error->message);
  if (error) level.has_failed_to_save = true;
  return !error;
}

}  // namespace

std::vector<std::vector<InputRow>> load_routes(const fs::path& stem, std::vector<std::string>& messages) {
  std::vector<std::vector<InputRow>> routes;
  std::error_code ignored;
  while (fs::exists(route_file(stem, routes.size()), ignored)) {
    const auto rows = load_inputs(route_file(stem, routes.size()));
    if (!rows) messages.push_back(rows.error().message + "; going on without this saved route");
    routes.push_back(rows ? *rows : std::vector<InputRow>());
  }
  return routes;
}

InputFiles files_for(const CheckReport& report, const fs::path& stem, const std::vector<std::vector<InputRow>>& saved,
                     bool as_it_is) {
  std::set<std::size_t> kept;
  // With a rule left out, a route that was of no use now may still be all that proves it.
  const bool tried_all = as_it_is && report.is_finished && has_run(report, "goal") && has_run(report, "pickup");
  for (std::size_t i = 0; i < saved.size(); ++i) {
    if (saved[i].empty() || !tried_all) kept.insert(i);
  }
  for (const CheckRoute& route : report.routes) {
    if (route.saved) kept.insert(*route.saved);
  }
  InputFiles files;
  std::size_t free = 0;
  for (const CheckRoute& route : report.routes) {
    while (kept.contains(free)) ++free;
    files.routes.push_back(route_file(stem, route.saved ? *route.saved : free++));
  }
  std::map<std::string, std::size_t> counts;
  for (const Finding& finding : report.findings) {
    files.findings.push_back(finding.inputs.empty() ? ""
                                                    : stem.string() + '.' + finding.rule + '-' +
                                                          std::to_string(++counts[finding.rule]) + ".csv");
  }
  return files;
}

void keep_inputs(CheckedLevel& level, const InputFiles& files, bool writes) {
  const CheckReport& report = level.report;
  for (std::size_t i = 0; i < report.routes.size(); ++i) {
    const bool is_kept = report.routes[i].saved || (writes && save(level, files.routes[i], report.routes[i].inputs));
    level.route_files.push_back(is_kept ? files.routes[i] : "");
  }
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    const Finding& finding = report.findings[i];
    const bool is_wanted = writes && finding.status == Finding::Status::problem && !finding.inputs.empty();
    level.finding_files.push_back(is_wanted && save(level, files.findings[i], finding.inputs) ? files.findings[i] : "");
  }
}

}  // namespace surefoot::cli
