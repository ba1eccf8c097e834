#include "game/find_spawn.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/tolerances.hpp"
#include "game/floors.hpp"
#include "surefoot/character.hpp"

namespace surefoot {
namespace {

/// In body heights. With this much room all round, a place is as open as any.
constexpr double ample_room = 2;
/// In body heights. A wall that is nearer than this spoils the view.
constexpr double ample_view = 8;
/// A region gives way to one that is this many times as large, and otherwise the nearer is taken.
constexpr double closet_ratio = 2;
/// A place must have this many times the room to replace a nearer one.
constexpr double clearly_roomier = 1.1;
/// A facing must have this many times the view to replace the default, which is kept where all ways are much alike.
constexpr double clearly_better_view = 1.5;

Vec3 compass(double degrees) { return {sin_degrees(degrees), 0, cos_degrees(degrees)}; }

Vec3 preferred_point(const Bounds& bounds) {
  const Vec3 nearest = lesser(greater({}, bounds.low), bounds.high);
  if (nearest.x == 0 && nearest.z == 0) return nearest;
  const Vec3 middle = center_of(bounds);
  return {middle.x, nearest.y, middle.z};
}

/// How much a floor adds to the size of its region.
double worth_of(const Floor& floor) {
  switch (floor.kind) {
    case Floor::Kind::open:
      return 1;
    case Floor::Kind::back_face:
      return 1.0 / 4;
    case Floor::Kind::roof:
      return 1.0 / 16;
    case Floor::Kind::hidden:
      return 1.0 / (1 << 20);
  }
  return 0;
}

/// Puts the regions in the order in which to try them, and likewise the floors of each.
std::vector<FloorRegion> ranked(std::vector<FloorRegion> regions, const Vec3& preferred) {
  const auto distance_of = [&](const Floor& floor) { return length_squared(floor.point - preferred); };
  std::vector<std::pair<double, FloorRegion>> sized;
  double greatest = 0;
  for (FloorRegion& region : regions) {
    std::ranges::stable_sort(region, {}, [&](const Floor& floor) {
      return std::pair(floor.kind == Floor::Kind::back_face, distance_of(floor));
    });
    double size = 0;
    for (const Floor& floor : region) size += worth_of(floor);
    greatest = std::max(greatest, size);
    sized.emplace_back(size, std::move(region));
  }
  std::ranges::stable_sort(sized, {}, [&](const auto& entry) {
    return std::pair(-std::min(entry.first, greatest / closet_ratio), distance_of(entry.second.front()));
  });
  std::ranges::transform(sized, regions.begin(), [](auto& entry) { return std::move(entry.second); });
  return regions;
}

class PlaceChooser {
 public:
  explicit PlaceChooser(const FloorFinder& finder) : finder_(finder), settings_(finder.settings) {}

  /// The first floor with ample room, or else the one with the most.
  [[nodiscard]] std::optional<SpawnPoint> best_of(const FloorRegion& region) {
    const double ample = ample_room * settings_.height;
    const Floor* best = nullptr;
    double to_beat = 0;
    for (const Floor& floor : region) {
      const double room = room_at(floor, to_beat);
      if (room < to_beat || !can_stand(floor, 0)) continue;
      best = &floor;
      if (room == ample) break;
      to_beat = std::min(std::max(room * clearly_roomier, settings_.radius), ample);
    }
    if (best == nullptr) return std::nullopt;
    const double facing = facing_into(region, *best);
    return SpawnPoint{finder_.frame.to_world(feet_on(*best)), can_stand(*best, facing) ? facing : 0};
  }

 private:
  /// On a slope the round foot touches uphill of its lowest point, which is therefore off the ground.
  [[nodiscard]] Vec3 feet_on(const Floor& floor) const {
    return floor.point + unit_y * (settings_.radius * (1 / floor.normal.y - 1));
  }

  [[nodiscard]] bool can_stand(const Floor& floor, double facing) {
    const Vec3 feet = finder_.frame.to_world(feet_on(floor));
    const CharacterState body = place(finder_.world, settings_, feet, finder_.frame.axes().y, facing, scratch_);
    return !body.stuck && body.grounded;
  }

