#include "collision/mesh/solids.hpp"

#include <array>
#include <optional>
#include <string>
#include <utility>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "collision/mesh/convex_hull.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {
namespace {

/// A multiple of 4, so that a cylinder has its whole width along X and Z.
constexpr int cylinder_sides = 32;

bool is_edge_length(double length) {
  return length >= tolerance::smallest_size && length <= tolerance::largest_coordinate;
}

std::optional<Error> validate_size(const Vec3& size) {
  if (is_edge_length(size.x) && is_edge_length(size.y) && is_edge_length(size.z)) return std::nullopt;
  return Error{"size: each edge must be finite and above 0"};
}

/// Extrudes an outline by `half` to each side. The outline goes counter-clockwise about `half`, and its last corner
/// must see all the others, since the two ends are fans from there.
SolidSurface prism_surface(std::span<const Vec3> outline, const Vec3& half) {
  const auto count = static_cast<std::uint32_t>(outline.size());
  const std::uint32_t hub = count - 1;
  SolidSurface prism;
  for (const Vec3& side : {-half, half}) {
    for (const Vec3& corner : outline) prism.vertices.push_back(corner + side);
  }
  for (std::uint32_t from = 0; from < count; ++from) {
    const std::uint32_t to = (from + 1) % count;
    prism.triangles.push_back({from, to, count + to});
    prism.triangles.push_back({from, count + to, count + from});
    if (from == hub || to == hub) continue;
    prism.triangles.push_back({count + hub, count + from, count + to});
    prism.triangles.push_back({hub, to, from});
  }
  return prism;
}

}  // namespace

Result<SolidSurface> hull_surface(std::span<const Vec3> points) {
  if (points.size() < 4)
    return Error{"points: a hull needs at least 4, but there are " + std::to_string(points.size())};
  if (points.size() > Mesh::max_hull_points) {
    return Error{"points: a hull may have at most " + std::to_string(Mesh::max_hull_points), ErrorCode::over_limit};
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!is_usable(points[i]))
      return Error{"points: number " + std::to_string(i) + " is not finite, or is beyond 1e15"};
  }
  // Points all over a sphere take some hundreds of steps each.
  std::uint64_t steps_left = 4096 * (std::uint64_t{points.size()} + 4096);
  auto triangles = convex_hull(points, steps_left);
  if (!triangles) return Error{"points: their hull takes too long to find; give fewer", ErrorCode::over_limit};
  if (triangles->empty()) return Error{"points: they must not all lie in one line"};
  return SolidSurface{{points.begin(), points.end()}, std::move(*triangles)};
}

Result<SolidSurface> cylinder_surface(double radius, double height) {
  if (!is_edge_length(radius)) return Error{"radius: must be finite and above 0"};
  if (!is_edge_length(height)) return Error{"height: must be finite and above 0"};
  HookedVector<Vec3> circle;
  circle.reserve(cylinder_sides);
  for (int side = 0; side < cylinder_sides; ++side) {
    const double degrees = side * 360.0 / cylinder_sides;
    circle.push_back(Vec3{sin_degrees(degrees), 0, cos_degrees(degrees)} * radius);
  }
  return prism_surface(circle, {0, height / 2, 0});
}

Result<SolidSurface> ramp_surface(const Vec3& size) {
  if (auto error = validate_size(size)) return *error;
  const std::array<Vec3, 3> outline{{{0, 0, -size.z / 2}, {0, size.y, size.z / 2}, {0, 0, size.z / 2}}};
  return prism_surface(outline, {size.x / 2, 0, 0});
}

Result<SolidSurface> stairs_surface(const Vec3& size, std::uint32_t steps) {
  if (auto error = validate_size(size)) return *error;
  if (steps < 1 || steps > Mesh::max_steps) return Error{"steps: must be from 1 to " + std::to_string(Mesh::max_steps)};
  const auto corner = [&](double rises, double treads) {
    return Vec3{0, size.y * (rises / steps), size.z * (treads / steps - 0.5)};
  };
  HookedVector<Vec3> outline{corner(0, 0)};
  for (std::uint32_t step = 1; step <= steps; ++step) {
    outline.insert(outline.end(), {corner(step, step - 1), corner(step, step)});
  }
  outline.push_back(corner(0, steps));
  return prism_surface(outline, {size.x / 2, 0, 0});
}

Result<Mesh> Mesh::hull(std::span<const Vec3> points) {
  const auto surface = hull_surface(points);
  return surface ? convex(surface->vertices, surface->triangles) : surface.error();
}

Result<Mesh> Mesh::cylinder(double radius, double height) {
  const auto surface = cylinder_surface(radius, height);
  return surface ? convex(surface->vertices, surface->triangles) : surface.error();
}

Result<Mesh> Mesh::ramp(const Vec3& size) {
  const auto surface = ramp_surface(size);
  return surface ? convex(surface->vertices, surface->triangles) : surface.error();
}

Result<Mesh> Mesh::stairs(const Vec3& size, std::uint32_t steps) {
  const auto surface = stairs_surface(size, steps);
  return surface ? build(surface->vertices, surface->triangles, {}, {.solid = true}) : surface.error();
}

}  // namespace surefoot
