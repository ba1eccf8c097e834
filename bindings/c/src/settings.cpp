#include "settings.hpp"

#include <array>
#include <utility>

#include "arguments.hpp"
#include "character/settings_table.hpp"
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

bool uses_probes(uint32_t mover) {
  require(mover <= SUREFOOT_MOVER_PROBES, "mover", "is not a surefoot_mover");
  return mover == SUREFOOT_MOVER_PROBES;
}

double height_from(double height) {
  require(number_from(height, "height") > 0, "height", "must be above 0");
  return height;
}

}  // namespace

CharacterSettings settings_from(const surefoot_character_settings* settings) {
  const CCharacter& given = deref_sized(settings, "settings");
  CharacterSettings converted{.filter = from_c(given.filter)};
  if (uses_probes(given.mover)) {
    converted.probes.emplace();
    if (given.running_jump_up != 0) {
      RunningJump& jump = converted.probes->running_jump.emplace();
      for (const auto& [in_c, in_cpp] : jump_fields) jump.*in_cpp = given.*in_c;
    }
  }
  zip_settings(converted, given, [](double& value, double field) { value = field; });
  throw_if_error(validate(converted));
  return converted;
}

CameraSettings settings_from(const surefoot_camera_settings* settings) {
  const CCamera& given = deref_sized(settings, "settings");
  CameraSettings converted{.filter = from_c(given.filter), .thin_layers = given.thin_layers};
  for (const auto& [in_c, in_cpp] : camera_fields) converted.*in_cpp = given.*in_c;
  throw_if_error(validate(converted));
  return converted;
}

Input input_from(const surefoot_input* input) {
  const surefoot_input& given = deref_sized(input, "input");
  return {from_c(given.move, "move"), given.jump, given.crouch, given.walk,
          given.has_facing ? std::optional(number_from(given.facing, "facing")) : std::nullopt};
}

void write(const CharacterSettings& settings, surefoot_character_settings* target) {
  CCharacter& written = deref_sized(target, "settings");
  written.mover = settings.probes ? SUREFOOT_MOVER_PROBES : SUREFOOT_MOVER_CAPSULE;
  written.filter = to_c(settings.filter);
  // A capsule gets the default probe settings for its height, so that the caller may change just the `mover` field.
  CharacterSettings all = settings;
  if (!all.probes) all.probes = CharacterSettings::for_probes(settings.height).probes;
  zip_settings(all, written, [](double value, double& field) { field = value; });
  const RunningJump jump = all.probes->running_jump.value_or(RunningJump{});
  for (const auto& [in_c, in_cpp] : jump_fields) written.*in_c = jump.*in_cpp;
}

void write(const CameraSettings& settings, surefoot_camera_settings* target) {
  CCamera& written = deref_sized(target, "settings");
  written.filter = to_c(settings.filter);
  written.thin_layers = settings.thin_layers;
  for (const auto& [in_c, in_cpp] : camera_fields) written.*in_c = settings.*in_cpp;
}

}  // namespace surefoot::c_api

using namespace surefoot;
using namespace surefoot::c_api;

surefoot_status surefoot_character_settings_for_height(double height, uint32_t mover,
                                                       surefoot_character_settings* settings) {
  return guarded(__func__, [&] {
    const auto make = uses_probes(mover) ? CharacterSettings::for_probes : CharacterSettings::for_height;
    write(make(height_from(height)), settings);
  });
}

surefoot_status surefoot_camera_settings_for_height(double height, surefoot_camera_settings* settings) {
  return guarded(__func__, [&] { write(CameraSettings::for_height(height_from(height)), settings); });
}
