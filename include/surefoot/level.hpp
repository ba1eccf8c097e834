#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "surefoot/camera.hpp"
#include "surefoot/character_settings.hpp"
#include "surefoot/file_source.hpp"
#include "surefoot/level_looks.hpp"
#include "surefoot/level_motions.hpp"
#include "surefoot/level_shapes.hpp"
#include "surefoot/math.hpp"
#include "surefoot/model.hpp"
#include "surefoot/result.hpp"
#include "surefoot/world.hpp"

// The level document as plain data. A field that the document leaves to its default is an empty optional, so that
// saving leaves it out again. Fields and kinds of shape may be added at the end of each type.

namespace surefoot {

/// The newest format that this version reads, and the one that it writes.
inline constexpr int level_format = 1;
inline constexpr double default_tick_rate = 64;

/// Only solids block. A ladder and water are volumes, and the others are sensors. More kinds may be added at the end.
enum class Role : std::uint8_t { solid, trigger, pickup, hazard, goal, checkpoint, ladder, water };

/// `Volume::none` for a solid or a sensor.
[[nodiscard]] constexpr Volume volume_of(Role role) {
  return role == Role::ladder ? Volume::ladder : role == Role::water ? Volume::water : Volume::none;
}
[[nodiscard]] constexpr bool is_sensor(Role role) { return role != Role::solid && volume_of(role) == Volume::none; }

/// The fields are those of `Surface`.
struct LevelSurface {
  std::optional<double> grip;
  std::optional<double> speed_scale;
  std::optional<Vec3> velocity;
  std::string material;

  friend bool operator==(const LevelSurface&, const LevelSurface&) = default;
};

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
  std::optional<bool> one_way;
  std::optional<LevelMotion> motion;
  /// For a hazard, the width of the band beyond touching in which a pass is a near miss.
  std::optional<double> near_miss;
  /// For a goal, the names of the pickups without which it is not reached.
  std::vector<std::string> needs;
  /// For a checkpoint, where the player starts again. Without it, wherever the object's position is when it is reached.
  std::optional<Vec3> spawn;
  std::optional<LevelLook> look;
  /// For solid boxes. False makes a body with probes ignore them.
  std::optional<bool> probed;
  /// For solids.
  LevelSurface surface;
  /// The editor selects and moves the objects of one group together. It changes nothing in play.
  std::string group;

  friend bool operator==(const LevelObject&, const LevelObject&) = default;
};

/// The fields are those of `CameraSettings`.
struct LevelCamera {
  std::optional<double> distance;
  std::optional<double> pivot_share;
  std::optional<double> min_pitch;
  std::optional<double> max_pitch;
  std::optional<double> field_of_view;
  std::optional<double> near_distance;
  std::optional<double> ease_out_time;
  std::optional<double> rise_time;
  std::optional<double> max_lag;
  std::optional<double> thin_size;
  std::optional<Layers> thin_layers;
  /// The layers whose objects the camera stays out of.
  std::optional<Layers> collides_with;
  /// Takes the defaults from `CameraSettings::first_person`.
  std::optional<bool> first_person;

  friend bool operator==(const LevelCamera&, const LevelCamera&) = default;
};

/// Its center is measured from the feet, with Y up. Without one, it is in the middle of the body.
using LevelHitShape = std::variant<SphereShape, CapsuleShape>;

/// More kinds may be added at the end.
enum class CharacterMover : std::uint8_t { capsule, probes };

/// More kinds may be added at the end.
enum class BodyShape : std::uint8_t { capsule, box };

/// The fields are those of `RunningJump`.
struct LevelRunningJump {
  double up = 0;
  double forward = 0;
  std::optional<double> scale;

  friend bool operator==(const LevelRunningJump&, const LevelRunningJump&) = default;
};

/// The fields are those of `DashSettings`.
struct LevelDash {
  std::optional<double> distance;
  std::optional<double> time;
  std::optional<double> cooldown;

  friend bool operator==(const LevelDash&, const LevelDash&) = default;
};

/// The fields are those of `WallJumpSettings`.
struct LevelWallJump {
  std::optional<double> speed;
  std::optional<double> slide_speed;

  friend bool operator==(const LevelWallJump&, const LevelWallJump&) = default;
};

