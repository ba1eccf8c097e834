#include "scenes/hills.hpp"

#include <array>
#include <cstdint>

#include "scenes/random.hpp"

namespace surefoot::scenes {
namespace {

struct Wave {
  double height;
  double length;
  double heading;
};

/// The short waves keep neighbouring triangles from lying in one plane, which would be an easy case.
constexpr std::array<Wave, 5> waves{{{2, 53, 20}, {1.2, 31, 115}, {0.45, 13, 70}, {0.12, 4.7, 160}, {0.02, 1.3, 40}}};

Vec3 on_ground(double x, double z) {
  double height = 0;
  for (const Wave& wave : waves) {
    const double along = x * cos_degrees(wave.heading) + z * sin_degrees(wave.heading);
    height += wave.height * sin_degrees(360 * along / wave.length);
  }
  return {x, height, z};
}

TriangleList ground(const Hills& plan) {
  const auto cells = static_cast<std::uint32_t>(plan.cells);
  const double middle = plan.cells / 2.0;
  TriangleList list;
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      list.vertices.push_back(on_ground((column - middle) * plan.cell_size, (row - middle) * plan.cell_size));
      if (row == cells || column == cells) continue;
      const std::uint32_t here = row * (cells + 1) + column;
      const std::uint32_t next_row = here + cells + 1;
      list.triangles.push_back({here, next_row, here + 1});
      list.triangles.push_back({here + 1, next_row, next_row + 1});
    }
  }
  return list;
}

/// Its middle is on the ground, so half of it is buried.
Solid turned_box(Random& random, double half_width) {
  const Vec3 spot = random.point(half_width);
  const Vec3 size{random.between(0.5, 2), random.magnitude(0.3, 3), random.between(0.5, 2)};
  const Vec3 degrees{random.between(-15, 15), random.between(0, 360), random.between(-15, 15)};
  return {Box{size}, {on_ground(spot.x, spot.z), Rotation::from_degrees(degrees)}};
}

}  // namespace

Scene hills(const Hills& plan) {
  Scene scene;
  scene.solids.push_back({ground(plan)});
  Random random(1);
  for (int box = 0; box < plan.boxes; ++box)
    scene.solids.push_back(turned_box(random, plan.cells * plan.cell_size / 2));
  return scene;
}

Scene terrain_hills(const Hills& plan) {
  Scene scene = hills(plan);
  Solid& land = scene.solids.front();
  auto& list = std::get<TriangleList>(land.shape);
  const Vec3 corner{list.vertices.front().x, 0, list.vertices.front().z};
  std::vector<float> heights;
  for (Vec3& vertex : list.vertices) {
    heights.push_back(static_cast<float>(vertex.y));
    vertex = {vertex.x - corner.x, heights.back(), vertex.z - corner.z};
  }
  for (std::size_t first = 0; first < list.triangles.size(); first += 2) {
    const auto [here, next_row, beside] = list.triangles[first];
    list.triangles[first] = {here, next_row, next_row + 1};
    list.triangles[first + 1] = {here, next_row + 1, beside};
  }
  const auto samples = static_cast<std::uint32_t>(plan.cells + 1);
  land.terrain = Terrain::from_heights({samples, samples, plan.cell_size}, heights).value();
  land.transform.position = corner;
  return scene;
}

}  // namespace surefoot::scenes
