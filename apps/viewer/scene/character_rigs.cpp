#include "viewer/scene/character_rigs.hpp"

#include <algorithm>
#include <utility>

#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::viewer {
namespace {

constexpr std::array<double, 2> both_sides{-1, 1};

Color color_or(const std::optional<LevelColor>& color, std::uint32_t usual) {
  return color ? color_of(*color) : srgb(usual);
}

MeshGeometry ellipsoid(const Vec3& center, const Vec3& radii, const Color& color, double pitch = 0) {
  return transformed(sphere_geometry(1, color, length(radii) > 0.1 ? 16 : 8),
                     {center, Rotation::about({1, 0, 0}, pitch), radii});
}

MeshGeometry ball(const Vec3& center, double radius, const Color& color) {
  return ellipsoid(center, {radius, radius, radius}, color);
}

/// A pair of eyes, of which `at` is the one on the +X side.
MeshGeometry eyes(const Vec3& at, double size) {
  MeshGeometry pair;
  for (const double side : both_sides) {
    const Vec3 center{at.x * side, at.y, at.z};
    pair += ellipsoid(center, Vec3{0.8, 1.2, 0.7} * size, srgb(0x201818));
    pair += ball(center + Vec3{0.25 * side, 0.45, 0.5} * size, size * 0.3, {});
  }
  return pair;
}

/// A head with a cap, 0.35 high, with its neck at the origin.
MeshGeometry capped_head(const Color& skin, const Color& cap) {
  MeshGeometry head = ellipsoid({0, 0.15, 0}, {0.16, 0.15, 0.15}, skin) + eyes({0.06, 0.155, 0.135}, 0.022);
  head += ball({0, 0.12, 0.15}, 0.024, skin * Color{1, 0.75F, 0.7F});
  head += ellipsoid({0, 0.165, -0.03}, {0.163, 0.125, 0.14}, srgb(0x5a3a24));
  head += ellipsoid({0, 0.235, -0.008}, {0.158, 0.095, 0.155}, cap, -12) + ball({0, 0.33, -0.025}, 0.02, {});
  head += ellipsoid({0, 0.235, 0.13}, {0.115, 0.016, 0.1}, cap * 0.7, -8);
  for (const double side : both_sides) head += ellipsoid({0.158 * side, 0.14, 0}, {0.018, 0.034, 0.026}, skin);
  return head;
}

CharacterRig::PartMesh bone(double length, double radius, const Color& color) {
  return mesh_of(capsule_geometry({}, {0, length, 0}, radius, color, 8));
}

/// With a flat sole, so that it stands on the ground and not in it.
CharacterRig::PartMesh shoe(const Vec3& radii, const Color& color) {
  MeshGeometry geometry = transformed(sphere_geometry(1, color, 12), {{0, radii.y / 2, 0}, {}, radii});
  for (Vertex& vertex : geometry.vertices) vertex.position[1] = std::max(vertex.position[1], 0.0F);
  return mesh_of(std::move(geometry));
}

CharacterRig biped(const LevelCharacterLook& look) {
  const Color shirt = color_or(look.color, 0x3c86d8);
  const Color accent = color_or(look.accent, 0xe8503c);
  const Color skin = color_or(look.skin, 0xf4c49c);
  const Color trousers = mixed(shirt, srgb(0x282c40), 0.85);
  CharacterRig rig{.hip_height = 0.35, .neck = {0, 0.3, 0}, .head_height = 0.35, .bone_length = 0.152};
  MeshGeometry body =
      transformed(capsule_geometry({0, 0.11, 0}, {0, 0.2, 0}, 0.112, shirt), {.scale = {1.05, 1, 0.85}});
  body +=
      ellipsoid({0, 0.035, 0}, {0.113, 0.075, 0.092}, trousers) + ellipsoid({0, 0.295, 0}, {0.1, 0.036, 0.092}, accent);
  body += transformed(box_geometry({0.15, 0.16, 0.08}, srgb(0xc89a58), 0.022), {{0, 0.165, -0.115}});
  body += transformed(box_geometry({0.1, 0.06, 0.03}, srgb(0x9a7040), 0.01), {{0, 0.135, -0.16}});
  rig.body = mesh_of(std::move(body));
  rig.head = mesh_of(capped_head(skin, accent));
  rig.thigh = bone(rig.bone_length, 0.047, trousers);
  rig.shin = bone(rig.bone_length, 0.04, trousers);
  rig.foot = shoe({0.048, 0.045, 0.075}, srgb(0xf4f0e8));
  rig.foot_length = 0.13;
  rig.ankle = {0, 0.055, -0.02};
  const CharacterRig::PartMesh arm =
      mesh_of(capsule_geometry({}, {0, -0.11, 0}, 0.036, shirt, 8) +
              capsule_geometry({0, -0.11, 0}, {0, -0.18, 0.05}, 0.028, skin, 8) + ball({0, -0.195, 0.06}, 0.038, skin));
  for (const double side : both_sides) {
    const double phase = side > 0 ? 0 : 0.5;
    rig.legs.push_back({{0.056 * side, 0, 0}, {0.062 * side, 0, 0.02}, phase, phase});
    rig.appendages.push_back(
        {arm, false, {0.125 * side, 0.245, 0}, 4, -10, 55 * side, -35, 12 * side, 55 * side, 0, {0, -0.195, 0.06}});
  }
  const CharacterRig::PartMesh scarf = mesh_of(ellipsoid({0, -0.08, 0}, {0.032, 0.09, 0.012}, accent));
  rig.appendages.push_back({scarf, false, {0.075, 0.3, -0.065}, 35, 50, 10, 45, 20});
  rig.run_lean = 13;
  rig.crouch_lean = 55;
  rig.bounce = 0.03;
  return rig;
}

CharacterRig rabbit(const LevelCharacterLook& look) {
  const Color coat = color_or(look.color, 0xe2d2bc);
  const Color accent = color_or(look.accent, 0xe8503c);
  const Color skin = color_or(look.skin, 0xf4a8a8);
  const Color light = mixed(coat, {}, 0.75);
  CharacterRig rig{.hip_height = 0.19, .neck = {0, 0.27, 0.06}, .head_height = 0.3, .bone_length = 0.1};
  rig.body = mesh_of(ellipsoid({0, 0.1, 0}, {0.165, 0.2, 0.165}, coat, 15) +
                     ellipsoid({0, 0.09, 0.075}, {0.115, 0.14, 0.11}, light, 15) +
                     ellipsoid({0, 0.27, 0.05}, {0.12, 0.04, 0.115}, accent, 12) + ball({0, 0.01, -0.185}, 0.068, {}));
  MeshGeometry head = ellipsoid({0, 0.12, 0.02}, {0.14, 0.125, 0.135}, coat) + eyes({0.068, 0.145, 0.128}, 0.022);
  head += ellipsoid({0, 0.11, 0.168}, {0.022, 0.016, 0.016}, skin) +
          transformed(box_geometry({0.03, 0.035, 0.01}), {{0, 0.045, 0.15}});
  for (const double side : both_sides) head += ellipsoid({0.034 * side, 0.08, 0.13}, {0.046, 0.036, 0.04}, light);
  rig.head = mesh_of(std::move(head));
  rig.thigh = bone(rig.bone_length, 0.068, coat);
  rig.shin = bone(rig.bone_length, 0.036, coat);
  rig.foot = shoe({0.052, 0.04, 0.115}, light);
  rig.foot_length = 0.2;
  rig.ankle = {0, 0.045, -0.06};
  const CharacterRig::PartMesh ear = mesh_of(ellipsoid({0, 0.155, 0}, {0.05, 0.175, 0.025}, coat) +
                                             ellipsoid({0, 0.16, 0.013}, {0.03, 0.135, 0.017}, skin));
  const CharacterRig::PartMesh paw =
      mesh_of(capsule_geometry({}, {0, -0.11, 0}, 0.034, coat, 8) + ball({0, -0.12, 0}, 0.038, light));
  for (const double side : both_sides) {
    rig.legs.push_back({{0.105 * side, 0, -0.02}, {0.115 * side, 0, 0.04}, 0, side > 0 ? 0 : 0.06});
    rig.appendages.push_back({ear, true, {0.058 * side, 0.21, -0.01}, -6, -32, 14, 30, -11 * side, -16 * side, -85});
    rig.appendages.push_back(
        {paw, false, {0.115 * side, 0.2, 0.1}, -45, -25, 35, -30, -8 * side, 45 * side, 0, {0, -0.12, 0}});
  }
  rig.run_lean = 28;
  rig.crouch_lean = 50;
  rig.bounce = 0.09;
  rig.bounces = 1;
  return rig;
}

MeshGeometry rider(const Color& clothes, const Color& skin) {
  const Color trousers = srgb(0x343850);
  MeshGeometry geometry = capsule_geometry({0, 0.2, -0.02}, {0, 0.29, 0}, 0.075, clothes);
  geometry += transformed(capped_head(skin, clothes), {{0, 0.345, 0}, {}, {0.7, 0.7, 0.7}});
  for (const double side : both_sides) {
    const Vec3 knee{0.135 * side, 0.11, 0.055};
    const Vec3 hand{0.04 * side, 0.24, 0.13};
    geometry += capsule_geometry({0.05 * side, 0.17, -0.02}, knee, 0.036, trousers, 8);
    geometry += capsule_geometry(knee, {0.15 * side, 0.01, 0.02}, 0.03, trousers, 8);
    geometry += ellipsoid({0.152 * side, -0.015, 0.04}, {0.032, 0.028, 0.052}, srgb(0xf4f0e8));
    geometry += capsule_geometry({0.08 * side, 0.3, 0}, hand, 0.024, clothes, 8) + ball(hand, 0.028, skin);
  }
  return geometry;
}

CharacterRig mount(const LevelCharacterLook& look) {
  const Color coat = color_or(look.color, 0xb8763c);
  const Color accent = color_or(look.accent, 0xe8503c);
  const Color mane = mixed(coat, srgb(0x241810), 0.88);
  const Color light = mixed(coat, {}, 0.6);
  CharacterRig rig{.hip_height = 0.38, .neck = {0, 0.06, 0.22}, .head_height = 0.36, .bone_length = 0.15};
  rig.body = mesh_of(capsule_geometry({0, 0.03, -0.17}, {0, 0.03, 0.17}, 0.125, coat, 16) +
                     ellipsoid({0, 0.085, -0.01}, {0.133, 0.085, 0.13}, srgb(0xf0d878)) +
                     rider(accent, color_or(look.skin, 0xf4c49c)));
  MeshGeometry head = cone_geometry({0, -0.03, -0.02}, {0, 0.22, 0.1}, 0.095, 0.058, coat);
  head += ellipsoid({0, 0.23, 0.14}, {0.072, 0.075, 0.11}, coat, 25) +
          ellipsoid({0, 0.185, 0.235}, {0.058, 0.055, 0.062}, light, 25);
  head += eyes({0.062, 0.255, 0.165}, 0.017) + ellipsoid({0, 0.17, 0.005}, {0.028, 0.17, 0.05}, mane, 28);
  for (const double side : both_sides)
    head += cone_geometry({0.04 * side, 0.28, 0.09}, {0.055 * side, 0.36, 0.08}, 0.024, 0, coat, 6);
  rig.head = mesh_of(std::move(head));
  rig.thigh = bone(rig.bone_length, 0.044, coat);
  rig.shin = bone(rig.bone_length, 0.029, light);
  rig.foot = mesh_of(cone_geometry({}, {0, 0.05, 0}, 0.042, 0.032, mane, 10));
  rig.foot_length = 0.07;
  rig.ankle = {0, 0.045, 0};
  // It walks with each foot in turn, and gallops with the hind pair and then the fore.
  rig.legs = {{{0.07, -0.04, -0.19}, {0.075, 0, -0.19}, 0, 0, -1},
              {{-0.07, -0.04, -0.19}, {-0.075, 0, -0.19}, 0.5, 0.12, -1},
              {{0.07, -0.04, 0.18}, {0.075, 0, 0.18}, 0.75, 0.5},
              {{-0.07, -0.04, 0.18}, {-0.075, 0, 0.18}, 0.25, 0.62}};
  rig.appendages.push_back(
      {mesh_of(ellipsoid({0, -0.12, 0}, {0.036, 0.14, 0.042}, mane)), false, {0, 0.1, -0.275}, 22, 45, 12, 30});
  rig.run_lean = 2;
  rig.bounce = 0.04;
  rig.bounces = 1;
  return rig;
}

}  // namespace

CharacterRig rig_of(const LevelCharacterLook& look) {
  if (look.figure == FigureKind::rabbit) return rabbit(look);
  return look.figure == FigureKind::mount ? mount(look) : biped(look);
}

}  // namespace surefoot::viewer
