#include "character/episode.hpp"

#include <algorithm>

namespace surefoot::tests {
namespace {

bool is_crouched(const Tick& tick) { return tick.height < nimble.height - 1e-9; }

}  // namespace

Episode::Episode(const Script& script)
    : first_moving_solid_(script.scene.solids.size() - script.moving_solids),
      solids_(script.scene.solids.size()),
      start_(script.start),
      girth_(start_.settings.radius),
      player_(script.view, script.scene, start_) {
  if (player_.now().stuck) fail("stuck where it was placed, in the clear");
}

int Episode::failures() { return testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count(); }

void Episode::play(const Action& action) {
  input_ = action.input;
  if (action.launch) player_.launch(*action.launch);
  if (action.drive) player_.drive(action.drive->solid, action.drive->velocity, action.drive->spin);
  if (first_moving_solid_ < solids_) {
    check_among_moving_solids();
  } else if (action.shift) {
    check_move(*action.shift);
  } else {
    check_step(action.launch.has_value());
  }
}

void Episode::fail(const std::string& promise) const {
  const CharacterSettings& settings = start_.settings;
  ADD_FAILURE() << "tick " << player_.ticks_played() << ", at " << player_.now().position << ": " << promise
                << " (radius " << girth_ << ", step " << settings.step_height << ", slope " << settings.max_slope
                << ", " << start_.speed << " m/s, " << start_.rate << " Hz), asked for " << input_.move
                << player_.now();
}

/// Whether the body could go that way and come no nearer to anything than it may rest.
bool Episode::is_free(const Tick& from, const Vec3& way) const {
  return player_.referee().gap(from, way, girth_ / 100) > girth_ / 130;
}

void Episode::check_move(const Vec3& displacement) {
  const Tick before = player_.now();
  const Vec3 travel = player_.shift(displacement).travel();
  if (player_.referee().gap(before, displacement) < girth_ / 16) return;
  if (length(travel - displacement) > 1e-3 * girth_) fail("a move through open air fell short");
}

void Episode::check_among_moving_solids() {
  const auto is_past_plate = [this] { return player_.now().position.x < player_.pose(solids_ - 1).position.x; };
  const bool was_past = is_past_plate();
  const bool was_crushed = player_.now().crushed;
  const Tick& after = player_.tick(input_);
  const bool crushed = was_crushed || after.has(EventType::crushed);
  if (after.crushed && !crushed) fail("is crushed and was not told");
  if (is_past_plate() != was_past && !crushed) fail("the plate passed through it");
  ticks_on_platforms_ += after.grounded && after.ground.object.index >= first_moving_solid_ ? 1 : 0;
}

void Episode::check_step(bool was_launched) {
  const Tick before = player_.now();
  const Tick& after = player_.tick(input_);
  const bool hangs = !after.grounded && length(after.position - before.position) < 1e-6 * girth_;
  ticks_hanging_ = hangs ? ticks_hanging_ + 1 : 0;
  if (ticks_hanging_ > start_.rate / 2) fail("hangs in the air");

  const bool runs = before.grounded && start_.settings.run_up_time == 0 && !input_.crouch && !is_crouched(before) &&
                    !after.has(EventType::jumped) && length(before.velocity) <= 1.01 * start_.speed &&
                    before.memory.momentum == Vec3{} && !was_launched;
  if (runs) check_run(before, after);
}

void Episode::check_run(const Tick& before, const Tick& after) {
  const double stride = length(input_.move) * start_.speed / start_.rate;
  const bool stayed_down = after.grounded && after.events.empty();
  const double made = level_length(after.position - before.position);
  if (stayed_down && made > 1.02 * stride + girth_ / 16) {
    fail("went " + std::to_string(made) + " in a stride of " + std::to_string(stride));
  }

  const Vec3& normal = before.ground.normal;
  if (stride == 0 || normal.y < cos_degrees(start_.settings.max_slope)) return;
  const Vec3 along_ground = normalized(input_.move - Vec3{0, dot(input_.move, normal) / normal.y, 0});
  if (!is_free(before, along_ground * girth_)) return;
  ++free_ways_taken_;
  double furthest = 0;
  for (const Leg& leg : after.legs) furthest = std::max(furthest, dot(leg.to - before.position, input_.move));
  if (furthest < std::min(stride, girth_ / 2) * level_length(along_ground) / 4) fail("did not take a free way");
}

// Some run or jump must move the body, unless there is no free way at all.
void Episode::finish() {
  if (!is_clean() || first_moving_solid_ < solids_) return;
  const Tick caught = player_.now();
  const double seconds = 0.4 + girth_ / start_.speed;
  bool boxed_in = !is_free(caught, {0, girth_, 0});
  for (int degrees = 0; degrees < 720; degrees += 45) {
    const Input input{.move = heading(degrees).move, .jump = degrees >= 360, .crouch = is_crouched(caught)};
    boxed_in = boxed_in && !is_free(caught, input.move * girth_);
    player_.tick({.crouch = input.crouch});
    for (int tick = 0; tick < seconds * start_.rate; ++tick) {
      if (length(player_.tick(input).position - caught.position) > girth_ / 4) return;
    }
  }
  if (!boxed_in) fail("stayed put through every run and jump");
}

void play(const Script& script) {
  Episode episode(script);
  for (const Action& action : script.actions) {
    if (episode.is_clean()) episode.play(action);
  }
  episode.finish();
}

}  // namespace surefoot::tests
