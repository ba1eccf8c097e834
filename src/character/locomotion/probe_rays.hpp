#pragma once

#include <cstdint>
#include <optional>

#include "character/box/box_mover.hpp"

namespace surefoot {

/// What the probes are cast at.
struct ProbeTarget {
  /// In the body's frame. Without it, the triangles of `solid`.
  std::optional<ConvexPiece> shape;
  /// Null for a sensor.
  const Collider* solid = nullptr;
  std::uint64_t user_data = 0;
  /// The height of its centre above the feet, ignoring its rotation.
  double middle_height = 0;
};

struct ProbeHit {
  /// In the world.
  WorldHit hit;
  /// Along the probe.
  double distance = 0;
};

/// The three rays that a console-style body casts ahead, to its left, middle and right.
class ProbeRays {
 public:
  /// `stride` is the distance that the body moves in a tick, and `further` is added to the probes' reach.
  ProbeRays(BoxMover& mover, double stride, double further, Purpose purpose);

  /// Whether what lies in these bounds is worth a cast.
  [[nodiscard]] bool is_near(const Bounds& bounds) const;
  [[nodiscard]] ProbeTarget target_of(const Collider& solid) const;
  /// The nearest hit that no wall cancels.
  [[nodiscard]] std::optional<ProbeHit> cast_at(const ProbeTarget& target) const;
  /// The nearest hit on any object that is probed. `ground` is what the body stands on.
  [[nodiscard]] std::optional<ProbeHit> cast_at_objects(ObjectId ground) const;

 private:
  [[nodiscard]] Vec3 ray_of(ProbeSide side) const;
  [[nodiscard]] Bounds region() const;
  [[nodiscard]] std::optional<WorldHit> ray_at(const ProbeTarget& target, const Vec3& from, const Vec3& way) const;
  [[nodiscard]] Note note_of(const ProbeTarget& target, ProbeSide side) const;
  [[nodiscard]] std::optional<Decision> why_not_probed(const Collider& object, ObjectId ground) const;

  BoxMover& mover_;
  double reach_;
  Purpose purpose_;
};

}  // namespace surefoot