  /// The share of a move that the body above its knees makes before it meets a wall. It is negative if the body starts
  /// in an overlap.
  [[nodiscard]] double free_share(const Floor& floor, const Vec3& way) const {
    const Frame& frame = finder_.frame;
    const double top = settings_.height - settings_.radius;
    const double bottom = std::min(finder_.knee_height() + settings_.radius, top);
    const Vec3 feet = feet_on(floor) + unit_y * (settings_.radius * tolerance::skin);
    const Capsule body{frame.to_world(feet + unit_y * bottom), frame.to_world(feet + unit_y * top), settings_.radius};
    const auto hit = finder_.world.cast(body, frame.vector_to_world(way), settings_.filter);
    if (hit && hit->fraction == 0) return -1;
    return !hit || finder_.is_walkable(frame.vector_to_local(hit->normal)) ? 1 : hit->fraction;
  }

  /// The share of a move that the body makes before the ground drops away.
  [[nodiscard]] double grounded_share(const Floor& floor, const Vec3& way) const {
    constexpr int strides = 8;
    const Vec3 stride = horizontal(way) / strides;
    const double slack = finder_.knee_height() + length(stride);
    Vec3 point = floor.point;
    for (int made = 0; made < strides; ++made) {
      const auto ground = finder_.cast_ray(point + stride + unit_y * slack, unit_y * (-2 * slack));
      if (!ground) return 1.0 * made / strides;
      // A log or a kerb can be stepped off, but is no place to be found standing on.
      if (made == 0 && dot(ground->point - point, floor.normal) < -settings_.radius / 2) return 0;
      point = ground->point;
    }
    return 1;
  }

  /// How far the body can go in the worst direction. It stops measuring once that is less than `least`.
  [[nodiscard]] double room_at(const Floor& floor, double least) const {
    constexpr int directions = 8;
    const double ample = ample_room * settings_.height;
    double room = ample;
    for (const auto share_of : {&PlaceChooser::free_share, &PlaceChooser::grounded_share}) {
      for (int direction = 0; direction < directions && room >= least; ++direction) {
        Vec3 way = compass(direction * 360.0 / directions) * ample;
        way.y = -dot(way, floor.normal) / floor.normal.y;
        room = std::min(room, ample * (this->*share_of)(floor, way));
      }
    }
    return room;
  }

  /// The facing that has the most of the region in sight, and no wall close ahead.
  [[nodiscard]] double facing_into(const FloorRegion& region, const Floor& from) const {
    constexpr std::size_t most_sight_lines = 512;
    constexpr int directions = 16;
    const Vec3 lift = unit_y * (settings_.height - settings_.radius);
    const Vec3 eye = from.point + lift;
    std::vector<Vec3> in_sight;
    for (std::size_t i = 0; i < region.size(); i += 1 + region.size() / most_sight_lines) {
      const Vec3 way = region[i].point - from.point;
      if (!finder_.cast_ray(eye, way)) in_sight.push_back(normalized(horizontal(way)));
    }
    double best = 0;
    double best_view = 0;
    for (int direction = 0; direction < directions; ++direction) {
      const double facing = direction * 360.0 / directions;
      const Vec3 ahead = compass(facing);
      double view = 0;
      for (const Vec3& way : in_sight) view += std::max(dot(way, ahead) - 0.5, 0.0);
      const auto wall = finder_.cast_ray(eye, ahead * (ample_view * settings_.height));
      if (wall && !finder_.is_walkable(wall->normal)) view *= wall->fraction;
      if (direction == 0) view *= clearly_better_view;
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
  PlaceChooser chooser(finder);
  const auto best_of = [&](std::vector<FloorRegion> regions) -> std::optional<SpawnPoint> {
    for (const FloorRegion& region : ranked(std::move(regions), preferred)) {
      if (const auto found = chooser.best_of(region)) return found;
    }
    return std::nullopt;
  };
  const FloorGrid grid = grid_for(finder.bounds, samples, preferred, settings.radius);
  if (const auto found = best_of(finder.regions(grid))) return found;

  // The grid can miss all the ground of a level that is only scattered ledges.
  std::vector<FloorRegion> ledges;
  for (const Vec3& sample : samples) {
    for (const Floor& floor : finder.floors_at(sample.x, sample.z)) ledges.push_back({floor});
  }
  return best_of(std::move(ledges));
}

}  // namespace surefoot
