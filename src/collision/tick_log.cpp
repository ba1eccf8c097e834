#include "collision/tick_log.hpp"

#include <bit>

namespace surefoot {
namespace {

/// A rollback may restore a state in another world whose count of ticks happens to be the same. Within one program the
/// serial tells the two apart, and between programs the pose of the tick's first movement does.
std::uint64_t tick_id(std::uint64_t serial, std::uint64_t ticks, const Transform& pose) {
  const auto& [position, rotation, scale] = pose;
  std::uint64_t id = serial;
  const auto mix = [&id](std::uint64_t word) { id = std::rotl(id * 0x9e3779b97f4a7c15, 29) ^ word; };
  mix(ticks);
  for (const double part : {position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w}) {
    mix(std::bit_cast<std::uint64_t>(part));
  }
  return id == 0 ? 1 : id;
}

}  // namespace

TickLog& TickLog::operator=(const TickLog& other) {
  if (this == &other) return *this;
  ticks_ = other.ticks_;
  now_ = other.now_;
  stepped_ = other.stepped_.load();
  is_single_tick_ = other.is_single_tick_.load();
  return *this;
}

void TickLog::next_tick() {
  ++ticks_;
  now_ = {};
  stepped_.store(0, std::memory_order_relaxed);
  is_single_tick_.store(true, std::memory_order_relaxed);
}

std::uint64_t TickLog::add(const WorldSerial& world, const Movement& movement) {
  if (now_.count == 0) now_.tick = tick_id(world.number(), ticks_, movement.to);
  return ++now_.count;
}

void TickLog::note_step(const PlayedMovements& played) const {
  // Each is written only if it changes, so that threads do not contend for the cache line.
  if (stepped_ != now_.count) stepped_.store(now_.count, std::memory_order_relaxed);
  if (last_played(played) > 0 && is_single_tick_) is_single_tick_.store(false, std::memory_order_relaxed);
}

bool TickLog::has_missed_tick(std::uint64_t earlier, std::uint8_t& corrections) const {
  // More moves than this with no step between mean that the object is moving on while the characters are paused.
  constexpr std::uint8_t most_corrections = 2;
  if (is_single_tick_) return false;
  if (was_played(earlier)) {
    corrections = 0;
    return true;
  }
  if (corrections == most_corrections) return true;
  ++corrections;
  return false;
}

PlayedMovements TickLog::note_placement() const {
  if (is_single_tick_) return {};
  note_step({});
  return now_;
}

}  // namespace surefoot
