#pragma once

#include <compare>
#include <cstddef>
#include <optional>

#include "sensors/bisection.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot {

/// A point of a `TimedPath`. It orders events even along a leg that takes no time.
struct PathTime {
  std::size_t segment = 0;
  Instant instant = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): version 14 takes the 0 of a defaulted comparison for a pointer.
  friend constexpr auto operator<=>(const PathTime&, const PathTime&) = default;
};

/// A body's path as segments that fill the tick. Odd segments are its legs, and even ones are the waits around them.
class TimedPath {
 public:
  TimedPath() = default;
  explicit TimedPath(const Travel& travel) : travel_(travel) {}

  [[nodiscard]] bool is_usable() const;
  [[nodiscard]] const Travel& travel() const { return travel_; }

  /// After the last segment.
  [[nodiscard]] PathTime end() const { return {2 * travel_.legs.size() + 1, 0}; }
  /// Nothing for a wait that takes no time.
  [[nodiscard]] std::optional<Leg> segment(std::size_t index) const;

  [[nodiscard]] double fraction_at(const PathTime& time) const;
  /// The first time that is later than the fraction of the tick, or the end.
  [[nodiscard]] PathTime time_after(double fraction) const;

  /// These AABBs enclose both the hit shape and a sphere of its radius at the position, which is what an arc tests.
  [[nodiscard]] Bounds bounds_along(const Leg& leg) const;
  [[nodiscard]] Bounds bounds() const;

 private:
  [[nodiscard]] Leg leg(std::size_t index) const;
  [[nodiscard]] Leg wait_before(std::size_t index) const;
  [[nodiscard]] Leg any_segment(std::size_t index) const;

  Travel travel_;
};

}  // namespace surefoot
