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

/// Ground is cut into scraps of about so many body heights, so that a small dab on a wide floor costs little.
constexpr double scrap_size = 8;
constexpr int most_cuts = 16;
/// What a plot is meant to hold at most, and its widest side in body heights. One solid has not many more plots than
/// the last, even if they are larger for it.
constexpr double plot_copies = 600;
constexpr std::size_t plot_scraps = 512;
constexpr double widest_plot = 32;
constexpr double most_plots = 4096;

Rng with_place(const Rng& chance, double place) { return chance.with(std::bit_cast<std::uint64_t>(place + 0.0)); }

std::vector<Triangle> round_triangles(const Capsule& capsule) {
  const MeshGeometry piece = capsule_geometry({}, capsule.b - capsule.a, capsule.radius, {}, 128);
  const auto at = [&](std::size_t i) { return capsule.a + vector_of(piece.vertices[piece.indices[i]].position); };
  std::vector<Triangle> triangles;
  for (std::size_t i = 0; i < piece.indices.size(); i += 3) triangles.push_back({at(i), at(i + 1), at(i + 2)});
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

/// Turns the corners round so that a long side comes first.
Scrap longest_first(Scrap scrap) {
  auto& [a, b, c] = scrap.triangle;
  if (length(c - b) > length(b - a)) scrap.triangle = {b, c, a};
  if (length(a - c) > length(b - a)) scrap.triangle = {c, a, b};
  return scrap;
}

/// Of a scrap that has its longest first.
double size_of(const Scrap& scrap) {
  const auto& [a, b, c] = scrap.triangle;
  return std::max(length(b - a), length(c - b));
}

void add_halves(const Scrap& scrap, std::vector<Scrap>& scraps) {
  const auto& [a, b, c] = scrap.triangle;
  const Vec3 middle = (a + b) / 2;
  scraps.push_back({{middle, b, c}, scrap.normal, scrap.chance.with(2), scrap.cuts + 1});
  scraps.push_back({{a, middle, c}, scrap.normal, scrap.chance.with(1), scrap.cuts + 1});
}

Scrap take_last(std::vector<Scrap>& scraps) {
  const Scrap last = scraps.back();
  scraps.pop_back();
  return last;
}

std::vector<ScatterTile> plots_of_neighbours(ObjectId ground, std::vector<Scrap> scraps, double plot_area) {
  std::vector<ScatterTile> plots;
  for (std::vector<std::span<Scrap>> open{scraps}; !scraps.empty() && !open.empty();) {
    const std::span<Scrap> run = open.back();
    open.pop_back();
    Bounds bounds;
    double area = 0;
    for (const Scrap& scrap : run) {
      bounds = merged(bounds, centroid_of(scrap.triangle));
      area += area_of(scrap.triangle);
    }
    const Vec3 middle = center_of(bounds);
    auto half = run.begin();
    if (run.size() > plot_scraps || area > plot_area) {
      const Vec3 size = bounds.high - bounds.low;
      int axis = size.z == largest(size) ? 2 : 1;
      if (size.x == largest(size)) axis = 0;
      half = std::stable_partition(run.begin(), run.end(), [&](const Scrap& scrap) {
        return component(centroid_of(scrap.triangle), axis) < component(middle, axis);
      });
    }
    if (half == run.begin() || half == run.end()) {
      plots.push_back({ground, middle, area, {}, {run.begin(), run.end()}});
    } else {
      open.insert(open.end(), {{run.begin(), half}, {half, run.end()}});
    }
  }
  return plots;
}

}  // namespace

bool is_grass(const LevelScatter& patch) { return !patch.look || (!patch.look->shape && patch.look->parts.empty()); }

