#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "planner/scenery.hpp"

namespace surefoot::planner {

/// Somewhere that a jump might end.
struct Landing {
  Vec3 position;
  /// Level distance from the body.
  double distance = 0;
  /// The mover that it is on. Its position is then where that will be when the jump comes down.
  std::optional<ObjectIndex> mover;
};

/// Finds the ground within a jump of the body. It only proposes: playing the jump decides. Keep one for each thread.
/// What it remembers changes no answer.
class Landings {
 public:
  explicit Landings(const Scenery& scenery) : scenery_(scenery) {}

  /// Adds those on still solids that are at least `least_rise` above the feet.
  void find_still(const Game& game, double least_rise, std::vector<Landing>& found);
  void find_moving(const Game& game, std::vector<Landing>& found) const;
  /// False if a still solid is plainly in the way.
  [[nodiscard]] bool is_in_sight(const Game& game, const Vec3& landing) const;
  /// Whether a line is free of still solids, but for one-way ones.
  [[nodiscard]] bool is_clear(const Agility& agility, const Vec3& from, const Vec3& to) const;

 private:
  struct Spot {
    enum class Room : std::uint8_t { unknown, enough, too_little };

    /// On the surface, in the lattice's frame.
    Vec3 surface;
    Room room = Room::unknown;
    Vec3 feet;
  };

  std::vector<Spot>& column(std::uint32_t character, std::int64_t x, std::int64_t z);
  bool has_room(const Agility& agility, Spot& spot);

  const Scenery& scenery_;
  std::unordered_map<std::uint64_t, std::vector<Spot>> columns_;
  Scratch scratch_{1};
};

/// Whether a jump could go so far and so high, given the slack that cells and a round foot leave.
[[nodiscard]] bool may_reach(const Agility& agility, double distance, double rise);

}  // namespace surefoot::planner
