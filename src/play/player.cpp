#include "play/player.hpp"

#include "math/linear.hpp"
#include "math/tolerances.hpp"
#include "surefoot/clock.hpp"

namespace surefoot::play {
namespace {

/// In radii of the new body: as far as a body has to move out of a square corner, with a little to spare.
constexpr double longest_swap_shift = 1.5;

Vec3 forward_for(double facing, const Vec3& up) {
  return upright_frame({}, up).vector_to_world({sin_degrees(facing), 0, cos_degrees(facing)});
}

/// The direction of `way` on the plane across `up`, or zero if it has none.
Vec3 across(const Vec3& way, const Vec3& up) {
  const Vec3 flat = way - up * dot(way, up);
  return length_squared(flat) > tolerance::same_plane * length_squared(way) ? normalized(flat) : Vec3{};
}

/// Tips a heading to suit a new up direction.
Vec3 leveled(const Vec3& forward, const Vec3& up) {
  const Vec3 flat = across(forward, up);
  return flat != Vec3{} ? flat : forward_for(0, up);
}

Vec3 next_forward(const Player& player, const PlayerInput& input, double turn) {
  const Vec3& up = player.body.up;
  if (input.facing) return forward_for(*input.facing, up);
  if (const Vec3 moved = across(input.move, up); moved != Vec3{}) return moved;
  if (turn == 0 && up == player.before_tick.up) return player.forward;
  return leveled(rotate(Rotation::about(up, turn), player.forward), up);
}

Vec3 up_for(const GameData& game, const Vec3& position) {
  const Vec3 stated = game.setup.up ? up_at(*game.setup.up, position) : Vec3{};
  return stated != Vec3{} ? stated : game.state.player.body.up;
}

CharacterState placed_at(GameData& game, const Vec3& spawn) {
  return place(game.world, game.character().settings, spawn, up_for(game, spawn), game.scratch);
}

/// A body of these settings where the player is, if it fits there on the same side of every wall and ceiling.
std::optional<CharacterState> stand_in(GameData& game, const CharacterSettings& settings) {
  const CharacterState& old = game.state.player.body;
  const CharacterSettings& old_settings = game.character().settings;
  // A thin body would hang in the air at the gap at which a wide one rests.
  const double drop = settings.radius < old_settings.radius ? old.ground.foot_drop : 0;
  const Vec3 feet = old.position - old.up * drop;
  const CharacterState fresh = place(game.world, settings, feet, old.up, game.scratch);
  if (fresh.stuck || length(fresh.position - feet) > longest_swap_shift * settings.radius) return std::nullopt;
  const Vec3 from = body_of(old_settings, old).a;
  const bool was_moved = fresh.position != old.position;
  if (was_moved && game.world.cast_ray(from, body_of(settings, fresh).a - from, settings.filter)) return std::nullopt;
  return fresh;
}

}  // namespace

void place_player(GameData& game, const Vec3& spawn, double facing) {
  Player& player = game.state.player;
  player.body = placed_at(game, spawn);
  player.forward = player.spawn_forward = forward_for(facing, player.body.up);
  player.before_tick = pose_of(player);
}

void follow_up(GameData& game) {
  CharacterState& body = game.state.player.body;
  body.up = up_for(game, body.position);
}

void step_player(GameData& game) {
  Player& player = game.state.player;
  game.step =
      step(game.world, game.character().settings, player.body, game.input, 1 / game.setup.tick_rate, game.scratch);
  player.forward = next_forward(player, game.input, game.step.turn);
}

void respawn_player(GameData& game) {
  Player& player = game.state.player;
  const bool jump_held = player.body.memory.jump_held;
  player.body = placed_at(game, Vec3(player.body.spawn));
  player.body.memory.jump_held = jump_held;
  player.forward = leveled(player.spawn_forward, player.body.up);
  player.before_tick = pose_of(player);
  game.state.sensed.cancel_passes();
}

bool try_swap(GameData& game) {
  Player& player = game.state.player;
  const CharacterState& old = player.body;
  auto fresh = stand_in(game, game.setup.characters[player.wanted_character].settings);
  if (!fresh) return false;
  fresh->velocity = old.velocity;
  fresh->spawn = old.spawn;
  fresh->memory.carrier_velocity = old.memory.carrier_velocity;
  fresh->memory.just_placed = old.memory.just_placed;
  fresh->memory.jump_held = old.memory.jump_held;
  fresh->memory.jump_rising = old.memory.jump_rising;
  player.body = *fresh;
  player.character = player.wanted_character;
  return true;
}

double facing_of(const Player& player) {
  const Vec3 local = upright_frame({}, player.body.up).vector_to_local(player.forward);
  return atan2_degrees(local.x, local.z);
}

PlayerPose pose_of(const Player& player) {
  const CharacterState& body = player.body;
  return {body.position, body.up, player.forward, body.height, body.ground.foot_drop};
}

PlayerPose blend(const PlayerPose& before, const PlayerPose& after, double fraction) {
  if (fraction <= 0) return before;
  if (!(fraction < 1)) return after;
  const auto between = [&](double a, double b) { return a + (b - a) * fraction; };
  const Vec3 tipped = normalized(interpolate(before.up, after.up, fraction));
  const Vec3 up = tipped != Vec3{} ? tipped : after.up;
  const Vec3 forward = across(interpolate(before.forward, after.forward, fraction), up);
  return {interpolate(before.position, after.position, fraction), up,
          forward != Vec3{} ? forward : leveled(after.forward, up), between(before.height, after.height),
          between(before.foot_drop, after.foot_drop)};
}

}  // namespace surefoot::play