/// Most fields are those of `CharacterSettings`.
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
  /// What sensors test in place of the body.
  std::optional<LevelHitShape> hit_shape;
  /// How far beyond the body `use` works. Without it, half the height.
  /// For a body with probes, how far beyond the probes. Without it, 0.
  std::optional<double> reach;
  /// The camera that follows the character.
  LevelCamera camera;
  /// Without it, no probes. The fields after it are those of `ProbeSettings`. A box body has the first three too.
  std::optional<CharacterMover> mover;
  std::optional<double> half_width;
  std::optional<double> front;
  std::optional<double> back;
  std::optional<double> origin_height;
  std::optional<double> speed_unit;
  std::optional<double> probe_factor;
  std::optional<double> grid;
  std::optional<LevelRunningJump> running_jump;
  /// From here on they are for either body.
  LevelCharacterLook look;
  std::optional<double> braking_time;
  std::optional<double> air_drag;
  std::optional<double> climb_speed;
  std::optional<double> swim_speed;
  std::optional<double> sprint_speed;
  std::optional<std::int64_t> air_jumps;
  std::optional<double> mantle_height;
  std::optional<LevelDash> dash;
  std::optional<LevelWallJump> wall_jump;
  /// The names of those of `Level::modes` that it has, in order of priority. Without it, all of them.
  std::optional<std::vector<std::string>> modes;
  /// Without it, a capsule, or the box that probes have.
  std::optional<BodyShape> body;
  /// Only for a box body.
  std::optional<double> heading;
  /// The layers whose sensors it sets off. Without it, all of them.
  std::optional<Layers> senses;

  friend bool operator==(const LevelCharacter&, const LevelCharacter&) = default;
};

struct LevelPlayer {
  /// The name of a character. It may be left out of a level that has at most one.
  std::optional<std::string> character;
  /// Where the feet start. Without it, the game finds a place to stand.
  std::optional<Vec3> position;
  std::optional<Vec3> velocity;
  /// Degrees about the up direction. With +Y up, 0 is +Z and 90 is +X.
  std::optional<double> facing;

  friend bool operator==(const LevelPlayer&, const LevelPlayer&) = default;
};

struct FixedUp {
  Vec3 direction{0, 1, 0};

  friend bool operator==(const FixedUp&, const FixedUp&) = default;
};

/// Away from a point, as on a planet, or towards it if `inside`.
struct PointUp {
  std::optional<Vec3> center;
  std::optional<bool> inside;

  friend bool operator==(const PointUp&, const PointUp&) = default;
};

/// Away from a line, or towards it if `inside`, as in a tube.
struct AxisUp {
  /// Along the line.
  Vec3 direction;
  /// A point of the line.
  std::optional<Vec3> center;
  std::optional<bool> inside;

  friend bool operator==(const AxisUp&, const AxisUp&) = default;
};

using LevelUp = std::variant<FixedUp, PointUp, AxisUp>;

/// What can happen in a game. More kinds may be added at the end.
enum class GameEventType : std::uint8_t {
  jumped,
  landed,
  ceiling,
  stuck,
  respawn,
  crushed,
  enter,
  exit,
  pickup,
  hit,
  near_miss,
  goal,
  checkpoint,
  use,
  swap,
  dashed,
};

/// The name that rules and traces use, such as "near_miss".
[[nodiscard]] std::string_view name_of(GameEventType type);

/// When something happens, does each of the things that are stated.
struct LevelRule {
  GameEventType on = GameEventType::enter;
  /// The name of the object that it must happen with. Without it, any. A rule on `use` needs one.
  std::optional<std::string> object;
  /// The names of the pickups without which the rule does nothing.
  std::vector<std::string> needs;
  /// Is added to the score.
  std::optional<std::int64_t> points;
  /// The names of doors.
  std::optional<std::string> open;
  std::optional<std::string> close;
  /// The names of objects with a steady motion or a path.
  std::optional<std::string> start;
  std::optional<std::string> stop;
  /// The name of the character that the player becomes.
  std::optional<std::string> swap;
  std::optional<bool> respawn;
  /// A velocity in world axes to give the player, as the function `launch` does.
  std::optional<Vec3> launch;
  /// For `enter` or `exit` with an object that is a model: the name of one of its triggers. Without it, any of them.
  std::optional<std::string> trigger;

  friend bool operator==(const LevelRule&, const LevelRule&) = default;
};

