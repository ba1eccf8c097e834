#include <algorithm>
#include <limits>
#include <map>
#include <memory>
#include <system_error>
#include <utility>

#include "checker/report/report.hpp"
#include "cli/check_runner.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "io/text.hpp"
#include "viewer/gameplay/interrupt.hpp"

namespace surefoot::cli {
namespace {

namespace fs = std::filesystem;
using checker::CheckedLevel;
using checker::printable;

struct CheckArguments {
  std::vector<std::string> levels;
  LevelArgument player;
  std::optional<std::string> goal;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  bool quick = false;
  std::optional<std::string> budget;
  std::optional<std::string> threads;
  std::optional<std::string> shard;
  std::optional<std::string> routes;
  bool save = false;
  bool all = false;
  bool json = false;
  std::optional<std::string> junit;
  std::optional<std::string> report;
};

CheckOptions options_of(const CheckArguments& arguments) {
  CheckOptions options{.only = split_lists(arguments.only), .skip = split_lists(arguments.skip)};
  if (arguments.quick) options.skip.insert(options.skip.end(), {"leak", "pit"});
  if (arguments.all) options.most_alike = std::numeric_limits<std::size_t>::max();
  if (arguments.goal) options.goal = point_option("--goal", *arguments.goal);
  if (arguments.budget) options.budget = count_option("--budget", *arguments.budget, 1, max_budget);
  options.threads = thread_count(arguments.threads);
  // The library's errors start with the name of a field, which is also the name of the option.
  if (const auto error = validate(options)) throw Error{"--" + error->message};
  return options;
}

/// Validates a report's file name before the long check starts. If the option's value is forgotten, the first level is
/// taken for it, so a file with another extension is never replaced.
void check_report_file(const std::string& option, const std::optional<std::string>& name,
                       const std::vector<std::string>& endings, const std::vector<ListedLevel>& levels) {
  if (!name) return;
  const fs::path file = *name;
  std::error_code ignored;
  if (!file.has_filename() || fs::is_directory(file, ignored)) {
    throw Error{option + " needs the name of a file, but has " + io::quote(*name)};
  }
  if (file.has_parent_path() && !fs::is_directory(file.parent_path(), ignored)) {
    throw Error{option + ": there is no folder " + io::quote(file.parent_path().string())};
  }
  const auto is_it = [&](const ListedLevel& level) { return fs::equivalent(level.file, file, ignored); };
  if (std::any_of(levels.begin(), levels.end(), is_it)) throw Error{option + " would replace the level " + *name};
  const std::string ending = io::lower_case(file.extension().string());
  const bool is_its_kind = std::find(endings.begin(), endings.end(), ending) != endings.end();
  if (!is_its_kind && !ending.empty() && fs::is_regular_file(file, ignored)) {
    throw Error{option + " would replace " + *name + ", which does not end in " + endings.front()};
  }
  throw_if_error(check_output(file, FileKind::text));
}

void check_output_files(const CheckArguments& arguments, const std::vector<ListedLevel>& levels) {
  check_report_file("--junit", arguments.junit, {".xml"}, levels);
  check_report_file("--report", arguments.report, {".html", ".htm"}, levels);
  if (arguments.junit && arguments.report && is_same_file(*arguments.junit, *arguments.report)) {
    throw Error{"--junit and --report name the same file"};
  }
  std::error_code ignored;
  if (arguments.routes && !arguments.save && !fs::is_directory(*arguments.routes, ignored)) {
    tell(printable("there is no folder " + *arguments.routes + ", so no saved routes are tried; --save makes it"));
  }
  if (!arguments.save) return;
  std::map<fs::path, std::string> owners;
  for (const ListedLevel& level : levels) {
    const auto [first, is_new] = owners.emplace(level.stem.lexically_normal(), level.file);
    if (!is_new) throw Error{"--save would give the inputs of " + first->second + " and " + level.file + " one name"};
  }
}

Exit refuse_escaped(const Error& error) { return refuse({printable(error.message)}); }

Exit write_reports(const CheckArguments& arguments, const std::vector<CheckedLevel>& levels) {
  if (arguments.json) print(checker::json_report(levels));
  if (!arguments.json && levels.size() != 1) print((levels.empty() ? "" : "\n") + checker::summary_line(levels) + '\n');
  Exit exit = std::all_of(levels.begin(), levels.end(), checker::has_passed) ? Exit::success : Exit::no;
  if (std::any_of(levels.begin(), levels.end(), checker::was_stopped)) exit = Exit::refused;
  const auto write = [&](const std::string& file, const std::string& text) {
    if (const auto error = write_output(file, FileKind::text, text)) exit = refuse_escaped(*error);
  };
  if (arguments.junit) write(*arguments.junit, checker::junit_report(levels));
  if (arguments.report) write(*arguments.report, checker::html_report(levels));
  return exit;
}

Exit run_check(const CheckArguments& arguments) try {
  const CheckOptions options = options_of(arguments);
  std::vector<ListedLevel> levels = list_levels(arguments.levels, arguments.routes);
  check_output_files(arguments, levels);
  if (arguments.shard) levels = shard_of(levels, *arguments.shard);

  std::vector<CheckedLevel> checked;
  bool has_failed_to_save = false;
  const auto on_checked = [&](CheckBatchResult result) {
    const CheckedLevel& level = checked.emplace_back(std::move(result.level));
    for (const std::string& warning : result.warnings) tell(printable(warning));
    for (const auto& error : {result.save_error, level.error}) {
      if (error) tell(printable(error->message));
    }
    has_failed_to_save = has_failed_to_save || result.save_error.has_value();
    if (arguments.json || (level.error && levels.size() == 1)) return;
    print((checked.size() == 1 ? "" : "\n") + checker::text_report(level));
  };
  check_all(levels, {arguments.player, options, arguments.save, arguments.report.has_value()}, on_checked);
  Exit exit = write_reports(arguments, checked);
  if (has_failed_to_save) exit = Exit::refused;
  if (viewer::is_interrupted()) exit_now(exit);
  return exit;
} catch (const Error& error) {
  return refuse_escaped(error);
}

std::string notes() {
  std::string text = "The rules:\n";
  for (const CheckRule& rule : checker_rules()) {
    std::string name(rule.name);
    name.resize(std::max<std::size_t>(name.size() + 1, 16), ' ');
    text += "  " + name + std::string(rule.summary) + '\n';
  }
  return text + R"(
The exit status is 1 if a level has problems or a rule ran out of budget, and 2 if a level could not be checked.
A level marks what it means with a list such as
  "intended": [{"rule": "leak", "object": "cliff", "reason": "the sea is deadly"}].
NAME.route.csv is tried before any search.

Examples:
  surefoot check castle.glb --spawn 0,2,-5 --goal 40,9,12 --report castle.html
  surefoot check keep.level.json --save     # once; then, after each edit:
  surefoot check keep.level.json --quick
  surefoot check levels --shard 2/4 --junit check.xml)";
}

}  // namespace

