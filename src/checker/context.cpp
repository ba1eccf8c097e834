#include "checker/context.hpp"

#include <utility>

#include "checker/format.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"

namespace surefoot::checker {

CheckContext::CheckContext(Level level, Game game)
    : level_(std::move(level)), game_(std::move(game)), scratch_game_(game_.clone()), shape_cache_(level_) {
  game_.save(start_);
}

const MotionSamples& CheckContext::motion_samples() {
  if (!motion_samples_) motion_samples_.emplace(level_, game_);
  return *motion_samples_;
}

Vec3 CheckContext::up_at(const Vec3& point) const {
  const Vec3 stated = level_.up ? surefoot::up_at(*level_.up, point) : Vec3{};
  return stated != Vec3{} ? stated : Vec3{0, 1, 0};
}

Game& CheckContext::fresh_game() {
  scratch_game_.restore(start_);
  return scratch_game_;
}

Finding CheckContext::new_finding(ObjectIndex object) const {
  return {.subject = describe_object(level_, object), .object = object};
}

Finding CheckContext::new_finding(const LevelCharacter& character) const {
  return {.subject = level_.characters.empty() ? "the player" : "the character " + io::quote(character.name)};
}

std::string CheckContext::format_point(const Vec3& point) const { return io::format_rounded(point, height()); }

Bounds world_bounds(const World& world) {
  Bounds bounds;
  for (const ObjectId id : world.objects()) {
    bounds = merged(bounds, bounds_of(world.find(id)->shape, world.find(id)->transform));
  }
  return bounds;
}

Vec3 center_of_object(const LevelObject& object) {
  const auto center = [](const auto& shape) {
    if constexpr (requires { shape.center; }) return shape.center.value_or(Vec3{});
    if constexpr (requires { shape.tunnel_radius; }) return Vec3{0, shape.clearance / 2 - shape.tunnel_radius, 0};
    return Vec3{};
  };
  return transform_point(transform_of(object), std::visit(center, object.shape));
}

}  // namespace surefoot::checker
