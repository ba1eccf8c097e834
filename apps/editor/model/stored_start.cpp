#include "editor/model/stored_start.hpp"

#include "editor/model/character_scale.hpp"

namespace surefoot::editor {

LevelPlayer player_starting_at(const Level& level, const SpawnPoint& start) {
  LevelPlayer player = level.player;
  player.position = round_to_unit(start.position, player_height(level) / 1e4);
  if (const double facing = round_to_unit(start.facing, 0.1); !player.facing && facing != 0) player.facing = facing;
  return player;
}

void store_found_start(Level& level) {
  const Result<LevelWorld> built = build_world(level);
  if (!built || built->bounds.empty()) return;
  const auto found =
      find_spawn(built->world, built->bounds, settings_of(player_character(level)), level.up.value_or(FixedUp{}));
  if (found) level.player = player_starting_at(level, *found);
}

}  // namespace surefoot::editor
