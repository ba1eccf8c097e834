#include <algorithm>

#include "surefoot/sensors.hpp"

namespace surefoot {
namespace {

using Phase = SensorMemory::Visit::Phase;

constexpr std::size_t sensors_per_word = 32;
constexpr std::uint64_t held_bit = 1;
constexpr std::uint64_t off_bit = 2;

std::uint64_t mask_of(SensorId id, std::uint64_t bit) { return bit << (id % sensors_per_word * 2); }

bool get(const std::vector<std::uint64_t>& bits, SensorId id, std::uint64_t bit) {
  return id / sensors_per_word < bits.size() && (bits[id / sensors_per_word] & mask_of(id, bit)) != 0;
}

void set(std::vector<std::uint64_t>& bits, SensorId id, std::uint64_t bit, bool value) {
  if (id / sensors_per_word >= bits.size()) return;
  std::uint64_t& word = bits[id / sensors_per_word];
  word = value ? word | mask_of(id, bit) : word & ~mask_of(id, bit);
}

template <class Visits>
auto place_of(Visits& visits, SensorId id) {
  return std::partition_point(visits.begin(), visits.end(), [id](const auto& visit) { return visit.sensor < id; });
}

}  // namespace

SensorMemory::SensorMemory(const Sensors& sensors) { fit(sensors); }
SensorMemory::SensorMemory(const SensorMemory& other) { *this = other; }

// A vector's own copy would drop the spare room, and a later tick would allocate.
SensorMemory& SensorMemory::operator=(const SensorMemory& other) {
  played_ = other.played_;
  bits_ = other.bits_;
  visits_.reserve(bits_.size() * sensors_per_word);
  visits_ = other.visits_;
  return *this;
}

void SensorMemory::fit(const Sensors& sensors) {
  const std::size_t words = (sensors.size() + sensors_per_word - 1) / sensors_per_word;
  if (words <= bits_.size()) return;
  bits_.resize(words);
  visits_.reserve(words * sensors_per_word);
}

bool SensorMemory::is_inside(SensorId id) const { return visit_to(id).phase == Phase::inside; }
bool SensorMemory::holds(SensorId pickup) const { return get(bits_, pickup, held_bit); }
bool SensorMemory::is_on(SensorId id) const { return !get(bits_, id, off_bit); }

void SensorMemory::set_held(SensorId pickup, bool held) { set(bits_, pickup, held_bit, held); }
void SensorMemory::set_on(SensorId id, bool on) { set(bits_, id, off_bit, !on); }

void SensorMemory::forget(SensorId id) {
  set(bits_, id, held_bit | off_bit, false);
  note({id});
}

void SensorMemory::cancel_passes() {
  for (Visit& visit : visits_) {
    if (visit.phase == Phase::passing) visit = {visit.sensor, Phase::leaving};
  }
}

SensorMemory::Visit SensorMemory::visit_to(SensorId id) const {
  const auto place = place_of(visits_, id);
  return place != visits_.end() && place->sensor == id ? *place : Visit{id};
}

void SensorMemory::note(const Visit& visit) {
  const auto place = place_of(visits_, visit.sensor);
  if (place == visits_.end() || place->sensor != visit.sensor) {
    if (visit.phase != Phase::away) visits_.insert(place, visit);
  } else if (visit.phase == Phase::away) {
    visits_.erase(place);
  } else {
    *place = visit;
  }
}

}  // namespace surefoot
