#include "scenes/builders.hpp"

#include <utility>

namespace surefoot::scenes {
namespace {

/// How far platforms, landings and walls run on.
constexpr double extent = 60;

Scene scene_of(TriangleList list) { return {{Solid{std::move(list)}}}; }

void add_quad(TriangleList& list, const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  const auto first = static_cast<std::uint32_t>(list.vertices.size());
  list.vertices.insert(list.vertices.end(), {a, b, c, d});
  list.triangles.push_back({first, first + 1, first + 2});
  list.triangles.push_back({first, first + 2, first + 3});
}

void add_tile(TriangleList& list, double x, double z, double width, double depth) {
  add_quad(list, {x, 0, z}, {x, 0, z + depth}, {x + width, 0, z + depth}, {x + width, 0, z});
}

/// The sheet through `vertex(i, j)`, facing along the cross product of the j and i directions.
TriangleList sheet(int columns, int rows, auto vertex) {
  TriangleList list;
  for (int i = 0; i <= columns; ++i) {
    for (int j = 0; j <= rows; ++j) list.vertices.push_back(vertex(i, j));
  }
  const auto at = [rows](int i, int j) { return static_cast<std::uint32_t>(i * (rows + 1) + j); };
  for (int i = 0; i < columns; ++i) {
    for (int j = 0; j < rows; ++j) {
      list.triangles.push_back({at(i, j), at(i, j + 1), at(i + 1, j + 1)});
      list.triangles.push_back({at(i, j), at(i + 1, j + 1), at(i + 1, j)});
    }
  }
  return list;
}

/// `step` of `count` steps round the Y axis. The last step gives the first one's bits, which closes a seam.
Vec3 around(int step, int count) {
  const double degrees = 360.0 * (step % count) / count;
  return {cos_degrees(degrees), 0, sin_degrees(degrees)};
}

double run_of(double degrees, double rise) { return rise * cos_degrees(degrees) / sin_degrees(degrees); }

Scene separate_tiles(bool boxes, int half_width) {
  Scene scene;
  for (int i = -half_width; i < half_width; ++i) {
    for (int j = -half_width; j < half_width; ++j) {
      const Vec3 low{1.0 * i, 0, 1.0 * j};
      scene += boxes ? block(low - Vec3{0, 1, 0}, low + Vec3{1, 0, 1})
                     : quad(low, low + Vec3{0, 0, 1}, low + Vec3{1, 0, 1}, low + Vec3{1, 0, 0});
    }
  }
  return scene;
}

/// Rows of bricks of unlike lengths, so that the corners of one row lie on the edges of the next.
Scene bricks(int half_width) {
  TriangleList list;
  for (int row = 0; row < 4 * half_width; ++row) {
    const int count = half_width * (2 + row % 3) + row % 2;
    const double width = 2.0 * half_width / count;
    for (int i = 0; i < count; ++i) add_tile(list, i * width - half_width, row * 0.5 - half_width, width, 0.5);
  }
  return scene_of(std::move(list));
}

/// Strips the whole floor long, most of them far thinner than a body's skin.
Scene slivers(int half_width) {
  TriangleList list;
  for (int strip = 0; strip < 4 * half_width; ++strip) {
    double x = strip * 0.5 - half_width;
    for (const double width : {0x1p-16, 0x1p-12, 0x1p-7, 0.5 - 0x1p-16 - 0x1p-12 - 0x1p-7}) {
      add_tile(list, x, -half_width, width, 2.0 * half_width);
      x += width;
    }
  }
  return scene_of(std::move(list));
}

TriangleList loose_triangles(Random& random, double size) {
  TriangleList list;
  const auto count = static_cast<std::uint32_t>(1 + random.below(6));
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec3 a = random.point(size / 2);
    const Vec3 b = random.point(size / 2);
    const Vec3 c = random.chance(0.2) ? (a + b) / 2 + random.point(size / 500) : random.point(size / 2);
    list.vertices.insert(list.vertices.end(), {a, b, c});
    list.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  return list;
}

Vec3 uneven_scale(Random& random) {
  const auto factor = [&random] {
    const double size = random.between(0.5, 1.5);
    return random.chance(0.25) ? -size : size;
  };
  return {factor(), factor(), factor()};
}

/// A hull, a cylinder, a ramp or stairs.
TriangleList random_generated_solid(Random& random, const Vec3& half) {
  std::vector<Vec3> points(12);
  for (Vec3& point : points) point = random.direction() * half.x + random.point(half.y);
  const int kind = random.below(4);
  const Result<Mesh> mesh = kind == 0   ? Mesh::hull(points)
                            : kind == 1 ? Mesh::cylinder(half.x, 2 * half.y)
                            : kind == 2 ? Mesh::ramp(half * 2)
                                        : Mesh::stairs(half * 2, 1 + random.below(8));
  TriangleList list;
  for (const auto& [a, b, c] : mesh.value().triangles()) {
    const auto first = static_cast<std::uint32_t>(list.vertices.size());
    list.vertices.insert(list.vertices.end(), {a, b, c});
    list.triangles.push_back({first, first + 1, first + 2});
  }
  return list;
}

}  // namespace

Scene block(const Vec3& low, const Vec3& high) {
  return {{Solid{Box{.size = high - low, .center = (low + high) / 2}}}};
}

Scene mesh_block(const Vec3& low, const Vec3& high) {
  TriangleList list;
  for (int i = 0; i < 8; ++i) {
    list.vertices.push_back(
        {(i & 1) != 0 ? high.x : low.x, (i & 2) != 0 ? high.y : low.y, (i & 4) != 0 ? high.z : low.z});
  }
  list.triangles = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}, {0, 1, 5}, {0, 5, 4},
                    {2, 6, 7}, {2, 7, 3}, {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
  return scene_of(std::move(list));
}

Scene ball(const Vec3& center, double radius) { return {{Solid{Sphere{center, radius}}}}; }

Scene pole(const Vec3& a, const Vec3& b, double radius) { return {{Solid{Capsule{a, b, radius}}}}; }

Scene quad(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  TriangleList list;
  add_quad(list, a, b, c, d);
  return scene_of(std::move(list));
}

Scene mesh_ball(const Vec3& center, double radius, int rings) {
  return scene_of(sheet(rings, 2 * rings, [&](int ring, int slice) {
    const double degrees = 180.0 * ring / rings;
    return center + (around(slice, 2 * rings) * sin_degrees(degrees) + Vec3{0, cos_degrees(degrees), 0}) * radius;
  }));
}

Scene mesh_ring(double ring_radius, double tube_radius) {
  constexpr int sides = 6;
  constexpr int slices = 12;
  return scene_of(sheet(sides, slices, [&](int side, int slice) {
    const Vec3 tube = around(side, sides) * tube_radius;
    return around(slice, slices) * (ring_radius + tube.x) - Vec3{0, tube.z, 0};
  }));
}

Scene placed(Scene scene, const Transform& transform) {
  for (Solid& solid : scene.solids) solid.transform = transform;
  return scene;
}

Scene inside_out(Scene scene) {
  for (Solid& solid : scene.solids) {
    if (auto* list = std::get_if<TriangleList>(&solid.shape)) {
      for (IndexedTriangle& triangle : list->triangles) std::swap(triangle[1], triangle[2]);
    }
  }
  return scene;
}

Scene flat_ground(double half_width) { return block({-half_width, -1, -half_width}, {half_width, 0, half_width}); }

Scene extruded(const std::vector<Vec3>& outline, double half_width) {
  return scene_of(sheet(static_cast<int>(outline.size()) - 1, 1, [&](int i, int side) {
    return Vec3{outline[i].x, outline[i].y, side == 0 ? -half_width : half_width};
  }));
}

Scene ramp(double degrees, double rise, double foot) {
  const double top = foot + run_of(degrees, rise);
  return extruded({{foot, 0}, {top, rise}}) + block({top, -1, -extent}, {top + extent, rise, extent});
}

Scene gully(double degrees, double depth) {
  const double side = run_of(degrees, depth);
  return extruded({{-side, depth}, {0, 0}, {side, depth}});
}

Scene corner(double degrees) {
  const double x = -extent * cos_degrees(degrees / 2);
  const double z = extent * sin_degrees(degrees / 2);
  return quad({0, 0, 0}, {x, 0, z}, {x, 4, z}, {0, 4, 0}) + quad({x, 0, -z}, {0, 0, 0}, {0, 4, 0}, {x, 4, -z});
}

Scene stairs(const Stairs& flight) {
  Scene boxes;
  std::vector<Vec3> outline;
  for (int i = 0; i < flight.count; ++i) {
    const double front = 1 + i * flight.tread;
    const double back = i + 1 == flight.count ? extent : front + flight.tread;
    const double top = (i + 1) * flight.rise;
    outline.insert(outline.end(), {{front, i * flight.rise}, {front, top}});
    boxes += block({front, flight.kind == StairKind::open_risers ? top - 0.03 : 0, -extent}, {back, top, extent});
  }
  outline.push_back({extent, flight.count * flight.rise});
  return flight.kind == StairKind::mesh ? extruded(outline) : boxes;
}

Scene tiled_ground(Tiling tiling, int half_width) {
  if (tiling == Tiling::t_junctions) return bricks(half_width);
  if (tiling == Tiling::slivers) return slivers(half_width);
  if (tiling != Tiling::grid) return separate_tiles(tiling == Tiling::boxes, half_width);
  return scene_of(sheet(8 * half_width, 8 * half_width, [&](int i, int j) {
    return Vec3{i * 0.25 - half_width, 0, j * 0.25 - half_width};
  }));
}

Solid random_solid(Random& random, const Vec3& position, double size) {
  const Rotation turn = random.chance(0.4) ? Rotation::about({0, 1, 0}, random.between(0, 360)) : random.rotation();
  const Transform even{position, turn, Vec3{1, 1, 1} * random.between(0.5, 1.5)};
  const Transform uneven{position, turn, random.chance(0.5) ? uneven_scale(random) : Vec3{1, 1, 1}};
  const Vec3 half = Vec3{random.between(0.02, 0.5), random.between(0.02, 0.5), random.between(0.02, 0.5)} * size;
  switch (random.below(9)) {
    case 0:
      return {Sphere{random.point(size / 8), half.x}, even};
    case 1:
      return {Capsule{random.point(size / 2), random.point(size / 2), half.x / 2}, even};
    case 2:
      return placed(mesh_block(-half, half), uneven).solids[0];
    case 3:
      return placed(random.chance(0.5) ? mesh_ball({}, half.x, 4) : mesh_ring(size / 2, size / 8), uneven).solids[0];
    case 4:
      return {loose_triangles(random, size), uneven};
    case 5:
      // Turned before it is stretched, which shears it.
      return {Box{half * 2, random.point(size / 8), random.rotation()}, uneven};
    case 6:
      return {random_generated_solid(random, half), uneven};
    default:
      return {Box{.size = half * 2}, uneven};
  }
}

Scene clutter(Random& random, int count, double half_width) {
  Scene scene;
  for (int i = 0; i < count; ++i) {
    Vec3 position = random.point(half_width);
    position.y = random.chance(0.6) ? random.between(-0.3, 0.5) : random.between(0.5, 3);
    const double size = random.magnitude(0.4, 6.4);
    scene.solids.push_back(random_solid(random, position, size));
  }
  return scene;
}

Scene rough_ground(Random& random, int cells, double half_width, double roughness) {
  const double spacing = 2 * half_width / cells;
  return scene_of(sheet(cells, cells, [&](int i, int j) {
    return Vec3{i * spacing - half_width, random.between(0, roughness), j * spacing - half_width};
  }));
}

Scene random_terrain(Random& random, int cells, double half_width, double roughness) {
  const auto samples = static_cast<std::uint32_t>(cells + 1);
  const TerrainNoise noise{static_cast<std::uint32_t>(random.below(1000)), roughness, half_width};
  Terrain terrain = Terrain::from_noise({samples, samples + 1, 2 * half_width / cells}, noise).value();
  for (const Brush brush : {Brush::raise, Brush::lower, Brush::flatten, Brush::cut}) {
    const Vec3 place = random.point(half_width) + Vec3{half_width, 0, half_width};
    terrain.apply({.brush = brush, .position = {place.x, 0, place.z}, .radius = half_width / 5}).value();
  }
  TriangleList list;
  // A hole's triangles keep their numbers, and are put out of reach.
  const Vec3 away{0, -1000 * half_width, 0};
  const Triangle hidden{away, away + Vec3{0, 0, 1}, away + Vec3{1, 0, 0}};
  for (std::uint32_t i = 0; i < 2 * samples * (samples - 1); ++i) {
    const auto [a, b, c] = terrain.triangle(i).value_or(hidden);
    list.vertices.insert(list.vertices.end(), {a, b, c});
    list.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  return {{{list, {.position = {-half_width, 0, -half_width}}, terrain}}};
}

}  // namespace surefoot::scenes
