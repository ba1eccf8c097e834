#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "navigation/nav_grid.hpp"

namespace surefoot::navigation {

/// Proposes points where a jump could land. They are only candidates: simulating the jump decides. Keep one for each
/// thread. Its cache changes no result.
class LandingFinder {
 public:
  struct Landing {
    Vec3 position;
    /// The horizontal distance from the body.
    double distance = 0;
  };

  explicit LandingFinder(const NavLevel& level) : level_(level) {}

  /// The landings on static solids that are at least `min_rise` above the feet.
  [[nodiscard]] std::vector<Landing> on_static(const MovementProfile& profile, const Vec3& position, double min_rise);
  /// The landings on a shape, such as a moving platform at the pose that it will have when the jump comes down.
  [[nodiscard]] static std::vector<Landing> on_shape(const MovementProfile& profile, const CharacterState& body,
                                                     const Shape& shape, const Transform& pose);
  /// A quick test with rays. It is false if a static solid is plainly in the way of the jump.
  [[nodiscard]] bool is_in_sight(const MovementProfile& profile, const CharacterState& body, const Vec3& landing) const;

 private:
  struct Candidate {
    /// On the surface, in the grid's frame.
    Vec3 surface;
    bool is_tested = false;
    /// Where a body stands there in world space, if it was tested and fits.
    std::optional<Vec3> feet;
  };

  /// The walkable surfaces in one cell's column, from the top down.
  std::vector<Candidate>& column(const MovementProfile& profile, std::int64_t x, std::int64_t z);
  [[nodiscard]] std::optional<Vec3> fit_body(const MovementProfile& profile, const Vec3& surface);

  const NavLevel& level_;
  std::unordered_map<std::uint64_t, std::vector<Candidate>> columns_;
  Scratch scratch_{1};
};

/// Whether a jump might go so far and so high. It is generous, to allow for the grid, the round foot and coyote time.
[[nodiscard]] bool is_in_jump_range(const MovementProfile& profile, double distance, double rise);
/// How far below the top of a jump `on_shape` looks.
[[nodiscard]] double landing_search_depth(const MovementProfile& profile, const CharacterState& body);

}  // namespace surefoot::navigation
