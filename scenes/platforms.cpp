#include "scenes/platforms.hpp"

#include "scenes/builders.hpp"

namespace surefoot::scenes {

Transform pose_of(const Scene& scene, const Mover& mover, double seconds) {
  Transform pose = scene.solids[mover.solid].transform;
  pose.position += mover.travel * ((1 - cos_degrees(360 * seconds / mover.period)) / 2);
  pose.rotation = Rotation::about({0, 1, 0}, mover.spin * seconds) * pose.rotation;
  return pose;
}

Platforms platforms(int side) {
  constexpr double pitch = 6;
  const Box platform{{4, 2, 4}};
  Platforms made{flat_ground(side * pitch / 2)};
  Random random(1);
  for (int index = 0; index < side * side; ++index) {
    const int row = index / side;
    Vec3 middle{(index % side + 0.5 - side / 2.0) * pitch, -0.8, (row + 0.5 - side / 2.0) * pitch};
    Mover mover{.solid = made.scene.solids.size(), .period = random.between(2, 4)};
    if (index % 3 == 0) {
      middle.x -= 1;
      mover.travel = {2, 0, 0};
    } else if (index % 3 == 1) {
      mover.spin = 120 / mover.period;
    } else {
      mover.travel = {0, 0.8, 0};
    }
    made.scene.solids.push_back({platform, {middle}});
    made.movers.push_back(mover);
  }
  return made;
}

}  // namespace surefoot::scenes
