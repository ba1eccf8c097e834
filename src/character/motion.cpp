#include "character/motion.hpp"

#include <cmath>

namespace surefoot {

Vec3 along_surface(const Vec3& level, const Vec3& normal) {
  const double rise = rise_in_plane(level, normal);
  if (rise == 0) return level;
  const double size = length_squared(level);
  return Vec3{level.x, rise, level.z} * std::sqrt(size / (size + square(rise)));
}

double retreat_speed(const Body& body, const Motion& motion, const ContactPoint& touch) {
  const Frame& frame = body.surroundings.frame;
  const Vec3 point = frame.to_world(touch.point);
  Vec3 travel = body.surroundings.world.own_velocities[object_of(touch.id)] * body.dt;
  if (const RigidMotion* moving = body.surroundings.world.motion_of(body.part_of(touch).object)) {
    travel += moving->velocity_at(point, 1);
  }
  if (motion.carrier != nullptr) travel -= motion.carrier->velocity_at(point, 1);
  const double retreat = dot(motion.drift - frame.vector_to_local(travel), touch.normal);
  return retreat > body.limits.least_move ? retreat / body.dt : 0;
}

}  // namespace surefoot
