#include "game/game_data.hpp"
#include "game/kinematic_objects.hpp"
#include "surefoot/game.hpp"

namespace surefoot {
namespace {

/// Reuses the existing allocation, if there is one.
void copy_into(std::unique_ptr<GameState>& copy, const GameState& state) {
  if (copy) {
    *copy = state;
  } else {
    copy = std::make_unique<GameState>(state);
  }
}

bool have_same_layout(const GameState& a, const GameState& b) {
  return a.character_count == b.character_count && a.sensor_count == b.sensor_count &&
         a.clocks.size() == b.clocks.size() && a.posed.size() == b.posed.size();
}

}  // namespace

Snapshot::Snapshot() = default;
Snapshot::Snapshot(const Snapshot& other) { *this = other; }
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

Snapshot& Snapshot::operator=(const Snapshot& other) {
  if (this == &other) return *this;
  if (other.state_) {
    copy_into(state_, *other.state_);
  } else {
    state_.reset();
  }
  return *this;
}

bool operator==(const Snapshot& a, const Snapshot& b) {
  return a.state_ && b.state_ ? *a.state_ == *b.state_ : a.state_ == b.state_;
}

void Game::save(Snapshot& snapshot) const { copy_into(snapshot.state_, data_->state); }

bool Game::restore(const Snapshot& snapshot) {
  if (!snapshot.state_ || !have_same_layout(*snapshot.state_, data_->state)) return false;
  game::restore_kinematic_objects(*data_, *snapshot.state_);
  data_->state = *snapshot.state_;
  return true;
}

}  // namespace surefoot
