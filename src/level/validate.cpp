#include "level/validate.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "io/text.hpp"
#include "level/files.hpp"
#include "level/schema.hpp"
#include "level/spelling.hpp"
#include "math/linear.hpp"
#include "surefoot/model.hpp"

namespace surefoot {
namespace document {
namespace {

using Found = std::optional<Fault>;

constexpr double least_tick_rate = 1;
constexpr double most_tick_rate = 10'000;
constexpr const char* out_of_bounds = "each number must be from -1e12 to 1e12";

bool in_bounds(const Vec3& vector) { return is_finite(vector) && largest(absolute(vector)) <= max_magnitude; }

const char* number_fault(double number) { return std::isfinite(number) ? nullptr : "must be a finite number"; }
const char* number_fault(const Vec3& vector) { return in_bounds(vector) ? nullptr : out_of_bounds; }
template <class Value>
const char* number_fault(const Value& /*not_a_number*/) {
  return nullptr;
}
template <class Value>
const char* number_fault(const std::optional<Value>& value) {
  return value ? number_fault(*value) : nullptr;
}

/// What holds for the numbers of every record, whatever they mean.
template <class Record>
Found check_numbers(const Record& record, const Place& place) {
  Found found;
  for_each_field(record, [&](std::string_view name, const auto& value, Need /*need*/) {
    const char* cause = number_fault(value);
    if (cause != nullptr && !found) found = Fault{place.field(name), cause};
  });
  return found;
}

Found check_name(const std::string& name, const Place& place) {
  if (name.find('|') != std::string::npos) return Fault{place, "a name cannot hold \"|\", which separates events"};
  const auto is_control = [](unsigned char c) { return c < ' ' || c == '\x7f'; };
  if (std::any_of(name.begin(), name.end(), is_control)) return Fault{place, "a name cannot hold a control character"};
  return std::nullopt;
}

Found check_radius(double radius, const Place& shape) {
  if (radius > 0 && radius <= max_magnitude) return std::nullopt;
  return Fault{shape.field("radius"), "must be above 0 and at most 1e12, but is " + io::format_number(radius)};
}

Found check_shape(const BoxShape& box, const Place& place) {
  if (box.size.x >= 0 && box.size.y >= 0 && box.size.z >= 0) return std::nullopt;
  return Fault{place.field("size"), "no edge can be negative"};
}

Found check_shape(const SphereShape& sphere, const Place& place) { return check_radius(sphere.radius, place); }

Found check_shape(const CapsuleShape& capsule, const Place& place) {
  if (auto found = check_radius(capsule.radius, place)) return found;
  if (capsule.height >= 2 * capsule.radius && capsule.height <= max_magnitude) return std::nullopt;
  return Fault{place.field("height"), "is the whole capsule, so it must be from twice the radius to 1e12, but is " +
                                          io::format_number(capsule.height)};
}

Found check_shape(const MeshShape& mesh, const Place& place) {
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    if (!in_bounds(mesh.vertices[i])) return Fault{place.field("vertices").item(i), out_of_bounds};
  }
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const std::uint32_t index = *std::max_element(mesh.triangles[i].begin(), mesh.triangles[i].end());
    if (index < mesh.vertices.size()) continue;
    return Fault{place.field("triangles").item(i), "there is no vertex " + std::to_string(index) + ": the mesh has " +
                                                       std::to_string(mesh.vertices.size()) + ", numbered from 0"};
  }
  return std::nullopt;
}

Found check_shape(const ModelShape& model, const Place& place) {
  if (model.file.find('\0') == std::string::npos && is_model_file(path_of(model))) return std::nullopt;
  return Fault{place.field("file"), "must name a .glb, .gltf or .obj file, but is " + io::quote(model.file)};
}

Found check_scale(const LevelObject& object, const Place& place) {
  if (!object.scale) return std::nullopt;
  const Vec3 size = absolute(*object.scale);
  if (size.x == 0 || size.y == 0 || size.z == 0) return Fault{place.field("scale"), "no part can be 0"};
  const bool is_round =
      std::holds_alternative<SphereShape>(object.shape) || std::holds_alternative<CapsuleShape>(object.shape);
  if (is_round && size != splat(size.x)) {
    return Fault{place.field("scale"), "a sphere or capsule must be scaled alike on every axis"};
  }
  return std::nullopt;
}

Found check_object(const LevelObject& object, const Place& place) {
  if (auto found = check_name(object.name, place.field("name"))) return found;
  if (auto found = check_numbers(object, place)) return found;
  if (auto found = check_scale(object, place)) return found;
  const auto check = [at = place.field("shape")](const auto& shape) {
    const Found found = check_numbers(shape, at);
    return found ? found : check_shape(shape, at);
  };
  return std::visit(check, object.shape);
}

Found check_objects(const Level& level) {
  if (level.objects.size() > max_objects) return too_many(Place().field("objects"), level.objects.size(), max_objects);
  std::unordered_map<std::string_view, std::size_t> named;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const LevelObject& object = level.objects[i];
    const Place place = place_of_object(level, i);
    if (auto found = check_object(object, place)) return found;
    if (object.name.empty()) continue;
    if (const auto [first, is_new] = named.emplace(object.name, i); !is_new) {
      return Fault{place.field("name"), "objects[" + std::to_string(first->second) + "] has this name already"};
    }
  }
  return std::nullopt;
}

