#pragma once

#include <compare>
#include <cstddef>
#include <optional>

#include "sensors/bisection.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot {

/// A point of a travel. It orders events even along a leg that takes no time.
struct PathTime {
  std::size_t segment = 0;
  Instant instant = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): version 14 takes the 0 of a defaulted comparison for a pointer.
  friend constexpr auto operator<=>(const PathTime&, const PathTime&) = default;
};

/// A travel as pieces that fill the tick: the legs, and a wait before, between and after them.
class TimedPath {
 public:
  TimedPath() = default;
  explicit TimedPath(const Travel& travel) : travel_(travel) {}

  [[nodiscard]] bool is_usable() const;
  [[nodiscard]] const Travel& travel() const { return travel_; }

  /// After the last piece.
  [[nodiscard]] PathTime end() const { return {2 * travel_.legs.size() + 1, 0}; }
  /// Nothing for a wait that takes no time.
  [[nodiscard]] std::optional<Leg> segment(std::size_t index) const;

  [[nodiscard]] double fraction_at(const PathTime& time) const;
  /// The first moment that is later than the fraction, or the end.
  [[nodiscard]] PathTime time_after(double fraction) const;

  /// These hold both the hit shape and a ball of its radius at the position, which is what an arc tests.
  [[nodiscard]] Bounds bounds_along(const Leg& leg) const;
  [[nodiscard]] Bounds bounds() const;

 private:
  [[nodiscard]] Leg leg(std::size_t index) const;
  [[nodiscard]] Leg wait_before(std::size_t index) const;
  [[nodiscard]] Leg any_segment(std::size_t index) const;

  Travel travel_;
};

}  // namespace surefoot
