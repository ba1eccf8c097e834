#include <algorithm>

#include "surefoot/level.hpp"

namespace surefoot {
namespace {

/// The usual height, or as much more as the stated parts of the body need.
double default_height(const LevelCharacter& character) {
  return std::max({CharacterSettings{}.height, 2 * character.radius.value_or(0), character.crouch_height.value_or(0),
                   2 * character.step_height.value_or(0)});
}

CharacterSettings defaults_for(const LevelCharacter& character) {
  CharacterSettings defaults = CharacterSettings::for_height(character.height.value_or(default_height(character)));
  // Defaults give way only to values that could be right, so that an error blames the field that was stated.
  if (const double crouch_height = character.crouch_height.value_or(0); crouch_height > 0) {
    defaults.radius = std::min(defaults.radius, crouch_height / 2);
  }
  if (const double radius = character.radius.value_or(0); 2 * radius <= defaults.height) {
    defaults.crouch_height = std::max(defaults.crouch_height, 2 * radius);
  }
  if (const double run_speed = character.run_speed.value_or(infinity); run_speed >= 0) {
    defaults.walk_speed = std::min(defaults.walk_speed, run_speed);
    defaults.crouch_speed = std::min(defaults.crouch_speed, run_speed);
  }
  return defaults;
}

}  // namespace

CharacterSettings settings_of(const LevelCharacter& character) {
  CharacterSettings settings = defaults_for(character);
  const auto take = [](auto& setting, const auto& stated) { setting = stated.value_or(setting); };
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
  return settings;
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
