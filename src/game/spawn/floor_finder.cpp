#include "game/spawn/floor_finder.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "base/tolerances.hpp"
#include "collision/queries.hpp"

namespace surefoot {
namespace {

constexpr int max_surfaces_per_column = 256;
/// In body heights. A space with a lower ceiling is more often the gap beneath a floor than a room.
constexpr double min_room_height = 1.2;
/// Few will do, since a floor that is misjudged here and there does not change which region is the largest.
constexpr int enclosure_rays = 8;
/// How often the line between two samples is halved in search of stairs that join them.
constexpr int max_bisections = 5;

double gradient_of(const FloorSample& floor) { return length(horizontal(floor.normal)) / floor.normal.y; }

}  // namespace

FloorFinder::FloorFinder(const World& in_world, const Bounds& solid_bounds, const CharacterSettings& body,
                         const Vec3& up)
    : world(in_world),
      settings(body),
      frame(upright_frame({}, up)),
      bounds(frame.to_local(solid_bounds)),
      back_faces_(in_world, body.filter, body.height),
      slope_cosine_(std::max(cos_degrees(body.max_slope) - tolerance::slope_slack, tolerance::slope_slack)),
      max_gradient_(sin_degrees(body.max_slope) / slope_cosine_) {}

double FloorFinder::knee_height() const { return settings.step_height + settings.radius * tolerance::touch_gap; }

std::optional<Hit> FloorFinder::cast_ray(const Vec3& from, const Vec3& offset) const {
  const auto hit = world.cast_ray(frame.to_world(from), frame.vector_to_world(offset), settings.filter);
  if (!hit) return std::nullopt;
  return Hit{hit->fraction, frame.to_local(hit->point), frame.vector_to_local(hit->normal)};
}

bool FloorFinder::is_back(const Vec3& point, const Vec3& direction) const {
  return back_faces_.is_back(frame.to_world(point), frame.vector_to_world(direction));
}

std::optional<FloorSample> FloorFinder::floor_on(const Hit& ground) const {
  const double height = settings.height;
  if (!is_walkable(ground.normal) || dot(frame.to_world(ground.point), frame.axes().y) <= settings.kill_y)
    return std::nullopt;
  const double reach = length(bounds.high - bounds.low) + height;
  const auto ceiling = cast_ray(ground.point + unit_y * (settings.radius * tolerance::skin), unit_y * reach);
  FloorSample floor{ground.point, ground.normal, ceiling ? ceiling->point.y - ground.point.y : infinity};
  if (floor.headroom < height) return std::nullopt;
  const Vec3 middle = frame.to_world(ground.point + unit_y * (height / 2));
  if (floor.headroom < min_room_height * height ||
      (ceiling && back_faces_.enclosing_mesh(middle, frame.axes().y, reach, enclosure_rays))) {
    floor.kind = FloorSample::Kind::hidden;
  } else if (is_back(ground.point, -unit_y)) {
    floor.kind = FloorSample::Kind::back_face;
  }
  return floor;
}

std::vector<FloorSample> FloorFinder::floors_at(double x, double z) const {
  const double height = settings.height;
  const Vec3 bottom = frame.to_world(Vec3{x, bounds.low.y - height, z});
  std::vector<FloorSample> floors;
  double top = bounds.high.y + height;
  for (int surfaces = 0; surfaces < max_surfaces_per_column && top > bounds.low.y - height; ++surfaces) {
    const Vec3 from = frame.to_world(Vec3{x, top, z});
    const auto hit = world.cast_ray(from, bottom - from, settings.filter);
    if (!hit) break;
    Vec3 point{x, frame.to_local(hit->point).y, z};
    if (hit->fraction == 0) {
      // The ray started in a box, sphere or capsule, so the next one starts from its underside.
      const auto underside = surefoot::cast_ray(world.data().colliders[hit->object.index], bottom, from - bottom);
      if (underside) point.y = frame.to_local(underside->point).y;
    } else if (const auto floor = floor_on({0, point, frame.vector_to_local(hit->normal)})) {
      floors.push_back(*floor);
    }
    // No body fits between this surface and one less than a height below it.
    top = point.y - height;
  }

  bool is_over_a_room = false;
  for (auto floor = floors.rbegin(); floor != floors.rend(); ++floor) {
    if (is_over_a_room && floor->kind == FloorSample::Kind::back_face) floor->kind = FloorSample::Kind::hidden;
    if (floor->kind != FloorSample::Kind::open) continue;
    if (is_over_a_room && floor->headroom == infinity) floor->kind = FloorSample::Kind::roof;
    is_over_a_room =
        is_over_a_room || (floor->headroom < infinity && !is_back(floor->point + unit_y * floor->headroom, unit_y));
  }
  return floors;
}

bool FloorFinder::can_walk_between(const FloorSample& a, const FloorSample& b, int bisections_left) const {
  const Vec3 offset = b.point - a.point;
  const double run = length(horizontal(offset));
  const double climb = std::abs(offset.y) - knee_height();
  if (climb > run * max_gradient_) return false;
  const bool is_one_slope = climb <= run * std::min(gradient_of(a), gradient_of(b));
  if (is_one_slope && !cast_ray(a.point + unit_y * knee_height(), offset)) return true;
  if (bisections_left == 0 || run < settings.radius) return false;

  const double slack = knee_height() + run / 2 * max_gradient_;
  const double lift = std::min({slack, a.headroom / 2, b.headroom / 2});
  Vec3 top = a.point + offset / 2;
  top.y = std::max(a.point.y, b.point.y) + lift;
  const auto ground = cast_ray(top, unit_y * -(lift + slack));
  if (!ground || ground->fraction == 0 || !is_walkable(ground->normal)) return false;
  const FloorSample middle{ground->point, ground->normal, std::min(a.headroom, b.headroom)};
  return can_walk_between(a, middle, bisections_left - 1) && can_walk_between(middle, b, bisections_left - 1);
}

std::vector<FloorRegion> FloorFinder::regions(const FloorGrid& grid) const {
  // A floor is taken out of its column when a region gets it.
  std::vector<std::vector<FloorSample>> columns;
  for (const double z : grid.zs) {
    for (const double x : grid.xs) columns.push_back(floors_at(x, z));
  }
  const std::size_t width = grid.xs.size();
  const auto flood_from = [&](std::size_t first_column) {
    FloorRegion region{columns[first_column].back()};
    std::vector<std::size_t> region_columns{first_column};
    columns[first_column].pop_back();
    for (std::size_t next = 0; next < region.size(); ++next) {
      const FloorSample from = region[next];
      const auto spread_to = [&](std::size_t column) {
        const auto found = std::ranges::find_if(columns[column], [&](const FloorSample& to) {
          return (to.kind == FloorSample::Kind::hidden) == (from.kind == FloorSample::Kind::hidden) &&
                 can_walk_between(from, to, max_bisections);
        });
        if (found == columns[column].end()) return;
        region.push_back(*found);
        region_columns.push_back(column);
        columns[column].erase(found);
      };
      const std::size_t column = region_columns[next];
      if (column % width > 0) spread_to(column - 1);
      if (column % width < width - 1) spread_to(column + 1);
      if (column >= width) spread_to(column - width);
      if (column + width < columns.size()) spread_to(column + width);
    }
    return region;
  };
  std::vector<FloorRegion> found;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    while (!columns[column].empty()) found.push_back(flood_from(column));
  }
  return found;
}

}  // namespace surefoot
