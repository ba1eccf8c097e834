#include "surefoot/game.hpp"

#include <algorithm>
#include <utility>

#include "level/fault.hpp"
#include "play/standing_place.hpp"

namespace surefoot {
namespace {

/// In body heights: far enough for a fall to be seen as one, and near enough not to keep the player waiting.
constexpr double fall_before_respawn = 4;

double default_kill_y(const Bounds& solids, const Vec3& spawn, double height) {
  if (solids.empty()) return -infinity;
  return std::min(solids.low.y, spawn.y) - fall_before_respawn * height;
}

Result<Vec3> spawn_for(const Level& level, const LevelWorld& solids, const CharacterSettings& settings) {
  if (level.player.position) return *level.player.position;
  if (solids.bounds.empty()) return Vec3{};
  if (const auto found = find_standing_place(solids.world, solids.bounds, settings)) return *found;
  return document::error_of({{}, "found no ground with room to stand on, so the player needs a stated position"},
                            level.file);
}

}  // namespace

Result<Game> Game::start(const Level& level) {
  auto solids = build_world(level);
  if (!solids) return solids.error();
  LevelCharacter character = player_character(level);
  if (!character.kill_y) character.kill_y = level.kill_y;
  CharacterSettings settings = settings_of(character);
  const auto spawn = spawn_for(level, *solids, settings);
  if (!spawn) return spawn.error();
  if (!character.kill_y) settings.kill_y = default_kill_y(solids->bounds, *spawn, settings.height);

  Game game;
  game.world_ = std::move(solids->world);
  for (const LevelObject& object : level.objects) game.names_.push_back(object.name);
  game.tick_rate_ = level.tick_rate.value_or(default_tick_rate);
  game.settings_ = settings;
  game.player_ = place(game.world_, settings, *spawn);
  game.player_.velocity = level.player.velocity.value_or(Vec3{});
  return game;
}

StepResult Game::tick(const PlayerInput& input) {
  const StepResult result = step(world_, settings_, player_, input, 1 / tick_rate_, scratch_);
  if (result.status != StepStatus::bad_argument) ++ticks_;
  return result;
}

std::string_view Game::name_of(ObjectId id) const {
  const Object* object = world_.find(id);
  return object != nullptr ? names_[object->options.user_data] : std::string_view();
}

}  // namespace surefoot
