#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>

#include "navigation/nav_grid.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot::planner {

/// Walkable ground as a graph, worked out as it is asked for. A step is one sweep of the real body over a whole cell,
/// far cheaper than playing it. The map is a guess: it leaves out running movers and knows nothing of rules.
class NavGraph {
 public:
  struct Edge {
    std::uint32_t to = no_index;
    bool is_jump = false;
  };

  NavGraph(const Game& game, const LevelAnalysis& analysis);

  /// The stop where a body stands, which is added if it is new.
  std::uint32_t node_at(const CharacterState& body);
  [[nodiscard]] const Vec3& position_of(std::uint32_t node) const { return nodes_[node].body.position; }
  [[nodiscard]] std::uint32_t size() const { return places_.size(); }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] std::uint32_t character() const { return character_; }

  /// The first eight are the steps along the compass, and the rest are jumps where those steps are blocked or fall.
  static constexpr std::size_t edges_per_node = 2 * grid_directions.size();
  Edge edge(std::uint32_t node, std::size_t index);

  /// The work so far, as ticks.
  std::uint64_t spent = 0;

 private:
  struct NavNode {
    CharacterState body;
    std::array<std::uint32_t, edges_per_node> edges{};
    /// One bit for each edge that has been worked out, and one for each step that simply arrived.
    std::uint16_t evaluated = 0;
    std::uint8_t unobstructed = 0;
  };

  std::uint32_t walk_from(NavNode& node, const Vec3& direction, bool& is_unobstructed);
  std::uint32_t jump_from(const NavNode& node, const Vec3& direction);
  std::uint32_t simulate_fall(CharacterState& body, const Input& input);
  [[nodiscard]] bool is_harmed(const CharacterState& body, const StepResult& result);

  const LevelAnalysis& analysis_;
  std::uint32_t character_;
  const MovementProfile& profile_;
  double dt_;
  World world_;
  Sensors hazards_;
  SensorMemory hazard_memory_;
  SensorSweep sweep_;
  /// Hazards to forget, so that the next step, which may start anywhere, meets them afresh.
  std::vector<SensorId> hit_hazards_;
  Scratch scratch_{1};
  PlaceIndex places_;
  std::deque<NavNode> nodes_;
};

}  // namespace surefoot::planner
