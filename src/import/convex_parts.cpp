#include "import/convex_parts.hpp"

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "collision/mesh/convex_hull.hpp"
#include "import/parse_error.hpp"
#include "io/errors.hpp"

namespace surefoot::import {

Error too_many_hull_steps(const ImportLimits& limits) {
  return io::over_limit("the convex hulls take " + too_many("steps", limits.hull_steps).message +
                        "; give them simpler meshes");
}

void replace_by_convex_hull(Model& model, std::span<const std::size_t> parts, const ImportLimits& limits,
                            std::uint64_t& steps_left) {
  std::vector<std::uint16_t>& materials = model.materials.of_triangle;
  std::vector<std::uint32_t> corners;
  std::vector<Vec3> points;
  std::set<std::uint16_t> used_materials;
  for (const std::size_t index : parts) {
    ModelPart& part = model.parts[index];
    if (!std::exchange(part.collides, false)) continue;
    for (std::size_t i = part.first_triangle; i < part.first_triangle + part.triangle_count; ++i) {
      corners.insert(corners.end(), model.triangles[i].begin(), model.triangles[i].end());
      if (!materials.empty()) used_materials.insert(materials[i]);
    }
  }
  if (corners.empty()) return;
  points.reserve(corners.size());
  for (const std::uint32_t corner : corners) points.push_back(model.vertices[corner]);
  const auto hull = convex_hull(points, steps_left);
  if (!hull) throw ParseError(too_many_hull_steps(limits));

  model.parts.push_back({model.parts[parts.front()].name, model.triangles.size(), hull->size(), true, false});
  for (const auto& [a, b, c] : *hull) model.triangles.push_back({corners[a], corners[b], corners[c]});
  // A hull has a material only if all that it wraps has the same one.
  if (!materials.empty())
    materials.resize(model.triangles.size(), used_materials.size() == 1 ? *used_materials.begin() : 0);
}

}  // namespace surefoot::import
