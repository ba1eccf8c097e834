#pragma once

#include <vector>

#include "support/cases.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot::tests {

/// A scene in a view, whose solids move steadily and take sensors along. Arguments are in the scene's space and units.
class MovingScene {
 public:
  MovingScene(const View& in_view, const Scene& scene, double rate)
      : view(in_view),
        dt(1 / rate),
        world(build_world(view.of(scene))),
        solids(scene.solids),
        objects_(world.objects()),
        drives_(solids.size()) {}

  /// From now on the solid moves so, and spins about its position at some degrees a second.
  void drive(std::size_t solid, const Vec3& velocity, const Vec3& spin = {}) {
    drives_[solid].velocity = velocity;
    drives_[solid].spin = spin;
  }

  /// The shape is in the solid's own axes.
  SensorId attach(std::size_t solid, SensorRole role, const SensorShape& shape) {
    drives_[solid].sensors.push_back(sensors.add({role, shape, in_world(solids[solid].transform)}).value());
    return drives_[solid].sensors.back();
  }

  void next_tick() {
    world.next_tick();
    sensors.next_tick();
    for (std::size_t solid = 0; solid < solids.size(); ++solid) {
      const auto& [velocity, spin, attached] = drives_[solid];
      if (velocity == Vec3{} && spin == Vec3{}) continue;
      Transform& pose = solids[solid].transform;
      const Transform from = pose;
      pose.position += velocity * dt;
      pose.rotation = Rotation::about(spin, length(spin) * dt) * pose.rotation;
      const Movement movement{in_world(from), in_world(pose), view.direction(spin * dt)};
      EXPECT_FALSE(world.set_movement(objects_[solid], movement));
      for (const SensorId sensor : attached) EXPECT_FALSE(sensors.set_movement(sensor, movement));
    }
  }

  const View view;
  const double dt;
  World world;
  Sensors sensors;
  /// Where they end the tick.
  std::vector<Solid> solids;

 private:
  struct Drive {
    Vec3 velocity;
    Vec3 spin;
    std::vector<SensorId> sensors;
  };

  [[nodiscard]] Transform in_world(const Transform& pose) const {
    return {view.point(pose.position), view.rotation * pose.rotation, pose.scale * view.scale};
  }

  std::vector<ObjectId> objects_;
  std::vector<Drive> drives_;
};

}  // namespace surefoot::tests
