#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "surefoot/character_settings.hpp"
#include "surefoot/math.hpp"
#include "surefoot/mesh.hpp"
#include "surefoot/result.hpp"
#include "surefoot/world.hpp"

// The level document as plain data. A field that the document leaves to its default is an empty optional, so that
// saving leaves it out again. Fields and kinds of shape may be added at the end of each type.

namespace surefoot {

/// The newest format that this version reads, and the one that it writes.
inline constexpr int level_format = 1;
inline constexpr double default_tick_rate = 64;

struct BoxShape {
  /// Whole edge lengths, from 0.
  Vec3 size;
  std::optional<Vec3> center;

  friend bool operator==(const BoxShape&, const BoxShape&) = default;
};

struct SphereShape {
  /// A length above 0.
  double radius = 0;
  std::optional<Vec3> center;

  friend bool operator==(const SphereShape&, const SphereShape&) = default;
};

/// Lies along the object's Y axis.
struct CapsuleShape {
  /// A length above 0.
  double radius = 0;
  /// The whole capsule. A length from twice the radius.
  double height = 0;
  std::optional<Vec3> center;

  friend bool operator==(const CapsuleShape&, const CapsuleShape&) = default;
};

struct MeshShape {
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;

  friend bool operator==(const MeshShape&, const MeshShape&) = default;
};

struct ModelShape {
  /// A .glb, .gltf or .obj file, relative to the level's folder or absolute, in UTF-8.
  std::string file;

  friend bool operator==(const ModelShape&, const ModelShape&) = default;
};

using LevelShape = std::variant<BoxShape, SphereShape, CapsuleShape, MeshShape, ModelShape>;

enum class Role : std::uint8_t { solid };

struct LevelObject {
  /// Empty, or unique among the objects. It holds no '|' and no control character.
  std::string name;
  LevelShape shape;
  std::optional<Vec3> position;
  /// Degrees about the fixed Z, X and Y axes, in that order.
  std::optional<Vec3> rotation;
  std::optional<Vec3> scale;
  std::optional<Role> role;
  std::optional<Layers> layers;
  std::optional<bool> hollow;

  friend bool operator==(const LevelObject&, const LevelObject&) = default;
};

/// The fields are those of `CharacterSettings`.
struct LevelCharacter {
  /// Unique among the characters, and not empty. It holds no '|' and no control character.
  std::string name;
  std::optional<double> height;
  std::optional<double> radius;
  std::optional<double> crouch_height;
  std::optional<double> step_height;
  std::optional<double> max_slope;
  std::optional<double> run_speed;
  std::optional<double> walk_speed;
  std::optional<double> crouch_speed;
  std::optional<double> run_up_time;
  std::optional<double> air_control;
  std::optional<double> gravity;
  std::optional<double> max_fall_speed;
  std::optional<double> jump_height;
  std::optional<double> jump_cut;
  std::optional<double> coyote_time;
  std::optional<double> jump_buffer_time;
  /// Takes the place of the level's for this character.
  std::optional<double> kill_y;
  /// The layers whose objects block the character.
  std::optional<Layers> collides_with;

  friend bool operator==(const LevelCharacter&, const LevelCharacter&) = default;
};

struct LevelPlayer {
  /// The name of a character. It may be left out of a level that has at most one.
  std::optional<std::string> character;
  /// Where the feet start. Without it, the game finds a place to stand.
  std::optional<Vec3> position;
  std::optional<Vec3> velocity;

  friend bool operator==(const LevelPlayer&, const LevelPlayer&) = default;
};

struct Level {
  /// Where the level was read from: models are found from its folder, and errors name it. It is not saved.
  std::filesystem::path file;
  /// Ticks a second, from 1 to 10,000.
  std::optional<double> tick_rate;
  /// Without it, a few body heights below the lowest solid.
  std::optional<double> kill_y;
  std::vector<LevelCharacter> characters;
  LevelPlayer player;
  std::vector<LevelObject> objects;

  friend bool operator==(const Level&, const Level&) = default;
};

/// Reads and validates a level document. A model file gives a level with that model as its one object. The models
/// themselves are not opened until the level is built.
[[nodiscard]] Result<Level> load_level(const std::filesystem::path& file);

/// Reads and validates the contents of a level document, as if they came from `file`.
[[nodiscard]] Result<Level> parse_level(std::string_view contents, const std::filesystem::path& file = {});

/// The first thing that is wrong with a level, short of opening its models.
[[nodiscard]] std::optional<Error> validate(const Level& level);

/// The document of a valid level. The same level always gives the same text, and each object has lines of its own.
[[nodiscard]] Result<std::string> level_text(const Level& level);

/// Replaces `file` whole or not at all. Relative model paths are rewritten to name the same files from its folder.
[[nodiscard]] std::optional<Error> save_level(const Level& level, const std::filesystem::path& file);

/// The stated fields over the defaults for the character's height. A default that would conflict with a stated field
/// gives way to it.
[[nodiscard]] CharacterSettings settings_of(const LevelCharacter& character);

[[nodiscard]] Transform transform_of(const LevelObject& object);

/// The character that the player starts as: one with no stated field if the level has none.
[[nodiscard]] LevelCharacter player_character(const Level& level);

/// A box along the axes that holds a placed shape. Around a turned mesh it may have room to spare.
[[nodiscard]] Bounds bounds_of(const Shape& shape, const Transform& transform);

/// A level's solids.
struct LevelWorld {
  World world;
  /// The id of each of the level's objects, in their order. An object's `user_data` is its place in that order.
  std::vector<ObjectId> ids;
  /// Holds all the solids, as `bounds_of` does each.
  Bounds bounds;
};

/// Validates a level, opens its models and places its solids. Objects that name the same file share one mesh.
[[nodiscard]] Result<LevelWorld> build_world(const Level& level);

}  // namespace surefoot
