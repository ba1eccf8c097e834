#include "character/journal.hpp"

#include "math/linear.hpp"
#include "math/tolerances.hpp"

namespace surefoot {

void Journal::join_last_legs() {
  if (legs.size() < 2) return;
  Leg& first = legs[legs.size() - 2];
  const Leg& second = legs.back();
  const Vec3 bend = normalized(second.to - second.from) - normalized(first.to - first.from);
  if (length_squared(bend) > square(tolerance::parallel)) return;
  first.to = second.to;
  first.end = second.end;
  legs.pop_back();
}

void Journal::share_time(const Sizes& first) {
  double first_length = 0;
  double whole_length = 0;
  for (std::size_t i = 0; i < legs.size(); ++i) {
    const double distance = length(legs[i].to - legs[i].from);
    if (i < first.legs) first_length += distance;
    if (i < first.legs || legs[i].end > legs[i].begin) whole_length += distance;
  }
  const double share = whole_length > 0 ? first_length / whole_length : 1;
  const auto fit = [share](double& time, bool is_first) {
    time = is_first ? time * share : std::min(share + time * (1 - share), 1.0);
  };
  for (std::size_t i = 0; i < legs.size(); ++i) {
    fit(legs[i].begin, i < first.legs);
    fit(legs[i].end, i < first.legs);
  }
  for (std::size_t i = 0; i < contacts.size(); ++i) fit(contacts[i].fraction, i < first.contacts);
  for (std::size_t i = 0; i < events.size(); ++i) fit(events[i].fraction, i < first.events);
}

}  // namespace surefoot
