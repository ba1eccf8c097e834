#include "level/validate.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "io/suggestions.hpp"
#include "io/text.hpp"
#include "level/checks.hpp"
#include "level/limits.hpp"
#include "level/schema.hpp"

namespace surefoot {
namespace level {
namespace {

constexpr double least_tick_rate = 1;
constexpr double most_tick_rate = 10'000;

Found check_name(const std::string& name, const JsonPath& place) {
  if (name.find('|') != std::string::npos)
    return ValidationError{place, "a name cannot hold \"|\", which separates events"};
  const auto is_control = [](unsigned char c) { return c < ' ' || c == '\x7f'; };
  if (std::any_of(name.begin(), name.end(), is_control))
    return ValidationError{place, "a name cannot hold a control character"};
  return std::nullopt;
}

Found check_role(const LevelObject& object, const JsonPath& place) {
  const Role role = role_of(object);
  const auto only_for = [&](Role wanted, std::string_view field, bool is_stated) -> Found {
    if (!is_stated || role == wanted) return std::nullopt;
    return ValidationError{place.field(field), "is only for the role " + io::quote(word_for(wanted)) +
                                                   ", but the role is " + io::quote(word_for(role))};
  };
  if (auto found = first_of({only_for(Role::solid, "layers", object.layers.has_value()),
                             only_for(Role::solid, "hollow", object.hollow.has_value()),
                             only_for(Role::solid, "one_way", object.one_way.has_value()),
                             only_for(Role::solid, "probed", object.probed.has_value()),
                             only_for(Role::hazard, "near_miss", object.near_miss.has_value()),
                             only_for(Role::goal, "needs", !object.needs.empty()),
                             only_for(Role::checkpoint, "spawn", object.spawn.has_value())})) {
    return found;
  }
  const LevelShape& shape = object.shape;
  if (role == Role::solid && std::holds_alternative<ArcShape>(shape)) {
    return ValidationError{place.field("role"), R"(an arc cannot be a solid; give it a role such as "hazard")"};
  }
  const bool is_set = std::holds_alternative<BoxesShape>(shape);
  if (object.probed && !is_set && !std::holds_alternative<BoxShape>(shape)) {
    return ValidationError{place.field("probed"),
                           R"(is only for the shapes "box" and "boxes"; all others are walls and floors)"};
  }
  const bool is_sheet = std::holds_alternative<MeshShape>(shape) || std::holds_alternative<ModelShape>(shape) ||
                        std::holds_alternative<TerrainShape>(shape);
  if (role != Role::solid && (is_sheet || is_set)) {
    return ValidationError{
        place.field("shape").field("type"),
        "a " + std::string(word_for(role)) + R"( must be a box, sphere, capsule or arc; its "look" may be any shape)"};
  }
  return check_from_zero(object.near_miss, place, "near_miss");
}

Found check_object(const LevelObject& object, const JsonPath& place) {
  if (auto found = check_name(object.name, place.field("name"))) return found;
  if (auto found = check_numbers(object, place)) return found;
  if (auto found = check_scale(object.scale, object.shape, place)) return found;
  if (auto found = check_shape(object.shape, place.field("shape"))) return found;
  if (auto found = check_role(object, place)) return found;
  if (auto found = object.motion ? check_motion(*object.motion, place.field("motion")) : std::nullopt) return found;
  return object.look ? check_look(*object.look, object.shape, place.field("look")) : std::nullopt;
}

Found check_objects(const Level& level, std::span<const std::size_t> suspects) {
  if (level.objects.size() > max_objects)
    return too_many(JsonPath().field("objects"), level.objects.size(), max_objects);
  std::unordered_map<std::string_view, std::size_t> named;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const LevelObject& object = level.objects[i];
    if (!suspects.empty() && suspects.front() == i) {
      suspects = suspects.subspan(1);
      if (auto found = check_object(object, place_of_object(level, i))) return found;
    }
    if (object.name.empty()) continue;
    if (const auto [first, is_new] = named.emplace(object.name, i); !is_new) {
      return ValidationError{place_of_object(level, i).field("name"),
                             "objects[" + std::to_string(first->second) + "] has this name already"};
    }
  }
  return std::nullopt;
}

Found check_mover(const LevelCharacter& character, const JsonPath& place) {
  if (character.mover == CharacterMover::probes) return std::nullopt;
  const std::initializer_list<std::pair<std::string_view, bool>> fields{
      {"half_width", character.half_width.has_value()},
      {"front", character.front.has_value()},
      {"back", character.back.has_value()},
      {"origin_height", character.origin_height.has_value()},
      {"running_jump", character.running_jump.has_value()},
      {"speed_unit", character.speed_unit.has_value()},
      {"probe_factor", character.probe_factor.has_value()},
      {"grid", character.grid.has_value()},
  };
  for (const auto& [name, is_stated] : fields) {
    if (is_stated) return ValidationError{place.field(name), R"(is only for a character with "mover": "probes")"};
  }
  return std::nullopt;
}

Found check_running_jump(const LevelRunningJump& jump, const JsonPath& place) {
  return first_of({check_numbers(jump, place), check_above_zero(jump.up, place, "up"),
                   check_from_zero(jump.forward, place, "forward"), check_above_zero(jump.scale, place, "scale")});
}

Found check_character(const LevelCharacter& character, const JsonPath& place) {
  if (character.name.empty()) return ValidationError{place, "a character needs a name"};
  if (auto found = check_name(character.name, place)) return found;
  if (auto found = check_numbers(character, place)) return found;
  if (auto found = check_mover(character, place)) return found;
  if (const auto& jump = character.running_jump) {
    if (auto found = check_running_jump(*jump, place.field("running_jump"))) return found;
  }
  if (auto found = blame(validate(settings_of(character)), character, place)) return found;
  if (auto found = check_from_zero(character.reach, place, "reach")) return found;
  const JsonPath camera = place.field("camera");
  if (auto found = check_numbers(character.camera, camera)) return found;
  if (auto found = blame(validate(camera_settings_of(character)), character.camera, camera)) return found;
  if (!character.hit_shape) return std::nullopt;
  const auto check = [&](const auto& shape) { return check_shape(shape, place.field("hit_shape")); };
  return std::visit(check, *character.hit_shape);
}

Found check_characters(const Level& level) {
  if (level.characters.size() > max_characters) {
    return too_many(JsonPath().field("characters"), level.characters.size(), max_characters);
  }
  std::unordered_set<std::string_view> names;
  for (const LevelCharacter& character : level.characters) {
    const JsonPath place = JsonPath().field("characters").field(character.name);
    if (auto found = check_character(character, place)) return found;
    if (!names.insert(character.name).second) return ValidationError{place, "another character has this name already"};
  }
  return std::nullopt;
}

Found check_player_character(const Level& level, const JsonPath& place) {
  std::vector<std::string_view> names;
  names.reserve(level.characters.size());
  for (const LevelCharacter& character : level.characters) names.emplace_back(character.name);
  const auto& name = level.player.character;
  if (!name && names.size() > 1)
    return ValidationError{place, "is missing, and there are several characters to choose from"};
  if (name && std::find(names.begin(), names.end(), *name) == names.end()) {
    return ValidationError{place, "no character is called " + io::quote(*name) + "; " + io::suggestion(*name, names)};
  }
  return std::nullopt;
}

Found check_spawn(const Level& level, const std::optional<Vec3>& spawn, const JsonPath& place) {
  const double kill_y = player_character(level).kill_y.value_or(level.kill_y.value_or(-infinity));
  if (!spawn || spawn->y >= kill_y) return std::nullopt;
  return ValidationError{place, "is below kill_y, so the player would respawn for ever"};
}

Found check_player(const Level& level) {
  const JsonPath place = JsonPath().field("player");
  if (auto found = check_numbers(level.player, place)) return found;
  if (auto found = check_player_character(level, place.field("character"))) return found;
  if (level.up && !level.player.position) {
    return ValidationError{place.field("position"), R"(is missing, and a level that states "up" needs it)"};
  }
  return check_spawn(level, level.player.position, place.field("position"));
}

Found check_checkpoint(const Level& level, std::size_t index) {
  const LevelObject& object = level.objects[index];
  if (role_of(object) != Role::checkpoint) return std::nullopt;
  Found found = check_spawn(level, object.spawn.value_or(object.position.value_or(Vec3{})), JsonPath());
  if (found) found->place = place_of_object(level, index).field(object.spawn ? "spawn" : "position");
  return found;
}

Found check_checkpoints(const Level& level) {
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    if (auto found = check_checkpoint(level, i)) return found;
  }
  return std::nullopt;
}

Found check_turn_rates(const Level& level) {
  const double tick_rate = level.tick_rate.value_or(default_tick_rate);
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const LevelObject& object = level.objects[i];
    // A place is spelt out only for the one that is wrong.
    if (!object.motion || role_of(object) != Role::solid || !check_turn_rate(*object.motion, tick_rate, {})) continue;
    return check_turn_rate(*object.motion, tick_rate, place_of_object(level, i).field("motion"));
  }
  return std::nullopt;
}

