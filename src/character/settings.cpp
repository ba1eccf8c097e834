#include "character/settings.hpp"

#include <algorithm>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

/// False for a value that is not a number.
bool within(double value, double low, double high = tolerance::largest_coordinate) {
  return value >= low && value <= high;
}

const char* first_fault(const ProbeSettings& s, double height) {
  const auto is_extent = [&](double extent) { return within(extent, height / 1000, height * 1000); };
  if (!is_extent(s.half_width)) return "half_width: must be from a thousandth of the height to 1000 times it";
  if (!is_extent(s.front)) return "front: must be from a thousandth of the height to 1000 times it";
  if (!is_extent(s.back)) return "back: must be from a thousandth of the height to 1000 times it";
  if (!within(s.origin_height, 0, height)) return "origin_height: must be from 0 to the height";
  if (!within(s.speed_unit, tolerance::smallest_size)) return "speed_unit: must be finite and above 0";
  if (!within(s.probe_factor, 0)) return "probe_factor: must be finite and not negative";
  if (!within(s.grid, 0, std::min({s.half_width, s.front, s.back})) ||
      (s.grid > 0 && s.grid < tolerance::smallest_size)) {
    return "grid: must be from 0 to the least of half_width, front and back";
  }
  if (!s.running_jump) return nullptr;
  if (!within(s.running_jump->up, tolerance::smallest_size)) return "running_jump.up: must be finite and above 0";
  if (!within(s.running_jump->forward, 0)) return "running_jump.forward: must be finite and not negative";
  if (!within(s.running_jump->scale, tolerance::smallest_size)) return "running_jump.scale: must be finite and above 0";
  return nullptr;
}

}  // namespace

CharacterSettings CharacterSettings::for_height(double height) {
  CharacterSettings settings;
  const double scale = height / settings.height;
  settings.height = height;
  settings.radius = height / 6;
  for (double* size : {&settings.crouch_height, &settings.step_height, &settings.run_speed, &settings.walk_speed,
                       &settings.crouch_speed, &settings.gravity, &settings.jump_height}) {
    *size *= scale;
  }
  return settings;
}

CharacterSettings CharacterSettings::for_probes(double height) {
  CharacterSettings settings = for_height(height);
  settings.run_up_time = 0;
  settings.jump_cut = 1;
  settings.probes = {settings.radius, settings.radius, settings.radius, height / 4};
  return settings;
}

const char* first_fault(const CharacterSettings& s) {
  if (!within(s.height, tolerance::smallest_size)) return "height: must be a length from 1e-12 to 1e15";
  if (const char* fault = s.probes ? first_fault(*s.probes, s.height) : nullptr) return fault;
  if (!within(s.radius, tolerance::smallest_size, s.height / 2)) {
    return "radius: must be above 0 and at most half the height";
  }
  if (!within(s.crouch_height, 2 * s.radius, s.height)) {
    return "crouch_height: must be from twice the radius to the height";
  }
  if (!within(s.step_height, 0, s.height / 2)) return "step_height: must be from 0 to half the height";
  if (!within(s.max_slope, 0, 89)) return "max_slope: must be from 0 to 89 degrees";
  if (!within(s.run_speed, 0)) return "run_speed: must be finite and not negative";
  if (!within(s.walk_speed, 0)) return "walk_speed: must be finite and not negative";
  if (!within(s.crouch_speed, 0)) return "crouch_speed: must be finite and not negative";
  if (!within(s.run_up_time, 0)) return "run_up_time: must be finite and not negative";
  if (!within(s.air_control, 0, 1)) return "air_control: must be from 0 to 1";
  if (!within(s.gravity, 0)) return "gravity: must be finite and not negative";
  if (!(s.max_fall_speed > 0)) return "max_fall_speed: must be above 0";
  if (!within(s.jump_height, 0)) return "jump_height: must be finite and not negative";
  if (!within(s.jump_cut, 0, 1)) return "jump_cut: must be from 0 to 1";
  if (!within(s.coyote_time, 0)) return "coyote_time: must be finite and not negative";
  if (!within(s.jump_buffer_time, 0)) return "jump_buffer_time: must be finite and not negative";
  if (!(s.kill_y < infinity)) return "kill_y: must be a number below infinity";
  return nullptr;
}

std::optional<Error> validate(const CharacterSettings& settings) {
  const char* fault = first_fault(settings);
  return fault == nullptr ? std::nullopt : std::optional(Error{fault});
}

}  // namespace surefoot
