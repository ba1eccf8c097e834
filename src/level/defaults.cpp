#include <algorithm>

#include "level/schema.hpp"
#include "surefoot/level.hpp"

namespace surefoot {
namespace {

/// The usual height, or as much more as the stated parts of the body need.
double default_height(const LevelCharacter& character) {
  return std::max({CharacterSettings{}.height, 2 * character.radius.value_or(0), character.crouch_height.value_or(0),
                   2 * character.step_height.value_or(0), character.origin_height.value_or(0)});
}

CharacterSettings defaults_for(const LevelCharacter& character) {
  const double height = character.height.value_or(default_height(character));
  const bool has_probes = character.mover == CharacterMover::probes;
  CharacterSettings defaults =
      has_probes ? CharacterSettings::for_probes(height) : CharacterSettings::for_height(height);
  // Defaults give way only to values that could be right, so that an error blames the field that was stated.
  if (const double half_width = character.half_width.value_or(0); has_probes && half_width > 0) {
    defaults.radius = std::min(half_width, height / 2);
  }
  if (const double crouch_height = character.crouch_height.value_or(0); crouch_height > 0) {
    defaults.radius = std::min(defaults.radius, crouch_height / 2);
  }
  if (const double radius = character.radius.value_or(defaults.radius); 2 * radius <= defaults.height) {
    defaults.crouch_height = std::max(defaults.crouch_height, 2 * radius);
  }
  if (const double run_speed = character.run_speed.value_or(infinity); run_speed >= 0) {
    defaults.walk_speed = std::min(defaults.walk_speed, run_speed);
    defaults.crouch_speed = std::min(defaults.crouch_speed, run_speed);
  }
  return defaults;
}

template <class Value>
void take(Value& setting, const std::optional<Value>& stated) {
  setting = stated.value_or(setting);
}

void take_probes(ProbeSettings& probes, const LevelCharacter& character) {
  take(probes.half_width, character.half_width);
  take(probes.front, character.front);
  take(probes.back, character.back);
  take(probes.origin_height, character.origin_height);
  take(probes.speed_unit, character.speed_unit);
  take(probes.probe_factor, character.probe_factor);
  take(probes.grid, character.grid);
  if (const auto& jump = character.running_jump)
    probes.running_jump = {jump->up, jump->forward, jump->scale.value_or(1)};
}

Vec3 outward_or_in(const Vec3& outward, std::optional<bool> inside) {
  return normalized(inside.value_or(false) ? -outward : outward);
}

}  // namespace

CharacterSettings settings_of(const LevelCharacter& character) {
  CharacterSettings settings = defaults_for(character);
  take(settings.height, character.height);
  take(settings.radius, character.radius);
  take(settings.crouch_height, character.crouch_height);
  take(settings.step_height, character.step_height);
  take(settings.max_slope, character.max_slope);
  take(settings.run_speed, character.run_speed);
  take(settings.walk_speed, character.walk_speed);
  take(settings.crouch_speed, character.crouch_speed);
  take(settings.run_up_time, character.run_up_time);
  take(settings.air_control, character.air_control);
  take(settings.gravity, character.gravity);
  take(settings.max_fall_speed, character.max_fall_speed);
  take(settings.jump_height, character.jump_height);
  take(settings.jump_cut, character.jump_cut);
  take(settings.coyote_time, character.coyote_time);
  take(settings.jump_buffer_time, character.jump_buffer_time);
  take(settings.kill_y, character.kill_y);
  take(settings.filter.layers, character.collides_with);
  if (settings.probes) take_probes(*settings.probes, character);
  return settings;
}

CameraSettings camera_settings_of(const LevelCharacter& character) {
  CameraSettings settings = CameraSettings::for_height(settings_of(character).height);
  const LevelCamera& camera = character.camera;
  // As for the body, a default gives way to a stated field.
  settings.min_pitch = std::min(settings.min_pitch, std::max(camera.max_pitch.value_or(infinity), -90.0));
  settings.max_pitch = std::max(settings.max_pitch, std::min(camera.min_pitch.value_or(-infinity), 90.0));
  take(settings.distance, camera.distance);
  take(settings.pivot_share, camera.pivot_share);
  take(settings.min_pitch, camera.min_pitch);
  take(settings.max_pitch, camera.max_pitch);
  take(settings.field_of_view, camera.field_of_view);
  take(settings.near_distance, camera.near_distance);
  take(settings.ease_out_time, camera.ease_out_time);
  take(settings.rise_time, camera.rise_time);
  take(settings.max_lag, camera.max_lag);
  take(settings.thin_size, camera.thin_size);
  take(settings.thin_layers, camera.thin_layers);
  take(settings.filter.layers, camera.collides_with);
  return settings;
}

Role role_of(const LevelObject& object) { return object.role.value_or(Role::solid); }

bool is_door(const LevelMotion& motion) {
  return std::holds_alternative<HingeMotion>(motion) || std::holds_alternative<SlideMotion>(motion);
}

std::string_view name_of(GameEventType type) { return level::enum_name(type); }

Vec3 up_at(const LevelUp& up, const Vec3& position) {
  if (const auto* point = std::get_if<PointUp>(&up)) {
    return outward_or_in(position - point->center.value_or(Vec3{}), point->inside);
  }
  if (const auto* axis = std::get_if<AxisUp>(&up)) {
    const Vec3 along = normalized(axis->direction);
    const Vec3 offset = position - axis->center.value_or(Vec3{});
    return outward_or_in(offset - along * dot(offset, along), axis->inside);
  }
  return normalized(std::get_if<FixedUp>(&up)->direction);
}

Transform transform_of(const LevelObject& object) {
  Transform transform;
  if (object.position) transform.position = *object.position;
  if (object.rotation) transform.rotation = Rotation::from_degrees(*object.rotation);
  if (object.scale) transform.scale = *object.scale;
  return transform;
}

LevelCharacter player_character(const Level& level) {
  for (const LevelCharacter& character : level.characters) {
    if (!level.player.character || character.name == *level.player.character) return character;
  }
  return {.name = "player"};
}

}  // namespace surefoot
