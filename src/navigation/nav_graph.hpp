#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "navigation/nav_grid.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot::navigation {

/// The walkable ground as a graph with a node for each place, built lazily as edges are asked for. A walk edge is one
/// `move` of the real controller across a cell, which is far cheaper than playing it tick by tick. The graph is only an
/// estimate: its world stands still, and it knows nothing of a game's rules.
class NavGraph {
 public:
  /// A node's first eight edges are walks in `grid_directions`. The rest are jumps, where that walk is blocked or
  /// falls.
  static constexpr std::size_t edges_per_node = 2 * grid_directions.size();

  /// No edge passes through any of `hazards`.
  NavGraph(const NavLevel& level, const MovementProfile& profile, World world, Sensors hazards, double dt);

  /// The node where a body stands, which is added if it is new.
  std::uint32_t node_at(const CharacterState& body);
  /// The node that an edge leads to, or `no_index`.
  std::uint32_t neighbor(std::uint32_t node, std::size_t edge);

  [[nodiscard]] const Vec3& position_of(std::uint32_t node) const { return nodes_[node].body.position; }
  [[nodiscard]] std::uint32_t size() const { return places_.size(); }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const MovementProfile& profile() const { return profile_; }

  /// The work done so far, counted in ticks.
  std::uint64_t spent = 0;

 private:
  struct NavNode {
    CharacterState body;
    std::array<std::uint32_t, edges_per_node> edges{};
    /// One bit for each edge that has been evaluated, and one for each walk that reached the next cell on the ground.
    std::uint16_t evaluated = 0;
    std::uint8_t unobstructed = 0;
  };

  std::uint32_t walk_from(NavNode& node, std::size_t direction);
  std::uint32_t jump_from(std::uint32_t node, std::size_t direction);
  std::uint32_t simulate_fall(CharacterState& body, const Input& input);
  [[nodiscard]] bool is_harmed(const CharacterState& body, const StepResult& result);

  const NavLevel& level_;
  const MovementProfile& profile_;
  double dt_;
  World world_;
  Sensors hazards_;
  SensorMemory hazard_memory_{hazards_};
  SensorSweep sweep_;
  std::vector<SensorId> hit_hazards_;
  Scratch scratch_{1};
  PlaceIndex places_;
  std::deque<NavNode> nodes_;
};

}  // namespace surefoot::navigation
