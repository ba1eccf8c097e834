#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/linear.hpp"
#include "editor/model/character_scale.hpp"
#include "editor/model/commands.hpp"
#include "editor/model/references.hpp"
#include "editor/model/rounding.hpp"
#include "editor/model/wiring.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"
#include "level/files.hpp"
#include "surefoot/model.hpp"

namespace surefoot::editor {
namespace {

/// The origin is at the center of the base, so that the box stays on the ground when it is scaled.
BoxShape standing_box(const Vec3& size) { return {size, Vec3{0, size.y / 2, 0}}; }

StairsShape stairs_for(const CharacterSettings& character, const CharacterScale& scaled) {
  constexpr int steps = 6;
  const double height = character.step_height > 0 ? round_as_typed(steps * 0.7 * character.step_height) : scaled(1.5);
  return {{scaled(2), height, scaled(3)}, steps};
}

RampShape ramp_for(const CharacterSettings& character, const CharacterScale& scaled) {
  const double slope = std::clamp(character.max_slope / 2, 1.0, 20.0);
  return {scaled(2, 4 * sin_degrees(slope) / cos_degrees(slope), 4)};
}

/// A terrain's origin is its corner, so it is offset to be centered.
LevelObject flat_terrain(std::int64_t cells, const CharacterScale& scaled) {
  const double spacing = scaled(0.5);
  const double half = spacing * static_cast<double>(cells) / 2;
  return {.shape = TerrainShape{cells + 1, cells + 1, spacing}, .position = Vec3{-half, 0, -half}};
}

/// The origin is at the foot of its back, which is the side that lies on a wall.
LevelObject ladder_of(double height, const CharacterScale& scaled) {
  const Vec3 size{scaled(0.8), height, scaled(0.2)};
  return {.shape = BoxShape{size, Vec3{0, height / 2, size.z / 2}}, .role = Role::ladder};
}

/// A velocity in world axes, along the +Z of a prefab that stands upright.
Vec3 forward_velocity(double speed, const Vec3& up, const Level& level) {
  const Vec3 forward = rotate(Rotation::from_degrees(upright_degrees(up)), {0, 0, speed});
  return round_to_unit(forward, player_height(level) / 1e4);
}

LevelObject object_for(Prefab prefab, const Level& level, const Vec3& up) {
  const CharacterScale scaled(level);
  const CharacterSettings character = settings_of(player_character(level));
  switch (prefab) {
    case Prefab::sphere:
      return {.shape = SphereShape{scaled(0.75), scaled(0, 0.75, 0)}};
    case Prefab::capsule:
      return {.shape = CapsuleShape{scaled(0.5), 2 * scaled(1.25), scaled(0, 1.25, 0)}};
    case Prefab::ramp:
      return {.shape = ramp_for(character, scaled)};
    case Prefab::stairs:
      return {.shape = stairs_for(character, scaled)};
    case Prefab::terrain:
      return flat_terrain(64, scaled);
    case Prefab::platform:
      return {.shape = standing_box(scaled(2, 0.25, 2)), .motion = PathMotion{{{up * scaled(3), 1}}, scaled(1.5), 1}};
    case Prefab::door: {
      const Vec3 size = scaled(1.2, 2.4, 0.15);
      return {.shape = BoxShape{size, Vec3{size.x / 2, size.y / 2, 0}},
              .motion = HingeMotion{90, up == unit_y ? std::nullopt : std::optional(up), 1}};
    }
    case Prefab::switch_post:
      return switch_object(level);
    case Prefab::ladder:
      return ladder_of(scaled(4), scaled);
    case Prefab::water:
      return {.shape = standing_box(scaled(6, 2, 6)), .role = Role::water};
    case Prefab::launch_pad:
      return {.shape = standing_box(scaled(1.5, 0.15, 1.5)),
              .role = Role::trigger,
              .look = LevelLook{.color = LevelColor{0xf0, 0x70, 0x20}, .glow = 0.4}};
    case Prefab::ice:
      return {.shape = standing_box(scaled(4, 0.1, 4)),
              .look = LevelLook{.color = LevelColor{0xc0, 0xe8, 0xf8}},
              .surface = {.grip = 0.1, .material = "ice"}};
    case Prefab::belt:
      return {.shape = standing_box(scaled(2, 0.1, 6)),
              .look = LevelLook{.color = LevelColor{0x48, 0x4c, 0x54}},
              .surface = {.velocity = forward_velocity(scaled(2), up, level)}};
    case Prefab::trigger:
      return {.shape = standing_box(scaled(2, 2, 2)), .role = Role::trigger};
    case Prefab::pickup:
      return {.shape = SphereShape{scaled(0.25), scaled(0, 0.9, 0)}, .role = Role::pickup};
    case Prefab::hazard:
      return {.shape = standing_box(scaled(1, 0.4, 1)), .role = Role::hazard};
    case Prefab::arc:
      return {.shape = ArcShape{scaled(4), 40, scaled(0.2), scaled(0.5)},
              .position = scaled(0, 4, 0),
              .role = Role::hazard};
    case Prefab::checkpoint:
      return {.shape = standing_box(scaled(2, 2.5, 1)), .role = Role::checkpoint};
    case Prefab::goal:
      return {.shape = standing_box(scaled(2, 2.5, 2)), .role = Role::goal};
    default:
      return {.shape = standing_box(scaled(1.5, 0.75, 1.5))};
  }
}

void place_upright(LevelObject& object, const Vec3& place, const Level& level) {
  const Vec3 up = up_or_y(level.up, place);
  if (up != unit_y) object.rotation = upright_degrees(up);
  object.position =
      rounded_sum(place, rotate(transform_of(object).rotation, object.position.value_or(Vec3{})), finest_unit(level));
}

template <class Record>
std::optional<Error> append(EditorDocument& document, const std::string& what, Record record,
                            std::vector<Edit> edits = {}) {
  const std::size_t index = list_of<Record>(document.level()).size();
  edits.emplace_back(Splice<Record>{index, 0, {std::move(record)}});
  return document.apply("Add " + what, std::move(edits), {{kind_of<Record>, index}});
}

std::optional<Error> add_object(EditorDocument& document, const std::string& name, LevelObject object,
                                const Vec3& place) {
  const Level& level = document.level();
  object.name = UniqueNames(level.objects).take(name);
  place_upright(object, place, level);
  std::vector<Edit> edits;
  if (object.motion && is_door(*object.motion)) {
    // Without a rule, nothing would open it.
    const LevelRule rule{.on = GameEventType::use, .object = object.name, .open = object.name};
    edits.emplace_back(Splice<LevelRule>{level.rules.size(), 0, {rule}});
  }
  return append(document, name, std::move(object), std::move(edits));
}

/// It throws the player forward as well as up, or the player would come down on it again.
std::optional<Error> add_launch_pad(EditorDocument& document, const std::string& name, const Vec3& place) {
  const Level& level = document.level();
  const Vec3 up = up_or_y(level.up, place);
  LevelObject pad = object_for(Prefab::launch_pad, level, up);
  pad.name = UniqueNames(level.objects).take(name);
  place_upright(pad, place, level);
  const Vec3 forward = forward_velocity(CharacterScale(level)(4), up, level);
  const LevelRule rule{.on = GameEventType::enter,
                       .object = pad.name,
                       .launch = rounded_sum(launch_from(level, place), forward, finest_unit(level))};
  return append(document, name, std::move(pad), {Splice<LevelRule>{level.rules.size(), 0, {rule}}});
}

std::optional<Error> add_character(EditorDocument& document) {
  const Level& level = document.level();
  const LevelCharacter current = player_character(level);
  const LevelCharacter character{.name = UniqueNames(level.characters).take("character"), .height = current.height};
  // A level with several characters must say which one is played.
  LevelPlayer player = level.player;
  if (!level.characters.empty()) player.character = current.name;
  return append(document, "character", character, {SetPlayer{player}});
}

/// A rule for the selected object, if that is a named sensor.
LevelRule rule_for(const EditorDocument& document) {
  LevelRule fallback{.on = GameEventType::goal, .points = 100};
  if (document.selection().empty() || document.selection().back().kind != ItemKind::object) return fallback;
  const LevelObject& object = document.level().objects[document.selection().back().index];
  if (object.name.empty()) return fallback;
  if (role_of(object) == Role::hazard) return {.on = GameEventType::hit, .object = object.name, .respawn = true};
  const std::map<Role, GameEventType> events{{Role::trigger, GameEventType::enter},
                                             {Role::pickup, GameEventType::pickup},
                                             {Role::checkpoint, GameEventType::checkpoint},
                                             {Role::goal, GameEventType::goal}};
  const auto event = events.find(role_of(object));
  return event == events.end() ? fallback : LevelRule{.on = event->second, .object = object.name, .points = 10};
}

/// It gets its own seed, or its instances would coincide with another patch's.
LevelScatter empty_patch(const Level& level, const std::string& name, double density) {
  return {.name = UniqueNames(level.scatter).take(name),
          .seed = free_seed(level),
          .density = CharacterScale(level).density(density),
          .everywhere = false};
}

Result<ModelShape> model_shape(const Level& level, const std::filesystem::path& file) {
  if (!is_model_file(file)) return Error{file.string() + ": is not a .glb, .gltf or .obj file"};
  const std::string name = level::relative_name(level.file, file);
  const auto as_read = io::to_utf8(name);
  if (!as_read || *as_read != name || name.find('\\') != std::string::npos) {
    return Error{file.string() + ": a level can name only files whose paths are in UTF-8 and hold no backslash"};
  }
  return ModelShape{name};
}

std::string name_after(const std::filesystem::path& file) {
  std::string name = file.stem().string();
  std::ranges::replace_if(
      name, [](unsigned char c) { return c == '|' || c < ' ' || c == '\x7f'; }, '_');
  return name;
}

}  // namespace

std::string_view name_of(Prefab prefab) {
  constexpr std::array<std::string_view, prefab_count> names{
      "Box",    "Sphere",     "Capsule",    "Ramp",      "Stairs", "Terrain", "Platform", "Door",
      "Ladder", "Water",      "Launch pad", "Ice",       "Belt",   "Trigger", "Pickup",   "Hazard",
      "Arc",    "Checkpoint", "Goal",       "Character", "Rule",   "Grass",   "Intent",   "Switch"};
  return names[static_cast<std::size_t>(prefab)];
}

Level new_level(const std::filesystem::path& file, double height) {
  Level level{.file = file, .characters = {{.name = "hero", .height = height}}, .player = {.position = Vec3{}}};
  level.objects.push_back(flat_terrain(128, CharacterScale(level)));
  level.objects.front().name = "ground";
  return level;
}

std::optional<Error> add(EditorDocument& document, Prefab prefab, const Vec3& place) {
  const Level& level = document.level();
  const std::string name = io::lower_case(name_of(prefab));
  switch (prefab) {
    case Prefab::character:
      return add_character(document);
    case Prefab::launch_pad:
      return add_launch_pad(document, name, place);
    case Prefab::rule:
      return append(document, name, rule_for(document));
    case Prefab::grass: {
      LevelScatter grass = empty_patch(level, name, 12);
      grass.dabs.push_back({.position = place, .radius = CharacterScale(level)(4)});
      return append(document, name, std::move(grass));
    }
    case Prefab::intent:
      return append(document, name, LevelIntent{.rule = "leak", .position = place, .radius = CharacterScale(level)(4)});
    default:
      return add_object(document, name, object_for(prefab, level, up_or_y(level.up, place)), place);
  }
}

std::optional<Error> add_ladder(EditorDocument& document, const LadderSite& site) {
  LevelObject ladder = ladder_of(site.height, CharacterScale(document.level()));
  ladder.name = UniqueNames(document.level().objects).take("ladder");
  ladder.position = site.position;
  if (site.rotation != Vec3{}) ladder.rotation = site.rotation;
  return append(document, "ladder", std::move(ladder));
}

std::optional<Error> add_model(EditorDocument& document, const std::filesystem::path& file, const Vec3& place) {
  const auto shape = model_shape(document.level(), file);
  if (!shape) return shape.error();
  return add_object(document, name_after(file), {.shape = *shape}, place);
}

std::optional<Error> preview_model(EditorDocument& document, const std::filesystem::path& file,
                                   const std::function<Vec3()>& find_place, TransactionHandle& preview) {
  preview.cancel();
  const Vec3 place = find_place();
  preview.begin(document, "Add " + file.stem().string());
  std::optional<Error> error = add_model(document, file, place);
  if (error) preview.cancel();
  return error;
}

std::optional<Error> add_model_scatter(EditorDocument& document, const std::filesystem::path& file) {
  const auto shape = model_shape(document.level(), file);
  if (!shape) return shape.error();
  LevelScatter patch = empty_patch(document.level(), name_after(file), 0.25);
  patch.look = LevelLook{.shape = *shape};
  return append(document, "scatter of " + name_after(file), std::move(patch));
}

}  // namespace surefoot::editor