Found check_character(const LevelCharacter& character, const Place& place) {
  if (character.name.empty()) return Fault{place, "a character needs a name"};
  if (auto found = check_name(character.name, place)) return found;
  if (auto found = check_numbers(character, place)) return found;
  const auto error = validate(settings_of(character));
  if (!error) return std::nullopt;
  // The core's message starts with the setting's name, which is the field's name too.
  const std::string& message = error->message;
  const std::size_t colon = message.find(": ");
  if (colon == std::string::npos) return Fault{place, message};
  const std::string field = message.substr(0, colon);
  std::string cause = message.substr(colon + 2);
  for_each_field(character, [&](std::string_view name, const auto& stated, Need /*need*/) {
    if (name == field && stated) cause += ", but is " + io::format_number(*stated);
  });
  return Fault{place.field(field), cause};
}

Found check_characters(const Level& level) {
  if (level.characters.size() > max_characters) {
    return too_many(Place().field("characters"), level.characters.size(), max_characters);
  }
  std::unordered_set<std::string_view> names;
  for (const LevelCharacter& character : level.characters) {
    const Place place = Place().field("characters").field(character.name);
    if (auto found = check_character(character, place)) return found;
    if (!names.insert(character.name).second) return Fault{place, "another character has this name already"};
  }
  return std::nullopt;
}

Found check_player_character(const Level& level, const Place& place) {
  std::vector<std::string_view> names;
  names.reserve(level.characters.size());
  for (const LevelCharacter& character : level.characters) names.emplace_back(character.name);
  const auto& name = level.player.character;
  if (!name && names.size() > 1) return Fault{place, "is missing, and there are several characters to choose from"};
  if (name && std::find(names.begin(), names.end(), *name) == names.end()) {
    return Fault{place, "no character is called " + io::quote(*name) + "; " + suggestion(*name, names)};
  }
  return std::nullopt;
}

Found check_player(const Level& level) {
  const Place place = Place().field("player");
  if (auto found = check_numbers(level.player, place)) return found;
  if (auto found = check_player_character(level, place.field("character"))) return found;
  const double kill_y = player_character(level).kill_y.value_or(level.kill_y.value_or(-infinity));
  if (level.player.position && level.player.position->y < kill_y) {
    return Fault{place.field("position"), "is below kill_y, so the player would respawn for ever"};
  }
  return std::nullopt;
}

}  // namespace

Place place_of_object(const Level& level, std::size_t index) {
  return Place().field("objects").item(index, level.objects[index].name);
}

std::optional<Fault> first_fault(const Level& level) {
  if (auto found = check_numbers(level, Place())) return found;
  if (const double rate = level.tick_rate.value_or(default_tick_rate);
      rate < least_tick_rate || rate > most_tick_rate) {
    return Fault{Place().field("tick_rate"), "must be from 1 to 10000 a second, but is " + io::format_number(rate)};
  }
  if (auto found = check_characters(level)) return found;
  if (auto found = check_player(level)) return found;
  return check_objects(level);
}

}  // namespace document

std::optional<Error> validate(const Level& level) {
  const auto fault = document::first_fault(level);
  if (!fault) return std::nullopt;
  return document::error_of(*fault, level.file);
}

}  // namespace surefoot