/// Tells the checker that what it would find is meant. It covers the findings that match all that is stated.
struct LevelIntent {
  /// The name of one of the checker's rules, such as "leak".
  std::string rule;
  /// The name of the object that the finding is about.
  std::optional<std::string> object;
  /// Covers the findings within `radius` of it. Each of the two needs the other.
  std::optional<Vec3> position;
  std::optional<double> radius;
  /// Why, for the people who read the report.
  std::optional<std::string> reason;
  /// With true, it covers only leaks that need a jump.
  std::optional<bool> jump;

  friend bool operator==(const LevelIntent&, const LevelIntent&) = default;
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
  /// Without it, +Y.
  std::optional<LevelUp> up;
  std::vector<LevelRule> rules;
  std::vector<LevelIntent> intended;
  /// What the level is called, and a line that tells the player what to do.
  std::string title;
  std::string instructions;
  LevelLight light;
  LevelFog fog;
  LevelWind wind;
  std::vector<LevelScatter> scatter;
  /// Where its models and height maps are read from. `load_level` sets it, and it is not saved.
  FileSourcePtr files;
  /// The game's own movement modes, which its program sets after reading the level. Each has a name of its own, made of
  /// letters, digits and underscores. They are not saved.
  std::vector<std::shared_ptr<const Mode>> modes;
  std::vector<LevelLane> lanes;

  friend bool operator==(const Level&, const Level&) = default;
};

/// Reads and validates a level document. A model file gives a level with that model as its one object. The models
/// themselves are not opened until the level is built.
[[nodiscard]] Result<Level> load_level(const std::filesystem::path& file, const FileSourcePtr& files = {});

/// The models and height maps that building the level reads, each once, for a game that must fetch them first. Those
/// that are only drawn are left out. `list_model_files` gives what each model needs in turn.
[[nodiscard]] std::vector<std::filesystem::path> list_level_files(const Level& level);

/// Reads and validates the contents of a level document, as if they came from `file`.
[[nodiscard]] Result<Level> parse_level(std::string_view contents, const std::filesystem::path& file = {});

/// The first thing that is wrong with a level, short of opening its models.
[[nodiscard]] std::optional<Error> validate(const Level& level);

/// The document of a valid level. The same level always gives the same text, and each object has lines of its own.
[[nodiscard]] Result<std::string> level_text(const Level& level);

/// Replaces `file` whole or not at all. Relative paths of models and images are rewritten to match its folder.
[[nodiscard]] std::optional<Error> save_level(const Level& level, const std::filesystem::path& file);

/// The stated fields over the defaults for the character's height. A default that would conflict with a stated field
/// gives way to it. `modes` is left empty.
[[nodiscard]] CharacterSettings settings_of(const LevelCharacter& character);
[[nodiscard]] CameraSettings camera_settings_of(const LevelCharacter& character);

[[nodiscard]] Role role_of(const LevelObject& object);
[[nodiscard]] Transform transform_of(const LevelObject& object);

/// The direction that is up at a place, of length 1. It is zero at the very center or on the very axis.
[[nodiscard]] Vec3 up_at(const LevelUp& up, const Vec3& position);

/// The direction along which `kill_y` is measured: up if that is fixed, and otherwise +Y.
[[nodiscard]] Vec3 kill_axis_of(const Level& level);

/// The character that the player starts as: one with no stated field if the level has none.
[[nodiscard]] LevelCharacter player_character(const Level& level);

/// A box along the axes that holds a placed shape. Around a turned mesh it may have room to spare.
[[nodiscard]] Bounds bounds_of(const Shape& shape, const Transform& transform);

/// A level's solids and volumes.
struct LevelWorld {
  World world;
  /// The id of each of the level's objects, in their order; that of a sensor names nothing. An object's `user_data` is
  /// its place in that order.
  std::vector<ObjectId> ids;
  /// Holds all the solids, as `bounds_of` does each.
  Bounds bounds;
  /// All the ids of each object. Only `boxes` has more than one, of which `ids` holds the first.
  std::vector<std::vector<ObjectId>> parts;
  /// The triggers in each object's model, in the object's own space. A game makes them sensors.
  std::vector<std::vector<ModelTrigger>> triggers;
};

/// Validates a level, opens its models and places its solids and volumes as they are at tick 0. Objects that name the
/// same file share one mesh.
[[nodiscard]] Result<LevelWorld> build_world(const Level& level);

}  // namespace surefoot
