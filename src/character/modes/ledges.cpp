#include "character/modes/ledges.hpp"

#include <algorithm>
#include <cmath>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "character/modes/built_in.hpp"

namespace surefoot {
namespace {

/// The most that a ledge may overhang its wall, in radii.
constexpr double max_overhang = 0.5;
/// How far behind a wall's face a floor is looked for, in radii. The first finds the top of a thin wall, and the rest
/// a floor behind a bevel or on top of a boulder.
constexpr double first_inset = 0.125;
constexpr double inset_step = 0.625;
constexpr double last_inset = 1.5;

/// Where to look for a ledge. Heights are measured from the feet.
struct LedgeSearch {
  double lowest = 0;
  double highest = 0;
  /// Where the feet will be, relative to the wall, when the tick ends. That is when queries see it.
  Vec3 feet;
  Vec3 direction;
  /// From the body's axis to the wall, and the height at which it is touched.
  double distance = 0;
  double touch_height = 0;
  /// As `Climb::lean`.
  double lean = 0;
};

LedgeSearch heights_in_reach(const ModeTick& tick) {
  const CharacterSettings& settings = tick.settings;
  const double depth = immersion_of(tick).depth;
  const bool swims = depth >= settings.height / 2;
  LedgeSearch search{settings.step_height, tick.body.grounded && !swims ? 0 : settings.mantle_height};
  if (depth > 0 && depth < settings.height) {
    search.highest = std::max(search.highest, depth + settings.step_height);
    // A swimmer has no ground from which to step up.
    if (swims && !tick.body.grounded) search.lowest = settings.radius * tolerance::touch_gap;
  }
  return search;
}

/// Casts the body from a place, facing along `forward`. A box is cast a little smaller, since it rests with no gap.
std::optional<WorldHit> cast_body(const ModeTick& tick, const Vec3& feet, const Vec3& forward, double height,
                                  const Vec3& move) {
  const CharacterSettings& settings = tick.settings;
  const CharacterState there{.position = feet, .up = tick.body.up, .forward = forward, .height = height};
  if (!settings.has_box_body()) return tick.world.cast(body_of(settings, there), move, settings.filter);
  Box box = box_of(settings, there);
  box.size = box.size - splat(smallest(box.size) * tolerance::box_lip);
  return tick.world.cast(box, move, settings.filter);
}

bool has_room(const ModeTick& tick, Vec3 feet, const Climb& climb) {
  for (const Vec3& part : {climb.direction * -climb.back, (tick.body.up + climb.direction * climb.lean) * climb.rise,
                           climb.direction * climb.forward}) {
    if (part != Vec3{} && cast_body(tick, feet, climb.direction, climb.height, part)) return false;
    feet += part;
  }
  return true;
}

std::optional<Climb> climb_onto(const ModeTick& tick, const LedgeSearch& search, const WorldHit& floor) {
  const CharacterState& body = tick.body;
  const Vec3 offset = floor.point - search.feet;
  const double rise = dot(offset, body.up);
  const double ahead = dot(offset, search.direction);
  // A slope that runs on under the body is no ledge, and a jump that is going to clear a ledge needs no help.
  const bool is_slope = dot(offset, floor.normal) <= search.lowest * dot(floor.normal, body.up);
  const double speed = dot(body.velocity - velocity_of(tick, floor.object), body.up);
  const bool clears = speed > 0 && square(speed) > 2 * tick.settings.gravity * rise;
  if (is_slope || clears || rise <= 0 || ahead <= 0) return std::nullopt;
  const double back = max_overhang * tick.settings.radius;
  const double lean = std::min(search.lean, ahead / rise);
  for (const double height : {body.height, tick.settings.crouch_height}) {
    const Climb straight{floor.object, search.direction, 0, rise, 0, ahead, height};
    const Climb slanted{floor.object, search.direction, 0, rise, lean, std::max(ahead - lean * rise, 0.0), height};
    const Climb round_lip{floor.object, search.direction, back, rise, 0, ahead + back, height};
    if (lean > 0 && has_room(tick, search.feet, slanted)) return slanted;
    if (has_room(tick, search.feet, straight)) return straight;
    if (has_room(tick, search.feet, round_lip)) return round_lip;
  }
  return std::nullopt;
}

std::optional<Climb> search_band(const ModeTick& tick, const LedgeSearch& search, double bottom, double top) {
  constexpr int max_insets = 32;
  const double radius = tick.settings.radius;
  const auto try_at = [&](double inset, double thickness) {
    const Vec3 start = search.feet + search.direction * (search.distance + inset) + tick.body.up * (top + thickness);
    const auto floor = find_floor(tick, start, top - bottom + radius * tolerance::skin, thickness);
    return floor ? climb_onto(tick, search, *floor) : std::nullopt;
  };
  const double deepest = last_inset * radius + search.lean * std::max(top - search.touch_height, 0.0);
  for (int i = 0; i < max_insets; ++i) {
    const double inset = (first_inset + i * inset_step) * radius;
    if (inset > deepest) break;
    if (const auto climb = try_at(inset, 0)) return climb;
  }
  // Rays miss the top of a fence that has no thickness.
  return try_at(0, first_inset * radius);
}

std::optional<Climb> search_upward(const ModeTick& tick, const LedgeSearch& search) {
  constexpr int max_bands = 64;
  const CharacterSettings& settings = tick.settings;
  const double highest = search.highest + settings.radius * tolerance::step_slack;
  // A ray that starts in the ceiling above a ledge would miss it, so none is longer than the space that the body needs.
  double bottom = search.lowest;
  for (int band = 0; band < max_bands && bottom < highest; ++band) {
    const double top = std::min(bottom + settings.crouch_height, highest);
    if (const auto climb = search_band(tick, search, bottom, top)) return climb;
    bottom = top;
  }
  return std::nullopt;
}

std::optional<Climb> search_wall(const ModeTick& tick, LedgeSearch search, const Wall& wall) {
  const CharacterState& body = tick.body;
  search.feet = tick.carried(wall.object, body.position);
  search.direction = across(-wall.normal, body.up);
  if (search.direction == Vec3{} || !presses_on(tick, wall.normal)) return std::nullopt;
  search.distance = dot(wall.point - body.position, search.direction);
  search.touch_height = dot(wall.point - body.position, body.up);
  const double lean = dot(wall.normal, body.up) / -dot(wall.normal, search.direction);
  search.lean = lean > tolerance::skin ? lean : 0;
  return search_upward(tick, search);
}

/// In a corner the state names only one wall. This finds the other, by a short cast along the first.
std::optional<Wall> second_wall(const ModeTick& tick) {
  const CharacterState& body = tick.body;
  const CharacterSettings& settings = tick.settings;
  const Vec3 side = normalized(cross(body.up, body.wall.normal));
  const double push = dot(tick.stick(), side);
  if (std::abs(push) <= length(tick.stick()) / 4) return std::nullopt;
  const double reach = settings.radius * tolerance::volume_gap;
  const Vec3 feet = tick.carried(body.wall.object, body.position);
  const auto hit = cast_body(tick, feet, body.forward, body.height, side * std::copysign(reach, push));
  if (!hit) return std::nullopt;
  return Wall{*hit, hit->point + (body.position - feet), hit->normal};
}

}  // namespace

std::optional<WorldHit> find_floor(const ModeTick& tick, const Vec3& top, double depth, double radius) {
  const CharacterSettings& settings = tick.settings;
  const Vec3& up = tick.body.up;
  std::optional<WorldHit> floor = radius > 0 ? tick.world.cast(Sphere{top, radius}, up * -depth, settings.filter)
                                             : tick.world.cast_ray(top, up * -depth, settings.filter);
  if (!floor || floor->fraction == 0) return std::nullopt;
  const double cosine = dot(floor->normal, up);
  if (cosine < cos_degrees(settings.max_slope) - tolerance::slope_slack) return std::nullopt;
  // A box rests on its uphill corner.
  const double corner_rise = settings.outer_radius() * length(cross(floor->normal, up)) / cosine;
  floor->point += up * (settings.has_box_body() ? corner_rise + settings.radius * tolerance::touch_gap
                                                : settings.radius * ((1 + tolerance::touch_gap) / cosine - 1));
  return floor;
}

std::optional<Climb> find_ledge(const ModeTick& tick) {
  const CharacterState& body = tick.body;
  if (tick.stick() == Vec3{}) return std::nullopt;
  LedgeSearch search = heights_in_reach(tick);
  if (search.highest <= search.lowest) return std::nullopt;
  if (body.wall.object) {
    if (const auto climb = search_wall(tick, search, body.wall)) return climb;
    const auto other = second_wall(tick);
    if (const auto climb = other ? search_wall(tick, search, *other) : std::nullopt) return climb;
    if (presses_on(tick, body.wall.normal)) return std::nullopt;
  }
  // Only a ledge that is overhead can be near with no wall touched.
  search.lowest = std::max(search.lowest, body.height - tick.settings.radius);
  search.feet = body.position + body.ground_velocity * tick.dt;
  search.direction = normalized(tick.stick());
  search.distance = front_of(tick, search.direction);
  return search_upward(tick, search);
}

}  // namespace surefoot
