#include "support/referee.hpp"

#include <algorithm>
#include <cmath>

#include "support/cases.hpp"

namespace surefoot::tests {
namespace {

// Shares of the body's radius.
/// Covers the rounding of a mesh's vertices to floats.
constexpr double overlap_allowed = 1e-4;
constexpr double touching = 1.0 / 30;
constexpr double on_a_surface = 1.0 / 200;
constexpr double same_place = 1e-6;

bool is_unit(const Vec3& normal) { return std::abs(length(normal) - 1) < 1e-4; }

std::string in_radii(double distance, double radius) { return std::to_string(distance / radius) + " radii"; }

template <class Report>
bool is_in_order(const std::vector<Report>& reports) {
  double latest = 0;
  for (const Report& report : reports) {
    if (!(report.fraction >= latest)) return false;
    latest = report.fraction;
  }
  return latest <= 1;
}

}  // namespace

bool Tick::has(EventType type) const {
  return std::any_of(events.begin(), events.end(), [type](const Event& event) { return event.type == type; });
}

std::ostream& operator<<(std::ostream& out, const Tick& tick) {
  out << "\n  velocity " << tick.velocity;
  if (tick.grounded) out << "\n  ground at " << tick.ground.point << ", normal " << tick.ground.normal;
  constexpr std::size_t most = 12;
  for (std::size_t i = 0; i < std::min(most, tick.contacts.size()); ++i) {
    out << "\n  contact at " << tick.contacts[i].point << ", normal " << tick.contacts[i].normal;
  }
  for (std::size_t i = 0; i < std::min(most, tick.legs.size()); ++i) {
    out << "\n  leg of " << tick.legs[i].to - tick.legs[i].from << " until " << tick.legs[i].end;
  }
  return out;
}

Referee::Referee(const scenes::Scene& scene, std::vector<ObjectId> objects, const CharacterSettings& body)
    : oracle_(scene),
      objects_(std::move(objects)),
      kinds_(objects_.size(), Kind::still),
      radius_(body.radius),
      is_box_(body.has_box_body()) {}

void Referee::move(std::size_t index, const scenes::Solid& solid) {
  oracle_.replace(index, solid);
  if (kinds_[index] == Kind::still) kinds_[index] = Kind::moving;
}

double Referee::gap_to(Kind kind, const Capsule& capsule, const Vec3& sweep) const {
  double least = 0;
  for (std::size_t i = 0; i < kinds_.size(); ++i) {
    if (kinds_[i] != kind) continue;
    least = std::min(least, oracle_[i].gap(capsule, sweep, 0));
    if (sweep == Vec3{} && oracle_[i].contains(capsule.a)) least = -capsule.radius;
  }
  return least;
}

/// To the still solids, and no more than 0. A curve is halved until it is clear of them or all but straight.
double Referee::gap_along(const Leg& leg, double height) const {
  const double sag = length(leg.bulge);
  Capsule body = capsule_at(leg.from, height);
  if (sag < overlap_allowed * radius_) return gap_to(Kind::still, body, leg.to - leg.from);
  body.radius += sag;
  if (gap_to(Kind::still, body, leg.to - leg.from) == 0) return 0;
  const Vec3 middle = point_along(leg, 0.5);
  return std::min(gap_along({leg.from, middle, 0, 0, leg.bulge / 4}, height),
                  gap_along({middle, leg.to, 0, 0, leg.bulge / 4}, height));
}

double Referee::gap(const CharacterState& body, const Vec3& sweep, double limit) const {
  return oracle_.gap(capsule_at(body.position, body.height), sweep, limit);
}

std::string Referee::fault(const Tick& before, const Tick& after) const {
  if (after.status == StepStatus::bad_argument) return "good arguments were refused";
  if (after.stuck && !before.stuck) return "stuck from a valid start";
  for (const std::string& found : {fault_at_rest(after), path_fault(before, after), report_fault(after)}) {
    if (!found.empty()) return found;
  }
  return {};
}

std::string Referee::fault_at_rest(const Tick& tick) const {
  if (!is_finite(tick.position) || !is_finite(tick.velocity)) return "a number is not finite";
  if (tick.stuck) return {};
  const Capsule body = capsule_at(tick.position, tick.height);
  const double least = std::min(gap_to(Kind::still, body, {}), tick.crushed ? 0 : gap_to(Kind::moving, body, {}));
  if (least < -overlap_allowed * radius_) return "overlaps a solid by " + in_radii(-least, radius_);
  return tick.grounded && !tick.crushed ? ground_fault(tick) : "";
}

Capsule Referee::capsule_at(const Vec3& position, double height) const {
  return {position + Vec3{0, radius_, 0}, position + Vec3{0, height - radius_, 0}, radius_};
}

bool Referee::is_on(const Part& part, const Vec3& point) const {
  const auto found = std::find(objects_.begin(), objects_.end(), part.object);
  return found != objects_.end() &&
         oracle_[found - objects_.begin()].distance_to_part(point, part.triangle) <= on_a_surface * radius_;
}

std::string Referee::path_fault(const Tick& before, const Tick& after) const {
  if (before.stuck) return {};
  // A box may be shifted as it turns, which is no leg.
  const bool has_turned = is_box_ && before.forward != after.forward;
  Vec3 reached = !has_turned ? before.position : after.legs.empty() ? after.position : after.legs.front().from;
  double time = 0;
  for (const Leg& leg : after.legs) {
    const double leap = length(leg.from - reached);
    if (!(leap <= same_place * radius_)) return "a leg starts " + in_radii(leap, radius_) + " from the last place";
    if (!(time <= leg.begin && leg.begin <= leg.end && leg.end <= 1)) return "the legs' times are out of order";
    const double least = gap_along(leg, after.crouched_height.value_or(after.height));
    if (least < -overlap_allowed * radius_) return "a leg cuts a solid by " + in_radii(-least, radius_);
    reached = leg.to;
    time = leg.end;
  }
  const double leap = length(after.position - reached);
  if (leap <= same_place * radius_ || after.has(EventType::respawn)) return {};
  return "the legs end " + in_radii(leap, radius_) + " from the position";
}

std::string Referee::ground_fault(const Tick& tick) const {
  const Ground& ground = tick.ground;
  if (!is_box_ && gap(tick, {}, radius_ / 16) > touching * radius_) return "is grounded but touches nothing";
  if (!is_on(ground, ground.point)) return "the ground point is not on the part that it names";
  const Vec3 offset = ground.point - tick.position;
  const double reach =
      length(offset - Vec3{0, std::clamp(offset.y, radius_, std::max(radius_, tick.height - radius_)), 0});
  if (!is_box_ && reach > (1 + touching) * radius_)
    return "the ground point is " + in_radii(reach, radius_) + " from the axis";
  if (!is_unit(ground.normal) || !is_unit(ground.surface_normal)) return "a ground normal's length is not 1";
  return {};
}

std::string Referee::report_fault(const Tick& tick) const {
  if (!tick.grounded && tick.ground != Ground{}) return "has ground but is not grounded";
  if (!is_in_order(tick.events)) return "the events are out of order";
  if (!is_in_order(tick.contacts)) return "the contacts are out of order";
  for (const Contact& contact : tick.contacts) {
    // A moving solid has gone on since it was met.
    const auto index = std::find(objects_.begin(), objects_.end(), contact.object) - objects_.begin();
    const bool is_still = index == std::ssize(kinds_) || kinds_[index] == Kind::still;
    if (is_still && !is_on(contact, contact.point)) return "a contact is not on the part that it names";
    if (!is_unit(contact.normal)) return "a contact normal's length is not 1";
    if (!(contact.impact_speed >= 0)) return "an impact speed is negative";
  }
  return {};
}

}  // namespace surefoot::tests
