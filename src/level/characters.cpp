#include "level/characters.hpp"

#include <algorithm>
#include <limits>

namespace surefoot {
namespace {

/// The default height, raised if the stated radius or other heights would not fit it.
double default_height(const LevelCharacter& character) {
  return std::max({CharacterSettings{}.height, 2 * character.radius.value_or(0), character.crouch_height.value_or(0),
                   2 * character.step_height.value_or(0), character.origin_height.value_or(0)});
}

bool has_probes(const LevelCharacter& character) { return character.mover == CharacterMover::probes; }
bool has_box(const LevelCharacter& character) { return character.body == BodyShape::box && !has_probes(character); }

CharacterSettings defaults_for(const LevelCharacter& character) {
  const double height = character.height.value_or(default_height(character));
  CharacterSettings defaults =
      has_probes(character) ? CharacterSettings::for_probes(height) : CharacterSettings::for_height(height);
  // Defaults adapt to stated values, but not to invalid ones. Otherwise an error could name a field that was left out.
  if (const double half_width = character.half_width.value_or(0); has_probes(character) && half_width > 0) {
    defaults.radius = std::min(half_width, height / 2);
  }
  if (const double crouch_height = character.crouch_height.value_or(0); crouch_height > 0) {
    defaults.radius = std::min(defaults.radius, crouch_height / 2);
  }
  if (const double radius = character.radius.value_or(defaults.radius); 2 * radius <= defaults.height) {
    defaults.crouch_height = std::max(defaults.crouch_height, 2 * radius);
  }
  if (has_box(character)) {
    const double radius = character.radius.value_or(0) > 0 ? *character.radius : defaults.radius;
    defaults.box = {radius, radius, radius};
  }
  if (const double run_speed = character.run_speed.value_or(infinity); run_speed >= 0) {
    defaults.walk_speed = std::min(defaults.walk_speed, run_speed);
    defaults.crouch_speed = std::min(defaults.crouch_speed, run_speed);
  }
  return defaults;
}

template <class Value>
void override_with(Value& setting, const std::optional<Value>& stated) {
  setting = stated.value_or(setting);
}

void override_with(std::optional<double>& setting, const std::optional<double>& stated) { setting = stated; }

/// A count that is too large for an int stays out of range.
void override_with(int& setting, const std::optional<std::int64_t>& stated) {
  setting = static_cast<int>(std::clamp<std::int64_t>(stated.value_or(setting), -1, std::numeric_limits<int>::max()));
}

void add_abilities(CharacterSettings& settings, const LevelCharacter& character) {
  const double scale = settings.height / CharacterSettings{}.height;
  if (const auto& dash = character.dash) {
    const DashSettings usual;
    settings.dash = {dash->distance.value_or(usual.distance * scale), dash->time.value_or(usual.time),
                     dash->cooldown.value_or(usual.cooldown)};
  }
  if (const auto& wall_jump = character.wall_jump) {
    const WallJumpSettings usual;
    settings.wall_jump = {wall_jump->speed.value_or(usual.speed * scale),
                          wall_jump->slide_speed.value_or(usual.slide_speed * scale)};
  }
}

}  // namespace

CharacterSettings settings_of(const LevelCharacter& character) {
  CharacterSettings settings = defaults_for(character);
  zip_settings(settings, character, [](auto& setting, const auto& stated) { override_with(setting, stated); });
  add_abilities(settings, character);
  override_with(settings.filter.layers, character.collides_with);
  if (const auto& jump = character.running_jump; jump && settings.probes) {
    settings.probes->running_jump = {jump->up, jump->forward, jump->scale.value_or(1)};
  }
  return settings;
}

CameraSettings camera_settings_of(const LevelCharacter& character) {
  const LevelCamera& camera = character.camera;
  const auto defaults = camera.first_person.value_or(false) ? CameraSettings::first_person : CameraSettings::for_height;
  CameraSettings settings = defaults(settings_of(character).height);
  // As for the body, a default adapts to a stated field.
  settings.min_pitch = std::min(settings.min_pitch, std::max(camera.max_pitch.value_or(infinity), -90.0));
  settings.max_pitch = std::max(settings.max_pitch, std::min(camera.min_pitch.value_or(-infinity), 90.0));
  override_with(settings.distance, camera.distance);
  override_with(settings.pivot_share, camera.pivot_share);
  override_with(settings.min_pitch, camera.min_pitch);
  override_with(settings.max_pitch, camera.max_pitch);
  override_with(settings.field_of_view, camera.field_of_view);
  override_with(settings.near_distance, camera.near_distance);
  override_with(settings.ease_out_time, camera.ease_out_time);
  override_with(settings.rise_time, camera.rise_time);
  override_with(settings.max_lag, camera.max_lag);
  override_with(settings.thin_size, camera.thin_size);
  override_with(settings.thin_layers, camera.thin_layers);
  override_with(settings.filter.layers, camera.collides_with);
  return settings;
}

Vec3 kill_axis_of(const Level& level) {
  return level.up && std::holds_alternative<FixedUp>(*level.up) ? up_at(*level.up, {}) : Vec3{0, 1, 0};
}

LevelCharacter player_character(const Level& level) {
  for (const LevelCharacter& character : level.characters) {
    if (!level.player.character || character.name == *level.player.character) return character;
  }
  return {.name = "player"};
}

SettingScope level::scope_of(std::string_view field) {
  SettingScope scope = field == "running_jump" ? SettingScope::probes : SettingScope::any_body;
  for_each_setting([&]<class Row>(Row) {
    if (Row::info.name == field) scope = Row::info.scope;
  });
  return scope;
}

bool level::field_applies(const LevelCharacter& character, std::string_view field) {
  if (field == "body") return !has_probes(character);
  return is_in_scope(scope_of(field), has_box(character), has_probes(character));
}

std::vector<LevelCharacter> level::characters_of(const Level& level) {
  return level.characters.empty() ? std::vector{player_character(level)} : level.characters;
}

void level::set_player_height(Level& level, double height) {
  const LevelCharacter player = player_character(level);
  if (level.characters.empty()) level.characters.push_back(player);
  for (LevelCharacter& character : level.characters) {
    if (character.name == player.name) character.height = height;
  }
}

}  // namespace surefoot
