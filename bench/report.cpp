#include "bench/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace surefoot::bench {
namespace {

std::string row(std::string_view library, const StepFigures& figures) {
  const Timing& timing = figures.timing;
  return fmt::format("  {:<26}{:>10.2f}{:>11.2f}{:>10.2f}{:>12.0f}{:>9.1f}%{:>10}\n", library, timing.mean,
                     timing.median, timing.percentile_99, figures.distance, figures.grounded * 100, figures.respawns);
}

void compare(const std::string& name, const StepFigures& ours, std::string_view peer, const StepFigures& theirs,
             Report& report) {
  const double mean = theirs.timing.mean / ours.timing.mean;
  const double median = theirs.timing.median / ours.timing.median;
  const double slowest = theirs.timing.percentile_99 / ours.timing.percentile_99;
  const double distance = ours.distance / theirs.distance;
  report.table += fmt::format("  {:<26}{:>9.2f}x{:>10.2f}x{:>9.2f}x{:>11.1f}%\n",
                              fmt::format("surefoot against {}", peer), mean, median, slowest, distance * 100);
  report.comparisons.push_back(
      {name, peer, mean, {{"median_ratio", median}, {"p99_ratio", slowest}, {"distance_ratio", distance}}});
}

}  // namespace

Report report_steps(const std::string& scene, std::span<const Library> libraries,
                    std::span<const StepFigures> figures) {
  const std::string name = "step/" + scene;
  Report report{fmt::format("{:<28}   mean us  median us    p99 us  distance m  grounded  respawns\n", name)};
  for (std::size_t index = 0; index < libraries.size(); ++index)
    report.table += row(libraries[index].name, figures[index]);

  const auto ours =
      static_cast<std::size_t>(std::ranges::find(libraries, surefoot_library.name, &Library::name) - libraries.begin());
  if (ours == libraries.size()) return report;
  for (std::size_t peer = 0; peer < libraries.size(); ++peer) {
    if (peer != ours) compare(name, figures[ours], libraries[peer].name, figures[peer], report);
  }
  return report;
}

std::string to_json(std::span<const Comparison> comparisons) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const Comparison& comparison : comparisons) {
    Json entry{{"name", comparison.name}, {"peer", comparison.peer}, {"ratio", comparison.ratio}};
    for (const auto& [key, value] : comparison.details) entry[std::string(key)] = value;
    list.push_back(std::move(entry));
  }
  // A name comes from a file's, which need not be UTF-8.
  return list.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace surefoot::bench
