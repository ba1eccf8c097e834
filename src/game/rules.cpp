#include "game/rules.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "game/kinematic_objects.hpp"
#include "game/player.hpp"
#include "game/sensor_events.hpp"
#include "game/use_target.hpp"

namespace surefoot::game {
namespace {

bool applies(const CompiledRule& rule, const GameEvent& event, const GameData& game) {
  const auto is_held = [&](ObjectIndex pickup) { return game.holds(pickup); };
  return (!rule.object || rule.object == event.object) && (!rule.event_name || rule.event_name == event.name) &&
         std::ranges::all_of(rule.needs, is_held);
}

void apply_rule(GameData& game, const CompiledRule& rule) {
  add_points(game.state, rule.points);
  for (const ObjectIndex object : rule.start) set_running(game, object, true);
  for (const ObjectIndex object : rule.stop) set_running(game, object, false);
  if (rule.swap) game.state.player.wanted_character = *rule.swap;
  if (rule.launch) launch(game.character().settings, game.state.player.body, *rule.launch);
  if (rule.respawn) game.respawn_is_due = true;
}

}  // namespace

void raise_event(GameData& game, const GameEvent& event) {
  game.events.push_back(event);
  const auto [first, last] = game.compiled.rules.equal_range(event.type);
  for (auto entry = first; entry != last; ++entry) {
    if (applies(entry->second, event, game)) apply_rule(game, entry->second);
  }
}

void handle_use(GameData& game) {
  const bool was_held = std::exchange(game.state.player.use_held, game.input.use);
  if (was_held || !game.input.use || game.respawn_is_due) return;
  if (const auto object = find_use_target(game)) {
    raise_event(game, {GameEventType::use, 1, object, game.compiled.entities[*object].name});
  }
}

void apply_pending_changes(GameData& game) {
  if (std::exchange(game.respawn_is_due, false)) {
    respawn_player(game);
    raise_event(game, {GameEventType::respawn, 1});
  }
  const PlayerState& player = game.state.player;
  if (player.wanted_character == player.character) return;
  const Travel old_body = travel_of(game, {});
  if (!try_swap(game)) return;
  keep_sensor_overlaps(game, old_body);
  raise_event(game, {GameEventType::swap, 1, std::nullopt, game.character().name});
}

void add_points(GameState& state, std::int64_t points) {
  constexpr std::int64_t limit = std::numeric_limits<std::int64_t>::max() / 2;
  state.score = std::clamp(state.score + std::clamp(points, -limit, limit), -limit, limit);
}

}  // namespace surefoot::game
