#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "planner/agility.hpp"
#include "surefoot/game.hpp"

namespace surefoot::planner {

/// A moving object that can matter to a route, and the space that it moves through.
struct Traveller {
  ObjectIndex object = 0;
  /// Empty for a sensor.
  std::vector<ObjectId> solids;
  Bounds range;
  /// How far it reaches from its own position.
  double radius = 0;
};

/// What the movers round the body are doing.
struct Timing {
  /// Two moments with the same key are alike, as far as these movers go.
  std::uint64_t key = 0;
  /// Whether a running mover comes within a jump of the body, and whether one comes through where it is.
  bool is_near = false;
  bool is_in_path = false;
  /// Whether one that is not the ground may come to the body if it stays put.
  bool may_meet = false;
};

/// Where the level's movers go, and when.
class Timetable {
 public:
  explicit Timetable(const Game& game);

  [[nodiscard]] std::span<const Traveller> travellers() const { return travellers_; }
  [[nodiscard]] Timing timing(const Game& game, const Agility& agility) const;
  /// To the nearest mover that is neither the ground nor a hazard, roughly.
  [[nodiscard]] double gap_to_nearest(const Game& game) const;

 private:
  std::vector<Traveller> travellers_;
};

/// Where an object will be after so many ticks, if no rule stops or starts it.
[[nodiscard]] Transform pose_after(const Game& game, ObjectIndex object, double ticks);

}  // namespace surefoot::planner
