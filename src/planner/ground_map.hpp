#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>

#include "planner/lattice.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot::planner {

/// Walkable ground as a graph, worked out as it is asked for. A step is one sweep of the real body over a whole cell,
/// far cheaper than playing it. The map is a guess: it leaves out running movers and knows nothing of rules.
class GroundMap {
 public:
  struct Edge {
    std::uint32_t to = none;
    bool is_jump = false;
  };

  GroundMap(const Game& game, const Scenery& scenery);

  /// The stop where a body stands, which is added if it is new.
  std::uint32_t stop_at(const CharacterState& body);
  [[nodiscard]] const Vec3& position_of(std::uint32_t stop) const { return stops_[stop].body.position; }
  [[nodiscard]] std::uint32_t size() const { return places_.size(); }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] std::uint32_t character() const { return character_; }

  /// The first eight are the steps along the compass, and the rest are jumps where those steps are blocked or fall.
  static constexpr std::size_t edges_per_stop = 2 * compass.size();
  Edge edge(std::uint32_t stop, std::size_t index);

  /// The work so far, as ticks.
  std::uint64_t spent = 0;

 private:
  struct Stop {
    CharacterState body;
    std::array<std::uint32_t, edges_per_stop> edges{};
    /// One bit for each edge that has been worked out, and one for each step that simply arrived.
    std::uint16_t known = 0;
    std::uint8_t plain = 0;
  };

  std::uint32_t step_from(Stop& stop, const Vec3& way, bool& is_plain);
  std::uint32_t jump_from(const Stop& stop, const Vec3& way);
  std::uint32_t land(CharacterState& body, const Input& input);
  [[nodiscard]] bool is_harmed(const CharacterState& body, const StepResult& result);

  const Scenery& scenery_;
  std::uint32_t character_;
  const Agility& agility_;
  double dt_;
  World world_;
  Sensors hazards_;
  SensorMemory sensed_;
  SensorSweep sweep_;
  /// Hazards to forget, so that the next step, which may start anywhere, meets them afresh.
  std::vector<SensorId> struck_;
  Scratch scratch_{1};
  Places places_;
  std::deque<Stop> stops_;
};

}  // namespace surefoot::planner
