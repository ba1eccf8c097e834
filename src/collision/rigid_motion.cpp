#include "collision/rigid_motion.hpp"

namespace surefoot {

RigidMotion::RigidMotion(const Movement& movement, const Vec3& degrees, const Bounds& end)
    : pivot(movement.to.position), shift(movement.to.position - movement.from.position), turn(degrees) {
  Bounds turned = end;
  if (turn != Vec3{}) {
    whole_turning_ = matrix_of(Rotation::about(turn, length(turn)));
    // No point moves further than the length of its arc, and none leaves its sphere about the pivot.
    const double arm = length(greater(absolute(end.low - pivot), absolute(end.high - pivot)));
    const Vec3 spin = radians();
    const Vec3 arc{length({0, spin.y, spin.z}), length({spin.x, 0, spin.z}), length({spin.x, spin.y, 0})};
    const Bounds sphere = around(pivot, splat(arm));
    turned = grown(end, arc * arm);
    turned = {greater(turned.low, sphere.low), lesser(turned.high, sphere.high)};
  }
  swept = merged(turned, Bounds{turned.low - shift, turned.high - shift});
}

}  // namespace surefoot