CopySizes sizes_of(const LevelScatter& patch, double body_height) {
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

ScatterPlacer::ScatterPlacer(const LevelScatter& patch, const LevelUp& up, const World& world, double body_height)
    : patch_(patch), world_(world), body_height_(body_height), up_(up), sizes_(sizes_of(patch, body_height)) {
  if (std::holds_alternative<FixedUp>(up_)) one_up_ = up_at(up_, {});
}

std::vector<ScatterTile> ScatterPlacer::tiles_of(ObjectId ground) const {
  const Object& object = *world_.find(ground);
  const auto* terrain = std::get_if<Terrain>(&object.shape);
  if (terrain != nullptr && !terrain->is_flat()) return terrain_plots(ground, *terrain);
  const Bounds bounds = surefoot::bounds_of(object.shape, object.transform);
  const Vec3 size = bounds.high - bounds.low;
  const auto* mesh = std::get_if<Mesh>(&object.shape);
  if (square(largest(size)) <= plot_area(0) && (mesh == nullptr || mesh->triangle_count() <= 8 * plot_scraps)) {
    return {{ground, center_of(bounds), size.x * size.z}};
  }

  std::vector<Scrap> open = scraps_in({ground});
  double whole_area = 0;
  for (const Scrap& scrap : open) whole_area += area_of(scrap.triangle);
  const double area = plot_area(whole_area);
  std::vector<Scrap> scraps;
  while (!open.empty()) {
    const Scrap scrap = take_last(open);
    if (area_of(scrap.triangle) > area && !is_whole(longest_first(scrap))) {
      add_halves(longest_first(scrap), open);
    } else {
      scraps.push_back(scrap);
    }
  }
  return plots_of_neighbours(ground, std::move(scraps), area);
}

TileCoverage ScatterPlacer::coverage_of(const ScatterTile& plot) const {
  TileCoverage bed{plot.ground, plot_bounds(plot)};
  for (auto dab = patch_.dabs.rbegin(); dab != patch_.dabs.rend(); ++dab) {
    if (gaps_between(bounds_of(*dab), bed.bounds) == Vec3{}) bed.dabs.push_back(&*dab);
  }
  if (bed.dabs.empty() && !patch_.everywhere.value_or(true)) return bed;
  for (std::vector<Scrap> open = scraps_in(plot); !open.empty(); ++bed.triangles_tested) {
    const Scrap scrap = longest_first(take_last(open));
    if (!may_cover(bed.dabs, centroid_of(scrap.triangle), size_of(scrap))) continue;
    if (!is_whole(scrap)) {
      add_halves(scrap, open);
    } else if (is_gentle(scrap)) {
      bed.triangles.push_back(scrap);
      bed.area += area_of(scrap.triangle);
    }
  }
  return bed;
}

void ScatterPlacer::fill(const TileCoverage& bed, double density, std::vector<Placement>& placements) const {
  for (const Scrap& scrap : bed.triangles) {
    const auto& [a, b, c] = scrap.triangle;
    const double expected = area_of(scrap.triangle) * density;
    for (std::uint64_t copy = 0;; ++copy) {
      Rng chance = scrap.chance.with(copy + 3);
      if (!(static_cast<double>(copy) + chance.share() < expected)) break;
      const double out = std::sqrt(chance.share());
      const Vec3 place = a + (b + (c - b) * chance.share() - a) * out;
      if (!may_cover(bed.dabs, place, 0)) continue;
      if (world_.object_at(place + scrap.normal * (body_height_ / 100), {burying_layer, bed.ground})) continue;
      placements.push_back(copy_at(place, scrap.normal, chance));
    }
  }
}

Bounds ScatterPlacer::plot_bounds(const ScatterTile& plot) const {
  const Object& object = *world_.find(plot.ground);
  Bounds bounds;
  for (const Scrap& scrap : plot.triangles) {
    const auto& [a, b, c] = scrap.triangle;
    bounds = {lesser(lesser(bounds.low, a), lesser(b, c)), greater(greater(bounds.high, a), greater(b, c))};
  }
  if (plot.cells.empty()) return bounds.empty() ? surefoot::bounds_of(object.shape, object.transform) : bounds;
  const auto& terrain = std::get<Terrain>(object.shape);
  const double spacing = terrain.grid().spacing;
  for (std::uint32_t row = plot.cells.row; row <= plot.cells.row + plot.cells.rows; ++row) {
    for (std::uint32_t column = plot.cells.column; column <= plot.cells.column + plot.cells.columns; ++column) {
      const Vec3 corner{column * spacing, terrain.sample(column, row), row * spacing};
      bounds = {lesser(bounds.low, corner), greater(bounds.high, corner)};
    }
  }
  return transformed(bounds, object.transform);
}

std::vector<Scrap> ScatterPlacer::scraps_in(const ScatterTile& plot) const {
  if (!plot.triangles.empty()) return plot.triangles;
  const Object& object = *world_.find(plot.ground);
  if (!plot.cells.empty()) return scraps_of(object, std::get<Terrain>(object.shape).triangles(plot.cells));
  std::vector<Scrap> scraps = scraps_of(object, surface_of(object.shape));
  if (one_up_) std::erase_if(scraps, [&](const Scrap& scrap) { return !is_gentle(scrap); });
  return scraps;
}

std::vector<Scrap> ScatterPlacer::scraps_of(const Object& object, const std::vector<Triangle>& surface) const {
  const Transform& transform = object.transform;
  const double side = transform.scale.x * transform.scale.y * transform.scale.z < 0 ? -1 : 1;
  const bool is_closed = has_inside(object);
  const bool is_terrain = std::holds_alternative<Terrain>(object.shape);
  std::vector<Scrap> scraps;
  scraps.reserve(surface.size());
  for (const auto& [a, b, c] : surface) {
    Scrap scrap{{transform_point(transform, a), transform_point(transform, b), transform_point(transform, c)}};
    const Triangle& transformed = scrap.triangle;
    scrap.normal = normalized(cross(transformed.b - transformed.a, transformed.c - transformed.a)) * side;
    if (!is_closed && dot(scrap.normal, up_of(centroid_of(transformed))) < 0) scrap.normal = -scrap.normal;
    // A terrain's heights are left out, so that sculpting it leaves its plants where they are.
    const Vec3 key = is_terrain ? centroid_of({a, b, c}) : centroid_of(transformed);
    scrap.chance = with_place(with_place(Rng(patch_.seed.value_or(0)), key.x), key.z);
    if (!is_terrain) scrap.chance = with_place(scrap.chance, key.y);
    scraps.push_back(scrap);
  }
  return scraps;
}

double ScatterPlacer::plot_area(double whole_area) const {
  return std::max(std::min(plot_copies / patch_.density, square(widest_plot * body_height_)), whole_area / most_plots);
}

std::vector<ScatterTile> ScatterPlacer::terrain_plots(ObjectId ground, const Terrain& terrain) const {
  const Transform& transform = world_.find(ground)->transform;
  const double spacing = terrain.grid().spacing;
  const double cell_area = square(spacing) * std::abs(transform.scale.x * transform.scale.z);
  const double cells = plot_area(cell_area * terrain.cells().columns * terrain.cells().rows) / cell_area;
  const auto side = static_cast<std::uint32_t>(std::clamp<double>(std::ceil(std::sqrt(cells)), 1, tile_side));
  std::vector<ScatterTile> plots;
  for (const CellRange& tile : viewer::tiles_of(terrain, side)) {
    const std::uint32_t column = tile.column + tile.columns / 2;
    const std::uint32_t row = tile.row + tile.rows / 2;
    const Vec3 middle{column * spacing, terrain.sample(column, row), row * spacing};
    plots.push_back({ground, transform_point(transform, middle), cell_area * tile.columns * tile.rows, tile});
  }
  return plots;
}

bool ScatterPlacer::is_whole(const Scrap& scrap) const {
  return size_of(scrap) <= scrap_size * body_height_ || scrap.cuts == most_cuts;
}

Vec3 ScatterPlacer::up_of(const Vec3& place) const { return one_up_ ? *one_up_ : up_at(up_, place); }

bool ScatterPlacer::is_gentle(const Scrap& scrap) const {
  const Vec3 up = up_of(centroid_of(scrap.triangle));
  return atan2_degrees(length(cross(scrap.normal, up)), dot(scrap.normal, up)) <= patch_.max_slope.value_or(35);
}

/// Whether any point within `reach` of a place may be covered. With no reach, whether the place is.
bool ScatterPlacer::may_cover(const std::vector<const LevelDab*>& dabs, const Vec3& place, double reach) const {
  for (const LevelDab* dab : dabs) {
    const bool erases = dab->erase.value_or(false);
    if (distance_to(*dab, place) <= dab->radius + (erases ? -reach : reach)) return !erases;
  }
  return patch_.everywhere.value_or(true);
}

Placement ScatterPlacer::copy_at(const Vec3& place, const Vec3& normal, Rng& chance) const {
  const Vec3 up = up_of(place);
  const Rotation tilt = rotation_from_up(up + (normal - up) * patch_.lean.value_or(0));
  const Rotation turn = Rotation::about({0, 1, 0}, 360 * chance.share());
  const double size = sizes_.least + (sizes_.most - sizes_.least) * chance.share();
  const double shade = 0.85 + 0.3 * chance.share();
  const auto warmth = static_cast<float>(is_grass(patch_) ? 0.8 + 0.5 * chance.share() : 1);
  return {{place, tilt * turn, {size, size, size}}, Color{warmth, 1, 1} * shade};
}

}  // namespace surefoot::viewer
