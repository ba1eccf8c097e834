#pragma once

#include <cstddef>
#include <vector>

#include "scenes/scene.hpp"

namespace surefoot::bench {

/// Where the characters of every library start, and when they start again.
struct Course {
  std::vector<Vec3> spawns;
  Bounds bounds;

  /// Whether a body has fallen below the scene or run off its side. Steps in empty space would be unduly cheap.
  [[nodiscard]] bool is_left_at(const Vec3& position) const;
};

/// The body that is measured.
[[nodiscard]] CharacterSettings runner_settings();

/// Whether characters pass through one another.
enum class Company : bool { ghosts, blocking };

/// Spreads `count` spawns evenly over the ground on which that body can stand and walk, on every storey.
[[nodiscard]] Result<Course> plan_course(const scenes::Scene& scene, std::size_t count,
                                         Company company = Company::ghosts);

/// Moves each spawn to where the box round that body is just clear, and drops any that has no such place.
void make_room_for_box(const scenes::Scene& scene, Course& course);

}  // namespace surefoot::bench
