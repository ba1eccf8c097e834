#include "settings.hpp"

#include <array>
#include <cstddef>

#include "arguments.hpp"
#include "values.hpp"

namespace surefoot::c_api {
namespace {

/// Pairs a field of a C struct with the same field of the C++ struct.
template <class InC, class InCpp>
struct FieldMapping {
  double InC::*in_c;
  double InCpp::*in_cpp;
};

template <class InC, class InCpp, std::size_t count>
void read_fields(const std::array<FieldMapping<InC, InCpp>, count>& mappings, const InC& from, InCpp& to) {
  for (const auto& mapping : mappings) to.*mapping.in_cpp = from.*mapping.in_c;
}

template <class InC, class InCpp, std::size_t count>
void write_fields(const std::array<FieldMapping<InC, InCpp>, count>& mappings, const InCpp& from, InC& to) {
  for (const auto& mapping : mappings) to.*mapping.in_c = from.*mapping.in_cpp;
}

using CCharacter = surefoot_character_settings;
using CCamera = surefoot_camera_settings;

constexpr auto character_fields = std::to_array<FieldMapping<CCharacter, CharacterSettings>>({
    {&CCharacter::height, &CharacterSettings::height},
    {&CCharacter::radius, &CharacterSettings::radius},
    {&CCharacter::crouch_height, &CharacterSettings::crouch_height},
    {&CCharacter::step_height, &CharacterSettings::step_height},
    {&CCharacter::max_slope, &CharacterSettings::max_slope},
    {&CCharacter::run_speed, &CharacterSettings::run_speed},
    {&CCharacter::walk_speed, &CharacterSettings::walk_speed},
    {&CCharacter::crouch_speed, &CharacterSettings::crouch_speed},
    {&CCharacter::run_up_time, &CharacterSettings::run_up_time},
    {&CCharacter::air_control, &CharacterSettings::air_control},
    {&CCharacter::gravity, &CharacterSettings::gravity},
    {&CCharacter::max_fall_speed, &CharacterSettings::max_fall_speed},
    {&CCharacter::jump_height, &CharacterSettings::jump_height},
    {&CCharacter::jump_cut, &CharacterSettings::jump_cut},
    {&CCharacter::coyote_time, &CharacterSettings::coyote_time},
    {&CCharacter::jump_buffer_time, &CharacterSettings::jump_buffer_time},
    {&CCharacter::kill_y, &CharacterSettings::kill_y},
});

constexpr auto probe_fields = std::to_array<FieldMapping<CCharacter, ProbeSettings>>({
    {&CCharacter::half_width, &ProbeSettings::half_width},
    {&CCharacter::front, &ProbeSettings::front},
    {&CCharacter::back, &ProbeSettings::back},
    {&CCharacter::origin_height, &ProbeSettings::origin_height},
    {&CCharacter::speed_unit, &ProbeSettings::speed_unit},
    {&CCharacter::probe_factor, &ProbeSettings::probe_factor},
    {&CCharacter::grid, &ProbeSettings::grid},
});

constexpr auto jump_fields = std::to_array<FieldMapping<CCharacter, RunningJump>>({
    {&CCharacter::running_jump_up, &RunningJump::up},
    {&CCharacter::running_jump_forward, &RunningJump::forward},
    {&CCharacter::running_jump_scale, &RunningJump::scale},
});

constexpr auto camera_fields = std::to_array<FieldMapping<CCamera, CameraSettings>>({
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
  read_fields(character_fields, given, converted);
  if (uses_probes(given.mover)) {
    read_fields(probe_fields, given, converted.probes.emplace());
    if (given.running_jump_up != 0) read_fields(jump_fields, given, converted.probes->running_jump.emplace());
  }
  throw_if_error(validate(converted));
  return converted;
}

CameraSettings settings_from(const surefoot_camera_settings* settings) {
  const CCamera& given = deref_sized(settings, "settings");
  CameraSettings converted{.filter = from_c(given.filter), .thin_layers = given.thin_layers};
  read_fields(camera_fields, given, converted);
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
  write_fields(character_fields, settings, written);
  // A capsule gets the default probe settings for its height, so that the caller may change just the `mover` field.
  const ProbeSettings probes = settings.probes.value_or(*CharacterSettings::for_probes(settings.height).probes);
  write_fields(probe_fields, probes, written);
  write_fields(jump_fields, probes.running_jump.value_or(RunningJump{}), written);
}

void write(const CameraSettings& settings, surefoot_camera_settings* target) {
  CCamera& written = deref_sized(target, "settings");
  written.filter = to_c(settings.filter);
  written.thin_layers = settings.thin_layers;
  write_fields(camera_fields, settings, written);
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
