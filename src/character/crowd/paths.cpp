#include "character/crowd/paths.hpp"

#include <algorithm>

#include "base/linear.hpp"
#include "base/tolerances.hpp"

namespace surefoot {
namespace {

/// Whether a plane along the first capsule keeps the two apart throughout its move. Between bodies that stand side by
/// side, one nearly always does.
bool stay_apart(const Capsule& a, const Vec3& displacement, const Capsule& b) {
  const Vec3 axis = a.b - a.a;
  const Vec3 offset = a.a - b.a;
  const Vec3 away = offset * length_squared(axis) - axis * dot(offset, axis);
  const double least = std::min(dot(offset, away), dot(a.b - b.a, away)) - std::max(dot(b.b - b.a, away), 0.0) +
                       std::min(dot(displacement, away), 0.0);
  const double needed = (a.radius + b.radius) * (1 + tolerance::sweep_accuracy);
  return least > 0 && square(least) > square(needed) * length_squared(away);
}

/// Follows a path through the tick, a straight piece at a time.
class PathCursor {
 public:
  explicit PathCursor(const CapsulePath& path)
      : path_(path), legs_(path.legs), position_(legs_.empty() ? path.position : legs_.front().from) {}

  [[nodiscard]] bool has_arrived() const { return legs_.empty(); }
  [[nodiscard]] Capsule body() const { return shifted(path_.body, position_ - path_.position); }

  /// When it next starts, stops or turns.
  [[nodiscard]] double next_change(double now) const {
    if (has_arrived()) return infinity;
    const double begin = legs_.front().begin;
    return begin > now ? begin : std::max(legs_.front().end, now);
  }

  /// The time must not be past the next change. Returns the displacement.
  Vec3 advance_to(double time) {
    if (has_arrived()) return {};
    const Vec3 before = position_;
    const Leg& leg = legs_.front();
    const double begin = leg.begin;
    const double end = leg.end;
    if (time >= end) {
      position_ = leg.to;
      legs_ = legs_.subspan(1);
    } else if (time > begin) {
      position_ = leg.from + (leg.to - leg.from) * ((time - begin) / (end - begin));
    }
    return position_ - before;
  }

 private:
  const CapsulePath& path_;
  std::span<const Leg> legs_;
  Vec3 position_;
};

}  // namespace

std::optional<Vec3> first_collision(const Capsule& a, const Vec3& displacement, const Capsule& b) {
  const Capsule wide{a.a, a.b, a.radius + (a.radius + b.radius) * tolerance::overlap_gap};
  if (stay_apart(wide, displacement, b)) return std::nullopt;
  if (gaps_between(merged(around(wide), around(shifted(wide, displacement))), around(b)) != Vec3{}) return std::nullopt;
  if (displacement == Vec3{}) {
    const Separation nearest = separation(wide, b);
    return nearest.distance < 0 ? std::optional(nearest.normal) : std::nullopt;
  }
  const auto hit = cast(wide, displacement, b);
  return hit ? std::optional(hit->normal) : std::nullopt;
}

bool are_too_close(const Capsule& a, const Capsule& b) { return first_collision(a, {}, b).has_value(); }

std::optional<Vec3> first_collision(const CapsulePath& a, const CapsulePath& b) {
  PathCursor first(a);
  PathCursor second(b);
  for (double now = 0; !first.has_arrived() || !second.has_arrived();) {
    const Capsule first_body = first.body();
    const Capsule second_body = second.body();
    now = std::min(first.next_change(now), second.next_change(now));
    const Vec3 relative = first.advance_to(now) - second.advance_to(now);
    if (const auto normal = first_collision(first_body, relative, second_body)) return normal;
  }
  return first_collision(a.body, {}, b.body);
}

Bounds bounds_of(const CapsulePath& path) {
  Bounds positions{path.position, path.position};
  for (const Leg& leg : path.legs) positions = merged(positions, spanning(leg.from, leg.to));
  const Bounds body = around(path.body);
  return {body.low + (positions.low - path.position), body.high + (positions.high - path.position)};
}

}  // namespace surefoot
