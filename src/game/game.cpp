#include "surefoot/game.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/linear.hpp"
#include "game/compile_level.hpp"
#include "game/kinematic_objects.hpp"
#include "game/player.hpp"
#include "game/rules.hpp"
#include "game/sensor_events.hpp"
#include "surefoot/phases.hpp"

namespace surefoot {
namespace {

/// Checks up front what the controller would refuse, so that a refused tick has not advanced the kinematic objects.
bool can_play(const GameData& game) {
  const CharacterState& body = game.state.player.body;
  return is_usable(game.input.move) && std::isfinite(game.input.facing.value_or(0)) && is_usable(body.position) &&
         is_usable(body.velocity) && is_usable(game.input.aim);
}

/// Copies what changes before the player's step.
void copy_early_state(const GameState& from, GameState& to) {
  to.player = from.player;
  to.clocks = from.clocks;
  to.posed = from.posed;
}

}  // namespace

Game::Game(std::unique_ptr<GameData> data) : data_(std::move(data)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

Result<Game> Game::start(const Level& level) {
  auto data = game::compile_level(level);
  if (!data) return data.error();
  return Game(std::move(data).value());
}

Game Game::clone() const {
  auto copy = std::make_unique<GameData>();
  copy->compiled = data_->compiled;
  copy->state = data_->state;
  copy->before_tick = data_->before_tick;
  copy->world = data_->world;
  copy->sensors = data_->sensors;
  copy->events.reserve(data_->events.capacity());
  copy->sweep = SensorSweep(copy->sensors);
  copy->within_reach = data_->within_reach;
  return Game(std::move(copy));
}

TickResult Game::tick(const PlayerInput& input) {
  GameHooks none;
  return tick(input, none);
}

TickResult Game::tick(const PlayerInput& input, GameHooks& hooks) {
  GameData& game = *data_;
  game.input = input;
  game.events.clear();
  InputPhase inputs(*this, game);
  hooks.on_input(inputs);
  if (!can_play(game)) return {StepStatus::bad_argument};
  const bool has_modes = !game.compiled.modes.empty();
  if (has_modes) copy_early_state(game.state, game.before_tick);

  game::advance_kinematic_objects(game);
  MoverPhase movers(*this, game);
  hooks.on_movers(movers);

  game.state.player.before_tick = game::pose_of(game.state.player);
  game::update_up_direction(game);
  CharacterPhase characters(*this, game);
  hooks.on_characters(characters);
  game::step_player(game);
  if (has_modes && game.step.status == StepStatus::bad_argument) {
    game::restore_kinematic_objects(game, game.before_tick);
    copy_early_state(game.before_tick, game.state);
    return {StepStatus::bad_argument};
  }

  SensorPhase sensors(*this, game);
  hooks.on_sensors(sensors);
  game::raise_tick_events(game);

  game::handle_use(game);
  game::apply_pending_changes(game);
  RulePhase rules(*this, game);
  hooks.on_rules(rules);
  game::apply_pending_changes(game);

  ++game.state.ticks;
  return {game.step.status, game.events, game.step.contacts, game.step.legs};
}

void Game::keep_notes(bool on) { data_->scratch.keep_notes(on); }
std::span<const Note> Game::notes() const { return data_->scratch.notes(); }

std::uint64_t Game::ticks() const { return data_->state.ticks; }
double Game::tick_rate() const { return data_->compiled.tick_rate; }
std::int64_t Game::score() const { return data_->state.score; }
bool Game::has_reached_goal() const { return data_->state.has_reached_goal; }

bool Game::holds(ObjectIndex pickup) const {
  const auto& entities = data_->compiled.entities;
  return pickup < entities.size() && entities[pickup].role == Role::pickup && data_->holds(pickup);
}

const World& Game::world() const { return data_->world; }

const Sensors& Game::sensors() const { return data_->sensors; }

const CharacterState& Game::player() const { return data_->state.player.body; }
double Game::facing() const { return facing_of(player()); }
std::string_view Game::mode() const { return mode_name(player_settings(), player()); }
std::string_view Game::character() const { return data_->character().name; }
const CharacterSettings& Game::player_settings() const { return data_->character().settings; }
const CameraSettings& Game::camera_settings() const { return data_->character().camera; }

PlayerPose Game::player_pose(double fraction) const {
  const game::PlayerState& player = data_->state.player;
  return game::blend(player.before_tick, game::pose_of(player), fraction);
}

Transform Game::pose_of(ObjectIndex object, double fraction) const {
  if (object >= data_->compiled.entities.size()) return {};
  return pose_at(game::movement_of(*data_, object), fraction < 1 ? std::max(fraction, 0.0) : 1);
}

std::optional<ObjectIndex> Game::find(std::string_view name) const {
  const auto found = data_->compiled.by_name.find(name);
  if (found == data_->compiled.by_name.end()) return std::nullopt;
  return found->second;
}

std::string_view Game::name_of(ObjectId id) const {
  const auto object = data_->object_of_solid(id);
  return object ? data_->compiled.entities[*object].name : std::string_view();
}

}  // namespace surefoot
