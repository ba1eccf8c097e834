#include "surefoot/find_spawn.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/tolerances.hpp"
#include "game/spawn/floor_finder.hpp"
#include "surefoot/character.hpp"

namespace surefoot {
namespace {

/// In body heights. Clearance beyond this does not make a point any better.
constexpr double full_clearance = 2;
/// In body heights. A wall that is nearer than this spoils the view.
constexpr double full_view = 8;
/// The nearer of two regions wins, unless the other is this many times as large.
constexpr double region_size_ratio = 2;
/// A point must have this many times the clearance to replace a nearer one.
constexpr double clearance_hysteresis = 1.1;
/// A facing must have this many times the view to replace the default, so the default wins a near tie.
constexpr double default_facing_bias = 1.5;
/// How much a floor adds to the size of its region, by its kind: open, back face, roof or hidden.
constexpr std::array floor_weights{1.0, 1.0 / 4, 1.0 / 16, 1.0 / (1 << 20)};

Vec3 direction_of(double degrees) { return {sin_degrees(degrees), 0, cos_degrees(degrees)}; }

Vec3 preferred_point(const Bounds& bounds) {
  const Vec3 nearest = lesser(greater({}, bounds.low), bounds.high);
  if (nearest.x == 0 && nearest.z == 0) return nearest;
  const Vec3 middle = center_of(bounds);
  return {middle.x, nearest.y, middle.z};
}

/// Puts the regions in the order in which to try them, and likewise the floors of each.
std::vector<FloorRegion> ranked(std::vector<FloorRegion> regions, const Vec3& preferred) {
  const auto distance_of = [&](const FloorSample& floor) { return length_squared(floor.point - preferred); };
  std::vector<std::pair<double, FloorRegion>> sized;
  double greatest = 0;
  for (FloorRegion& region : regions) {
    std::ranges::stable_sort(region, {}, [&](const FloorSample& floor) {
      return std::pair(floor.kind == FloorSample::Kind::back_face, distance_of(floor));
    });
    double size = 0;
    for (const FloorSample& floor : region) size += floor_weights.at(static_cast<std::size_t>(floor.kind));
    greatest = std::max(greatest, size);
    sized.emplace_back(size, std::move(region));
  }
  std::ranges::stable_sort(sized, {}, [&](const auto& entry) {
    return std::pair(-std::min(entry.first, greatest / region_size_ratio), distance_of(entry.second.front()));
  });
  std::ranges::transform(sized, regions.begin(), [](auto& entry) { return std::move(entry.second); });
  return regions;
}

class SpawnSelector {
 public:
  explicit SpawnSelector(const FloorFinder& finder) : finder_(finder), settings_(finder.settings) {}

  /// The first sample with full clearance, or else the one with the most.
  [[nodiscard]] std::optional<SpawnPoint> best_of(const FloorRegion& region) {
    const double full = full_clearance * settings_.height;
    const FloorSample* best = nullptr;
    double to_beat = 0;
    for (const FloorSample& floor : region) {
      const double clearance = clearance_at(floor, to_beat);
      if (clearance < to_beat || !can_stand(floor, 0)) continue;
      best = &floor;
      if (clearance == full) break;
      to_beat = std::min(std::max(clearance * clearance_hysteresis, settings_.radius), full);
    }
    if (best == nullptr) return std::nullopt;
    const double facing = facing_into(region, *best);
    return SpawnPoint{finder_.frame.to_world(feet_on(*best)), can_stand(*best, facing) ? facing : 0};
  }

 private:
  /// On a slope the round foot touches uphill of its lowest point, which is therefore off the ground.
  [[nodiscard]] Vec3 feet_on(const FloorSample& floor) const {
    return floor.point + unit_y * (settings_.radius * (1 / floor.normal.y - 1));
  }

  [[nodiscard]] bool can_stand(const FloorSample& floor, double facing) {
    const Vec3 feet = finder_.frame.to_world(feet_on(floor));
    const CharacterState body = place(finder_.world, settings_, feet, finder_.frame.axes().y, facing, scratch_);
    return !body.stuck && body.grounded;
  }

  /// The fraction of a move that the body above its knees makes before it meets a wall. It is negative if the body
  /// starts in an overlap.
  [[nodiscard]] double free_fraction(const FloorSample& floor, const Vec3& offset) const {
    const Frame& frame = finder_.frame;
    const double top = settings_.height - settings_.radius;
    const double bottom = std::min(finder_.knee_height() + settings_.radius, top);
    const Vec3 feet = feet_on(floor) + unit_y * (settings_.radius * tolerance::skin);
    const Capsule body{frame.to_world(feet + unit_y * bottom), frame.to_world(feet + unit_y * top), settings_.radius};
    const auto hit = finder_.world.cast(body, frame.vector_to_world(offset), settings_.filter);
    if (hit && hit->fraction == 0) return -1;
    return !hit || finder_.is_walkable(frame.vector_to_local(hit->normal)) ? 1 : hit->fraction;
  }

