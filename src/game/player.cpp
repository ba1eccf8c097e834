#include "game/player.hpp"

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "character/common/keep_controls.hpp"
#include "character/locomotion/probe_reach.hpp"
#include "character/place.hpp"
#include "surefoot/clock.hpp"

namespace surefoot::game {
namespace {

/// How far a swap may shift the new body, in its radii. Leaving a square corner takes a little less.
constexpr double max_swap_shift = 1.5;

Vec3 up_for(const GameData& game, const Vec3& position) {
  const Vec3 stated = game.compiled.up ? up_at(*game.compiled.up, position) : Vec3{};
  return stated != Vec3{} ? stated : game.state.player.body.up;
}

/// A body of these settings where the player is, if it fits there on the same side of every wall and ceiling.
std::optional<CharacterState> place_swapped_body(GameData& game, const CharacterSettings& settings) {
  const CharacterState& old = game.state.player.body;
  const CharacterSettings& old_settings = game.character().settings;
  // On a slope or an edge, a wide capsule's lowest point is above the ground. A thinner body or a box would hang there.
  const bool rests_lower = settings.outer_radius() < old_settings.outer_radius() ||
                           (settings.has_box_body() && !old_settings.has_box_body());
  const Vec3 feet = old.position - old.up * (rests_lower ? old.ground.foot_drop : 0);
  const CharacterState fresh = place_towards(game.world, settings, feet, old.up, old.forward, game.scratch);
  if (fresh.stuck || length(fresh.position - feet) > max_swap_shift * settings.outer_radius()) return std::nullopt;
  if (fresh.position == old.position && !settings.probes) return fresh;
  const Vec3 from = body_of(old_settings, old).a;
  const Vec3 to = body_of(settings, fresh).a;
  const bool crosses = settings.probes ? is_level_between(game.world, settings.filter, from, to)
                                       : game.world.cast_ray(from, to - from, settings.filter).has_value();
  return crosses ? std::nullopt : std::optional(fresh);
}

}  // namespace

void place_player(GameData& game, const Vec3& spawn, double facing) {
  PlayerState& player = game.state.player;
  player.body = place(game.world, game.character().settings, spawn, up_for(game, spawn), facing, game.scratch);
  player.before_tick = pose_of(player);
}

void update_up_direction(GameData& game) {
  CharacterState& body = game.state.player.body;
  body.up = up_for(game, body.position);
}

void step_player(GameData& game) {
  PlayerState& player = game.state.player;
  game.step =
      step(game.world, game.character().settings, player.body, game.input, 1 / game.compiled.tick_rate, game.scratch);
}

void respawn_player(GameData& game) {
  PlayerState& player = game.state.player;
  const CharacterState old = player.body;
  player.body = place_towards(game.world, game.character().settings, old.spawn, up_for(game, old.spawn),
                              old.spawn_forward, game.scratch);
  keep_controls(old, player.body);
  player.before_tick = pose_of(player);
  game.state.sensor_memory.cancel_passes();
}

bool teleport_player(GameData& game, const Vec3& position) {
  PlayerState& player = game.state.player;
  if (!is_usable(position)) return false;
  player.body.up = up_for(game, position);
  surefoot::teleport(game.world, game.character().settings, player.body, position, game.scratch);
  player.before_tick = pose_of(player);
  game.state.sensor_memory.cancel_passes();
  return true;
}

bool try_swap(GameData& game) {
  PlayerState& player = game.state.player;
  const CharacterState& old = player.body;
  auto fresh = place_swapped_body(game, game.compiled.characters[player.wanted_character].settings);
  if (!fresh) return false;
  fresh->velocity = old.velocity;
  fresh->spawn = old.spawn;
  fresh->spawn_forward = old.spawn_forward;
  fresh->ground_velocity = old.ground_velocity;
  fresh->memory.just_placed = old.memory.just_placed;
  keep_controls(old, *fresh);
  // A swap does not give back an air jump or a dash.
  fresh->memory.mode_layout = old.memory.mode_layout;
  fresh->memory.mode_states = old.memory.mode_states;
  fresh->memory.jump_speed = old.memory.jump_speed;
  fresh->memory.last_velocity = old.memory.last_velocity;
  fresh->memory.momentum = old.memory.momentum;
  fresh->memory.braking_time_left = old.memory.braking_time_left;
  player.body = *fresh;
  player.character = player.wanted_character;
  return true;
}

PlayerPose pose_of(const PlayerState& player) {
  const CharacterState& body = player.body;
  return {body.position, body.up, body.forward, body.height, body.ground.foot_drop, body.stepped};
}

PlayerPose blend(const PlayerPose& before, const PlayerPose& after, double fraction) {
  if (fraction <= 0) return before;
  if (!(fraction < 1)) return after;
  const auto between = [&](double a, double b) { return a + (b - a) * fraction; };
  const Vec3 tipped = normalized(interpolate(before.up, after.up, fraction));
  const Vec3 up = tipped != Vec3{} ? tipped : after.up;
  const Vec3 forward = across(interpolate(before.forward, after.forward, fraction), up);
  return {interpolate(before.position, after.position, fraction),
          up,
          forward != Vec3{} ? forward : leveled(after.forward, up),
          between(before.height, after.height),
          between(before.foot_drop, after.foot_drop),
          between(before.stepped, after.stepped)};
}

}  // namespace surefoot::game
