#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

// Finds times of impact by bisection. An interval of the move is skipped only when a bound on the gap proves that the
// answer is not in it, and is halved otherwise, so no overlap is too brief to be found.
//
// A `Distance` gives a `Sample`, with its `instant` and `gap`, for any instant; `min_between` and `max_between`, which
// bound the gap between two samples; and an `accuracy`, under which a dip or a rise may be overlooked.

namespace surefoot {

/// A fixed-point fraction of one leg. Integers make a search give the same answer wherever it began, so ties are exact.
using Instant = std::int64_t;
inline constexpr Instant last_instant = Instant{1} << 44;

inline double share_of(Instant instant) { return static_cast<double>(instant) / static_cast<double>(last_instant); }

template <class Distance>
class GapBisection {
 public:
  GapBisection(const Distance& distance, Instant from, Instant to)
      : distance_(distance), first_(distance.sample(from)), last_(distance.sample(to)) {}

  [[nodiscard]] std::optional<Instant> first_under(double level) {
    return first(
        [=](const Sample& at) { return at.gap < level; },
        [&](const Sample& a, const Sample& b) { return distance_.min_between(a, b) < level - distance_.accuracy(); });
  }

  [[nodiscard]] std::optional<Instant> first_over(double level) {
    return first(
        [=](const Sample& at) { return at.gap > level; },
        [&](const Sample& a, const Sample& b) { return distance_.max_between(a, b) > level + distance_.accuracy(); });
  }

  /// The least gap, or `limit` if that is less.
  [[nodiscard]] double least(double limit) {
    double best = std::min({limit, first_.gap, last_.gap});
    lower(best, first_, last_);
    return best;
  }

 private:
  using Sample = typename Distance::Sample;

  template <class Holds, class MayHold>
  std::optional<Instant> first(const Holds& holds, const MayHold& may_hold) {
    return holds(first_) ? first_.instant : first_after(first_, last_, holds, may_hold);
  }

  template <class Holds, class MayHold>
  std::optional<Instant> first_after(const Sample& a, const Sample& b, const Holds& holds, const MayHold& may_hold) {
    if (b.instant - a.instant <= 1) return holds(b) ? std::optional(b.instant) : std::nullopt;
    if (!holds(b) && (budget_ <= 0 || !may_hold(a, b))) return std::nullopt;
    const Sample middle = halve(a, b);
    if (const auto found = first_after(a, middle, holds, may_hold)) return found;
    return first_after(middle, b, holds, may_hold);
  }

  void lower(double& best, const Sample& a, const Sample& b) {
    if (b.instant - a.instant <= 1 || budget_ <= 0 || distance_.min_between(a, b) >= best - distance_.accuracy())
      return;
    const Sample middle = halve(a, b);
    best = std::min(best, middle.gap);
    // The likelier half goes first, since what it finds rules out most of the other.
    std::pair halves{std::pair(&a, &middle), std::pair(&middle, &b)};
    if (b.gap < a.gap) std::swap(halves.first, halves.second);
    for (const auto& [from, to] : {halves.first, halves.second}) lower(best, *from, *to);
  }

  Sample halve(const Sample& a, const Sample& b) {
    --budget_;
    return distance_.sample((a.instant + b.instant) / 2);
  }

  const Distance& distance_;
  Sample first_;
  Sample last_;
  /// A search takes tens of samples. This only ends one whose bounds are lost in rounding.
  int budget_ = 1 << 18;
};

}  // namespace surefoot