Command check_command() {
  const auto given = std::make_shared<CheckArguments>();
  return {"check",
          "Find what is wrong with levels, by measuring them and by playing them",
          {{"LEVEL", "", "A .level.json file, a bare .glb, .gltf or .obj model, or a folder of them", &given->levels},
           {"--spawn", "X,Y,Z", "Where the player's feet start (default: the level's, or open ground)",
            &given->player.spawn},
           {"--height", "H", "The player's height (default: the level's, or 1.8)", &given->player.height},
           {"--goal", "X,Y,Z", "A point that must be reached (default: the level's goals)", &given->goal},
           {"--only", "RULE,...", "Run only these rules", &given->only},
           {"--skip", "RULE,...", "Leave out these rules", &given->skip},
           {"--quick", "", "Leave out leak and pit, which need a survey of the whole level", &given->quick},
           {"--budget", "TICKS", "The most ticks to search for in each level (default: 48000000)", &given->budget},
           {"--threads", "N", "How many threads to use (default: one for each core)", &given->threads},
           {"--shard", "I/N", "Check only the Ith of N shares of the levels", &given->shard},
           {"--routes", "FOLDER", "Where inputs are kept (default: beside each level)", &given->routes},
           {"--save", "", "Save the routes, and the inputs that show problems", &given->save},
           {"--all", "", "List every finding (default: ten of a kind, and a count of the rest)", &given->all},
           {"--json", "", "Print JSON", &given->json},
           {"--junit", "FILE.xml", "Also write JUnit XML", &given->junit},
           {"--report", "FILE.html", "Also write one page with a map of each level", &given->report}},
          notes(),
          [given] { return run_check(*given); }};
}

}  // namespace surefoot::cli
