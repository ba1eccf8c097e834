#include "collision/capsule_query.hpp"

#include <algorithm>

#include "base/tolerances.hpp"

namespace surefoot {

CapsuleQuery::CapsuleQuery(const Capsule& capsule)
    : frame(capsule.a, {}), body{{}, capsule.b.y - capsule.a.y, capsule.radius} {
  // Most capsules are upright already, and skip a square root and a division on the critical path.
  if (capsule.a.x == capsule.b.x && capsule.a.z == capsule.b.z && body.length >= 0) return;
  body.length = length(capsule.b - capsule.a);
  frame = upright_frame(capsule.a, body.length > 0 ? (capsule.b - capsule.a) / body.length : unit_y);
}

Sweep CapsuleQuery::sweep(const Vec3& displacement) const {
  Sweep sweep;
  sweep.body = body;
  sweep.displacement = frame.vector_to_local(displacement);
  sweep.accuracy = tolerance::cast_accuracy * (body.radius + body.length + length(displacement));
  // A sweep looks a little past the stop, and must still find the axis on the near side of the surface.
  sweep.body.radius = std::max(body.radius, 4 * sweep.accuracy);
  sweep.overlap_blocks = true;
  return sweep;
}

Hit CapsuleQuery::hit_of(const SweepHit& hit) const {
  return {std::clamp(hit.fraction, 0.0, 1.0), frame.to_world(hit.contact.point),
          frame.vector_to_world(hit.contact.normal)};
}

Separation CapsuleQuery::separation_of(const ContactPoint& contact) const {
  return {contact.gap, frame.to_world(contact.point), frame.vector_to_world(contact.normal)};
}

bool is_usable(const Capsule& capsule) {
  return is_usable(capsule.a) && is_usable(capsule.b) && capsule.radius >= 0 &&
         capsule.radius <= tolerance::largest_coordinate;
}

}  // namespace surefoot
