#pragma once

#include <cstddef>
#include <numbers>
#include <optional>

#include "character/capsule/local_geometry.hpp"
#include "character/common/mover_base.hpp"

namespace surefoot {

struct CapsuleMotion;
class CapsulePlatformQuery;

/// However low its slope limit, a capsule stands on the edge of a tread until the contact normal leans by 45 degrees.
inline constexpr double tread_edge_cosine = 1 / std::numbers::sqrt2;

/// The length of the first sweep for ground, in radii. It finds flat ground and gentle slopes from few facets.
inline constexpr double short_ground_sweep = 1.0 / 8;

struct CapsuleTolerances : Tolerances {
  CapsuleTolerances(const CharacterSettings& settings, const SlopeLimit& slope)
      : Tolerances(settings, slope, settings.radius, tolerance::skin),
        radius(settings.radius),
        touch_gap(radius * tolerance::touch_gap) {}

  double radius;
  double touch_gap;
};

/// What a downward sweep hit.
struct GroundHit {
  ContactPoint contact;
  /// How far down the capsule would rest on it. Negative if it has to rise a little to regain the skin.
  double drop = 0;
  std::size_t note = 0;
};

using CapsuleAdvance = Advance<ContactPoint>;

/// Moves an upright capsule by sweeps. Its velocities are per second.
class CapsuleMover : public MoverBase {
 public:
  using Motion = CapsuleMotion;
  using PlatformQuery = CapsulePlatformQuery;
  static constexpr bool is_round = true;
  static constexpr bool has_probes = false;
  static constexpr bool turns = false;

  CapsuleMover(const WorldData& in_world, const CharacterSettings& in_settings, const CharacterState& state,
               double in_dt, ScratchData& scratch);

  [[nodiscard]] UprightCapsule capsule() const { return capsule_at(position_); }
  [[nodiscard]] UprightCapsule capsule_at(const Vec3& position) const;

  [[nodiscard]] double tick_length() const { return dt; }
  [[nodiscard]] Vec3 to_world(const Vec3& point) const { return frame.to_world(point); }
  [[nodiscard]] Vec3 world_point(const ContactPoint& contact) const { return frame.to_world(contact.point); }
  [[nodiscard]] Vec3 velocity_to_local(const Vec3& velocity) const { return frame.vector_to_local(velocity); }
  [[nodiscard]] Vec3 velocity_to_world(const Vec3& velocity) const { return frame.vector_to_world(velocity); }
  [[nodiscard]] Vec3 ground_velocity(const RigidMotion& ground, double fraction) const {
    return ground.velocity_at(to_world(position_), fraction) / dt;
  }

  /// Moves as far along the displacement as is free. All of it would take `duration`.
  CapsuleAdvance advance(Purpose purpose, const Vec3& displacement, double duration = 0);
  /// Looks for ground without moving.
  [[nodiscard]] std::optional<GroundHit> sweep_down(double depth);
  /// How far down it would rest, if that is within `depth`.
  [[nodiscard]] std::optional<double> drop_within(double depth) {
    const auto ground = sweep_down(depth);
    return ground ? std::optional(ground->drop) : std::nullopt;
  }
  /// Moves onto ground that `sweep_down` found from the present position.
  void settle(const GroundHit& ground) { go({0, -ground.drop, 0}, 0); }
  /// The walkable face that ends at a touched edge, or `no_facet`.
  [[nodiscard]] FacetId tread_at(const ContactPoint& edge);
  [[nodiscard]] Wall wall_towards(const Vec3& direction);
  /// Keeps the feet in place. It grows only if there is room for all of the growth.
  void resize(double height);
  /// Moves with no sweep and no leg. The caller proves the place free.
  void teleport(const Vec3& position) { position_ = position; }

  /// Whether the capsule is inside a solid, or has less than `gap` radii between it and one.
  [[nodiscard]] bool is_overlapping(ObjectId outside_of, double gap = tolerance::overlap_gap);
  void allow_crush_exit() { geometry.move_crushers_back(capsule()); }

  /// Adds a contact that was found with no sweep to the debug trace.
  void note(Purpose purpose, const ContactPoint& contact, Decision decision) {
    if (trace.enabled) write_note(purpose, {}, &contact, 0, decision);
  }
  /// `travel` is the capsule's displacement over a whole tick, which gives the speed of impact.
  void report_contact(const ContactPoint& contact, const Vec3& travel);
  double resolve_path();

  const CapsuleTolerances tolerances;
  LocalGeometry geometry;
  /// The normal of the last ground. Sweeps try it first as a separating axis, to reject the facets under the capsule.
  Vec3 likely_axis = unit_y;
  /// The leader is a solid that the capsule presses on and that moves away from it, such as a character walking ahead.
  ObjectId leader;
  /// The last wall that blocked a step up.
  std::optional<ContactPoint> wall_above_step;

 private:
  class CapsulePathSweeper;

  [[nodiscard]] SweepHit sweep(Purpose purpose, const Vec3& displacement, double distance);
  void prefer_tread(ContactPoint& edge);
  SUREFOOT_COLD void write_note(Purpose purpose, const Vec3& displacement, const ContactPoint* contact, double share,
                                Decision decision);
  [[nodiscard]] double resting_fraction(const SweepHit& hit, double distance) const;
  [[nodiscard]] bool is_path_swept();
  void go(const Vec3& displacement, double duration, double bulge = 0);
};

}  // namespace surefoot
