#include "cli/triangles.hpp"

#include <set>
#include <string_view>
#include <utility>

#include "base/overloaded.hpp"
#include "level/shapes.hpp"

namespace surefoot::cli {
namespace {

constexpr std::uint32_t triangles_in_a_box = 12;

}  // namespace

ShapeCounts count_shapes(const LevelWorld& solids) {
  ShapeCounts counts{.volumes = solids.world.volumes().size()};
  for (const ObjectId id : solids.ids) counts.sensors += id ? 0 : 1;
  for (const std::vector<ModelTrigger>& parts : solids.triggers) {
    std::set<std::string_view> names;
    for (const ModelTrigger& part : parts) names.insert(part.name);
    counts.sensors += names.size();
  }
  for (const ObjectId id : solids.world.objects()) {
    const Overloaded count{
        [&](const Sphere& /*sphere*/) { ++counts.spheres; },
        [&](const Capsule& /*capsule*/) { ++counts.capsules; },
        [&](const Box& /*box*/) {
          ++counts.boxes;
          counts.triangles += triangles_in_a_box;
        },
        [&](const Mesh& mesh) {
          ++counts.meshes;
          counts.triangles += mesh.triangle_count() + mesh.dropped_count();
          counts.dropped += mesh.dropped_count();
        },
        [&](const Terrain& terrain) {
          ++counts.terrains;
          counts.triangles += terrain.triangle_count();
        },
    };
    std::visit(count, solids.world.find(id)->shape);
  }
  return counts;
}

std::vector<Triangle> triangles_of(const Object& object) {
  if (level::as_capsule(object.shape)) return {};
  const Transform& transform = object.transform;
  const bool mirrored = ((transform.scale.x < 0) != (transform.scale.y < 0)) != (transform.scale.z < 0);
  std::vector<Triangle> triangles = level::triangulate(object.shape);
  for (Triangle& triangle : triangles) {
    for (Vec3* corner : {&triangle.a, &triangle.b, &triangle.c}) *corner = transform_point(transform, *corner);
    if (mirrored) std::swap(triangle.b, triangle.c);
  }
  return triangles;
}

}  // namespace surefoot::cli
