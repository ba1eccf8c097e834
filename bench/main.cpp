#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "bench/chart.hpp"
#include "bench/page.hpp"
#include "bench/step_measure.hpp"
#include "bench/tables.hpp"
#include "io/file.hpp"

namespace surefoot::bench {
namespace {

constexpr int bad_usage = 2;

struct Options {
  std::vector<std::string> models;
  std::vector<std::string> measures;
  std::vector<std::string> scenes;
  std::vector<std::string> libraries;
  std::string json;
  std::string page;
  std::string chart;
  int characters = 1000;
  int rounds = 6;
  bool cpu_time = false;
  bool list = false;
  /// As it would be typed again.
  std::string command = "scripts/bench";
};

std::vector<Library> linked_libraries() {
#ifdef SUREFOOT_HAVE_PEERS
  return {surefoot_library, jolt_library, bullet_library, embree_library};
#else
  return {surefoot_library};
#endif
}

void describe(CLI::App& app, Options& options) {
  std::vector<std::string> names;
  for (const Library& library : linked_libraries()) names.emplace_back(library.name);
  const auto repeated = [&](const char* flag, std::vector<std::string>& values, const std::string& help) {
    return app.add_option(flag, values, help + ". May be repeated")->allow_extra_args(false)->type_name("NAME");
  };
  app.add_option("MODEL", options.models, "glTF or OBJ levels in metres, measured after the generated scenes");
  app.add_option("--json", options.json, "Write the ratios here. \"ratio\" is the peer's mean time over ours")
      ->type_name("FILE");
  app.add_option("--page", options.page,
                 "Put the tables between the marks of this Markdown page, and the chart beside it")
      ->type_name("FILE");
  app.add_option("--chart", options.chart, "Draw the ratios here, as SVG")->type_name("FILE");
  app.add_flag("--list", options.list, "Name the measures, and take none");
  repeated("--measure", options.measures, "Only those whose names begin so, such as ray or cast/long");
  repeated("--scene", options.scenes, "Only on this, such as hills-mesh or a model's name");
  repeated("--library", options.libraries, "Only this")->check(CLI::IsMember(names));
  app.add_option("--characters", options.characters, "How many are stepped")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  app.add_option("--rounds", options.rounds, fmt::format("Each library's turns, such as {} ticks", ticks_per_round))
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
  app.add_flag("--cpu-time", options.cpu_time, "Take means by the thread's own clock, for a busy machine");
}

int refuse(const std::string& message) {
  fmt::print(stderr, "surefoot_bench: {}\n", message);
  return bad_usage;
}

Result<std::vector<Measure>> chosen_measures(const Options& options) {
  Conditions conditions{linked_libraries(), static_cast<std::size_t>(options.characters),
                        options.cpu_time ? Clock::thread : Clock::wall};
  std::erase_if(conditions.libraries, [&](const Library& library) {
    return !options.libraries.empty() && std::ranges::count(options.libraries, library.name) == 0;
  });
  const Result<std::vector<Recipe>> recipes = list_recipes(options.models, conditions.characters);
  if (!recipes) return recipes.error();
  return choose_measures(list_measures(*recipes, conditions), options.measures, options.scenes);
}

Result<std::string> page_with(const std::string& file, std::string_view figures) {
  const Result<std::string> before = io::read_file(file, std::uint64_t{1} << 24);
  if (!before) return before.error();
  const Result<std::string> after = with_figures(*before, figures);
  return after ? after : Error{file + ": " + after.error().message};
}

std::optional<Error> write_page(const Options& options, std::span<const Comparison> comparisons) {
  const auto chart = std::filesystem::path(options.page).replace_extension(".svg");
  const Result<std::string> page = page_with(
      options.page, fmt::format("From `{}`\non {}.\n\n![The ratios to Jolt and Embree]({})\n{}", options.command,
                                describe_machine(), chart.filename().string(), to_markdown(comparisons)));
  if (!page) return page.error();
  if (auto error = io::write_file(chart.string(), to_chart(comparisons))) return error;
  return io::write_file(options.page, *page);
}

int write_results(const Options& options, std::span<const Comparison> comparisons) {
  fmt::print("{}", to_markdown(comparisons));
  int status = 0;
  const auto write = [&](const std::string& file, const auto& format) {
    if (file.empty()) return;
    if (const auto error = io::write_file(file, format(comparisons))) status = refuse(error->message);
  };
  write(options.json, to_json);
  write(options.chart, to_chart);
  if (options.page.empty()) return status;
  if (const auto error = write_page(options, comparisons)) status = refuse(error->message);
  return status;
}

/// A scene that cannot be measured does not cost the figures of the others.
int run(const Options& options) {
  const Result<std::vector<Measure>> measures = chosen_measures(options);
  if (!measures) return refuse(measures.error().message);
  if (options.list) {
    for (const Measure& measure : *measures) fmt::print("{}\n", measure.name);
    return 0;
  }
  if (!options.page.empty()) {
    if (const auto page = page_with(options.page, ""); !page) return refuse(page.error().message);
  }

  fmt::print("{} characters, {} timed ticks at {} Hz, by the {} clock. A step is less {:.0f} ns for reading it.\n",
             options.characters, options.rounds * ticks_per_round, tick_rate, options.cpu_time ? "thread's" : "wall",
             Stopwatch::clock_cost() * 1000);
  int status = 0;
  std::vector<Comparison> all;
  for (const Measure& measure : *measures) {
    Result<std::vector<Entrant>> entrants = measure.enter();
    if (!entrants) {
      status = refuse(measure.name + ": " + entrants.error().message);
      continue;
    }
    const int rounds = measure.has_long_rounds ? (options.rounds + 3) / 4 : options.rounds;
    const std::vector<Standing> standings = run_contest(std::move(*entrants), rounds);
    const std::vector<Comparison> comparisons = compare(measure.name, measure.baseline, standings);
    fmt::print("{}", to_text(measure.name, standings, comparisons));
    std::fflush(stdout);
    all.insert(all.end(), comparisons.begin(), comparisons.end());
  }
  return std::max(status, write_results(options, all));
}

}  // namespace
}  // namespace surefoot::bench

int main(int argc, char** argv) {
  surefoot::bench::Options options;
  CLI::App app("Times Surefoot's steps, casts, rays and building beside its peers.", "scripts/bench");
  surefoot::bench::describe(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : surefoot::bench::bad_usage;
  }
  for (const std::string word : std::span(argv, argc).subspan(1)) {
    // Where a model is kept is of no use to a reader.
    const bool is_model = std::ranges::count(options.models, word) > 0;
    options.command.append(" ").append(is_model ? std::filesystem::path(word).filename().string() : word);
  }
  return surefoot::bench::run(options);
}
