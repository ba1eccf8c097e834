#include "sensors/timed_path.hpp"

#include <algorithm>
#include <cmath>

#include "sensors/toi_query.hpp"

namespace surefoot {
namespace {

Travel travel_with(const Capsule& hit_shape, const CharacterState& state, const StepResult& result) {
  const bool respawned = std::any_of(result.events.begin(), result.events.end(),
                                     [](const Event& event) { return event.type == EventType::respawn; });
  return {hit_shape, result.legs, state.position, respawned};
}

Bounds path_bounds(const Leg& leg) {
  return {lesser(leg.from, leg.to) + lesser(leg.bulge, {}), greater(leg.from, leg.to) + greater(leg.bulge, {})};
}

}  // namespace

Travel travel_of(const CharacterSettings& settings, const CharacterState& state, const StepResult& result) {
  const double radius = settings.radius;
  const double height = result.crouched_height.value_or(state.height);
  Travel travel = travel_with({state.up * radius, state.up * (height - radius), radius}, state, result);
  if (settings.has_box_body()) {
    travel.hit_box = box_of(settings, {.up = state.up, .forward = state.forward, .height = height});
    travel.hit_box_turn = state.up * std::clamp(result.facing_turn, -most_degrees, most_degrees);
  }
  return travel;
}

Travel travel_of(const Capsule& hit_shape, const CharacterState& state, const StepResult& result) {
  const Matrix axes = upright_frame({}, state.up).axes();
  return travel_with({axes * hit_shape.a, axes * hit_shape.b, hit_shape.radius}, state, result);
}

bool TimedPath::is_usable() const {
  const auto is_leg = [](const Leg& leg) {
    return surefoot::is_usable(leg.from) && surefoot::is_usable(leg.to) && surefoot::is_usable(leg.bulge) &&
           std::isfinite(leg.end - leg.begin);
  };
  return is_hit_shape(travel_.hit_shape) && (!travel_.hit_box || is_hit_shape(*travel_.hit_box)) &&
         length(travel_.hit_box_turn) <= most_degrees + 1 && surefoot::is_usable(travel_.position) &&
         std::all_of(travel_.legs.begin(), travel_.legs.end(), is_leg);
}

Leg TimedPath::leg(std::size_t index) const {
  const Leg& given = travel_.legs[index];
  const double begin = std::clamp(given.begin, 0.0, 1.0);
  return {given.from, given.to, begin, std::clamp(given.end, begin, 1.0), given.bulge};
}

Leg TimedPath::wait_before(std::size_t index) const {
  if (travel_.legs.empty()) return {travel_.position, travel_.position, 0, 1};
  const Vec3 place = index == 0 ? travel_.legs[0].from : travel_.legs[index - 1].to;
  const double begin = index == 0 ? 0 : leg(index - 1).end;
  return {place, place, begin, index == travel_.legs.size() ? 1 : std::max(begin, leg(index).begin)};
}

Leg TimedPath::any_segment(std::size_t index) const { return index % 2 == 1 ? leg(index / 2) : wait_before(index / 2); }

std::optional<Leg> TimedPath::segment(std::size_t index) const {
  const Leg found = any_segment(index);
  return index % 2 == 1 || found.begin < found.end ? std::optional(found) : std::nullopt;
}

double TimedPath::fraction_at(const PathTime& time) const {
  if (time >= end()) return 1;
  const Leg current = any_segment(time.segment);
  return std::min(current.begin + (current.end - current.begin) * share_of(time.instant), current.end);
}

PathTime TimedPath::time_after(double fraction) const {
  for (std::size_t index = 0; index < end().segment; ++index) {
    const Leg current = any_segment(index);
    if (current.end <= fraction) continue;
    if (current.begin > fraction) return {index, 0};
    const double share = (fraction - current.begin) / (current.end - current.begin);
    return {index, std::min(static_cast<Instant>(share * static_cast<double>(last_instant)) + 1, last_instant)};
  }
  return end();
}

Bounds TimedPath::bounds_along(const Leg& leg) const {
  const auto& [a, b, radius] = travel_.hit_shape;
  Bounds body = grown({lesser(lesser(a, b), {}), greater(greater(a, b), {})}, splat(radius));
  if (travel_.hit_box) {
    const Box& box = *travel_.hit_box;
    const bool turns = travel_.hit_box_turn != Vec3{};
    body = merged(body, turns ? around({}, splat(length(box.center) + length(box.size) / 2)) : bounds_of(box));
  }
  const Bounds path = path_bounds(leg);
  return {path.low + body.low, path.high + body.high};
}

Bounds TimedPath::bounds() const {
  Bounds path = spanning(wait_before(0).from, wait_before(0).from);
  for (const Leg& each : travel_.legs) path = merged(path, path_bounds(each));
  return bounds_along({path.low, path.high});
}

}  // namespace surefoot
