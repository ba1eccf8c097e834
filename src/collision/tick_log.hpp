#pragma once

#include <atomic>
#include <cstdint>

#include "surefoot/world.hpp"

namespace surefoot {

/// A number that no other world in the program has had. A copy takes a new one, since it may change independently.
class WorldSerial {
 public:
  WorldSerial() = default;
  WorldSerial(const WorldSerial& /*other*/) {}
  ~WorldSerial() = default;

  WorldSerial& operator=(const WorldSerial& other) {
    if (this != &other) number_ = next();
    return *this;
  }

  [[nodiscard]] std::uint64_t number() const { return number_; }

 private:
  static std::uint64_t next() {
    static std::atomic<std::uint64_t> last{0};
    return last.fetch_add(1, std::memory_order_relaxed) + 1;
  }

  std::uint64_t number_ = next();
};

/// Numbers the movements of one tick, and records how far steps have played them. This detects a game that does not
/// call `next_tick`, so that no movement carries a body twice. Any number of threads may call the const functions at
/// once.
class TickLog {
 public:
  TickLog() = default;
  TickLog(const TickLog& other) { *this = other; }
  TickLog& operator=(const TickLog& other);
  ~TickLog() = default;

  void next_tick();
  /// Returns the movement's number in the tick, from 1.
  std::uint64_t add(const WorldSerial& world, const Movement& movement);

  /// Records a step by a character that has played these movements.
  void note_step(const PlayedMovements& played) const;
  /// The number of the last movement that a character has played, or 0 if it has not been stepped in this tick.
  [[nodiscard]] std::uint64_t last_played(const PlayedMovements& played) const {
    return played.tick == now_.tick ? played.count : 0;
  }
  /// What a character has played once its step is over.
  [[nodiscard]] const PlayedMovements& now() const { return now_; }
  /// Notes that a character is being placed, and returns what it is to skip: the movements of ticks that the game did
  /// not end.
  [[nodiscard]] PlayedMovements note_placement() const;

  /// Whether any step has been taken since the movement of this number was given.
  [[nodiscard]] bool was_played(std::uint64_t number) const { return number <= stepped_; }
  /// For `move_to` on an object that has a movement already: whether the game has begun another tick without ending
  /// this one. Otherwise the call corrects that movement. `corrections` is the object's count of those in a row.
  [[nodiscard]] bool has_missed_tick(std::uint64_t earlier, std::uint8_t& corrections) const;

 private:
  std::uint64_t ticks_ = 0;
  PlayedMovements now_;
  /// How many movements had been given at the latest step.
  mutable std::atomic<std::uint64_t> stepped_ = 0;
  /// True if `next_tick` began this tick, and no character has been stepped twice in it.
  mutable std::atomic<bool> is_single_tick_ = false;
};

}  // namespace surefoot
