#include "editor/properties/constraints.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "base/linear.hpp"
#include "editor/model/character_scale.hpp"
#include "editor/model/rounding.hpp"
#include "level/build.hpp"
#include "level/characters.hpp"
#include "level/references.hpp"
#include "level/shapes.hpp"
#include "level/validate.hpp"
#include "surefoot/check.hpp"

namespace surefoot::editor {
namespace {

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::find(keys, key) != keys.end();
}

bool applies_to(const LevelObject& object, std::string_view key) {
  const Role role = role_of(object);
  if (key == "probed") {
    return role == Role::solid &&
           (std::holds_alternative<BoxShape>(object.shape) || std::holds_alternative<BoxesShape>(object.shape));
  }
  if (key == "layers") return volume_of(role) == Volume::none;
  if (is_among(key, {"hollow", "one_way", "surface"})) return role == Role::solid;
  if (key == "near_miss") return role == Role::hazard;
  if (key == "needs") return role == Role::goal;
  return key != "spawn" || role == Role::checkpoint;
}

bool draws_terrain(const PropertyRef& root, const LevelLook& look) {
  const auto* object = root.as<LevelObject>();
  if (look.shape) return std::holds_alternative<TerrainShape>(*look.shape);
  return object != nullptr && std::holds_alternative<TerrainShape>(object->shape);
}

std::optional<level::ReferenceKind> referent_for(const PropertyRef& owner, NameTarget names) {
  switch (names) {
    case NameTarget::event_source:
      return level::event_object_kind(owner.as<LevelRule>()->on);
    case NameTarget::pickup:
      return level::pickups;
    case NameTarget::door:
      return level::doors;
    case NameTarget::platform:
      return level::moving_platforms;
    case NameTarget::ground:
      return level::static_solids;
    default:
      return level::all_objects;
  }
}

void clear_inapplicable(const PropertyRef& root, const MutableProperty& owner) {
  if (!owner.is_set()) return;
  for (std::size_t i = 0; i < owner.size(); ++i) {
    if (owner[i].is_set() && !applies(root, owner, owner[i])) owner.at(i).clear();
  }
}

/// A round shape needs a uniform scale, so the axis that was edited sets all three.
void keep_scale_uniform(const std::optional<Vec3>& before, const LevelShape& shape, std::optional<Vec3>& scale) {
  if (!level::is_round(shape) || !level::check_scale(scale, shape, {})) return;
  const Vec3 old = before.value_or(Vec3{1, 1, 1});
  const double size = scale->y != old.y ? scale->y : scale->z != old.z ? scale->z : scale->x;
  scale = Vec3{size, size, size};
}

/// Each height keeps its column and row, and new samples repeat the edge.
void resize_heights(const TerrainShape* before, TerrainShape& terrain) {
  constexpr std::int64_t max_samples = std::int64_t{4097} * 4097;
  if (!terrain.heights || validate(level::grid_of(terrain)) || terrain.columns * terrain.rows > max_samples) return;
  const bool had_heights =
      before != nullptr && before->heights && std::ssize(*before->heights) == before->columns * before->rows;
  if (had_heights && before->columns == terrain.columns && before->rows == terrain.rows) return;
  terrain.heights->resize(terrain.columns * terrain.rows);
  if (!had_heights) return;
  for (std::int64_t i = 0; i < terrain.columns * terrain.rows; ++i) {
    const std::int64_t row = std::min(i / terrain.columns, before->rows - 1);
    const std::int64_t column = std::min(i % terrain.columns, before->columns - 1);
    (*terrain.heights)[i] = (*before->heights)[row * before->columns + column];
  }
}

void constrain_terrain(const PropertyRef& before, std::string_view key, const MutableProperty& target) {
  const std::initializer_list<std::string_view> bases{"heights", "noise", "image"};
  if (is_among(key, bases) && target.find(key)->is_set()) {
    for (const std::string_view base : bases) {
      if (base != key) target.descend(base).clear();
    }
  }
  resize_heights(before.as<TerrainShape>(), *target.edit<TerrainShape>());
}

bool suits_role(const LevelObject& object) {
  const Role role = role_of(object);
  if (role == Role::solid) return !std::holds_alternative<ArcShape>(object.shape);
  return is_sensor(role) ? level::can_be_sensor(object.shape) : std::holds_alternative<BoxShape>(object.shape);
}

/// A shape with no known size, such as an arc or a missing model, gets a box of the usual size.
BoxShape box_around(const Level& level, const LevelShape& shape) {
  const CharacterScale scaled(level);
  Bounds bounds;
  // Only a shape that is valid as a solid can be built.
  if (!validate(Level{.objects = {{.shape = shape}}})) {
    const Result<std::vector<Shape>> parts = level::ShapeFactory().build(shape, level);
    for (const Shape& part : parts ? *parts : std::vector<Shape>()) bounds = merged(bounds, bounds_of(part, {}));
  }
  if (bounds.empty()) return {scaled(1, 1, 1)};
  const double unit = player_height(level) / 1e4;
  return {greater(round_to_unit(bounds.high - bounds.low, unit), splat(scaled(0.1))),
          round_to_unit(center_of(bounds), unit)};
}

/// A shape that the new role cannot have gives way to the box round it. A mesh or a model is still drawn, as the look.
void fit_shape_to_role(const Level& level, LevelObject& object) {
  if (suits_role(object)) return;
  LevelShape old = std::exchange(object.shape, box_around(level, object.shape));
  if (!level::is_mesh_like(old) || std::holds_alternative<TerrainShape>(old)) return;
  if (!object.look) object.look.emplace();
  if (!object.look->shape) object.look->shape = std::move(old);
}

void constrain_object(const Level& level, const LevelObject& before, LevelObject& object) {
  if (role_of(object) != role_of(before)) fit_shape_to_role(level, object);
  keep_scale_uniform(before.scale, object.shape, object.scale);
  if (!object.look) return;
  keep_scale_uniform(before.look ? before.look->scale : std::nullopt,
                     object.look->shape ? *object.look->shape : object.shape, object.look->scale);
}

bool applies_to(const LevelRule& rule, std::string_view key) {
  if (key == "trigger") return rule.object && (rule.on == GameEventType::enter || rule.on == GameEventType::exit);
  return key != "object" || level::event_object_kind(rule.on);
}

void constrain_rule(const Level& level, const PropertyRef& root, LevelRule& rule) {
  if (!rule.object) return;
  const std::vector<std::string> names = names_for(level, root, NameTarget::event_source);
  if (std::ranges::find(names, *rule.object) == names.end()) rule.object.reset();
}

/// The position and the radius must be set together or not at all.
void constrain_intent(const Level& level, std::string_view key, LevelIntent& intent) {
  if (intent.position.has_value() == intent.radius.has_value()) return;
  if (key == "position" ? intent.position.has_value() : intent.radius.has_value()) {
    intent.position = intent.position.value_or(level.player.position.value_or(Vec3{}));
    intent.radius = intent.radius.value_or(CharacterScale(level)(4));
  } else {
    intent.position.reset();
    intent.radius.reset();
  }
}

}  // namespace

