#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "support/oracle.hpp"

namespace surefoot::tests {

/// A character after a tick, and what the tick reported, in the scene's own space and units.
struct Tick : CharacterState {
  StepStatus status = StepStatus::done;
  std::vector<Event> events;
  std::vector<Contact> contacts;
  std::vector<Leg> legs;
  double turn = 0;
  std::optional<double> crouched_height;

  [[nodiscard]] bool has(EventType type) const;
};

/// Where a leg has got to, at a share of its time.
[[nodiscard]] inline Vec3 point_along(const Leg& leg, double share) {
  return leg.from + (leg.to - leg.from) * share + leg.bulge * (4 * share * (1 - share));
}

/// The velocity, ground, contacts and first legs, each on a line.
std::ostream& operator<<(std::ostream& out, const Tick& tick);

/// Checks the controller's invariants after each tick, against the oracle.
class Referee {
 public:
  /// `objects` names the scene's solids, in order.
  /// A box body is held to the capsule within it, and may be grounded by a corner that the capsule does not reach.
  Referee(const scenes::Scene& scene, std::vector<ObjectId> objects, const CharacterSettings& body);

  /// The solid is now as given. Legs are no longer held to it, and only a crushed body may overlap it.
  void move(std::size_t index, const scenes::Solid& solid);
  /// The body may pass through the solid, and stand on it.
  void let_through(std::size_t index) { kinds_[index] = Kind::one_way; }

  /// The first promise that was broken between two ticks, or an empty string.
  [[nodiscard]] std::string fault(const Tick& before, const Tick& after) const;
  [[nodiscard]] std::string fault_at_rest(const Tick& tick) const;

  /// The least gap round the body as it moves by `sweep`, or `limit` if that is less.
  [[nodiscard]] double gap(const CharacterState& body, const Vec3& sweep = {}, double limit = 1) const;

 private:
  enum class Kind : std::uint8_t { still, moving, one_way };

  [[nodiscard]] double gap_to(Kind kind, const Capsule& capsule, const Vec3& sweep) const;
  [[nodiscard]] double gap_along(const Leg& leg, double height) const;
  [[nodiscard]] Capsule capsule_at(const Vec3& position, double height) const;
  [[nodiscard]] bool is_on(const Part& part, const Vec3& point) const;
  [[nodiscard]] std::string path_fault(const Tick& before, const Tick& after) const;
  [[nodiscard]] std::string ground_fault(const Tick& tick) const;
  [[nodiscard]] std::string report_fault(const Tick& tick) const;

  oracle::Oracle oracle_;
  std::vector<ObjectId> objects_;
  std::vector<Kind> kinds_;
  double radius_;
  bool is_box_;
};

}  // namespace surefoot::tests
