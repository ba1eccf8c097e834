#include "cli/check_inputs.hpp"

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

std::optional<Error> write_inputs(const fs::path& file, const std::vector<InputRow>& inputs) {
  // If the folder cannot be made, the write fails too, and with a better message.
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  if (auto error = check_kind(file, FileKind::text)) return error;
  return io::write_file(file, inputs_text(inputs));
}

}  // namespace

std::vector<std::vector<InputRow>> load_routes(const fs::path& stem, std::vector<std::string>& warnings) {
  std::vector<std::vector<InputRow>> routes;
  std::error_code ignored;
  while (fs::exists(route_file(stem, routes.size()), ignored)) {
    const auto rows = load_inputs(route_file(stem, routes.size()), input_files());
    if (!rows) warnings.push_back(rows.error().message + "; going on without this saved route");
    routes.push_back(rows ? *rows : std::vector<InputRow>());
  }
  return routes;
}

checker::InputFiles name_input_files(const CheckReport& report, const fs::path& stem,
                                     const std::vector<std::vector<InputRow>>& saved, bool is_unmodified) {
  std::set<std::size_t> kept;
  // If goal or pickup was skipped, a route that went unused may still be the only one to reach some target.
  const bool tried_all =
      is_unmodified && report.is_finished && checker::has_run(report, "goal") && checker::has_run(report, "pickup");
  for (std::size_t i = 0; i < saved.size(); ++i) {
    if (saved[i].empty() || !tried_all) kept.insert(i);
  }
  for (const CheckRoute& route : report.routes) {
    if (route.saved) kept.insert(*route.saved);
  }
  checker::InputFiles files;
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

std::optional<Error> save_input_files(checker::CheckedLevel& level, const checker::InputFiles& files, bool writes) {
  std::optional<Error> first_error;
  const auto save = [&](const std::string& file, const std::vector<InputRow>& inputs) {
    if (!writes) return false;
    const auto error = write_inputs(file, inputs);
    if (!first_error) first_error = error;
    return !error;
  };
  for (std::size_t i = 0; i < files.routes.size(); ++i) {
    const CheckRoute& route = level.report.routes[i];
    if (route.saved || save(files.routes[i], route.inputs)) level.saved_files.routes[i] = files.routes[i];
  }
  for (std::size_t i = 0; i < files.findings.size(); ++i) {
    const Finding& finding = level.report.findings[i];
    if (finding.status != Finding::Status::problem || finding.inputs.empty()) continue;
    if (save(files.findings[i], finding.inputs)) level.saved_files.findings[i] = files.findings[i];
  }
  return first_error;
}

}  // namespace surefoot::cli
