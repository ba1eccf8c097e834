#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench/contest.hpp"
#include "bench/library.hpp"

// Everything that the benchmark measures.

namespace surefoot::bench {

/// The peer that a measure is chiefly compared with, and which the chart shows.
struct Baseline {
  std::string_view peer;
  /// Whether that is Surefoot itself, under another load.
  bool is_own = false;
};

struct Measure {
  /// As in "step/building".
  std::string name;
  std::string scene;
  Baseline baseline;
  /// Loads the libraries and warms them up.
  std::function<Result<std::vector<Entrant>>()> enter;
  /// One round of a large build is long enough to need fewer.
  bool has_long_rounds = false;
};

struct Conditions {
  std::vector<Library> libraries;
  std::size_t characters = 1000;
  Clock clock = Clock::wall;
};

/// Those against the peers on each scene, and then those of Surefoot against itself.
[[nodiscard]] std::vector<Measure> list_measures(std::span<const Recipe> recipes, const Conditions& conditions);

/// Keeps those whose names begin with one of `beginnings` and that are on one of `scenes`. An empty list allows all.
[[nodiscard]] Result<std::vector<Measure>> choose_measures(std::vector<Measure> measures,
                                                           std::span<const std::string> beginnings,
                                                           std::span<const std::string> scenes);

}  // namespace surefoot::bench
