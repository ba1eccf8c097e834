#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "planner/analysis/level_analysis.hpp"

namespace surefoot::planner {

/// Somewhere that a jump might end.
struct Landing {
  Vec3 position;
  /// Level distance from the body.
  double distance = 0;
  /// The mover that it is on. Its position is then where that will be when the jump comes down.
  std::optional<ObjectIndex> platform;
};

/// Finds the ground within a jump of the body. It only proposes: playing the jump decides. Keep one for each thread.
/// What it remembers changes no answer.
class LandingFinder {
 public:
  explicit LandingFinder(const LevelAnalysis& analysis) : analysis_(analysis) {}

  /// Adds those on still solids that are at least `min_rise` above the feet.
  void find_static(const Game& game, double min_rise, std::vector<Landing>& found);
  void find_moving(const Game& game, std::vector<Landing>& found) const;
  /// False if a still solid is plainly in the way.
  [[nodiscard]] bool is_in_sight(const Game& game, const Vec3& landing) const;
  /// Whether a line is free of still solids, but for one-way ones.
  [[nodiscard]] bool is_clear(const MovementProfile& profile, const Vec3& from, const Vec3& to) const;

 private:
  struct Candidate {
    enum class Room : std::uint8_t { unknown, enough, too_little };

    /// On the surface, in the lattice's frame.
    Vec3 surface;
    Room room = Room::unknown;
    Vec3 feet;
  };

  std::vector<Candidate>& column(std::uint32_t character, std::int64_t x, std::int64_t z);
  bool has_room(const MovementProfile& profile, Candidate& candidate);

  const LevelAnalysis& analysis_;
  std::unordered_map<std::uint64_t, std::vector<Candidate>> columns_;
  Scratch scratch_{1};
};

/// Whether a jump could go so far and so high, given the slack that cells and a round foot leave.
[[nodiscard]] bool is_in_jump_range(const MovementProfile& profile, double distance, double rise);

}  // namespace surefoot::planner
