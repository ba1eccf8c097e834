#include "settings.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <optional>
#include <utility>

#include "arguments.hpp"
#include "character/settings_table.hpp"
#include "sized_structs.hpp"
#include "values.hpp"

namespace surefoot::c_api {
namespace {

using CCharacter = surefoot_character_settings;
using CCamera = surefoot_camera_settings;

// These pair each field of a C struct with the same field of the C++ struct.
constexpr auto jump_fields = std::to_array<std::pair<double CCharacter::*, double RunningJump::*>>({
    {&CCharacter::running_jump_up, &RunningJump::up},
    {&CCharacter::running_jump_forward, &RunningJump::forward},
    {&CCharacter::running_jump_scale, &RunningJump::scale},
});

constexpr auto camera_fields = std::to_array<std::pair<double CCamera::*, double CameraSettings::*>>({
    {&CCamera::thin_size, &CameraSettings::thin_size},
    {&CCamera::distance, &CameraSettings::distance},
    {&CCamera::pivot_share, &CameraSettings::pivot_share},
    {&CCamera::min_pitch, &CameraSettings::min_pitch},
    {&CCamera::max_pitch, &CameraSettings::max_pitch},
    {&CCamera::field_of_view, &CameraSettings::field_of_view},
    {&CCamera::aspect, &CameraSettings::aspect},
    {&CCamera::near_distance, &CameraSettings::near_distance},
    {&CCamera::ease_out_time, &CameraSettings::ease_out_time},
    {&CCamera::rise_time, &CameraSettings::rise_time},
    {&CCamera::max_lag, &CameraSettings::max_lag},
});

surefoot_mover mover_from(uint32_t mover) {
  require(mover <= SUREFOOT_MOVER_BOX, "mover", "is not a surefoot_mover");
  return static_cast<surefoot_mover>(mover);
}

surefoot_mover mover_of(const CharacterSettings& settings) {
  if (settings.box) return SUREFOOT_MOVER_BOX;
  return settings.probes ? SUREFOOT_MOVER_PROBES : SUREFOOT_MOVER_CAPSULE;
}

double height_from(double height) {
  require(number_from(height, "height") > 0, "height", "must be above 0");
  return height;
}

/// Between a row of the settings table and its field in C, whose types differ for a count and an optional number.
struct CopySetting {
  void operator()(double& value, const double& field) const { value = field; }
  void operator()(std::optional<double>& value, const double& field) const { value = field; }
  void operator()(int& value, const uint32_t& field) const {
    value = static_cast<int>(std::min<uint32_t>(field, INT_MAX));
  }
  void operator()(const double& value, double& field) const { field = value; }
  void operator()(const std::optional<double>& value, double& field) const { field = value.value_or(0); }
  void operator()(const int& value, uint32_t& field) const { field = static_cast<uint32_t>(value); }
};

/// What the settings lack is written with its defaults for their height, so that the caller may change just `mover` or
/// a flag.
CCharacter c_settings_of(const CharacterSettings& settings) {
  CharacterSettings all = settings;
  if (!all.probes) all.probes = CharacterSettings::for_probes(settings.height).probes;
  all.braking_time = settings.braking_time.value_or(settings.run_up_time);
  all.air_drag = settings.air_drag.value_or(settings.air_control);
  const double scale = settings.height / CharacterSettings{}.height;
  const DashSettings dash = settings.dash.value_or(DashSettings{.distance = DashSettings{}.distance * scale});
  const WallJumpSettings wall_jump = settings.wall_jump.value_or(
      WallJumpSettings{WallJumpSettings{}.speed * scale, WallJumpSettings{}.slide_speed * scale});
  CCharacter written{.mover = mover_of(settings),
                     .filter = to_c(settings.filter),
                     .has_braking_time = settings.braking_time.has_value(),
                     .has_air_drag = settings.air_drag.has_value(),
                     .has_dash = settings.dash.has_value(),
                     .has_wall_jump = settings.wall_jump.has_value(),
                     .dash = {dash.distance, dash.time, dash.cooldown},
                     .wall_jump = {wall_jump.speed, wall_jump.slide_speed},
                     .has_heading = settings.box && settings.box->heading};
  zip_settings(std::as_const(all), written, CopySetting());
  const RunningJump jump = all.probes->running_jump.value_or(RunningJump{});
  for (const auto& [in_c, in_cpp] : jump_fields) written.*in_c = jump.*in_cpp;
  return written;
}

}  // namespace

CharacterSettings settings_from(const surefoot_character_settings* settings) {
  const double height = read_sized(settings, "settings").height;
  const CCharacter given = read_sized(settings, "settings", c_settings_of(CharacterSettings::for_height(height)));
  CharacterSettings converted{.filter = from_c(given.filter)};
  const surefoot_mover mover = mover_from(given.mover);
  if (mover == SUREFOOT_MOVER_BOX) converted.box.emplace();
  if (mover == SUREFOOT_MOVER_PROBES) {
    converted.probes.emplace();
    if (given.running_jump_up != 0) {
      RunningJump& jump = converted.probes->running_jump.emplace();
      for (const auto& [in_c, in_cpp] : jump_fields) jump.*in_cpp = given.*in_c;
    }
  }
  zip_settings(converted, given, CopySetting());
  if (converted.box && !given.has_heading) converted.box->heading.reset();
  if (!given.has_braking_time) converted.braking_time.reset();
  if (!given.has_air_drag) converted.air_drag.reset();
  if (given.has_dash) converted.dash = DashSettings{given.dash.distance, given.dash.time, given.dash.cooldown};
  if (given.has_wall_jump) converted.wall_jump = WallJumpSettings{given.wall_jump.speed, given.wall_jump.slide_speed};
  throw_if_error(validate(converted));
  return converted;
}

CameraSettings settings_from(const surefoot_camera_settings* settings) {
  const CCamera given = read_sized(settings, "settings");
  CameraSettings converted{
      .filter = from_c(given.filter), .thin_layers = given.thin_layers, .smooths_only_steps = given.smooths_only_steps};
  for (const auto& [in_c, in_cpp] : camera_fields) converted.*in_cpp = given.*in_c;
  throw_if_error(validate(converted));
  return converted;
}

void write(const CharacterSettings& settings, surefoot_character_settings* target) {
  write_sized(target, "settings", c_settings_of(settings));
}

void write(const CameraSettings& settings, surefoot_camera_settings* target) {
  CCamera written{.thin_layers = settings.thin_layers,
                  .filter = to_c(settings.filter),
                  .smooths_only_steps = settings.smooths_only_steps};
  for (const auto& [in_c, in_cpp] : camera_fields) written.*in_c = settings.*in_cpp;
  write_sized(target, "settings", written);
}

}  // namespace surefoot::c_api

using namespace surefoot;
using namespace surefoot::c_api;

surefoot_status surefoot_character_settings_for_height(double height, uint32_t mover,
                                                       surefoot_character_settings* settings) {
  return guarded(__func__, [&] {
    constexpr std::array by_mover{CharacterSettings::for_height, CharacterSettings::for_probes,
                                  CharacterSettings::for_box};
    write(by_mover[mover_from(mover)](height_from(height)), settings);
  });
}

surefoot_status surefoot_camera_settings_for_height(double height, surefoot_camera_settings* settings) {
  return guarded(__func__, [&] { write(CameraSettings::for_height(height_from(height)), settings); });
}

surefoot_status surefoot_camera_settings_first_person(double height, surefoot_camera_settings* settings) {
  return guarded(__func__, [&] { write(CameraSettings::first_person(height_from(height)), settings); });
}