Found check_up(const LevelUp& up, const JsonPath& place) {
  const auto check = [&](const auto& kind) {
    Found found = check_numbers(kind, place);
    if constexpr (requires { kind.direction; }) {
      if (!found) return check_direction(kind.direction, place, "direction");
    }
    return found;
  };
  return std::visit(check, up);
}

}  // namespace

JsonPath place_of_object(const Level& level, std::size_t index) {
  return JsonPath().field("objects").item(index, level.objects[index].name);
}

std::optional<ValidationError> check_pose(const Level& level, std::size_t object) {
  const LevelObject& posed = level.objects[object];
  // Thousands may be moved in every frame, so a place is spelt out only for one that is wrong.
  const bool is_wrong = number_fault(posed.position) != nullptr || number_fault(posed.rotation) != nullptr ||
                        number_fault(posed.scale) != nullptr || check_scale(posed.scale, posed.shape, JsonPath());
  return is_wrong ? check_object(posed, place_of_object(level, object)) : check_checkpoint(level, object);
}

std::optional<ValidationError> first_fault(const Level& level) {
  std::vector<std::size_t> all(level.objects.size());
  std::iota(all.begin(), all.end(), std::size_t{0});
  return first_fault(level, all);
}

std::optional<ValidationError> first_fault(const Level& level, std::span<const std::size_t> suspects) {
  if (auto found = check_numbers(level, JsonPath())) return found;
  if (const double rate = level.tick_rate.value_or(default_tick_rate);
      rate < least_tick_rate || rate > most_tick_rate) {
    return ValidationError{JsonPath().field("tick_rate"),
                           "must be from 1 to 10000 a second, but is " + io::format_number(rate)};
  }
  if (auto found = level.up ? check_up(*level.up, JsonPath().field("up")) : std::nullopt) return found;
  if (auto found = check_characters(level)) return found;
  if (auto found = check_player(level)) return found;
  if (auto found = check_objects(level, suspects)) return found;
  if (auto found = check_checkpoints(level)) return found;
  if (auto found = check_turn_rates(level)) return found;
  if (auto found = check_scenery(level)) return found;
  if (auto found = check_total_work(level)) return found;
  return check_rules(level);
}

}  // namespace level

std::optional<Error> validate(const Level& level) {
  const auto fault = level::first_fault(level);
  if (!fault) return std::nullopt;
  return level::error_of(*fault, level.file);
}

}  // namespace surefoot
