#include "viewer/scene/scatter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace surefoot::viewer {
namespace {

/// 1 high, and standing on the origin.
std::shared_ptr<const RenderMesh> grass_tuft(const LevelLook& look) {
  constexpr int blades = 5;
  const Color color = look.color ? color_of(*look.color) : srgb(0x74ab48);
  MeshGeometry tuft;
  for (int blade = 0; blade < blades; ++blade) {
    const double angle = 137.5 * blade;
    const Vec3 out{sin_degrees(angle), 0, cos_degrees(angle)};
    const Vec3 across = Vec3{out.z, 0, -out.x} * 0.07;
    // The blade starts below the ground, so that it does not float on a slope.
    const Vec3 foot = out * (0.05 + 0.05 * blade) - Vec3{0, 0.1, 0};
    const Vec3 tip = out * (0.15 + 0.12 * blade) + Vec3{0, 1 - 0.1 * blade, 0};
    for (const Vec3& corner : {foot - across, foot + across, tip}) {
      tuft.indices.push_back(static_cast<std::uint32_t>(tuft.vertices.size()));
      // The default normal points up, so the grass is lit like the ground and does not sparkle.
      tuft.vertices.push_back({.position = floats_of(corner), .color = floats_of(color * (corner == tip ? 1.5 : 0.7))});
    }
  }
  return mesh_of(
      transformed(std::move(tuft), {.scale = look.scale.value_or(Vec3{1, 1, 1})}),
      {.glow = static_cast<float>(look.glow.value_or(0)), .sway = static_cast<float>(look.sway.value_or(0.3))});
}

}  // namespace

bool is_shown(const LevelScatter& patch) { return !patch.look || patch.look->visible.value_or(true); }

double thinned_density(const LevelScatter& patch, double area, std::size_t max_count) {
  if (!(patch.density * area > static_cast<double>(max_count))) return patch.density;
  // Rounded to a float first, so that the result does not depend on the order in which the area was summed.
  int exponent = 0;
  const auto share = static_cast<float>(std::frexp(static_cast<double>(max_count) / area, &exponent));
  return std::min(patch.density, std::ldexp(std::floor(share * 64.0) / 64, exponent));
}

std::string thinning_warning() {
  return "density: is thinned, because a level may scatter " + std::to_string(max_scatter_instances) + " copies in all";
}

void shuffle(std::vector<Placement>& placements) {
  Rng order(0);
  for (std::size_t left = placements.size(); left > 1; --left) {
    std::swap(placements[left - 1], placements[order.word() % left]);
  }
}

ScatterResult scatter_patch(const LevelScatter& patch, const Level& level, const World& world, double body_height,
                            std::size_t max_count) {
  World solids = world;
  const std::vector<level::LaneCurve> lanes = level::curves_of(level);
  const ScatterPlacer placer(patch, level.up.value_or(FixedUp{}), solids, lanes, body_height);
  std::vector<ScatterTile> tiles;
  for (const ObjectId id : world.objects()) {
    ObjectOptions options = world.find(id)->options;
    const LevelObject& stated = level.objects[options.user_data];
    options.layers = scatter_blocking_layers_of(stated);
    solids.set_options(id, options);
    if (!is_ground_for(patch, stated)) continue;
    for (ScatterTile& tile : placer.tiles_of(id)) tiles.push_back(std::move(tile));
  }
  double area = 0;
  for (const ScatterTile& tile : tiles) area += placer.coverage_of(tile).area;
  ScatterResult scattered{.density = thinned_density(patch, area, max_count)};
  for (const ScatterTile& tile : tiles) placer.fill(placer.coverage_of(tile), scattered.density, scattered.placements);
  shuffle(scattered.placements);
  return scattered;
}

MeshSet mesh_set_of(const LevelScatter& patch, MeshCache& mesh_cache) {
  const LevelLook no_look;
  const LevelLook& look = patch.look ? *patch.look : no_look;
  if (is_grass(patch)) return {{grass_tuft(look)}};
  return mesh_cache.mesh_set_of({look.shape ? &*look.shape : nullptr, look, {}, srgb(0xa09a90)});
}

void add_scatter_batches(const LevelScatter& patch, const MeshSet& mesh_set, std::vector<Placement> placements,
                         double body_height, BatchList& batches) {
  for (Placement& placement : placements) placement.transform.scale = mesh_set.scale * placement.transform.scale.x;
  const double largest = sizes_of(patch, body_height).max * length(mesh_set.scale) / length({1, 1, 1});
  for (const auto& mesh : mesh_set.meshes) {
    const bool is_small = largest * length(mesh->bounds.high - mesh->bounds.low) < body_height / 2;
    add_batches(mesh, placements, is_grass(patch) || is_small, body_height, batches);
  }
}

}  // namespace surefoot::viewer
