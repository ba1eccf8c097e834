#include "character/common/step_output.hpp"

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {

namespace {

/// Both runs are sorted already. `std::inplace_merge` would allocate.
template <class Entry>
void merge_by_time(HookedVector<Entry>& entries, std::size_t first) {
  const auto is_sooner = [](const Entry& a, const Entry& b) { return a.fraction < b.fraction; };
  for (auto next = entries.begin() + static_cast<std::ptrdiff_t>(first); next != entries.end(); ++next) {
    std::rotate(std::upper_bound(entries.begin(), next, *next, is_sooner), next, next + 1);
  }
}

}  // namespace

void StepOutput::merge_reports(const Sizes& first) {
  merge_by_time(contacts, first.contacts);
  merge_by_time(events, first.events);
}

bool StepOutput::has_static_contact(const WorldData& world) const {
  return std::ranges::any_of(contacts, [&](const Contact& each) { return world.motion_of(each.object) == nullptr; });
}

void StepOutput::join_last_legs() {
  Leg& first = legs[legs.size() - 2];
  const Leg& second = legs.back();
  const Vec3 bend = normalized(second.to - second.from) - normalized(first.to - first.from);
  if (length_squared(bend) > square(tolerance::parallel)) return;
  first.to = second.to;
  first.end = second.end;
  legs.pop_back();
}

}  // namespace surefoot
