#include <algorithm>
#include <array>

#include "base/linear.hpp"
#include "level/shapes.hpp"

namespace surefoot::level {
namespace {

constexpr int segments = 32;
/// An arc is a small part of a wide circle, so it needs more segments.
constexpr int arc_segments = 180;

void add_quad(std::vector<Triangle>& triangles, const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  triangles.push_back({a, b, c});
  triangles.push_back({a, c, d});
}

std::vector<Triangle> triangulate_capsule(const Capsule& capsule) {
  constexpr int equator = segments / 4;
  static const auto circle = [] {
    std::array<Vec3, segments> points;
    for (int i = 0; i < segments; ++i)
      points.at(i) = {sin_degrees(i * 360.0 / segments), 0, cos_degrees(i * 360.0 / segments)};
    return points;
  }();
  const auto corner = [&](int ring, int segment) {
    const bool is_upper = ring > equator;
    const Vec3& latitude = circle.at((segments + ring - equator - (is_upper ? 1 : 0)) % segments);
    const Vec3 direction = circle.at(segment % segments) * latitude.z + unit_y * latitude.x;
    return (is_upper ? capsule.b : capsule.a) + direction * capsule.radius;
  };
  std::vector<Triangle> triangles;
  triangles.reserve(2 * (2 * equator + 1) * segments);
  for (int ring = 0; ring <= 2 * equator; ++ring) {
    for (int segment = 0; segment < segments; ++segment) {
      add_quad(triangles, corner(ring, segment), corner(ring, segment + 1), corner(ring + 1, segment + 1),
               corner(ring + 1, segment));
    }
  }
  return triangles;
}

std::vector<Triangle> triangulate_box(const Box& box) {
  std::vector<Triangle> triangles(12);
  for (std::uint32_t i = 0; i < triangles.size(); ++i) triangles[i] = box_triangle(box, i);
  return triangles;
}

}  // namespace

std::vector<Triangle> triangulate(const Shape& shape) {
  if (const auto capsule = as_capsule(shape)) return triangulate_capsule(*capsule);
  if (const auto* box = std::get_if<Box>(&shape)) return triangulate_box(*box);
  const auto* mesh = std::get_if<Mesh>(&shape);
  return mesh != nullptr ? mesh->triangles() : std::get<Terrain>(shape).triangles();
}

std::vector<Triangle> triangulate(const Arc& arc) {
  const auto section = [&](int segment) {
    const double degrees = arc.span * (static_cast<double>(segment) / arc_segments - 0.5);
    const Vec3 outward{sin_degrees(degrees), -cos_degrees(degrees), 0};
    const Vec3 wall = outward * arc.tunnel_radius;
    const Vec3 top = outward * std::max(arc.tunnel_radius - arc.clearance, 0.0);
    const Vec3 depth{0, 0, arc.tube};
    return std::array{wall - depth, top - depth, top + depth, wall + depth};
  };
  std::vector<Triangle> triangles;
  for (int segment = 0; segment < arc_segments; ++segment) {
    const auto from = section(segment);
    const auto to = section(segment + 1);
    for (std::size_t side = 0; side < 4; ++side) {
      add_quad(triangles, from.at(side), from.at((side + 1) % 4), to.at((side + 1) % 4), to.at(side));
    }
  }
  const auto first = section(0);
  const auto last = section(arc_segments);
  add_quad(triangles, first[3], first[2], first[1], first[0]);
  add_quad(triangles, last[0], last[1], last[2], last[3]);
  return triangles;
}

std::optional<Capsule> as_capsule(const Shape& shape) {
  if (const auto* sphere = std::get_if<Sphere>(&shape)) return Capsule{sphere->center, sphere->center, sphere->radius};
  if (const auto* capsule = std::get_if<Capsule>(&shape)) return *capsule;
  return std::nullopt;
}

}  // namespace surefoot::level
