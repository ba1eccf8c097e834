#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bench/measures.hpp"

namespace surefoot::bench {

/// How we did against one peer.
struct Comparison {
  /// The measure and the scene, as in "step/building".
  std::string name;
  Standing ours;
  Standing theirs;
  /// It is empty unless it is for this peer.
  Baseline baseline;

  /// The peer's time over ours, so above 1 is in our favour.
  [[nodiscard]] double ratio() const { return theirs.figures.timing.mean / ours.figures.timing.mean; }
  /// The same, or 0 where percentiles are not measured.
  [[nodiscard]] double ratio_of(double Timing::*percentile) const;
  [[nodiscard]] bool checks_work() const;
  /// The counts that show that the two did different work, in words. It is empty if they agree.
  [[nodiscard]] std::string disagreement() const;
};

/// One for each peer's fastest setup, or none if Surefoot is not among the standings.
[[nodiscard]] std::vector<Comparison> compare(const std::string& name, const Baseline& baseline,
                                              std::span<const Standing> standings);

/// One measure, for a terminal.
[[nodiscard]] std::string to_text(const std::string& name, std::span<const Standing> standings,
                                  std::span<const Comparison> comparisons);

[[nodiscard]] std::string to_json(std::span<const Comparison> comparisons);

/// Three significant digits, and no exponent.
[[nodiscard]] std::string rounded(double number);

}  // namespace surefoot::bench
