#include "surefoot/game_loop.hpp"

#include <utility>

namespace surefoot {

void PlayerLatch::gather(const PlayerInput& input) {
  latest_ = input;
  for (std::size_t i = 0; i < button_count; ++i) buttons_[i].gather(is_down(input, static_cast<Button>(i)));
  use_.gather(input.use);
}

PlayerInput PlayerLatch::take() {
  PlayerInput input = latest_;
  for (std::size_t i = 0; i < button_count; ++i) button_of(input, static_cast<Button>(i)) = buttons_[i].take();
  input.use = use_.take();
  return input;
}

// A level's tick rate is always one that a clock takes.
GameLoop::GameLoop(Game game, GameHooks* hooks)
    : game_(std::move(game)), hooks_(hooks), clock_(Clock::create({.tick_rate = game_.tick_rate()}).value()) {}

GameFrame GameLoop::advance(double frame_seconds) {
  GameFrame frame;
  events_.clear();
  for (int due = clock_.advance(frame_seconds); due > 0; --due) {
    const PlayerInput input = latch_.take();
    const TickResult result = hooks_ != nullptr ? game_.tick(input, *hooks_) : game_.tick(input);
    if (result.status == StepStatus::bad_argument) {
      frame.refused = true;
    } else {
      ++frame.ticks;
      events_.insert(events_.end(), result.events.begin(), result.events.end());
    }
  }
  frame.fraction = clock_.fraction();
  frame.player = game_.player_pose(frame.fraction);
  frame.events = events_;
  return frame;
}

}  // namespace surefoot
