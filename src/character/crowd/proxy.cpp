#include "character/crowd/proxy.hpp"

#include <algorithm>

#include "base/tolerances.hpp"
#include "collision/capsule_query.hpp"
#include "collision/world_data.hpp"

namespace surefoot {
namespace {

void fit_shape(World& world, const CrowdMember& member, double height, const Shape& present) {
  const Vec3 end{0, height / 2 - member.settings.radius, 0};
  // Without this margin, a small member could rest so near a large one that the large one took it for an overlap.
  const double radius = member.settings.radius * (1 + tolerance::overlap_gap);
  const auto* capsule = std::get_if<Capsule>(&present);
  if (capsule != nullptr && capsule->b == end && capsule->radius == radius) return;
  world.set_shape(member.object(), Capsule{-end, end, radius});
}

Transform transform_of(const Capsule& capsule) {
  // The two ends are alike. The upper is used, since the shortest rotation to straight down has no unique axis.
  const Vec3 axis = normalized(capsule.b.y >= capsule.a.y ? capsule.b - capsule.a : capsule.a - capsule.b);
  return {center_of(capsule), {axis.z, 0, -axis.x, 1 + axis.y}};
}

}  // namespace

void measure_member(CrowdMember& member, const CharacterState& state) {
  const CharacterSettings& settings = member.settings;
  // A new up direction takes effect during the next step.
  const Vec3 up = state.memory.last_up != Vec3{} ? state.memory.last_up : normalized(state.up);
  member.height = std::clamp(state.height, settings.crouch_height, settings.height);
  member.start = body_of(settings, {.position = state.position, .up = up, .height = member.height});
  member.present = is_usable(member.start);
}

void pose_proxy(World& world, const CrowdMember& member, const Capsule& end, double height, const Vec3& platform) {
  const ObjectId id = member.object();
  if (world.find(id) == nullptr || !member.present) return;
  // These calls fail only beyond the largest coordinate, where a step is refused too.
  fit_shape(world, member, height, world.find(id)->shape);
  const Transform to = transform_of(end);
  if (platform != Vec3{}) {
    world.set_movement(id, {{to.position - platform, to.rotation}, to});
  } else if (world.find(id)->transform != to || world.data().motion_of(id) != nullptr) {
    world.set_transform(id, to);
  }
}

void hide_proxy(World& world, CrowdMember& member, bool hidden) {
  const Object* object = world.find(member.object());
  if (object == nullptr) return;
  ObjectOptions options = object->options;
  if (hidden) member.shown_layers = options.layers;
  options.layers = hidden ? 0 : member.shown_layers;
  world.set_options(member.object(), options);
}

}  // namespace surefoot
