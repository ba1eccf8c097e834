#include "character/common/ideal_path.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

double duration_of(const Leg& leg) { return leg.end - leg.begin; }

bool continues_arc(const Leg& first, const Leg& second) {
  if (first.bulge.y <= 0 || second.bulge.y <= 0 || first.end != second.begin) return false;
  const double first_gravity = first.bulge.y / square(duration_of(first));
  const double second_gravity = second.bulge.y / square(duration_of(second));
  return std::abs(first_gravity - second_gravity) <= tolerance::same_gravity * first_gravity;
}

}  // namespace

double IdealPath::LegCursor::next_change(double now) const {
  return legs.empty() ? 1 : legs.front().begin > now ? legs.front().begin : legs.front().end;
}

Vec3 IdealPath::LegCursor::at(double time) const {
  if (legs.empty() || time <= legs.front().begin) return place;
  const Leg& leg = legs.front();
  const double share = (time - leg.begin) / duration_of(leg);
  return leg.from + (leg.to - leg.from) * share + leg.bulge * (4 * share * (1 - share));
}

void IdealPath::LegCursor::pass() {
  place = legs.front().to;
  legs = legs.subspan(1);
}

IdealPath::IdealPath(const Vec3& end, std::span<const Leg> platform, std::span<const Leg> own, const Frame& frame,
                     const RigidMotion* carrier)
    : platform_{platform, !platform.empty() ? platform.front().from
                          : !own.empty()    ? own.front().from
                                            : end},
      own_{own, own.empty() ? Vec3{} : own.front().from},
      own_start_(own_.place),
      frame_(frame),
      turning_(carrier != nullptr && carrier->turn != Vec3{} && !own.empty() ? carrier : nullptr) {}

double IdealPath::end() const { return std::min(platform_.next_change(time_), own_.next_change(time_)); }

Vec3 IdealPath::at(double time) const {
  Vec3 own = own_.at(time) - own_start_;
  // The own move was solved on the ground at its final pose, so it is turned back to the pose at `time`.
  if (turning_ != nullptr && time < 1) {
    own = frame_.vector_to_local(turning_->turning(1, time) * frame_.vector_to_world(own));
  }
  return platform_.at(time) + own;
}

void IdealPath::next_piece() {
  const double next = end();
  for (LegCursor* cursor : {&platform_, &own_}) {
    if (cursor->legs.empty() || cursor->legs.front().end != next) continue;
    // A leg that takes no time is a piece of its own.
    const bool is_instant = cursor->legs.front().begin == next;
    if (is_instant && next > time_) continue;
    cursor->pass();
    if (is_instant) break;
  }
  time_ = next;
}

void bend_carried_legs(std::span<Leg> platform, const Frame& frame, const RigidMotion& carrier) {
  if (carrier.turn == Vec3{}) return;
  for (Leg& leg : platform) {
    const auto carried_by = [&](double time) {
      return frame.vector_to_local(carrier.displacement(frame.to_world(leg.from), leg.begin, time));
    };
    const Vec3 whole = carried_by(leg.end);
    const bool is_carried = 4 * length(leg.to - leg.from - whole) < length(whole);
    if (is_carried) leg.bulge = carried_by((leg.begin + leg.end) / 2) - whole * 0.5;
  }
}

void fit_joints_to_arc(std::span<Leg> own, double sign) {
  for (std::size_t first = 0, last = 0; first < own.size(); first = ++last) {
    while (last + 1 < own.size() && continues_arc(own[last], own[last + 1])) ++last;
    for (std::size_t index = first; index < last; ++index) {
      Leg& leg = own[index];
      const double half_gravity = 4 * leg.bulge.y / square(duration_of(leg));
      leg.to.y += sign * half_gravity * (leg.end - own[first].begin) * (own[last].end - leg.end);
      own[index + 1].from = leg.to;
    }
  }
}

}  // namespace surefoot
