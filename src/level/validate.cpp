#include "level/validate.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "io/text.hpp"
#include "level/characters.hpp"
#include "level/checks.hpp"
#include "level/limits.hpp"
#include "level/schema.hpp"
#include "level/shapes.hpp"

namespace surefoot {
namespace level {
namespace {

constexpr double min_tick_rate = 1;
constexpr double max_tick_rate = 10'000;

MaybeError check_role(const LevelObject& object, const JsonPath& path) {
  const Role role = role_of(object);
  const auto only_for = [&](Role wanted, std::string_view field, bool is_stated) -> MaybeError {
    if (!is_stated || role == wanted) return std::nullopt;
    return ValidationError{path.field(field), "is only for the role " + io::quote(enum_name(wanted)) +
                                                  ", but the role is " + io::quote(enum_name(role))};
  };
  if (auto error = first_of({only_for(Role::solid, "layers", object.layers && !is_sensor(role)),
                             only_for(Role::solid, "hollow", object.hollow.has_value()),
                             only_for(Role::solid, "one_way", object.one_way.has_value()),
                             only_for(Role::solid, "probed", object.probed.has_value()),
                             only_for(Role::solid, "surface", object.surface != LevelSurface{}),
                             only_for(Role::hazard, "near_miss", object.near_miss.has_value()),
                             only_for(Role::goal, "needs", !object.needs.empty()),
                             only_for(Role::checkpoint, "spawn", object.spawn.has_value())})) {
    return error;
  }
  const LevelShape& shape = object.shape;
  if (role == Role::solid && std::holds_alternative<ArcShape>(shape)) {
    return ValidationError{path.field("role"), R"(an arc cannot be a solid; give it a role such as "hazard")"};
  }
  if (object.probed && !std::holds_alternative<BoxesShape>(shape) && !std::holds_alternative<BoxShape>(shape)) {
    return ValidationError{path.field("probed"),
                           R"(is only for the shapes "box" and "boxes"; all others are walls and floors)"};
  }
  if (volume_of(role) != Volume::none && !std::holds_alternative<BoxShape>(shape)) {
    return ValidationError{
        path.field("shape").field("type"),
        "must be \"box\" for the role " + io::quote(enum_name(role)) + R"(; its "look" may be any shape)"};
  }
  if (role != Role::solid && !can_be_sensor(shape)) {
    return ValidationError{
        path.field("shape").field("type"),
        "a " + std::string(enum_name(role)) +
            R"( must be a box, sphere, capsule, cylinder, hull, ramp or arc; its "look" may be any shape)"};
  }
  return check_not_negative(object.near_miss, path, "near_miss");
}

MaybeError check_surface(const LevelSurface& surface, const JsonPath& path) {
  return first_of({check_numbers(surface, path), check_not_negative(surface.grip, path, "grip"),
                   check_not_negative(surface.speed_scale, path, "speed_scale")});
}

MaybeError check_object(const LevelObject& object, const JsonPath& path) {
  if (auto error = check_name(object.name, path.field("name"))) return error;
  if (auto error = check_name(object.group, path.field("group"))) return error;
  if (auto error = check_numbers(object, path)) return error;
  if (auto error = check_scale(object.scale, object.shape, path)) return error;
  if (auto error = check_shape(object.shape, path.field("shape"))) return error;
  if (auto error = check_role(object, path)) return error;
  if (object.surface != LevelSurface{}) {
    if (auto error = check_surface(object.surface, path.field("surface"))) return error;
  }
  if (auto error = object.motion ? check_motion(*object.motion, path.field("motion")) : std::nullopt) return error;
  return object.look ? check_look(*object.look, object.shape, path.field("look")) : std::nullopt;
}

MaybeError check_objects(const Level& level, std::span<const std::size_t> changed) {
  if (level.objects.size() > max_objects)
    return too_many(JsonPath().field("objects"), level.objects.size(), max_objects);
  std::unordered_map<std::string_view, std::size_t> named;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const LevelObject& object = level.objects[i];
    if (!changed.empty() && changed.front() == i) {
      changed = changed.subspan(1);
      if (auto error = check_object(object, object_path(level, i))) return error;
    }
    if (object.name.empty()) continue;
    if (const auto [first, is_new] = named.emplace(object.name, i); !is_new) {
      return ValidationError{object_path(level, i).field("name"),
                             "objects[" + std::to_string(first->second) + "] has this name already"};
    }
  }
  return std::nullopt;
}

MaybeError check_fields_apply(const LevelCharacter& character, const JsonPath& path) {
  const auto needed = [](std::string_view field) -> std::string {
    const SettingScope scope = scope_of(field);
    if (scope == SettingScope::any_body) return "no probes, which have a box of their own";
    if (scope == SettingScope::either_box) return R"("body": "box", or with "mover": "probes")";
    return scope == SettingScope::box ? R"("body": "box")" : R"("mover": "probes")";
  };
  MaybeError error;
  for_each_field(character, [&]<class Value>(std::string_view name, const Value& value, Presence /*presence*/) {
    if (error || value == Value{} || field_applies(character, name)) return;
    error = {path.field(name), "is only for a character with " + needed(name)};
  });
  return error;
}

MaybeError check_running_jump(const LevelRunningJump& jump, const JsonPath& path) {
  return first_of({check_numbers(jump, path), check_positive(jump.up, path, "up"),
                   check_not_negative(jump.forward, path, "forward"), check_positive(jump.scale, path, "scale")});
}

MaybeError check_abilities(const LevelCharacter& character, const JsonPath& path) {
  const LevelDash dash = character.dash.value_or(LevelDash{});
  const LevelWallJump wall_jump = character.wall_jump.value_or(LevelWallJump{});
  const JsonPath in_dash = path.field("dash");
  const JsonPath in_wall_jump = path.field("wall_jump");
  if (character.modes && character.modes->size() > max_modes)
    return too_many(path.field("modes"), character.modes->size(), max_modes);
  return first_of({check_positive(dash.distance, in_dash, "distance"), check_positive(dash.time, in_dash, "time"),
                   check_not_negative(dash.cooldown, in_dash, "cooldown"),
                   check_not_negative(wall_jump.speed, in_wall_jump, "speed"),
                   check_not_negative(wall_jump.slide_speed, in_wall_jump, "slide_speed")});
}

MaybeError check_character(const LevelCharacter& character, const JsonPath& path) {
  if (character.name.empty()) return ValidationError{path, "a character needs a name"};
  if (auto error = check_name(character.name, path)) return error;
  if (auto error = check_numbers(character, path)) return error;
  if (auto error = check_fields_apply(character, path)) return error;
  if (auto error = check_abilities(character, path)) return error;
  if (const auto& jump = character.running_jump) {
    if (auto error = check_running_jump(*jump, path.field("running_jump"))) return error;
  }
  if (auto error = locate_error(validate(settings_of(character)), character, path)) return error;
  if (auto error = check_not_negative(character.reach, path, "reach")) return error;
  const JsonPath camera = path.field("camera");
  if (auto error = check_numbers(character.camera, camera)) return error;
  if (auto error = locate_error(validate(camera_settings_of(character)), character.camera, camera)) return error;
  if (!character.hit_shape) return std::nullopt;
  const auto check = [&](const auto& shape) { return check_shape(shape, path.field("hit_shape")); };
  return std::visit(check, *character.hit_shape);
}

MaybeError check_characters(const Level& level) {
  if (level.characters.size() > max_characters) {
    return too_many(JsonPath().field("characters"), level.characters.size(), max_characters);
  }
  std::unordered_set<std::string_view> names;
  for (const LevelCharacter& character : level.characters) {
    const JsonPath path = JsonPath().field("characters").field(character.name);
    if (auto error = check_character(character, path)) return error;
    if (!names.insert(character.name).second) return ValidationError{path, "another character has this name already"};
  }
  return std::nullopt;
}

MaybeError check_spawn(const Level& level, const std::optional<Vec3>& spawn, const JsonPath& path) {
  const double kill_y = player_character(level).kill_y.value_or(level.kill_y.value_or(-infinity));
  if (!spawn || dot(*spawn, kill_axis_of(level)) >= kill_y) return std::nullopt;
  return ValidationError{path, "is below kill_y, so the player would respawn for ever"};
}

MaybeError check_checkpoint(const Level& level, std::size_t index) {
  const LevelObject& object = level.objects[index];
  if (role_of(object) != Role::checkpoint) return std::nullopt;
  MaybeError error = check_spawn(level, object.spawn.value_or(object.position.value_or(Vec3{})), JsonPath());
  if (error) error->path = object_path(level, index).field(object.spawn ? "spawn" : "position");
  return error;
}

MaybeError check_up(const LevelUp& up, const JsonPath& path) {
  const auto check = [&](const auto& kind) {
    MaybeError error = check_numbers(kind, path);
    if constexpr (requires { kind.direction; }) {
      if (!error) return check_direction(kind.direction, path, "direction");
    }
    return error;
  };
  return std::visit(check, up);
}

}  // namespace

MaybeError check_name(const std::string& name, const JsonPath& path) {
  if (name.find('|') != std::string::npos)
    return ValidationError{path, "a name cannot hold \"|\", which separates events"};
  const auto is_control = [](unsigned char c) { return c < ' ' || c == '\x7f'; };
  if (std::any_of(name.begin(), name.end(), is_control))
    return ValidationError{path, "a name cannot hold a control character"};
  return std::nullopt;
}

JsonPath object_path(const Level& level, std::size_t index) {
  return JsonPath().field("objects").item(index, level.objects[index].name);
}

MaybeError check_player(const Level& level) {
  const JsonPath path = JsonPath().field("player");
  if (auto error = check_numbers(level.player, path)) return error;
  if (!level.player.character && level.characters.size() > 1) {
    return ValidationError{path.field("character"), "is missing, and there are several characters to choose from"};
  }
  if (auto error = check_character_name(level, level.player.character, path.field("character"))) return error;
  if (level.up && !level.player.position) {
    return ValidationError{path.field("position"), R"(is missing, and a level that states "up" needs it)"};
  }
  return check_spawn(level, level.player.position, path.field("position"));
}

MaybeError check_pose(const Level& level, std::size_t object) {
  const LevelObject& posed = level.objects[object];
  // Thousands may be moved in every frame, so a path is built only after an error is found.
  const bool is_wrong = number_error(posed.position) != nullptr || number_error(posed.rotation) != nullptr ||
                        number_error(posed.scale) != nullptr || check_scale(posed.scale, posed.shape, JsonPath());
  return is_wrong ? check_object(posed, object_path(level, object)) : check_checkpoint(level, object);
}

MaybeError first_error(const Level& level) {
  std::vector<std::size_t> all(level.objects.size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  return first_error(level, all);
}

MaybeError first_error(const Level& level, std::span<const std::size_t> changed) {
  if (auto error = check_numbers(level, JsonPath())) return error;
  if (const double rate = level.tick_rate.value_or(default_tick_rate); rate < min_tick_rate || rate > max_tick_rate) {
    return ValidationError{JsonPath().field("tick_rate"),
                           "must be from 1 to 10000 a second, but is " + io::format_number(rate)};
  }
  if (auto error = level.up ? check_up(*level.up, JsonPath().field("up")) : std::nullopt) return error;
  if (auto error = check_characters(level)) return error;
  if (auto error = check_player(level)) return error;
  if (auto error = check_objects(level, changed)) return error;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    if (auto error = check_checkpoint(level, i)) return error;
  }
  if (auto error = check_turn_rates(level)) return error;
  if (auto error = check_environment(level)) return error;
  if (auto error = check_lanes(level)) return error;
  if (auto error = check_total_work(level)) return error;
  return check_rules(level);
}

}  // namespace level

std::optional<Error> validate(const Level& level) {
  const auto error = level::first_error(level);
  if (!error) return std::nullopt;
  return level::to_error(*error, level.file);
}

}  // namespace surefoot
