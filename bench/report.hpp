#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/step_measure.hpp"

namespace surefoot::bench {

/// How we did against one peer. Above 1 is in our favour, in every figure.
struct Comparison {
  /// The measure and the scene, as in "step/building".
  std::string name;
  std::string_view peer;
  /// The peer's mean time over ours.
  double ratio = 0;
  /// The measure's other ratios, under their names in the JSON.
  std::vector<std::pair<std::string_view, double>> details;
};

/// One measure of one scene.
struct Report {
  std::string table;
  std::vector<Comparison> comparisons;
};

/// `figures` is in the order of `libraries`. There are comparisons only if ours is among them.
[[nodiscard]] Report report_steps(const std::string& scene, std::span<const Library> libraries,
                                  std::span<const StepFigures> figures);

[[nodiscard]] std::string to_json(std::span<const Comparison> comparisons);

}  // namespace surefoot::bench
