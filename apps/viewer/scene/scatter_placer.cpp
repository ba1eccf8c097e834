#include "viewer/scene/scatter_placer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

#include "base/linear.hpp"
#include "level/shapes.hpp"
#include "viewer/scene/terrain_mesh.hpp"

namespace surefoot::viewer {
namespace {

/// Ground triangles are subdivided to about this many body heights, so that a small dab on a wide floor costs little.
constexpr double max_face_size = 8;
constexpr int max_subdivisions = 16;
/// A tile's target limits: its instances, its triangles and its width in body heights. Tiles grow beyond these where
/// one solid would otherwise have more than about `max_tiles`.
constexpr double tile_instances = 600;
constexpr std::size_t max_tile_faces = 512;
constexpr double max_tile_width = 32;
constexpr double max_tiles = 4096;

Rng with_place(const Rng& rng, double place) { return rng.with(std::bit_cast<std::uint64_t>(place + 0.0)); }

std::vector<Triangle> round_triangles(const Capsule& capsule) {
  const MeshGeometry geometry = capsule_geometry({}, capsule.b - capsule.a, capsule.radius, {}, 128);
  const auto at = [&](std::size_t i) { return capsule.a + vector_of(geometry.vertices[geometry.indices[i]].position); };
  std::vector<Triangle> triangles;
  for (std::size_t i = 0; i < geometry.indices.size(); i += 3) triangles.push_back({at(i), at(i + 1), at(i + 2)});
  return triangles;
}

std::vector<Triangle> surface_of(const Shape& shape) {
  // Scatter stands on a round solid as it is drawn, which is finer than `triangulate` makes it.
  const std::optional<Capsule> capsule = level::as_capsule(shape);
  return capsule ? round_triangles(*capsule) : level::triangulate(shape);
}

bool has_inside(const Object& object) {
  if (const auto* mesh = std::get_if<Mesh>(&object.shape)) return mesh->is_closed() && !object.options.hollow;
  return !std::holds_alternative<Terrain>(object.shape);
}

double area_of(const Triangle& triangle) { return length(cross(triangle.b - triangle.a, triangle.c - triangle.a)) / 2; }
Vec3 centroid_of(const Triangle& triangle) { return (triangle.a + triangle.b + triangle.c) / 3; }

double distance_to(const LevelDab& dab, const Vec3& point) {
  const Vec3 line = dab.end.value_or(dab.position) - dab.position;
  const double along =
      dot(line, line) > 0 ? std::clamp(dot(point - dab.position, line) / dot(line, line), 0.0, 1.0) : 0;
  return length(point - dab.position - line * along);
}

/// What is more than a lane's width above or below its floor, such as a bridge, is not on it.
bool is_on_a_lane(const TileCoverage& coverage, const Vec3& point) {
  return std::ranges::any_of(coverage.lane_pieces, [&](const auto& piece) {
    const auto& [lane, section] = piece;
    const level::LanePlace place = lane->place_of(point, section);
    const double half_width = lane->sections()[section].half_width;
    return place.distance <= half_width * lane->bare() && std::abs(place.height) <= 2 * half_width;
  });
}

/// Rotates the corners so that a long edge comes first.
ScatterTriangle longest_first(ScatterTriangle face) {
  auto& [a, b, c] = face.triangle;
  if (length(c - b) > length(b - a)) face.triangle = {b, c, a};
  if (length(a - c) > length(b - a)) face.triangle = {c, a, b};
  return face;
}

/// The length of the longest edge. The triangle must have been through `longest_first`.
double size_of(const ScatterTriangle& face) {
  const auto& [a, b, c] = face.triangle;
  return std::max(length(b - a), length(c - b));
}

void bisect(const ScatterTriangle& face, std::vector<ScatterTriangle>& faces) {
  const auto& [a, b, c] = face.triangle;
  const Vec3 middle = (a + b) / 2;
  faces.push_back({{middle, b, c}, face.normal, face.rng.with(2), face.subdivisions + 1});
  faces.push_back({{a, middle, c}, face.normal, face.rng.with(1), face.subdivisions + 1});
}

ScatterTriangle pop_last(std::vector<ScatterTriangle>& faces) {
  const ScatterTriangle last = faces.back();
  faces.pop_back();
  return last;
}

std::vector<ScatterTile> group_into_tiles(ObjectId ground, std::vector<ScatterTriangle> faces, double tile_area) {
  std::vector<ScatterTile> tiles;
  for (std::vector<std::span<ScatterTriangle>> open{faces}; !faces.empty() && !open.empty();) {
    const std::span<ScatterTriangle> run = open.back();
    open.pop_back();
    Bounds bounds;
    double area = 0;
    for (const ScatterTriangle& face : run) {
      bounds = merged(bounds, centroid_of(face.triangle));
      area += area_of(face.triangle);
    }
    const Vec3 middle = center_of(bounds);
    auto half = run.begin();
    if (run.size() > max_tile_faces || area > tile_area) {
      const Vec3 size = bounds.high - bounds.low;
      int axis = size.z == largest(size) ? 2 : 1;
      if (size.x == largest(size)) axis = 0;
      half = std::stable_partition(run.begin(), run.end(), [&](const ScatterTriangle& face) {
        return component(centroid_of(face.triangle), axis) < component(middle, axis);
      });
    }
    if (half == run.begin() || half == run.end()) {
      tiles.push_back({ground, middle, area, {}, {run.begin(), run.end()}});
    } else {
      open.insert(open.end(), {{run.begin(), half}, {half, run.end()}});
    }
  }
  return tiles;
}

}  // namespace

bool is_grass(const LevelScatter& patch) { return !patch.look || (!patch.look->shape && patch.look->parts.empty()); }

SizeRange sizes_of(const LevelScatter& patch, double body_height) {
  const double usual_least = is_grass(patch) ? 0.12 * body_height : 0.7;
  const double usual_most = is_grass(patch) ? 0.28 * body_height : 1.3;
  const double least = patch.min_size.value_or(std::min(usual_least, patch.max_size.value_or(usual_least)));
  return {least, patch.max_size.value_or(std::max(usual_most, least))};
}

bool is_ground_for(const LevelScatter& patch, const LevelObject& solid) {
  if (patch.on) return solid.name == *patch.on;
  return !solid.motion && (!solid.look || solid.look->visible.value_or(true));
}

Bounds bounds_of(const LevelDab& dab) {
  return grown(spanning(dab.position, dab.end.value_or(dab.position)), splat(dab.radius));
}

Bounds bare_bounds(const level::LaneSection& from, const level::LaneSection& to) {
  return grown(spanning(from.center, to.center),
               splat(3 * std::max(from.half_width, to.half_width) + std::abs(to.ledge)));
}

ScatterPlacer::ScatterPlacer(const LevelScatter& patch, const LevelUp& up, const World& world,
                             std::span<const level::LaneCurve> lanes, double body_height)
    : patch_(patch),
      world_(world),
      lanes_(lanes),
      body_height_(body_height),
      up_(up),
      sizes_(sizes_of(patch, body_height)) {
  if (std::holds_alternative<FixedUp>(up_)) fixed_up_ = up_at(up_, {});
}

std::vector<ScatterTile> ScatterPlacer::tiles_of(ObjectId ground) const {
  const Object& object = *world_.find(ground);
  const auto* terrain = std::get_if<Terrain>(&object.shape);
  if (terrain != nullptr && !terrain->is_flat()) return terrain_tiles(ground, *terrain);
  const Bounds bounds = surefoot::bounds_of(object.shape, object.transform);
  const Vec3 size = bounds.high - bounds.low;
  const auto* mesh = std::get_if<Mesh>(&object.shape);
  if (square(largest(size)) <= tile_area(0) && (mesh == nullptr || mesh->triangle_count() <= 8 * max_tile_faces)) {
    return {{ground, center_of(bounds), size.x * size.z}};
  }

  std::vector<ScatterTriangle> open = faces_in({ground});
  double whole_area = 0;
  for (const ScatterTriangle& face : open) whole_area += area_of(face.triangle);
  const double area = tile_area(whole_area);
  std::vector<ScatterTriangle> faces;
  while (!open.empty()) {
    const ScatterTriangle face = pop_last(open);
    if (area_of(face.triangle) > area && !is_fully_subdivided(longest_first(face))) {
      bisect(longest_first(face), open);
    } else {
      faces.push_back(face);
    }
  }
  return group_into_tiles(ground, std::move(faces), area);
}

TileCoverage ScatterPlacer::coverage_of(const ScatterTile& tile) const {
  TileCoverage coverage{tile.ground, tile_bounds(tile)};
  for (auto dab = patch_.dabs.rbegin(); dab != patch_.dabs.rend(); ++dab) {
    if (gaps_between(bounds_of(*dab), coverage.bounds) == Vec3{}) coverage.dabs.push_back(&*dab);
  }
  if (coverage.dabs.empty() && !patch_.everywhere.value_or(true)) return coverage;
  for (const level::LaneCurve& lane : lanes_) {
    const std::span<const level::LaneSection> sections = lane.sections();
    for (std::size_t i = 0; lane.bare() > 0 && i + 1 < sections.size(); ++i) {
      if (gaps_between(bare_bounds(sections[i], sections[i + 1]), coverage.bounds) != Vec3{}) continue;
      coverage.lane_pieces.emplace_back(&lane, i);
    }
  }
  for (std::vector<ScatterTriangle> open = faces_in(tile); !open.empty(); ++coverage.triangles_tested) {
    const ScatterTriangle face = longest_first(pop_last(open));
    if (!may_cover(coverage.dabs, centroid_of(face.triangle), size_of(face))) continue;
    if (!is_fully_subdivided(face)) {
      bisect(face, open);
    } else if (is_within_slope_limit(face)) {
      coverage.triangles.push_back(face);
      coverage.area += area_of(face.triangle);
    }
  }
  return coverage;
}

void ScatterPlacer::fill(const TileCoverage& coverage, double density, std::vector<Placement>& placements) const {
  for (const ScatterTriangle& face : coverage.triangles) {
    const auto& [a, b, c] = face.triangle;
    const double expected = area_of(face.triangle) * density;
    for (std::uint64_t index = 0;; ++index) {
      Rng rng = face.rng.with(index + 3);
      if (!(static_cast<double>(index) + rng.share() < expected)) break;
      const double out = std::sqrt(rng.share());
      const Vec3 place = a + (b + (c - b) * rng.share() - a) * out;
      if (!may_cover(coverage.dabs, place, 0) || is_on_a_lane(coverage, place)) continue;
      if (world_.object_at(place + face.normal * (body_height_ / 100), {scatter_blocking_layer, coverage.ground}))
        continue;
      placements.push_back(instance_at(place, face.normal, rng));
    }
  }
}

Bounds ScatterPlacer::tile_bounds(const ScatterTile& tile) const {
  const Object& object = *world_.find(tile.ground);
  Bounds bounds;
  for (const ScatterTriangle& face : tile.triangles) {
    const auto& [a, b, c] = face.triangle;
    bounds = {lesser(lesser(bounds.low, a), lesser(b, c)), greater(greater(bounds.high, a), greater(b, c))};
  }
  if (tile.cells.empty()) return bounds.empty() ? surefoot::bounds_of(object.shape, object.transform) : bounds;
  const auto& terrain = std::get<Terrain>(object.shape);
  const double spacing = terrain.grid().spacing;
  for (std::uint32_t row = tile.cells.row; row <= tile.cells.row + tile.cells.rows; ++row) {
    for (std::uint32_t column = tile.cells.column; column <= tile.cells.column + tile.cells.columns; ++column) {
      const Vec3 corner{column * spacing, terrain.sample(column, row), row * spacing};
      bounds = {lesser(bounds.low, corner), greater(bounds.high, corner)};
    }
  }
  return transformed(bounds, object.transform);
}

std::vector<ScatterTriangle> ScatterPlacer::faces_in(const ScatterTile& tile) const {
  if (!tile.triangles.empty()) return tile.triangles;
  const Object& object = *world_.find(tile.ground);
  if (!tile.cells.empty()) return faces_of(object, std::get<Terrain>(object.shape).triangles(tile.cells));
  std::vector<ScatterTriangle> faces = faces_of(object, surface_of(object.shape));
  if (fixed_up_) std::erase_if(faces, [&](const ScatterTriangle& face) { return !is_within_slope_limit(face); });
  return faces;
}

std::vector<ScatterTriangle> ScatterPlacer::faces_of(const Object& object, const std::vector<Triangle>& surface) const {
  const Transform& transform = object.transform;
  const double side = transform.scale.x * transform.scale.y * transform.scale.z < 0 ? -1 : 1;
  const bool is_closed = has_inside(object);
  const bool is_terrain = std::holds_alternative<Terrain>(object.shape);
  std::vector<ScatterTriangle> faces;
  faces.reserve(surface.size());
  for (const auto& [a, b, c] : surface) {
    ScatterTriangle face{{transform_point(transform, a), transform_point(transform, b), transform_point(transform, c)}};
    const Triangle& world_triangle = face.triangle;
    face.normal = normalized(cross(world_triangle.b - world_triangle.a, world_triangle.c - world_triangle.a)) * side;
    if (!is_closed && dot(face.normal, up_of(centroid_of(world_triangle))) < 0) face.normal = -face.normal;
    // A terrain's heights are left out of the seed, so that sculpting does not move its plants sideways.
    const Vec3 key = is_terrain ? centroid_of({a, b, c}) : centroid_of(world_triangle);
    face.rng = with_place(with_place(Rng(patch_.seed.value_or(0)), key.x), key.z);
    if (!is_terrain) face.rng = with_place(face.rng, key.y);
    faces.push_back(face);
  }
  return faces;
}

double ScatterPlacer::tile_area(double whole_area) const {
  return std::max(std::min(tile_instances / patch_.density, square(max_tile_width * body_height_)),
                  whole_area / max_tiles);
}

std::vector<ScatterTile> ScatterPlacer::terrain_tiles(ObjectId ground, const Terrain& terrain) const {
  const Transform& transform = world_.find(ground)->transform;
  const double spacing = terrain.grid().spacing;
  const double cell_area = square(spacing) * std::abs(transform.scale.x * transform.scale.z);
  const double cells = tile_area(cell_area * terrain.cells().columns * terrain.cells().rows) / cell_area;
  const auto side = static_cast<std::uint32_t>(std::clamp<double>(std::ceil(std::sqrt(cells)), 1, tile_side));
  std::vector<ScatterTile> tiles;
  for (const CellRange& cell_range : viewer::tiles_of(terrain, side)) {
    const std::uint32_t column = cell_range.column + cell_range.columns / 2;
    const std::uint32_t row = cell_range.row + cell_range.rows / 2;
    const Vec3 middle{column * spacing, terrain.sample(column, row), row * spacing};
    tiles.push_back(
        {ground, transform_point(transform, middle), cell_area * cell_range.columns * cell_range.rows, cell_range});
  }
  return tiles;
}

bool ScatterPlacer::is_fully_subdivided(const ScatterTriangle& face) const {
  return size_of(face) <= max_face_size * body_height_ || face.subdivisions == max_subdivisions;
}

Vec3 ScatterPlacer::up_of(const Vec3& place) const { return fixed_up_ ? *fixed_up_ : up_at(up_, place); }

bool ScatterPlacer::is_within_slope_limit(const ScatterTriangle& face) const {
  const Vec3 up = up_of(centroid_of(face.triangle));
  return atan2_degrees(length(cross(face.normal, up)), dot(face.normal, up)) <= patch_.max_slope.value_or(35);
}

/// Whether any point within `reach` of `place` may be covered. With a reach of 0 the test is exact.
bool ScatterPlacer::may_cover(const std::vector<const LevelDab*>& dabs, const Vec3& place, double reach) const {
  for (const LevelDab* dab : dabs) {
    const bool erases = dab->erase.value_or(false);
    if (distance_to(*dab, place) <= dab->radius + (erases ? -reach : reach)) return !erases;
  }
  return patch_.everywhere.value_or(true);
}

Placement ScatterPlacer::instance_at(const Vec3& place, const Vec3& normal, Rng& rng) const {
  const Vec3 up = up_of(place);
  const Rotation tilt = rotation_from_up(up + (normal - up) * patch_.lean.value_or(0));
  const Rotation turn = Rotation::about({0, 1, 0}, 360 * rng.share());
  const double size = sizes_.min + (sizes_.max - sizes_.min) * rng.share();
  const double shade = 0.85 + 0.3 * rng.share();
  const auto warmth = static_cast<float>(is_grass(patch_) ? 0.8 + 0.5 * rng.share() : 1);
  return {{place, tilt * turn, {size, size, size}}, Color{warmth, 1, 1} * shade};
}

}  // namespace surefoot::viewer
