#include <algorithm>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "character/modes/built_in.hpp"

// Climbs onto a ledge, from the air or out of the water: first straight up, and then forward over the edge.

namespace surefoot {
namespace {

/// In heights a second.
constexpr double mantle_rise_speed = 2.5;
constexpr double mantle_forward_speed = 1;

/// What is left of a climb.
struct MantleState {
  ObjectId ledge;
  double rise = 0;
  Vec3 forward;
  /// The height at which the body fits.
  double height = 0;
};

/// Where to look for a ledge. Heights are measured from the feet.
struct LedgeSearch {
  /// Where the feet will be, relative to the wall, when the tick ends. That is when queries see it.
  Vec3 feet;
  Vec3 direction;
  /// From the body's axis to the wall.
  double distance = 0;
  double lowest = 0;
  double highest = 0;
};

std::optional<LedgeSearch> search_for(const ModeTick& tick) {
  const CharacterSettings& settings = tick.settings;
  const CharacterState& body = tick.body;
  if (tick.stick() == Vec3{}) return std::nullopt;
  LedgeSearch search{body.position + body.ground_velocity * tick.dt, normalized(tick.stick()), front_of(settings),
                     settings.step_height, body.grounded ? 0 : settings.mantle_height};
  if (const double depth = immersion_of(tick).depth; depth > 0 && depth < settings.height) {
    search.highest = std::max(search.highest, depth + settings.step_height);
    // A swimmer has no ground from which to step up.
    if (!body.grounded && depth >= settings.height / 2) search.lowest = settings.radius * tolerance::touch_gap;
  }
  if (presses_on_wall(tick)) {
    search.feet = tick.carried(body.wall.object, body.position);
    search.direction = across(-body.wall.normal, body.up);
    search.distance = dot(body.wall.point - body.position, search.direction);
  } else {
    // Only a ledge that is overhead can be near with no wall touched.
    search.lowest = std::max(search.lowest, body.height - settings.radius);
  }
  if (search.highest <= search.lowest) return std::nullopt;
  search.highest += settings.radius * tolerance::step_slack;
  return search;
}

bool has_room(const ModeTick& tick, const Vec3& feet, const MantleState& climb) {
  const double radius = tick.settings.radius;
  const Vec3& up = tick.body.up;
  const auto is_free = [&](const Vec3& from, const Vec3& move) {
    return !tick.world.cast(Capsule{from + up * radius, from + up * (climb.height - radius), radius}, move,
                            tick.settings.filter);
  };
  return is_free(feet, up * climb.rise) && is_free(feet + up * climb.rise, climb.forward);
}

std::optional<MantleState> climb_onto(const ModeTick& tick, const LedgeSearch& search, const WorldHit& floor) {
  const CharacterState& body = tick.body;
  const Vec3 offset = floor.point - search.feet;
  const double rise = dot(offset, body.up);
  // A slope that runs on under the body is no ledge, and a jump that is going to clear a ledge needs no help.
  const bool is_slope = dot(offset, floor.normal) <= search.lowest * dot(floor.normal, body.up);
  const double speed = dot(body.velocity - velocity_of(tick, floor.object), body.up);
  if (is_slope || (speed > 0 && square(speed) > 2 * tick.settings.gravity * rise)) return std::nullopt;
  for (const double height : {body.height, tick.settings.crouch_height}) {
    const MantleState climb{floor.object, rise, offset - body.up * rise, height};
    if (has_room(tick, search.feet, climb)) return climb;
  }
  return std::nullopt;
}

std::optional<MantleState> find_ledge(const ModeTick& tick, const LedgeSearch& search) {
  constexpr int max_rays = 64;
  const CharacterSettings& settings = tick.settings;
  // A ray that starts in the ceiling above a ledge would miss it, so none is longer than the space that the body needs.
  double bottom = search.lowest;
  for (int ray = 0; ray < max_rays && bottom < search.highest; ++ray) {
    const double top = std::min(bottom + settings.crouch_height, search.highest);
    // The first finds the top of a thin wall, and the second a floor behind a bevel.
    for (const double inset : {settings.radius / 8, settings.radius * 0.75}) {
      const Vec3 start = search.feet + search.direction * (search.distance + inset) + tick.body.up * top;
      const auto floor = find_floor(tick, start, top - bottom + settings.radius * tolerance::skin);
      if (const auto climb = floor ? climb_onto(tick, search, *floor) : std::nullopt) return climb;
    }
    bottom = top;
  }
  return std::nullopt;
}

class MantleMode final : public ModeWithState<MantleState> {
 public:
  constexpr MantleMode() : ModeWithState("mantle") {}

  [[nodiscard]] bool is_active(ModeTick& tick) const override {
    MantleState& climb = state(tick);
    if (tick.was_active()) return climb.forward != Vec3{} && tick.world.find(climb.ledge) != nullptr;
    const auto search = is_driven(tick) ? std::nullopt : search_for(tick);
    const auto found = search ? find_ledge(tick, *search) : std::nullopt;
    if (found) climb = *found;
    return found.has_value();
  }

  void move(ModeTick& tick) const override {
    MantleState& climb = state(tick);
    const CharacterState& body = tick.body;
    const Vec3 facing = climb.forward;
    Vec3 travel;
    if (climb.rise > 0) {
      const double rise = std::min(climb.rise, mantle_rise_speed * tick.settings.height * tick.dt);
      climb.rise -= rise;
      travel = body.up * rise;
    } else {
      const double stride = mantle_forward_speed * tick.settings.height * tick.dt;
      travel = climb.forward * std::min(stride / length(climb.forward), 1.0);
      climb.forward -= travel;
    }
    // The way forward turns with the ledge.
    climb.forward = tick.carried(climb.ledge, body.position + climb.forward) - tick.carried(climb.ledge, body.position);
    tick.request.drive = {.velocity = travel / tick.dt,
                          .snap = GroundSnap::never,
                          .height = climb.height,
                          .forward = facing,
                          .anchor = climb.ledge};
  }
};

constinit const MantleMode mantle_instance;

}  // namespace

const Mode& mantle_mode() { return mantle_instance; }

std::optional<WorldHit> find_floor(const ModeTick& tick, const Vec3& top, double depth) {
  const CharacterSettings& settings = tick.settings;
  const Vec3& up = tick.body.up;
  std::optional<WorldHit> floor = tick.world.cast_ray(top, up * -depth, settings.filter);
  if (!floor || floor->fraction == 0) return std::nullopt;
  const double cosine = dot(floor->normal, up);
  if (cosine < cos_degrees(settings.max_slope) - tolerance::slope_slack) return std::nullopt;
  floor->point += up * (settings.radius * ((1 + tolerance::touch_gap) / cosine - 1));
  return floor;
}

}  // namespace surefoot
