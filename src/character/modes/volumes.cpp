#include "character/modes/volumes.hpp"

#include "base/tolerances.hpp"
#include "character/modes/built_in.hpp"
#include "collision/boxes.hpp"

namespace surefoot {

void for_each_touched_volume(const WorldData& world, const CharacterSettings& settings, const CharacterState& body,
                             double margin, FunctionRef<void(Volume, const VolumeBox&)> visit) {
  if (!world.has_volumes()) return;
  const Capsule capsule = body_of(settings, body);
  const double reach = front_of(settings) + settings.radius * tolerance::volume_gap + margin;
  world.volume_tree().for_each_near(spanning(capsule.a, capsule.b), reach, [&](std::uint32_t index) {
    const Collider& volume = world.colliders[index];
    if (!volume.passes(settings.filter)) return;
    Frame frame = volume.frame;
    if (const RigidMotion* motion = world.motion_of(volume.id)) {
      frame = {frame.origin() + motion->displacement(frame.origin(), 1, 0), motion->turning(1, 0) * frame.axes()};
    }
    const Vec3 start = frame.to_local(capsule.a);
    const Vec3 axis = frame.vector_to_local(capsule.b - capsule.a);
    const Vec3 nearest = start + axis * closest_fraction_to_box(start, axis, volume.extent);
    if (length_squared(offset_from_box(nearest, volume.extent)) > square(reach)) return;
    const auto& [x, y, z] = frame.axes();
    visit(world.objects[index]->volume, {volume.id, frame.origin(), volume.extent, x, y, z});
  });
}

}  // namespace surefoot
