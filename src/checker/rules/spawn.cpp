#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "checker/format.hpp"
#include "checker/rule.hpp"
#include "game/back_faces.hpp"
#include "game/inspection.hpp"
#include "surefoot/phases.hpp"

namespace surefoot::checker {
namespace {

/// In seconds. A body that has neither landed nor respawned by then is in a level with no `kill_y`, or is sliding.
constexpr double longest_fall = 20;
/// In body heights: how far below a falling body to look for ground.
constexpr double deepest_ground = 1e6;
/// In seconds: how long to wait for doors and moving platforms to make a checkpoint safe, and how often to retry.
constexpr double longest_wait = 120;
constexpr double wait_between_tries = 0.25;
/// Enough rays to find the doorway of a hut whose walls are single, outward faces, so that it is not taken for rock.
constexpr int enclosure_rays = 128;

/// Plays a tick with no input, and calls `act` in its rule phase.
void tick_with(Game& game, const std::function<void(RulePhase&)>& act) {
  struct Hooks final : GameHooks {
    void on_rules(RulePhase& phase) override { callback(phase); }
    std::function<void(RulePhase&)> callback;
  } hooks;
  hooks.callback = act;
  game.tick({}, hooks);
}

std::string describe_solid(const CheckContext& context, ObjectId solid) {
  const auto owner = game::object_of_solid(context.game(), solid);
  return owner ? describe_object(context.level(), *owner) : "a solid";
}

/// The solid that prevents a body from being placed here, if any. Feet slightly below the floor are lifted, and pass.
std::optional<ObjectId> solid_around(const CheckContext& context, const World& world, const CharacterSettings& settings,
                                     const Vec3& feet) {
  const Vec3 up = context.up_at(feet);
  const double facing = context.level().player.facing.value_or(facing_of(context.game().player()));
  const CharacterState body = place(world, settings, feet, up, facing);
  const ObjectId holder = world.object_at(feet + up * (settings.height / 2), settings.filter);
  if (holder && !world.find(holder)->options.one_way) return holder;
  if (!body.stuck && length(body.position - feet) <= settings.radius) return std::nullopt;
  std::array<WorldSeparation, 16> found;
  const Capsule asked = body_of(settings, {.position = feet, .up = up, .height = settings.height});
  const std::size_t count = std::min(world.overlap(asked, found, settings.filter), found.size());
  const auto is_deeper = [](const Separation& a, const Separation& b) { return a.distance < b.distance; };
  return count == 0 ? ObjectId{} : std::min_element(found.begin(), found.begin() + count, is_deeper)->object;
}

void describe_inside(const CheckContext& context, ObjectId solid, Finding& finding) {
  finding.cause = "The body is put inside " + describe_solid(context, solid) + '.';
  finding.remedy = "Move it to open ground. The position is that of the feet, and the whole body needs room.";
}

/// Returns whether the body is inside a mesh with open edges, though touching nothing, and if so fills in the finding.
bool describe_enclosed(const CheckContext& context, const World& world, const Vec3& feet, Finding& finding) {
  const Vec3 up = context.up_at(feet);
  const BackFaces faces(world, context.game().player_settings().filter, context.height());
  const Vec3 middle = feet + up * (context.height() / 2);
  const auto rock = faces.enclosing_mesh(middle, up, deepest_ground * context.height(), enclosure_rays);
  if (!rock) return false;
  finding.cause = "The body is put in the rock: it sees " + describe_solid(context, *rock) + " from behind its faces.";
  finding.remedy = "Move it to open ground. If this is a room, flip its faces or make the solid \"hollow\".";
  return true;
}

/// Lets the body fall with no input. If it cannot land safely, fills in the finding and returns true.
bool describe_fall(CheckContext& context, Game& game, Finding& finding) {
  const auto ticks = static_cast<int>(longest_fall * game.tick_rate());
  std::optional<ObjectIndex> harm;
  bool respawned = false;
  for (int tick = 0; tick < ticks && !respawned; ++tick) {
    ++context.work_done;
    for (const GameEvent& event : game.tick({}).events) {
      if (event.type == GameEventType::hit || event.type == GameEventType::crushed) harm = event.object;
      respawned = respawned || event.type == GameEventType::respawn;
    }
    if (is_supported(game.player_settings(), game.player()) && !respawned) return false;
  }
  const CharacterState& body = game.player();
  const CharacterSettings& settings = game.player_settings();
  const Vec3 down = body.up * (-deepest_ground * settings.height);
  const bool may_yet_land = settings.gravity == 0 || game.world().cast(body_of(settings, body), down, settings.filter);
  if (!respawned && may_yet_land) return false;
  finding.cause = respawned && harm
                      ? "With nothing pressed, the player meets " + describe_object(context.level(), *harm) +
                            " before it can stand, and respawns again and again."
                      : "It is over nothing: with nothing pressed, the player falls out of the level.";
  finding.remedy = "Move it over safe ground, or put a floor under it.";
  return true;
}

void check_start(CheckContext& context, Findings& findings) {
  const Vec3 feet = context.level().player.position.value_or(context.game().player().position);
  const World& world = context.game().world();
  Finding finding{.subject = "the start", .position = feet};
  if (const auto solid = solid_around(context, world, context.game().player_settings(), feet)) {
    describe_inside(context, *solid, finding);
  } else if (!describe_enclosed(context, world, feet, finding)) {
    Game& game = context.fresh_game();
    if (!describe_fall(context, game, finding)) return;
    finding.inputs = {{.tick = game.ticks()}};
  }
  findings.push_back(std::move(finding));
}

/// It is not known which character reaches a checkpoint, so it is enough that one playable character fits.
bool suits_a_swapped_body(const CheckContext& context, const World& world, const Vec3& feet) {
  for (const LevelCharacter& character : context.level().characters) {
    const auto becomes_it = [&](const LevelRule& rule) { return rule.swap == character.name; };
    const bool is_played = std::any_of(context.level().rules.begin(), context.level().rules.end(), becomes_it);
    if (is_played && !solid_around(context, world, settings_of(character), feet)) return true;
  }
  return false;
}

/// Respawns the player in the game's current state. If that goes wrong, fills in the finding and returns true.
bool describe_respawn(CheckContext& context, Game& game, const Vec3& feet, Finding& finding) {
  if (const auto solid = solid_around(context, game.world(), context.game().player_settings(), feet)) {
    if (suits_a_swapped_body(context, game.world(), feet)) return false;
    describe_inside(context, *solid, finding);
    return true;
  }
  if (describe_enclosed(context, game.world(), feet, finding)) return true;
  tick_with(game, [&](RulePhase& phase) {
    phase.set_spawn(feet);
    phase.respawn();
  });
  return describe_fall(context, game, finding);
}

/// By the time that a checkpoint is reached, a door may have opened or a bridge may have come.
bool is_safe_once_things_move(CheckContext& context, const Vec3& feet) {
  const auto moves = [](const LevelObject& object) { return object.motion.has_value(); };
  if (std::ranges::none_of(context.level().objects, moves)) return false;
  Game& game = context.fresh_game();
  // Open every door and start every moving platform that a level rule can.
  tick_with(game, [&](RulePhase& phase) {
    for (const LevelRule& rule : context.level().rules) {
      if (const auto door = rule.open ? game.find(*rule.open) : std::nullopt) phase.open(*door);
      if (const auto platform = rule.start ? game.find(*rule.start) : std::nullopt) phase.start(*platform);
    }
  });
  const auto seconds = [&] { return static_cast<double>(game.ticks()) / game.tick_rate(); };
  for (Finding unused; seconds() < longest_wait;) {
    for (const double until = seconds() + wait_between_tries; seconds() < until; ++context.work_done) game.tick({});
    if (!describe_respawn(context, game, feet, unused)) return true;
  }
  return false;
}

void check_checkpoint(CheckContext& context, ObjectIndex index, Findings& findings) {
  const LevelObject& object = context.level().objects[index];
  // A moving checkpoint with no spawn of its own respawns the player wherever it was touched.
  if (role_of(object) != Role::checkpoint || (object.motion && !object.spawn)) return;
  const Vec3 feet = object.spawn.value_or(transform_of(object).position);
  Finding finding = context.new_finding(index);
  finding.subject = "the spawn of " + finding.subject;
  finding.position = feet;
  if (!describe_respawn(context, context.fresh_game(), feet, finding) || is_safe_once_things_move(context, feet))
    return;
  findings.push_back(std::move(finding));
}

}  // namespace

const RuleDefinition spawn_rule{.info = {"spawn", "a start or a checkpoint inside a solid, or over nothing"},
                                .on_level = check_start,
                                .on_object = check_checkpoint};

}  // namespace surefoot::checker
