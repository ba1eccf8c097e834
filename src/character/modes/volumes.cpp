#include "character/modes/volumes.hpp"

#include "base/tolerances.hpp"
#include "collision/separating_axes.hpp"

namespace surefoot {

void for_each_touched_volume(const WorldData& world, const CharacterSettings& settings, const CharacterState& body,
                             double margin, FunctionRef<void(Volume, const VolumeBox&)> visit) {
  if (!world.has_volumes()) return;
  const Capsule capsule = body_of(settings, body);
  const double gap = settings.radius * tolerance::volume_gap + margin;
  const double reach = settings.outer_radius() + gap;
  const auto touches = [&](const Obb& volume) {
    if (settings.has_box_body()) return widest_plane(Obb::of(box_of(settings, body)), volume).gap <= gap;
    const Vec3 start = volume.frame.to_local(capsule.a);
    const Vec3 axis = volume.frame.vector_to_local(capsule.b - capsule.a);
    const Vec3 nearest = start + axis * closest_fraction_to_box(start, axis, volume.half_size);
    return length_squared(offset_from_box(nearest, volume.half_size)) <= square(reach);
  };
  world.volume_tree().for_each_near(
      spanning(body.position, body.position + body.up * body.height), reach + gap, [&](std::uint32_t index) {
        const Collider& volume = world.colliders[index];
        if (!volume.passes(settings.filter)) return;
        Frame frame = volume.frame;
        if (const RigidMotion* motion = world.motion_of(volume.id)) {
          frame = {frame.origin() + motion->displacement(frame.origin(), 1, 0), motion->turning(1, 0) * frame.axes()};
        }
        if (!touches({frame, volume.extent})) return;
        const auto& [x, y, z] = frame.axes();
        visit(world.objects[index]->volume, {volume.id, frame.origin(), volume.extent, x, y, z});
      });
}

}  // namespace surefoot
