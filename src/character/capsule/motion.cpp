#include "character/capsule/motion.hpp"

#include <cmath>

namespace surefoot {

Vec3 along_surface(const Vec3& level, const Vec3& normal) {
  const double rise = rise_in_plane(level, normal);
  if (rise == 0) return level;
  const double size = length_squared(level);
  return Vec3{level.x, rise, level.z} * std::sqrt(size / (size + square(rise)));
}

double retreat_speed(const CapsuleMover& mover, const CapsuleMotion& motion, const ContactPoint& contact) {
  const Frame& frame = mover.frame;
  const Vec3 point = frame.to_world(contact.point);
  Vec3 travel = mover.world.own_velocities[object_of(contact.id)] * mover.dt;
  if (const RigidMotion* moving = mover.world.motion_of(mover.object_at(contact.id))) {
    travel += moving->velocity_at(point, 1);
  }
  if (motion.carrier != nullptr) travel -= motion.carrier->velocity_at(point, 1);
  const double retreat = dot(motion.drift - frame.vector_to_local(travel), contact.normal);
  return retreat > mover.tolerances.least_move ? retreat / mover.dt : 0;
}

}  // namespace surefoot
