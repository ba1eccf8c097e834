#include "level/schema.hpp"
#include "surefoot/level.hpp"

namespace surefoot {
namespace {

Vec3 outward_or_in(const Vec3& outward, std::optional<bool> inside) {
  return normalized(inside.value_or(false) ? -outward : outward);
}

}  // namespace

Role role_of(const LevelObject& object) { return object.role.value_or(Role::solid); }

bool is_door(const LevelMotion& motion) {
  return std::holds_alternative<HingeMotion>(motion) || std::holds_alternative<SlideMotion>(motion);
}

std::string_view name_of(GameEventType type) { return level::enum_name(type); }

Vec3 up_at(const LevelUp& up, const Vec3& position) {
  if (const auto* point = std::get_if<PointUp>(&up)) {
    return outward_or_in(position - point->center.value_or(Vec3{}), point->inside);
  }
  if (const auto* axis = std::get_if<AxisUp>(&up)) {
    const Vec3 along = normalized(axis->direction);
    const Vec3 offset = position - axis->center.value_or(Vec3{});
    return outward_or_in(offset - along * dot(offset, along), axis->inside);
  }
  return normalized(std::get_if<FixedUp>(&up)->direction);
}

Transform transform_of(const LevelObject& object) {
  Transform transform;
  if (object.position) transform.position = *object.position;
  if (object.rotation) transform.rotation = Rotation::from_degrees(*object.rotation);
  if (object.scale) transform.scale = *object.scale;
  return transform;
}

}  // namespace surefoot
