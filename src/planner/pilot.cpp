#include "planner/pilot.hpp"

#include <algorithm>

namespace surefoot::planner {
namespace {

/// In seconds.
constexpr double longest_fall_shown = 30;
constexpr double endless_fall_shown = 2;
/// As ticks. A stuck body looks all round for a way out in each one.
constexpr std::uint64_t cost_of_being_stuck = 32;

}  // namespace

void Pilot::restart(const Snapshot& snapshot) {
  game_.restore(snapshot);
  course_ = {.brink = body().position, .brink_solid = body().ground.object};
  last_tick_ = {};
  inputs_.clear();
  sightings_.clear();
}

void Pilot::save(Moment& moment) const {
  game_.save(moment.snapshot);
  moment.course = course_;
  moment.inputs = inputs_.size();
  moment.sightings = sightings_.size();
}

void Pilot::go_back(const Moment& moment) {
  game_.restore(moment.snapshot);
  course_ = moment.course;
  last_tick_ = {};
  inputs_.resize(moment.inputs);
  sightings_.resize(moment.sightings);
}

bool Pilot::tick(PlayerInput input) {
  if (const auto facing = scenery.objective.facing_to_hold(game_)) input.facing = facing;
  // The sum turns -0 into 0, which is what a saved input reads back as.
  input.move += Vec3{};
  return tick_as_given(input);
}

bool Pilot::tick_as_given(const PlayerInput& input) {
  if (!is_playing()) return false;
  ++spent;
  inputs_.push_back(input);
  last_tick_ = game_.tick(input);
  if (body().stuck) spent += cost_of_being_stuck;
  if (last_tick_.status == StepStatus::bad_argument) course_.fate = Fate::died;
  for (const GameEvent& event : last_tick_.events) judge(event);
  if (!is_playing()) return false;
  if (body().grounded) {
    course_.brink = body().position;
    course_.brink_solid = body().ground.object;
  } else {
    course_.has_flown = true;
  }
  if (scenery.objective.is_reached(game_, last_tick_.events)) {
    course_.fate = Fate::arrived;
  } else if (has_fallen_out()) {
    course_.fate = Fate::fell_out;
  }
  return is_playing();
}

void Pilot::judge(const GameEvent& event) {
  switch (event.type) {
    case GameEventType::jumped:
      course_.has_jumped = true;
      break;
    case GameEventType::hit:
    case GameEventType::crushed:
      course_.culprit = event.object;
      if (!scenery.allows_harm) course_.fate = Fate::harmed;
      break;
    case GameEventType::respawn: {
      const bool fell = !last_tick_.legs.empty() && last_tick_.legs.back().to.y < game_.player_settings().kill_y;
      course_.fate = fell && last_tick_.events.size() == 1 ? Fate::fell_out : Fate::died;
      if (last_tick_.events.size() > 1) course_.culprit = last_tick_.events[last_tick_.events.size() - 2].object;
      break;
    }
    case GameEventType::pickup:
    case GameEventType::goal:
    case GameEventType::checkpoint:
      if (event.object) sightings_.push_back({*event.object, game_.ticks()});
      break;
    default:
      break;
  }
}

bool Pilot::has_fallen_out() const {
  if (body().grounded || dot(body().velocity, body().up) >= 0) return false;
  return scenery.height_of(body().position) + body().height < scenery.bottom;
}

void Pilot::finish_fall() {
  const auto respawns = [](const GameEvent& event) { return event.type == GameEventType::respawn; };
  const bool ends = game_.player_settings().kill_y > -infinity;
  for (int left = ticks_in(ends ? longest_fall_shown : endless_fall_shown); left > 0; --left) {
    if (std::any_of(last_tick_.events.begin(), last_tick_.events.end(), respawns)) return;
    inputs_.emplace_back();
    last_tick_ = game_.tick({});
  }
}

int Pilot::ticks_in(double seconds) const { return std::max(static_cast<int>(seconds * game_.tick_rate()), 1); }

std::vector<InputRow> Pilot::rows(std::uint64_t last_tick) const {
  std::vector<InputRow> rows;
  const std::uint64_t count = std::min<std::uint64_t>(inputs_.size(), last_tick + 1 - scenery.first_tick);
  for (std::size_t i = 0; i < count; ++i) {
    if (i == 0 || i + 1 == count || inputs_[i] != inputs_[i - 1]) rows.push_back({scenery.first_tick + i, inputs_[i]});
  }
  return rows;
}

}  // namespace surefoot::planner
