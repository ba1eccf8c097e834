#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <fstream>

#include "bench/report.hpp"
#include "bench/subjects.hpp"

namespace surefoot::bench {
namespace {

constexpr int bad_usage = 2;

struct Options {
  std::vector<std::string> models;
  std::vector<std::string> scenes;
  std::string library;
  std::string json;
  int characters = 1000;
  int rounds = 32;
};

std::vector<Library> linked_libraries() {
  std::vector<Library> libraries{surefoot_library};
#ifdef SUREFOOT_HAVE_JOLT
  libraries.push_back(jolt_library);
#endif
  return libraries;
}

void describe(CLI::App& app, Options& options) {
  std::vector<std::string> names;
  for (const Library& library : linked_libraries()) names.emplace_back(library.name);
  app.add_option("MODEL", options.models, "glTF or OBJ levels in metres, measured after the generated scenes");
  auto* json =
      app.add_option("--json", options.json, "Write the ratios here. \"ratio\" is the peer's mean time over ours");
  json->type_name("FILE");
  app.add_option("--scene", options.scenes, "Only this: hills-mesh, building, or a model's name. May be repeated")
      ->allow_extra_args(false);
  app.add_option("--library", options.library, "Only this, as for profiling")
      ->check(CLI::IsMember(names))
      ->excludes(json);
  app.add_option("--characters", options.characters, "The size of the crowd")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  app.add_option("--rounds", options.rounds, fmt::format("Each library's turns of {} timed ticks", ticks_per_round))
      ->check(CLI::Range(1, 1000))
      ->capture_default_str();
}

Result<Report> measure(const Subject& subject, std::span<const Library> libraries, const Options& options) {
  const Result<Course> course = plan_course(subject.scene, options.characters);
  if (!course) return course.error();
  std::vector<std::unique_ptr<Stage>> stages;
  for (const Library& library : libraries) {
    Result<std::unique_ptr<Stage>> stage = library.load(subject.scene);
    if (!stage) return Error{fmt::format("{}: {}", library.name, stage.error().message)};
    stages.push_back(std::move(*stage));
  }
  return report_steps(subject.name, libraries, measure_steps(stages, *course, options.rounds));
}

int refuse(const std::string& message) {
  fmt::print(stderr, "surefoot_bench: {}\n", message);
  return bad_usage;
}

/// A scene that cannot be measured does not cost the figures of the others.
int run(const Options& options) {
  const Result<std::vector<Subject>> subjects = choose_subjects(options.models, options.scenes);
  if (!subjects) return refuse(subjects.error().message);
  std::vector<Library> libraries = linked_libraries();
  if (!options.library.empty())
    std::erase_if(libraries, [&](const Library& one) { return one.name != options.library; });

  fmt::print("{} characters, {} timed ticks at {} Hz, one thread. Each time is less {:.0f} ns for reading the clock.\n",
             options.characters, options.rounds * ticks_per_round, tick_rate, Stopwatch::clock_cost() * 1000);
  int status = 0;
  std::vector<Comparison> comparisons;
  for (const Subject& subject : *subjects) {
    std::fflush(stdout);
    if (const Result<Report> report = measure(subject, libraries, options)) {
      fmt::print("\n{}", report->table);
      comparisons.insert(comparisons.end(), report->comparisons.begin(), report->comparisons.end());
    } else {
      status = refuse(subject.name + ": " + report.error().message);
    }
  }
  if (!options.json.empty() && !(std::ofstream(options.json) << to_json(comparisons) << std::flush)) {
    return refuse(options.json + ": cannot be written");
  }
  return status;
}

}  // namespace
}  // namespace surefoot::bench

int main(int argc, char** argv) {
  surefoot::bench::Options options;
  CLI::App app("Times Surefoot's character step beside its peers.", "scripts/bench");
  surefoot::bench::describe(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : surefoot::bench::bad_usage;
  }
  return surefoot::bench::run(options);
}
