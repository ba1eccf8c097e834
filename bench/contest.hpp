#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bench/timing.hpp"

// Libraries that take turns at the same work.

namespace surefoot::bench {

/// Something that the timed work got done, or used.
struct Count {
  std::string_view heading;
  double value = 0;
  /// Its name in the JSON, if it is compared between libraries.
  std::string_view key;
  /// The share by which two libraries may differ and still have done the same work. Without one it is a cost.
  double leeway = 0;
};

struct Figures {
  /// Percentiles are 0 where only the mean is measured.
  Timing timing;
  std::vector<Count> counts;
};

/// One library at one measure, warmed up.
class Trial {
 public:
  virtual ~Trial() = default;

  virtual void play_round() = 0;
  /// Of all the rounds so far.
  [[nodiscard]] virtual Figures figures() const = 0;
};

struct Entrant {
  std::string peer;
  std::string setup;
  std::unique_ptr<Trial> trial;
};

struct Standing {
  std::string peer;
  std::string setup;
  Figures figures;
  /// Whether another setup of the same peer was faster. One that is far behind leaves after the first round.
  bool beaten = false;
};

/// Gives the standings in the order of the entrants.
[[nodiscard]] std::vector<Standing> run_contest(std::vector<Entrant> entrants, int rounds);

}  // namespace surefoot::bench
