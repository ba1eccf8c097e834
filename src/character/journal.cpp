#include "character/journal.hpp"

#include <span>

#include "math/linear.hpp"
#include "math/tolerances.hpp"

namespace surefoot {

namespace {

/// Goes along legs in order of time.
struct LegCursor {
  std::span<const Leg> legs;
  /// From the start of the first.
  Vec3 offset;
  Vec3 start = legs.front().from;

  /// When it next starts, stops or turns.
  [[nodiscard]] double next_change(double now) const {
    return legs.empty() ? infinity : legs.front().begin > now ? legs.front().begin : legs.front().end;
  }

  /// Passes at most one leg, so that those which take no time stay apart.
  void go_to(double time) {
    if (legs.empty() || time < legs.front().begin) return;
    const Leg& leg = legs.front();
    if (time < leg.end) {
      offset = leg.from + (leg.to - leg.from) * ((time - leg.begin) / (leg.end - leg.begin)) - start;
    } else {
      offset = leg.to - start;
      legs = legs.subspan(1);
    }
  }

  [[nodiscard]] bool leaps_at(double time) const {
    return !legs.empty() && legs.front().begin == time && legs.front().end == time;
  }
};

/// Both runs are in order already. The standard merge would allocate.
template <class Entry>
void merge_by_time(std::vector<Entry>& entries, std::size_t first) {
  const auto is_sooner = [](const Entry& a, const Entry& b) { return a.fraction < b.fraction; };
  for (auto next = entries.begin() + static_cast<std::ptrdiff_t>(first); next != entries.end(); ++next) {
    std::rotate(std::upper_bound(entries.begin(), next, *next, is_sooner), next, next + 1);
  }
}

}  // namespace

bool Journal::append_woven_legs(std::size_t first) {
  const std::size_t count = legs.size();
  if (4 * count + 2 > capacity) return false;
  LegCursor ride{std::span(legs).first(first)};
  LegCursor own{std::span(legs).subspan(first)};
  Vec3 place = ride.start;
  for (double now = 0; !ride.legs.empty() || !own.legs.empty();) {
    const double next = std::min(ride.next_change(now), own.next_change(now));
    for (LegCursor* cursor : {&ride, &own}) {
      if (next == now || !cursor->leaps_at(next)) cursor->go_to(next);
    }
    const bool is_last = ride.legs.empty() && own.legs.empty();
    const Vec3 reached = is_last ? legs[count - 1].to : ride.start + ride.offset + own.offset;
    if (reached != place) legs.push_back({place, reached, now, next});
    place = reached;
    now = next;
  }
  return true;
}

void Journal::adopt_woven_legs(std::size_t woven, const Sizes& first) {
  legs.erase(legs.begin(), legs.begin() + static_cast<std::ptrdiff_t>(woven));
  merge_by_time(contacts, first.contacts);
  merge_by_time(events, first.events);
}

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
