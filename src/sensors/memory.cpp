#include <algorithm>
#include <tuple>
#include <utility>

#include "sensors/visits.hpp"
#include "surefoot/allocator.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot {
namespace {

constexpr std::size_t sensors_per_word = 32;
constexpr std::uint64_t held_bit = 1;
constexpr std::uint64_t off_bit = 2;

std::uint64_t mask_of(std::uint32_t index, std::uint64_t bit) { return bit << (index % sensors_per_word * 2); }

template <class Visits>
auto place_of(Visits& visits, SensorId id) {
  return std::partition_point(visits.begin(), visits.end(), [id](const auto& visit) { return visit.sensor < id; });
}

auto fields_of(const Capsule& shape, const std::optional<Box>& maybe_box) {
  const Box box = maybe_box.value_or(Box{});
  return std::tuple(shape.a, shape.b, shape.radius, maybe_box.has_value(), box.size, box.center, box.rotation);
}

}  // namespace

SensorMemory::SensorMemory(const Sensors& sensors) { fit(sensors); }
SensorMemory::SensorMemory(const SensorMemory& other) { *this = other; }

// A vector's own copy would drop the spare capacity, and a later tick would allocate.
SensorMemory& SensorMemory::operator=(const SensorMemory& other) {
  played_ = other.played_;
  bits_ = other.bits_;
  generations_ = other.generations_;
  visits_.reserve(bits_.size() * sensors_per_word);
  visits_ = other.visits_;
  old_hit_shape_ = other.old_hit_shape_;
  old_hit_box_ = other.old_hit_box_;
  log_change_of_all();
  return *this;
}

SensorMemory& SensorMemory::operator=(SensorMemory&& other) noexcept {
  played_ = other.played_;
  bits_ = std::move(other.bits_);
  generations_ = std::move(other.generations_);
  visits_ = std::move(other.visits_);
  old_hit_shape_ = other.old_hit_shape_;
  old_hit_box_ = other.old_hit_box_;
  log_change_of_all();
  return *this;
}

bool operator==(const SensorMemory& a, const SensorMemory& b) {
  const auto is_within = [](const SensorMemory& one, const SensorMemory& other) {
    return std::ranges::all_of(one.visits_, [&](const auto& visit) { return other.visit_to(visit.sensor) == visit; });
  };
  const bool has_old_body = std::ranges::any_of(a.visits_, &SensorMemory::Visit::tests_old_body);
  return a.bits_ == b.bits_ && a.generations_ == b.generations_ && is_within(a, b) && is_within(b, a) &&
         (!has_old_body || fields_of(a.old_hit_shape_, a.old_hit_box_) == fields_of(b.old_hit_shape_, b.old_hit_box_));
}

void SensorMemory::fit(const Sensors& sensors) {
  const std::size_t words = (sensors.data().slots.size() + sensors_per_word - 1) / sensors_per_word;
  if (words > bits_.size()) {
    bits_.resize(words);
    visits_.reserve(words * sensors_per_word);
  }
  if (sensors.data().has_removed) generations_.resize(bits_.size() * sensors_per_word);
}

std::uint32_t SensorMemory::generation_at(std::uint32_t index) const {
  return index < generations_.size() ? generations_[index] : 0;
}

bool SensorMemory::get(SensorId id, std::uint64_t bit) const {
  const std::uint32_t index = index_of(id);
  return index / sensors_per_word < bits_.size() && generation_at(index) == generation_of(id) &&
         (bits_[index / sensors_per_word] & mask_of(index, bit)) != 0;
}

void SensorMemory::set(SensorId id, std::uint64_t bit, bool value) {
  const std::uint32_t index = index_of(id);
  if (index / sensors_per_word >= bits_.size()) return;
  std::uint64_t& word = bits_[index / sensors_per_word];
  if (generation_of(id) > generation_at(index) && index < generations_.size()) {
    generations_[index] = static_cast<std::uint16_t>(generation_of(id));
    word &= ~mask_of(index, held_bit | off_bit);
  }
  if (generation_of(id) == generation_at(index))
    word = value ? word | mask_of(index, bit) : word & ~mask_of(index, bit);
}

bool SensorMemory::is_inside(SensorId id) const { return visit_to(id).phase == VisitPhase::inside; }
bool SensorMemory::holds(SensorId pickup) const { return get(pickup, held_bit); }
bool SensorMemory::is_on(SensorId id) const { return !get(id, off_bit); }

void SensorMemory::set_held(SensorId pickup, bool held) {
  if (holds(pickup) == held) return;
  set(pickup, held_bit, held);
  log_change(pickup);
}

void SensorMemory::set_on(SensorId id, bool on) {
  if (is_on(id) == on) return;
  set(id, off_bit, !on);
  log_change(id);
}

void SensorMemory::forget(SensorId id) {
  set(id, held_bit | off_bit, false);
  note({id});
  log_change(id);
}

void SensorMemory::cancel_passes() {
  for (Visit& visit : visits_) {
    if (visit.phase != VisitPhase::passing) continue;
    visit = {visit.sensor, VisitPhase::leaving};
    log_change(visit.sensor);
  }
}

void SensorMemory::swap_body(const Travel& old_body) {
  old_hit_shape_ = old_body.hit_shape;
  old_hit_box_ = old_body.hit_box;
  for (Visit& visit : visits_) visit.tests_old_body = visit.phase == VisitPhase::inside;
}

void SensorMemory::note_exit_before_swap(SensorId trigger) {
  if (!is_inside(trigger)) note({.sensor = trigger, .tests_old_body = true});
}

SensorMemory::Visit SensorMemory::visit_to(SensorId id) const {
  const auto place = place_of(visits_, id);
  return place != visits_.end() && place->sensor == id ? *place : Visit{id};
}

void SensorMemory::note(const Visit& visit) {
  const auto place = place_of(visits_, visit.sensor);
  if (place != visits_.end() && place->sensor == visit.sensor) {
    *place = visit;
  } else if (!is_idle(visit)) {
    visits_.insert(place, visit);
  }
}

void SensorMemory::drop_idle_visits() { std::erase_if(visits_, is_idle); }

void SensorMemory::log_change(SensorId id) { changed_[change_count_++ % changed_.size()] = id; }

// A sweep that is further behind than the ring buffer is long refreshes every sensor.
void SensorMemory::log_change_of_all() { change_count_ += changed_.size() + 1; }

}  // namespace surefoot
