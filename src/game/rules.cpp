#include "game/rules.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "game/movers.hpp"
#include "game/player.hpp"
#include "game/reach.hpp"
#include "game/sensing.hpp"

namespace surefoot::game {
namespace {

bool applies(const Rule& rule, const GameEvent& event, const GameState& state) {
  const auto is_held = [&](SensorId pickup) { return state.sensed.holds(pickup); };
  return (!rule.object || rule.object == event.object) && std::all_of(rule.needs.begin(), rule.needs.end(), is_held);
}

void follow(GameData& game, const Rule& rule) {
  add_points(game.state, rule.points);
  for (const ObjectIndex object : rule.start) start(game, object);
  for (const ObjectIndex object : rule.stop) stop(game, object);
  if (rule.swap) game.state.player.wanted_character = *rule.swap;
  if (rule.respawn) game.respawn_is_due = true;
}

}  // namespace

void report(GameData& game, const GameEvent& event) {
  game.events.push_back(event);
  const auto [first, last] = game.setup.rules.equal_range(event.type);
  for (auto entry = first; entry != last; ++entry) {
    if (applies(entry->second, event, game.state)) follow(game, entry->second);
  }
}

void handle_use(GameData& game) {
  const bool was_held = std::exchange(game.state.player.use_held, game.input.use);
  if (was_held || !game.input.use || game.respawn_is_due) return;
  if (const auto object = nearest_usable(game)) {
    report(game, {GameEventType::use, 1, object, game.setup.things[*object].name});
  }
}

void settle(GameData& game) {
  if (std::exchange(game.respawn_is_due, false)) {
    respawn_player(game);
    report(game, {GameEventType::respawn, 1});
  }
  const Player& player = game.state.player;
  if (player.wanted_character == player.character) return;
  const Travel old_body = travel_of(game, {});
  if (!try_swap(game)) return;
  note_swap(game, old_body);
  report(game, {GameEventType::swap, 1, std::nullopt, game.character().name});
}

void add_points(GameState& state, std::int64_t points) {
  constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max() / 2;
  state.score = std::clamp(state.score + std::clamp(points, -most, most), -most, most);
}

}  // namespace surefoot::game
