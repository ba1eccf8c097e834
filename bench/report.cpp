#include "bench/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace surefoot::bench {
namespace {

std::string rounded_or_blank(double number, std::string_view unit = "") {
  return number > 0 ? rounded(number).append(unit) : "";
}

std::string text_row(const Standing& standing) {
  const Timing& timing = standing.figures.timing;
  std::string row = fmt::format("  {:<28}{:>10}{:>10}{:>10}", standing.peer, rounded(timing.mean),
                                rounded_or_blank(timing.median), rounded_or_blank(timing.percentile_99));
  for (const Count& count : standing.figures.counts) row += fmt::format("{:>15.5g}", count.value);
  if (!standing.setup.empty()) row += "  " + standing.setup;
  return row + (standing.beaten ? " (slower, so not counted)\n" : "\n");
}

std::string text_row(const Comparison& comparison) {
  std::string row =
      fmt::format("  {:<28}{:>10}{:>10}{:>10}", "against " + comparison.theirs.peer, rounded(comparison.ratio()) + "x",
                  rounded_or_blank(comparison.ratio_of(&Timing::median), "x"),
                  rounded_or_blank(comparison.ratio_of(&Timing::percentile_99), "x"));
  if (const std::string fault = comparison.disagreement(); !fault.empty())
    return row + "  NOT THE SAME WORK: " + fault + "\n";
  return row + (comparison.checks_work() ? "  The work agrees.\n" : "\n");
}

}  // namespace

std::string rounded(double number) {
  const int decimals = number > 0 ? 2 - static_cast<int>(std::floor(std::log10(std::min(number, 100.0)))) : 0;
  return fmt::format("{:.{}f}", number, decimals);
}

double Comparison::ratio_of(double Timing::*percentile) const {
  const double our_time = ours.figures.timing.*percentile;
  return our_time > 0 ? theirs.figures.timing.*percentile / our_time : 0;
}

bool Comparison::checks_work() const {
  return std::ranges::any_of(ours.figures.counts, [](const Count& count) { return count.leeway > 0; });
}

std::string Comparison::disagreement() const {
  std::string words;
  for (std::size_t index = 0; index < ours.figures.counts.size(); ++index) {
    const Count& count = ours.figures.counts[index];
    const double other = theirs.figures.counts[index].value;
    if (count.leeway == 0 || std::abs(count.value - other) <= count.leeway * std::max(count.value, other)) continue;
    words += fmt::format("{}{} {} against our {}", words.empty() ? "" : ", ", count.heading, rounded(other),
                         rounded(count.value));
  }
  return words;
}

std::vector<Comparison> compare(const std::string& name, const Baseline& baseline,
                                std::span<const Standing> standings) {
  const auto ours = std::ranges::find(standings, surefoot_library.name, &Standing::peer);
  std::vector<Comparison> comparisons;
  if (ours == standings.end()) return comparisons;
  for (const Standing& theirs : standings) {
    if (theirs.peer == ours->peer || theirs.beaten) continue;
    comparisons.push_back({name, *ours, theirs, baseline.peer == theirs.peer ? baseline : Baseline{}});
  }
  return comparisons;
}

std::string to_text(const std::string& name, std::span<const Standing> standings,
                    std::span<const Comparison> comparisons) {
  if (standings.empty()) return "";
  const Figures& first = standings.front().figures;
  const bool has_percentiles = first.timing.percentile_99 > 0;
  std::string text = fmt::format("\n{:<30}{:>10}{:>10}{:>10}", name, "mean us", has_percentiles ? "median" : "",
                                 has_percentiles ? "p99" : "");
  for (const Count& count : first.counts) text += fmt::format("{:>15}", count.heading);
  text += "\n";
  for (const Standing& standing : standings) text += text_row(standing);
  for (const Comparison& comparison : comparisons) text += text_row(comparison);
  return text;
}

std::string to_json(std::span<const Comparison> comparisons) {
  using Json = nlohmann::ordered_json;
  Json list = Json::array();
  for (const Comparison& comparison : comparisons) {
    Json entry{{"name", comparison.name}, {"peer", comparison.theirs.peer}, {"ratio", comparison.ratio()}};
    if (comparison.ratio_of(&Timing::percentile_99) > 0) {
      entry["median_ratio"] = comparison.ratio_of(&Timing::median);
      entry["p99_ratio"] = comparison.ratio_of(&Timing::percentile_99);
    }
    for (std::size_t index = 0; index < comparison.ours.figures.counts.size(); ++index) {
      const Count& count = comparison.ours.figures.counts[index];
      const double other = comparison.theirs.figures.counts[index].value;
      if (count.key.empty()) continue;
      entry[std::string(count.key) + "_ratio"] = count.leeway > 0 ? count.value / other : other / count.value;
      if (count.leeway == 0) entry[std::string(count.key)] = count.value;
    }
    if (comparison.checks_work()) entry["agrees"] = comparison.disagreement().empty();
    list.push_back(std::move(entry));
  }
  // A name comes from a file's, which need not be UTF-8.
  return list.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace surefoot::bench
