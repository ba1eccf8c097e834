#include "surefoot/stops.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "base/heading.hpp"
#include "base/tolerances.hpp"
#include "character/settings.hpp"

namespace surefoot {
namespace {

/// In degrees. A face that is steeper than this is a wall, and no slope.
constexpr double steepest_slope = 85;

/// Measures an obstacle with rays. Heights are from the ground under the body, or in the air from its feet.
class ObstacleGauge {
 public:
  ObstacleGauge(const World& world, const CharacterSettings& settings, const CharacterState& body, const Wall& wall)
      : world_(world),
        settings_(settings),
        body_(body),
        wall_(wall),
        margin_(settings.radius * tolerance::volume_gap),
        floor_(body.position - body.up * body.ground.foot_drop),
        ahead_(across(-wall.normal, body.up)) {
    // On a slope, a step is as high as it is where the ground meets it.
    const Vec3 top = at_height(wall.point - ahead_ * margin_, height_of(wall.point));
    const auto foot = body.grounded
                          ? ray(top + body.up * (margin_ / 2), body.up * -(height_of(top) + settings.step_height))
                          : std::nullopt;
    if (foot && degrees_of(foot->normal) <= settings.max_slope && foot->fraction > 0) floor_ = foot->point;
  }

  [[nodiscard]] Stop measure() const {
    const Vec3 beyond = wall_.point + ahead_ * margin_;
    if (const auto stop = low_ceiling(beyond, 0)) return *stop;
    const auto face = ray(wall_.point - ahead_ * margin_ - body_.up * (margin_ / 4), ahead_ * (2 * margin_));
    const double degrees = degrees_of(face && face->fraction > 0 ? face->normal : wall_.normal);
    if (degrees > settings_.max_slope && degrees < steepest_slope) {
      return {wall_, StopReason::steep_slope, wall_.point, degrees, settings_.max_slope};
    }
    const auto top = ray(at_height(beyond, body_.height), body_.up * -body_.height);
    const Stop wall{wall_, StopReason::wall, wall_.point};
    if (!top || top->fraction == 0 || degrees_of(top->normal) > settings_.max_slope) {
      return headroom_over_step(beyond).value_or(wall);
    }
    const double rise = height_of(top->point);
    if (rise > settings_.step_height) return {*top, StopReason::high_step, top->point, rise, settings_.step_height};
    return headroom_over_step(beyond).value_or(wall);
  }

 private:
  [[nodiscard]] double height_of(const Vec3& point) const { return dot(point - floor_, body_.up); }
  [[nodiscard]] Vec3 at_height(const Vec3& point, double height) const {
    return point + body_.up * (height - height_of(point));
  }
  [[nodiscard]] double degrees_of(const Vec3& normal) const {
    return atan2_degrees(length(cross(normal, body_.up)), dot(normal, body_.up));
  }
  [[nodiscard]] std::optional<WorldHit> ray(const Vec3& from, const Vec3& way) const {
    return world_.cast_ray(from, way, settings_.filter);
  }

  /// For a floor at the height `rise`. A gap that no body of this width could pass is part of a wall.
  [[nodiscard]] std::optional<Stop> low_ceiling(const Vec3& place, double rise) const {
    const Vec3 from = at_height(body_.position, rise + settings_.radius);
    const Vec3 under = at_height(place, rise + settings_.radius);
    const auto ceiling =
        ray(from, under - from) ? std::nullopt : ray(under, body_.up * (body_.height - settings_.radius + margin_));
    const double headroom = ceiling ? height_of(ceiling->point) - rise : 0;
    if (headroom < std::min(2 * settings_.radius, body_.height / 2)) return std::nullopt;
    return Stop{*ceiling, StopReason::low_ceiling, ceiling->point, headroom, body_.height};
  }

  [[nodiscard]] std::optional<Stop> headroom_over_step(const Vec3& place) const {
    const auto tread =
        ray(at_height(place, settings_.step_height + margin_), body_.up * -(settings_.step_height + margin_));
    return tread && tread->fraction > 0 ? low_ceiling(place, height_of(tread->point)) : std::nullopt;
  }

  const World& world_;
  const CharacterSettings& settings_;
  const CharacterState& body_;
  const Wall& wall_;
  double margin_;
  Vec3 floor_;
  Vec3 ahead_;
};

std::string number_text(double number, int digits) {
  std::array<char, 32> text{};
  (void)std::snprintf(text.data(), text.size(), "%.*g", digits, number);
  return text.data();
}

/// With three digits, or as many more as tell the two numbers apart.
std::string comparison(const Stop& stop, const char* before, const char* between, const char* after = "") {
  const auto is_clear = [&](int digits) {
    const std::string measured = number_text(stop.measured, digits);
    const std::string limit = number_text(stop.limit, digits);
    return measured != limit && (measured + limit).find("e+") == std::string::npos;
  };
  int digits = 3;
  while (digits < 15 && !is_clear(digits)) ++digits;
  return before + number_text(stop.measured, digits) + between + number_text(stop.limit, digits) + after;
}

}  // namespace

std::optional<Stop> why_stopped(const World& world, const CharacterSettings& settings, const CharacterState& state,
                                std::span<const Contact> contacts) {
  if (first_setting_error(settings) != nullptr) return std::nullopt;
  const double least_walkable = cos_degrees(settings.max_slope) - tolerance::slope_slack;
  const Contact* hardest = nullptr;
  for (const Contact& contact : contacts) {
    const bool blocks = dot(contact.normal, state.up) < least_walkable && across(contact.normal, state.up) != Vec3{};
    if (blocks && contact.impact_speed > (hardest != nullptr ? hardest->impact_speed : 0)) hardest = &contact;
  }
  const Wall wall = hardest != nullptr ? Wall{*hardest, hardest->point, hardest->normal} : state.wall;
  const Object* object = world.find(wall.object);
  if (object == nullptr) return std::nullopt;
  if (settings.probes && std::holds_alternative<Box>(object->shape)) return Stop{wall, StopReason::probe, wall.point};
  return ObstacleGauge(world, settings, state, wall).measure();
}

std::string describe(const Stop& stop) {
  switch (stop.reason) {
    case StopReason::high_step:
      return comparison(stop, "a step of ", ", and step_height is ");
    case StopReason::steep_slope:
      return comparison(stop, "a slope of ", " degrees, and max_slope is ");
    case StopReason::low_ceiling:
      return comparison(stop, "a gap of ", " under a ceiling, and the body is ", " tall");
    case StopReason::probe:
      return "a box that a probe touches";
    case StopReason::wall:
      break;
  }
  return "a wall";
}

}  // namespace surefoot
