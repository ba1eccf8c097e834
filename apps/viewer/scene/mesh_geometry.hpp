#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "surefoot/level_looks.hpp"
#include "surefoot/passes.hpp"
#include "viewer/scene/render_scene.hpp"

// Procedural primitives, which can be transformed and combined:
//
//   const auto carrot = mesh_of(cone_geometry({0, 0.4, 0}, {}, 0.1, 0, srgb(0xf08020)) +
//                               transformed(sphere_geometry(0.08, srgb(0x40a030)), {{0, 0.45, 0}}));

namespace surefoot::viewer {

/// From a web color code, as in `srgb(0x66aa44)`.
[[nodiscard]] Color srgb(std::uint32_t code);
[[nodiscard]] Color color_of(const LevelColor& color);
[[nodiscard]] Color mixed(const Color& from, const Color& to, double share);
[[nodiscard]] Color operator*(const Color& a, const Color& b);
/// Brighter or darker, with the same alpha.
[[nodiscard]] Color operator*(const Color& color, double factor);

/// The shortest rotation from +Y to a direction of any length.
[[nodiscard]] Rotation rotation_from_up(const Vec3& direction);
/// The AABB of a transformed AABB.
[[nodiscard]] Bounds transformed(const Bounds& bounds, const Transform& transform);

/// Indexed triangles with vertex colors, counter-clockwise as seen from outside.
struct MeshGeometry {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

// `sides` is the number of segments round a shape.

/// Centered on the origin. A bevel lets the edges catch the light.
[[nodiscard]] MeshGeometry box_geometry(const Vec3& size, const Color& color = {}, double bevel = 0);
[[nodiscard]] MeshGeometry sphere_geometry(double radius, const Color& color = {}, int sides = 16);
/// `from` and `to` are the centers of its round ends.
[[nodiscard]] MeshGeometry capsule_geometry(const Vec3& from, const Vec3& to, double radius, const Color& color = {},
                                            int sides = 12);
/// With flat ends. Two equal radii make a cylinder.
[[nodiscard]] MeshGeometry cone_geometry(const Vec3& from, const Vec3& to, double from_radius, double to_radius,
                                         const Color& color = {}, int sides = 12);
/// Along a path of at least two points, with closed ends.
[[nodiscard]] MeshGeometry tube_geometry(std::span<const Vec3> path, double radius, const Color& color = {},
                                         int sides = 8);
/// A rounded ridge on the tunnel's wall, with the dimensions of an arc sensor.
[[nodiscard]] MeshGeometry arc_geometry(const Arc& arc, const Color& color = {});

MeshGeometry& operator+=(MeshGeometry& geometry, const MeshGeometry& other);
[[nodiscard]] MeshGeometry operator+(MeshGeometry geometry, const MeshGeometry& other);
[[nodiscard]] MeshGeometry transformed(MeshGeometry geometry, const Transform& transform);
/// Recomputes normals with a crease angle: smooth between faces that meet at under `degrees`, and sharp elsewhere.
[[nodiscard]] MeshGeometry with_normals(const MeshGeometry& geometry, double degrees);
[[nodiscard]] Bounds bounds_of(const MeshGeometry& geometry);

[[nodiscard]] std::shared_ptr<const RenderMesh> mesh_of(MeshGeometry geometry, const Material& material = {});

}  // namespace surefoot::viewer
