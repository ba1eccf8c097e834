#include "editor/problems/leak_intents.hpp"

#include <algorithm>
#include <tuple>

#include "base/linear.hpp"
#include "editor/model/character_scale.hpp"

namespace surefoot::editor {
namespace {

// These three are shares of a full sphere's radius.

/// How far a sphere reaches in from the edge. It is less than the width of any hole that the body fits through.
constexpr double depth_share = 0.3;
/// A spot counts as covered only this far inside a sphere, since spots shift with later edits.
constexpr double slack_share = 0.1;
/// The ground is looked for this far above and below a spot.
constexpr double probe_share = 0.75;

constexpr int probe_directions = 16;

class EdgeCover {
 public:
  EdgeCover(const Level& level, const World& world)
      : level_(level),
        world_(world),
        character_(settings_of(player_character(level))),
        radius_(std::max(character_.height, 4 * character_.radius)) {}

  [[nodiscard]] bool covers(const LevelIntent& intent, const Vec3& spot) const {
    return length(spot - *intent.position) <= *intent.radius - slack_share * radius_;
  }

  /// Most of it hangs over the drop. Where there is no room for that, as across a hole, it is small.
  [[nodiscard]] Sphere sphere_for(const Vec3& spot) const {
    const double depth = depth_share * radius_;
    const std::vector<Vec3> open = open_directions(spot, depth);
    // A spot with ground all round it is the take-off of a jump, and those lie far apart.
    if (open.empty()) return {spot, radius_};
    Vec3 outward;
    for (const Vec3& direction : open) outward += direction;
    const Vec3 center = spot + normalized(outward) * (radius_ - depth);
    const bool has_room = !has_ground(center) && open_directions(center, radius_).size() > probe_directions / 2 &&
                          !has_ground(center + normalized(outward) * radius_);
    return has_room ? Sphere{center, radius_} : Sphere{spot, depth};
  }

 private:
  [[nodiscard]] bool has_ground(const Vec3& point) const {
    const Vec3 reach = up_or_y(level_.up, point) * (probe_share * radius_);
    return world_.cast_ray(point + reach, reach * -2, character_.filter).has_value();
  }

  /// The level directions in which there is no ground at that distance.
  [[nodiscard]] std::vector<Vec3> open_directions(const Vec3& point, double distance) const {
    const Frame frame = upright_frame({}, up_or_y(level_.up, point));
    std::vector<Vec3> open;
    for (int i = 0; i < probe_directions; ++i) {
      const double degrees = 360.0 * i / probe_directions;
      const Vec3 direction = frame.vector_to_world({sin_degrees(degrees), 0, cos_degrees(degrees)});
      if (!has_ground(point + direction * distance)) open.push_back(direction);
    }
    return open;
  }

  const Level& level_;
  const World& world_;
  CharacterSettings character_;
  double radius_;
};

}  // namespace

std::vector<LevelIntent> intents_along_edge(const Finding& leak, const Level& level, const World& world) {
  std::vector<Vec3> spots = leak.spots;
  if (leak.position) spots.push_back(*leak.position);
  std::ranges::sort(spots,
                    [](const Vec3& a, const Vec3& b) { return std::tie(a.x, a.z, a.y) < std::tie(b.x, b.z, b.y); });
  const EdgeCover cover(level, world);
  const double unit = player_height(level) / 50;
  std::vector<LevelIntent> intents;
  for (const Vec3& spot : spots) {
    const auto holds_it = [&](const LevelIntent& intent) { return cover.covers(intent, spot); };
    if (std::any_of(intents.rbegin(), intents.rend(), holds_it)) continue;
    const Sphere sphere = cover.sphere_for(spot);
    intents.push_back({.rule = leak.rule,
                       .position = round_to_unit(sphere.center, unit),
                       .radius = round_to_unit(sphere.radius, unit),
                       .jump = leak.needs_jump ? std::optional(true) : std::nullopt});
  }
  return intents;
}

}  // namespace surefoot::editor
