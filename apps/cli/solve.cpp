#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"
#include "surefoot/route.hpp"
#include "viewer/gameplay/interrupt.hpp"

namespace surefoot::cli {
namespace {

struct SolveOptions {
  LevelArgument level;
  std::optional<std::string> output;
  std::optional<std::string> partial;
  std::optional<std::string> goal;
  std::optional<std::string> reach;
  std::optional<std::string> object;
  std::optional<std::string> facing;
  std::optional<std::string> budget;
  std::optional<std::string> max_plans;
  std::optional<std::string> threads;
  bool allow_harm = false;
};

RouteGoal goal_of(const SolveOptions& typed) {
  RouteGoal goal{.object = typed.object};
  if (typed.goal && typed.object) throw Error{"--goal and --object cannot be used together"};
  if (typed.reach && !typed.goal) throw Error{"--reach is for a point, so it needs --goal X,Y,Z"};
  if (typed.goal) goal.point = point_option("--goal", *typed.goal);
  if (typed.reach) goal.reach = positive_option("--reach", *typed.reach);
  if (typed.facing) goal.facing = io::parse_number(*typed.facing);
  if (typed.facing && !goal.facing)
    throw Error{"--facing must be a number of degrees, but is " + io::quote(*typed.facing)};
  return goal;
}

RouteOptions route_options(const SolveOptions& typed) {
  RouteOptions options{.goal = goal_of(typed), .allow_harm = typed.allow_harm};
  if (typed.budget) options.budget = count_option("--budget", *typed.budget, 1, max_budget);
  if (typed.max_plans)
    options.max_plans = static_cast<std::uint32_t>(count_option("--max-plans", *typed.max_plans, 0, 1'000'000));
  options.threads = thread_count(typed.threads);
  return options;
}

std::string work_text(const PlannerProgress& progress) {
  return std::to_string(progress.spent) + " of " + std::to_string(progress.budget) + " ticks played, " +
         std::to_string(progress.plans) + (progress.plans == 1 ? " plan, " : " plans, ") +
         std::to_string(progress.places) + (progress.places == 1 ? " place" : " places");
}

/// Runs the planner and shows its progress: on one updating line in a terminal, and otherwise on a new line each
/// second.
void search(Planner& planner, double body_height) {
  using Clock = std::chrono::steady_clock;
  const bool is_terminal = isatty(STDERR_FILENO) != 0;
  const auto pause = std::chrono::milliseconds(is_terminal ? 200 : 1000);
  auto shown_at = Clock::now();
  bool has_shown = false;
  viewer::catch_interrupts({SIGINT, SIGTERM}, static_cast<int>(Exit::no));
  while (!viewer::is_interrupted() && planner.advance(ticks_per_slice)) {
    if (Clock::now() - shown_at < pause) continue;
    shown_at = Clock::now();
    has_shown = true;
    const PlannerProgress progress = planner.progress();
    const std::string line = work_text(progress) + ", " + io::format_rounded(progress.distance, body_height) + " to go";
    static_cast<void>(std::fprintf(stderr, is_terminal ? "\r%s\033[K" : "surefoot: %s\n", line.c_str()));
  }
  if (is_terminal && has_shown) static_cast<void>(std::fputs("\r\033[K", stderr));
}

/// After Ctrl-C the partial route goes to --output. If that exists, it goes beside it, so as not to replace a whole
/// route.
std::optional<std::string> file_for_partial(const SolveOptions& options) {
  if (options.partial || !viewer::is_interrupted() || !options.output) return options.partial;
  std::error_code failure;
  if (!std::filesystem::is_regular_file(*options.output, failure)) return options.output;
  return std::filesystem::path(*options.output).replace_extension(".partial.csv").string();
}

Exit report_failure(const SolveOptions& options, const Route& route, const PlannerProgress& progress, double height) {
  const bool is_for_pickup = route.obstacle.kind == Obstacle::Kind::missing_pickup;
  print(std::string("route not found within this budget") +
        (viewer::is_interrupted() ? ", as it was interrupted: " : ": ") + work_text(progress) + "\nnearest point: " +
        io::format_rounded(route.end, height) + ", " + io::format_rounded(route.distance, height) +
        (is_for_pickup ? " from a pickup" : " from the goal") + "\nblocked: " + route.obstacle.description + '\n');
  if (!viewer::is_interrupted() && progress.spent < progress.budget) {
    tell("it stopped early, as it was finding nothing new; a larger --budget makes it try for longer");
  }
  if (const auto file = file_for_partial(options)) {
    if (const auto error = write_output(*file, FileKind::text, inputs_text(route.inputs))) return refuse(*error);
    tell("wrote the way to the nearest point to " + *file);
  }
  return Exit::no;
}

Exit report(const SolveOptions& options, const Planner& planner, const Game& game) {
  const double height = game.player_settings().height;
  const Route route = planner.route();
  if (!route.found) return report_failure(options, route, planner.progress(), height);
  if (options.output) {
    if (const auto error = write_output(*options.output, FileKind::text, inputs_text(route.inputs))) {
      return refuse(*error);
    }
  }
  const std::uint64_t ticks = route.inputs.back().tick;
  print("reached the goal at tick " + std::to_string(ticks) + " (" +
        io::format_rounded(static_cast<double>(ticks) / game.tick_rate(), 1) + " s), at " +
        io::format_rounded(route.end, height) + ": " + work_text(planner.progress()) + '\n');
  return Exit::success;
}

Exit run_solve(const SolveOptions& options) {
  const RouteOptions wanted = route_options(options);
  const Level level = open_level(options.level);
  const Game game = value_or_throw(Game::start(level));
  for (const auto& file : {options.output, options.partial}) {
    if (file) throw_if_error(check_output(*file, FileKind::text, level));
  }
  auto planner = Planner::start(game, wanted);
  if (!planner) {
    const char* advice = options.goal || options.object ? "" : "; give it one, or use --goal X,Y,Z";
    throw Error{options.level.file + ": " + planner.error().message + advice};
  }

  search(*planner, game.player_settings().height);
  const Exit exit = report(options, *planner, game);
  if (viewer::is_interrupted()) exit_now(exit);
  return exit;
}

}  // namespace

Command solve_command() {
  const auto options = std::make_shared<SolveOptions>();
  return {
      "solve", "Find an input that takes the player to the level's goal",
      with_level(
          {{"--output", "ROUTE.csv", "Where to write the input; its last row is the tick of arrival", &options->output},
           {"--partial", "FILE.csv", "Where to write the way to the nearest point, if no route is found",
            &options->partial},
           {"--goal", "X,Y,Z", "A point to go to (default: any of the level's goals)", &options->goal},
           {"--reach", "LENGTH", "How near that point is near enough (default: a quarter of the height)",
            &options->reach},
           {"--object", "NAME", "A goal, pickup, trigger (MODEL/TRIGGER in a model) or checkpoint", &options->object},
           {"--facing", "DEGREES", "The way to face on arrival: 0 is +Z and 90 is +X", &options->facing},
           {"--budget", "TICKS", "The most ticks to play (default: 32000000)", &options->budget},
           {"--max-plans", "N", "Plans over the ground before the wider search (default: 80)", &options->max_plans},
           {"--threads", "N", "It changes only the time taken (default: one for each core)", &options->threads},
           {"--allow-harm", "", "Let the route be hit or crushed, where that causes no respawn", &options->allow_harm}},
          options->level),
      R"(A route is reported only after it has been replayed from the start. If none is found the exit status is 1, which
does not show that there is none. Ctrl-C stops the search, and saves the way to the nearest point so far.

Examples:
  surefoot solve examples/ferry.level.json --output route.csv
  surefoot solve castle.glb --spawn 0,2,-5 --goal 40,12,8 --output route.csv)",
      [options] { return run_solve(*options); }};
}

}  // namespace surefoot::cli
