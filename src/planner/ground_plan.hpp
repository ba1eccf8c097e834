#pragma once

#include <cstdint>
#include <queue>
#include <set>
#include <tuple>
#include <vector>

#include "planner/ground_map.hpp"

namespace surefoot::planner {

/// An edge of the ground map. The index `edges_per_stop` stands for the last stretch, from a stop to the mark.
struct Step {
  std::uint32_t stop = none;
  std::size_t index = 0;

  friend bool operator<(const Step& a, const Step& b) { return std::tie(a.stop, a.index) < std::tie(b.stop, b.index); }
};

inline constexpr std::size_t last_stretch = GroundMap::edges_per_stop;

/// One A* search of the ground map, from a stop to within a last stretch of a mark. It runs a stop at a time.
class GroundPlan {
 public:
  GroundPlan(GroundMap& map, const Agility& agility, const std::set<Step>& banned, const CharacterState& body,
             const Bounds& mark);

  /// Returns false when it has found a way, or has run out of ground.
  bool advance();
  /// The way, or nothing.
  [[nodiscard]] std::vector<Step> steps() const;

 private:
  struct Visit {
    double cost = infinity;
    Step from;
    bool is_closed = false;
  };
  /// The estimate, the stop, and whether its jumps are next.
  using Entry = std::tuple<double, std::uint32_t, bool>;

  void reach(std::uint32_t stop, double cost, const Step& from);
  [[nodiscard]] bool is_by_the_mark(std::uint32_t stop) const;

  GroundMap& map_;
  const Agility& agility_;
  const std::set<Step>& banned_;
  Bounds mark_;
  Vec3 up_;
  std::vector<Visit> visits_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
  std::uint32_t end_ = none;
};

}  // namespace surefoot::planner
