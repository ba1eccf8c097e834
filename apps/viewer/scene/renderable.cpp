#include "viewer/scene/renderable.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/rng.hpp"
#include "viewer/scene/volume_looks.hpp"

namespace surefoot::viewer {
namespace {

/// Objects whose names differ only in their numbers, such as the steps of a stair, are colored alike.
Color solid_color(const LevelObject& object, const Bounds& bounds, double body_height) {
  if (object.surface.velocity) return srgb(0x484c58);
  if (object.surface.grip.value_or(1) < 1) return srgb(0xc4e8f8);
  if (object.motion) return srgb(0xe8a04c);
  if (object.one_way.value_or(false)) return srgb(0x8fd0c8);
  const Vec3 size = bounds.high - bounds.low;
  // White lets the mesh cache color a model's floors and walls separately.
  if (std::holds_alternative<ModelShape>(object.shape)) return {};
  if (std::min(size.x, size.z) > 5 * size.y && std::min(size.x, size.z) > 5 * body_height) return srgb(0xa3b88c);
  constexpr std::array<std::uint32_t, 5> codes{0xd8c3a0, 0x9db4cc, 0xd49a80, 0xb4a8c8, 0xc8b890};
  Rng rng(0);
  for (const char letter : object.name) {
    if (letter < '0' || letter > '9') rng = rng.with(static_cast<unsigned char>(letter));
  }
  return srgb(codes[rng.word() % codes.size()]);
}

Color default_color(const LevelObject& object, const Object* solid, double body_height) {
  switch (role_of(object)) {
    case Role::solid:
      return solid != nullptr ? solid_color(object, bounds_of(solid->shape, solid->transform), body_height) : srgb(0);
    case Role::trigger:
      return srgb(0xb080e8);
    case Role::pickup:
      return srgb(0xffc030);
    case Role::hazard:
      return srgb(0xe04434);
    case Role::goal:
      return srgb(0x50e070);
    case Role::checkpoint:
      return srgb(0x50a0f8);
    case Role::ladder:
      return srgb(0xb87c40);
    case Role::water:
      return water_color(object);
  }
  return {};
}

double default_glow(const LevelObject& object) {
  const bool has_color = object.look && object.look->color;
  return role_of(object) == Role::water || (is_sensor(role_of(object)) && !has_color) ? 0.35 : 0;
}

/// What is drawn in place of a volume's box, unless its look has a shape.
std::optional<LevelShape> volume_shape(const LevelObject& object, double body_height) {
  if (!std::holds_alternative<BoxShape>(object.shape)) return std::nullopt;
  if (role_of(object) == Role::ladder) return ladder_shape(object, body_height);
  if (role_of(object) == Role::water) return water_shape(object, body_height);
  return std::nullopt;
}

bool has_custom_look(const LevelObject& object) {
  return object.look && (object.look->shape || object.look->color || !object.look->parts.empty());
}

}  // namespace

bool is_visible(const LevelObject& object) {
  if (object.look && object.look->visible) return *object.look->visible;
  return role_of(object) != Role::trigger || has_custom_look(object);
}

bool is_region(const LevelObject& object) {
  const Role role = role_of(object);
  if (role == Role::water) return !object.look || !object.look->shape;
  return !has_custom_look(object) && (role == Role::goal || role == Role::checkpoint || role == Role::trigger);
}

Renderable renderable_of(const LevelObject& object, const Object* solid, MeshCache& mesh_cache) {
  if (!is_visible(object)) return {};
  const LevelLook no_look;
  const LevelLook& look = object.look ? *object.look : no_look;
  const Role role = role_of(object);
  const std::optional<LevelShape> of_volume = volume_shape(object, mesh_cache.body_height());
  const LevelShape& own_shape = of_volume ? *of_volume : object.shape;
  ResolvedLook resolved{.shape = look.shape ? &*look.shape : &own_shape,
                        .look = look,
                        .transform = transform_of(object),
                        .color = default_color(object, solid, mesh_cache.body_height()),
                        .glow = default_glow(object),
                        .has_checker = role == Role::solid};
  const Terrain* terrain = solid != nullptr ? std::get_if<Terrain>(&solid->shape) : nullptr;
  if (!look.shape) resolved.terrain = terrain;
  MeshSet mesh_set = mesh_cache.mesh_set_of(resolved);
  if (mesh_set.meshes.empty() && look.shape) {
    // The look's file could not be read. The collision shape is drawn instead, so that nothing blocks or hurts unseen.
    const LevelLook plain{.color = look.color};
    std::vector<std::string> warnings = std::move(mesh_set.warnings);
    mesh_set = mesh_cache.mesh_set_of(
        {&own_shape, plain, resolved.transform, resolved.color, resolved.glow, resolved.has_checker, terrain});
    mesh_set.warnings.insert(mesh_set.warnings.begin(), warnings.begin(), warnings.end());
  }
  const bool is_translucent = is_region(object);
  const float region_alpha = role == Role::water ? 0.55F : 0.35F;
  return {std::move(mesh_set),
          {.a = is_translucent ? region_alpha : 1},
          !object.motion && role != Role::pickup && !is_translucent};
}

}  // namespace surefoot::viewer
