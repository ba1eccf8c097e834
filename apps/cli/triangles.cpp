#include "cli/triangles.hpp"

#include <utility>

namespace surefoot::cli {
namespace {

constexpr std::uint32_t triangles_in_a_box = 12;

std::vector<Triangle> local_triangles(const Shape& shape) {
  if (const auto* mesh = std::get_if<Mesh>(&shape)) return mesh->triangles();
  if (const auto* terrain = std::get_if<Terrain>(&shape)) return terrain->triangles();
  std::vector<Triangle> triangles;
  if (const auto* box = std::get_if<Box>(&shape)) {
    for (std::uint32_t i = 0; i < triangles_in_a_box; ++i) triangles.push_back(box_triangle(*box, i));
  }
  return triangles;
}

}  // namespace

Census census_of(const LevelWorld& solids) {
  Census census;
  for (const ObjectId id : solids.ids) census.sensors += id ? 0 : 1;
  for (const ObjectId id : solids.world.objects()) {
    const Shape& shape = solids.world.find(id)->shape;
    if (std::holds_alternative<Sphere>(shape)) ++census.spheres;
    if (std::holds_alternative<Capsule>(shape)) ++census.capsules;
    if (std::holds_alternative<Box>(shape)) {
      ++census.boxes;
      census.triangles += triangles_in_a_box;
    }
    if (const auto* mesh = std::get_if<Mesh>(&shape)) {
      ++census.meshes;
      census.triangles += mesh->triangle_count() + mesh->dropped_count();
      census.dropped += mesh->dropped_count();
    }
    if (const auto* terrain = std::get_if<Terrain>(&shape)) {
      ++census.terrains;
      census.triangles += terrain->triangle_count();
    }
  }
  return census;
}

std::vector<Triangle> triangles_of(const Object& object) {
  const Transform& transform = object.transform;
  const bool mirrored = ((transform.scale.x < 0) != (transform.scale.y < 0)) != (transform.scale.z < 0);
  std::vector<Triangle> triangles = local_triangles(object.shape);
  for (Triangle& triangle : triangles) {
    for (Vec3* corner : {&triangle.a, &triangle.b, &triangle.c}) *corner = transform_point(transform, *corner);
    if (mirrored) std::swap(triangle.b, triangle.c);
  }
  return triangles;
}

}  // namespace surefoot::cli
