#pragma once

#include <optional>

#include "sensors/relative_motion.hpp"

namespace surefoot {

[[nodiscard]] bool is_hit_shape(const Capsule& hit_shape);
[[nodiscard]] bool is_hit_shape(const Box& hit_box);

/// Time of impact (TOI) queries between a body on one leg of its path and one sensor. The body exits a small margin
/// further out than it enters, so that one at rest on a boundary does not flicker.
class ToiQuery {
 public:
  /// Only the shape of `body` is read.
  ToiQuery(const MovingSensorCollider& moving, const Travel& body, const Leg& leg)
      : collider_(moving.collider), move_(moving, body, leg) {}

  /// When the gap is first under `band`. With a band of 0 that is an entry.
  [[nodiscard]] std::optional<Instant> first_within(double band, Instant from, Instant to = last_instant) const;
  [[nodiscard]] std::optional<Instant> first_outside(Instant from) const;
  /// When a pass is settled: the body has left the band round a solid, or the depth of an arc.
  [[nodiscard]] std::optional<Instant> first_past(double band, Instant from) const;
  /// The least gap, or `limit` if that is less.
  [[nodiscard]] double least_gap(double limit, Instant from, Instant to = last_instant) const;

 private:
  template <class Query>
  auto search(double margin, Instant from, Instant to, const Query& query) const;
  [[nodiscard]] double exit_margin() const;

  const SensorCollider& collider_;
  RelativeMotion move_;
};

}  // namespace surefoot