bool applies(const PropertyRef& root, const PropertyRef& owner, const PropertyRef& field) {
  const std::string_view key = field.key();
  if (const auto* object = owner.as<LevelObject>()) return applies_to(*object, key);
  if (const auto* look = owner.as<LevelLook>()) return key != "slopes" || draws_terrain(root, *look);
  if (const auto* rule = owner.as<LevelRule>()) return applies_to(*rule, key);
  if (const auto* character = owner.as<LevelCharacter>()) return level::field_applies(*character, key);
  // The player and the level's lists are separate items, so the settings do not show them.
  return owner.as<Level>() == nullptr || (field.type() != PropertyType::list && key != "player");
}

std::vector<std::string> names_for(const Level& level, const PropertyRef& owner, NameTarget names) {
  std::vector<std::string> found;
  if (names == NameTarget::character) {
    for (const LevelCharacter& character : level.characters) found.push_back(character.name);
  } else if (names == NameTarget::check) {
    for (const CheckRule& rule : checker_rules()) found.emplace_back(rule.name);
  } else if (const auto referent = referent_for(owner, names)) {
    for (const LevelObject& object : level.objects) {
      if (!object.name.empty() && referent->accepts(object)) found.push_back(object.name);
    }
  }
  return found;
}

std::string no_names_hint(const PropertyRef& owner, NameTarget names) {
  if (names == NameTarget::character) return "Add a character first.";
  const auto referent = referent_for(owner, names);
  return referent ? "No more objects have a name and are " + std::string(referent->description) + '.' : "";
}

void apply_constraints(const Level& level, const PropertyRef& before, std::string_view path, ItemRecord& after) {
  const MutableProperty root(after);
  if (const auto old = before.find(parent_of(path)); old && old->as<TerrainShape>() != nullptr) {
    constrain_terrain(*old, last_segment_of(path), root.descend(parent_of(path)));
  }
  if (auto* object = std::get_if<LevelObject>(&after)) constrain_object(level, *before.as<LevelObject>(), *object);
  if (auto* rule = std::get_if<LevelRule>(&after); rule != nullptr && path == "on") constrain_rule(level, root, *rule);
  if (auto* intent = std::get_if<LevelIntent>(&after)) constrain_intent(level, path, *intent);
  clear_inapplicable(root, root);
  if (root.find("look")) clear_inapplicable(root, root.descend("look"));
  root.prune(path);
}

}  // namespace surefoot::editor
