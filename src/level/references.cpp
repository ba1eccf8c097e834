#include "level/references.hpp"

namespace surefoot::level {
namespace {

template <Role Wanted>
bool has_role(const LevelObject& object) {
  return role_of(object) == Wanted;
}

bool can_open(const LevelObject& object) { return object.motion && is_door(*object.motion); }

bool can_start(const LevelObject& object) {
  return object.motion && !is_door(*object.motion) && !std::holds_alternative<PosedMotion>(*object.motion);
}

bool can_be_used(const LevelObject& object) {
  return !std::holds_alternative<ArcShape>(object.shape) && volume_of(role_of(object)) == Volume::none;
}
bool can_be_entered(const LevelObject& object) {
  return role_of(object) == Role::trigger || std::holds_alternative<ModelShape>(object.shape);
}

bool has_near_miss(const LevelObject& object) { return object.near_miss.value_or(0) > 0; }
bool is_static_solid(const LevelObject& object) { return role_of(object) == Role::solid && !object.motion; }

}  // namespace

const ReferenceKind all_objects{"an object", [](const LevelObject& /*object*/) { return true; }};
const ReferenceKind pickups{"a pickup", has_role<Role::pickup>};
const ReferenceKind doors{R"(a door, which has a motion of the type "hinge" or "slide")", can_open};
const ReferenceKind moving_platforms{R"(a mover with a motion of the type "steady" or "path")", can_start};
const ReferenceKind static_solids{"a solid that does not move", is_static_solid};

std::optional<ReferenceKind> event_object_kind(GameEventType event) {
  using enum GameEventType;
  switch (event) {
    case landed:
    case ceiling:
    case crushed:
      return ReferenceKind{"a solid", has_role<Role::solid>};
    case enter:
    case exit:
      return ReferenceKind{"a trigger", can_be_entered};
    case pickup:
      return pickups;
    case hit:
      return ReferenceKind{"a hazard", has_role<Role::hazard>};
    case near_miss:
      return ReferenceKind{R"(a hazard with a "near_miss")", has_near_miss};
    case goal:
      return ReferenceKind{"a goal", has_role<Role::goal>};
    case checkpoint:
      return ReferenceKind{"a checkpoint", has_role<Role::checkpoint>};
    case use:
      return ReferenceKind{"a solid or a sensor of a shape that can be used", can_be_used};
    default:
      return std::nullopt;
  }
}

}  // namespace surefoot::level