  /// The fraction of a move that the body makes before the ground drops away.
  [[nodiscard]] double grounded_fraction(const FloorSample& floor, const Vec3& offset) const {
    constexpr int steps = 8;
    const Vec3 step = horizontal(offset) / steps;
    const double slack = finder_.knee_height() + length(step);
    Vec3 point = floor.point;
    for (int taken = 0; taken < steps; ++taken) {
      const auto ground = finder_.cast_ray(point + step + unit_y * slack, unit_y * (-2 * slack));
      if (!ground) return 1.0 * taken / steps;
      // A log or a kerb can be stepped off, but makes a poor spawn point.
      if (taken == 0 && dot(ground->point - point, floor.normal) < -settings_.radius / 2) return 0;
      point = ground->point;
    }
    return 1;
  }

  /// How far the body can go in the worst direction. It stops measuring once that is less than `minimum`.
  [[nodiscard]] double clearance_at(const FloorSample& floor, double minimum) const {
    constexpr int directions = 8;
    const double full = full_clearance * settings_.height;
    double clearance = full;
    for (const auto fraction_of : {&SpawnSelector::free_fraction, &SpawnSelector::grounded_fraction}) {
      for (int direction = 0; direction < directions && clearance >= minimum; ++direction) {
        Vec3 offset = direction_of(direction * 360.0 / directions) * full;
        offset.y = -dot(offset, floor.normal) / floor.normal.y;
        clearance = std::min(clearance, full * (this->*fraction_of)(floor, offset));
      }
    }
    return clearance;
  }

  /// The facing that has the most of the region in sight, and no wall close ahead.
  [[nodiscard]] double facing_into(const FloorRegion& region, const FloorSample& from) const {
    constexpr std::size_t max_sight_lines = 512;
    constexpr int directions = 16;
    const Vec3 lift = unit_y * (settings_.height - settings_.radius);
    const Vec3 eye = from.point + lift;
    std::vector<Vec3> in_sight;
    for (std::size_t i = 0; i < region.size(); i += 1 + region.size() / max_sight_lines) {
      const Vec3 offset = region[i].point - from.point;
      if (!finder_.cast_ray(eye, offset)) in_sight.push_back(normalized(horizontal(offset)));
    }
    double best = 0;
    double best_view = 0;
    for (int direction = 0; direction < directions; ++direction) {
      const double facing = direction * 360.0 / directions;
      const Vec3 ahead = direction_of(facing);
      double view = 0;
      for (const Vec3& offset : in_sight) view += std::max(dot(offset, ahead) - 0.5, 0.0);
      const auto wall = finder_.cast_ray(eye, ahead * (full_view * settings_.height));
      if (wall && !finder_.is_walkable(wall->normal)) view *= wall->fraction;
      if (direction == 0) view *= default_facing_bias;
      if (view <= best_view) continue;
      best = facing;
      best_view = view;
    }
    return best > 180 ? best - 360 : best;
  }

  const FloorFinder& finder_;
  const CharacterSettings& settings_;
  Scratch scratch_{1};
};

}  // namespace

std::optional<SpawnPoint> find_spawn(const World& world, const Bounds& bounds, const CharacterSettings& settings,
                                     const LevelUp& up) {
  // An up direction that curves is +Y somewhere: on top of a planet, or at the bottom of a tunnel.
  const FloorFinder finder(world, bounds, settings, std::holds_alternative<FixedUp>(up) ? up_at(up, {}) : unit_y);
  const Vec3 preferred = preferred_point(finder.bounds);
  const std::vector<Vec3> samples = sample_solids(world, finder.frame);
  SpawnSelector selector(finder);
  const auto best_of = [&](std::vector<FloorRegion> regions) -> std::optional<SpawnPoint> {
    for (const FloorRegion& region : ranked(std::move(regions), preferred)) {
      if (const auto found = selector.best_of(region)) return found;
    }
    return std::nullopt;
  };
  const FloorGrid grid = grid_for(finder.bounds, samples, preferred, settings.radius);
  if (const auto found = best_of(finder.regions(grid))) return found;

  // The grid can miss all the ground of a level that is only scattered ledges.
  std::vector<FloorRegion> ledges;
  for (const Vec3& sample : samples) {
    for (const FloorSample& floor : finder.floors_at(sample.x, sample.z)) ledges.push_back({floor});
  }
  return best_of(std::move(ledges));
}

}  // namespace surefoot
