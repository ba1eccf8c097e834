#include "settings.hpp"

#include <array>
#include <cstddef>

#include "arguments.hpp"
#include "values.hpp"

namespace surefoot::c_api {
namespace {

/// A number that two structs both have.
template <class InC, class InCpp>
struct Twin {
  double InC::*in_c;
  double InCpp::*in_cpp;
};

template <class InC, class InCpp, std::size_t count>
void read_twins(const std::array<Twin<InC, InCpp>, count>& twins, const InC& from, InCpp& to) {
  for (const auto& twin : twins) to.*twin.in_cpp = from.*twin.in_c;
}

template <class InC, class InCpp, std::size_t count>
void write_twins(const std::array<Twin<InC, InCpp>, count>& twins, const InCpp& from, InC& to) {
  for (const auto& twin : twins) to.*twin.in_c = from.*twin.in_cpp;
}

using CBody = surefoot_character_settings;
using CCamera = surefoot_camera_settings;

constexpr auto body_twins = std::to_array<Twin<CBody, CharacterSettings>>({
    {&CBody::height, &CharacterSettings::height},
    {&CBody::radius, &CharacterSettings::radius},
    {&CBody::crouch_height, &CharacterSettings::crouch_height},
    {&CBody::step_height, &CharacterSettings::step_height},
    {&CBody::max_slope, &CharacterSettings::max_slope},
    {&CBody::run_speed, &CharacterSettings::run_speed},
    {&CBody::walk_speed, &CharacterSettings::walk_speed},
    {&CBody::crouch_speed, &CharacterSettings::crouch_speed},
    {&CBody::run_up_time, &CharacterSettings::run_up_time},
    {&CBody::air_control, &CharacterSettings::air_control},
    {&CBody::gravity, &CharacterSettings::gravity},
    {&CBody::max_fall_speed, &CharacterSettings::max_fall_speed},
    {&CBody::jump_height, &CharacterSettings::jump_height},
    {&CBody::jump_cut, &CharacterSettings::jump_cut},
    {&CBody::coyote_time, &CharacterSettings::coyote_time},
    {&CBody::jump_buffer_time, &CharacterSettings::jump_buffer_time},
    {&CBody::kill_y, &CharacterSettings::kill_y},
});

constexpr auto probe_twins = std::to_array<Twin<CBody, ProbeSettings>>({
    {&CBody::half_width, &ProbeSettings::half_width},
    {&CBody::front, &ProbeSettings::front},
    {&CBody::back, &ProbeSettings::back},
    {&CBody::origin_height, &ProbeSettings::origin_height},
    {&CBody::speed_unit, &ProbeSettings::speed_unit},
    {&CBody::probe_factor, &ProbeSettings::probe_factor},
    {&CBody::grid, &ProbeSettings::grid},
});

constexpr auto jump_twins = std::to_array<Twin<CBody, RunningJump>>({
    {&CBody::running_jump_up, &RunningJump::up},
    {&CBody::running_jump_forward, &RunningJump::forward},
    {&CBody::running_jump_scale, &RunningJump::scale},
});

constexpr auto camera_twins = std::to_array<Twin<CCamera, CameraSettings>>({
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

bool is_probe_mover(uint32_t mover) {
  require(mover <= SUREFOOT_MOVER_PROBES, "mover", "is not a surefoot_mover");
  return mover == SUREFOOT_MOVER_PROBES;
}

double height_from(double height) {
  require(number_from(height, "height") > 0, "height", "must be above 0");
  return height;
}

}  // namespace

CharacterSettings settings_from(const surefoot_character_settings* settings) {
  const CBody& given = tagged(settings, "settings");
  CharacterSettings converted{.filter = from_c(given.filter)};
  read_twins(body_twins, given, converted);
  if (is_probe_mover(given.mover)) {
    read_twins(probe_twins, given, converted.probes.emplace());
    if (given.running_jump_up != 0) read_twins(jump_twins, given, converted.probes->running_jump.emplace());
  }
  accept(validate(converted));
  return converted;
}

CameraSettings settings_from(const surefoot_camera_settings* settings) {
  const CCamera& given = tagged(settings, "settings");
  CameraSettings converted{.filter = from_c(given.filter), .thin_layers = given.thin_layers};
  read_twins(camera_twins, given, converted);
  accept(validate(converted));
  return converted;
}

Input input_from(const surefoot_input* input) {
  const surefoot_input& given = tagged(input, "input");
  return {from_c(given.move, "move"), given.jump, given.crouch, given.walk,
          given.has_facing ? std::optional(number_from(given.facing, "facing")) : std::nullopt};
}

void write(const CharacterSettings& settings, surefoot_character_settings* target) {
  CBody& written = tagged(target, "settings");
  written.mover = settings.probes ? SUREFOOT_MOVER_PROBES : SUREFOOT_MOVER_CAPSULE;
  written.filter = to_c(settings.filter);
  write_twins(body_twins, settings, written);
  // A capsule's are those of a box of its height, so that changing the mover alone is valid.
  const ProbeSettings probes = settings.probes.value_or(*CharacterSettings::for_probes(settings.height).probes);
  write_twins(probe_twins, probes, written);
  write_twins(jump_twins, probes.running_jump.value_or(RunningJump{}), written);
}

void write(const CameraSettings& settings, surefoot_camera_settings* target) {
  CCamera& written = tagged(target, "settings");
  written.filter = to_c(settings.filter);
  written.thin_layers = settings.thin_layers;
  write_twins(camera_twins, settings, written);
}

}  // namespace surefoot::c_api

using namespace surefoot;
using namespace surefoot::c_api;

surefoot_status surefoot_character_settings_for_height(double height, uint32_t mover,
                                                       surefoot_character_settings* settings) {
  return guarded(__func__, [&] {
    const auto make = is_probe_mover(mover) ? CharacterSettings::for_probes : CharacterSettings::for_height;
    write(make(height_from(height)), settings);
  });
}

surefoot_status surefoot_camera_settings_for_height(double height, surefoot_camera_settings* settings) {
  return guarded(__func__, [&] { write(CameraSettings::for_height(height_from(height)), settings); });
}
