#include "import/gltf/primitive_shapes.hpp"

#include <limits>

#include "collision/mesh/convex_hull.hpp"
#include "import/compact_vertices.hpp"

namespace surefoot::import {
namespace {

// A multiple of 4, so that a shape has its whole size along each axis.
constexpr int segments = 32;
constexpr double segment_degrees = 360.0 / segments;

Geometry hull_of(const std::vector<Vec3>& points) {
  // The points are few.
  std::uint64_t steps_left = std::numeric_limits<std::uint64_t>::max();
  const auto hull = convex_hull(points, steps_left);
  Geometry geometry{.triangles = {hull->begin(), hull->end()}};
  for (const std::uint32_t used : compact_vertices(geometry.triangles, points.size())) {
    geometry.vertices.push_back(points[used]);
  }
  return geometry;
}

void add_circle(std::vector<Vec3>& points, double y, double radius) {
  for (int segment = 0; segment < segments; ++segment) {
    const double degrees = segment * segment_degrees;
    points.push_back({radius * cos_degrees(degrees), y, radius * sin_degrees(degrees)});
  }
}

void add_sphere(std::vector<Vec3>& points, double y, double radius) {
  for (int circle = 0; circle <= segments / 2; ++circle) {
    const double degrees = circle * segment_degrees;
    add_circle(points, y + radius * cos_degrees(degrees), radius * sin_degrees(degrees));
  }
}

}  // namespace

Geometry box_geometry(const Vec3& size) {
  std::vector<Vec3> corners;
  for (const double x : {-0.5, 0.5}) {
    for (const double y : {-0.5, 0.5}) {
      for (const double z : {-0.5, 0.5}) corners.push_back({x * size.x, y * size.y, z * size.z});
    }
  }
  Geometry geometry = hull_of(corners);
  for (auto& [a, b, c] : geometry.triangles) {
    const std::vector<Vec3>& at = geometry.vertices;
    if (size.y == 0 && cross(at[b] - at[a], at[c] - at[a]).y < 0) std::swap(b, c);
  }
  return geometry;
}

Geometry cylinder_geometry(double height, double bottom_radius, double top_radius) {
  std::vector<Vec3> points;
  add_circle(points, -height / 2, bottom_radius);
  add_circle(points, height / 2, top_radius);
  return hull_of(points);
}

Geometry capsule_geometry(double mid_height, double bottom_radius, double top_radius) {
  std::vector<Vec3> points;
  add_sphere(points, -mid_height / 2, bottom_radius);
  add_sphere(points, mid_height / 2, top_radius);
  return hull_of(points);
}

}  // namespace surefoot::import
