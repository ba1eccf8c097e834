#include <functional>
#include <utility>

#include "base/tolerances.hpp"
#include "collision/terrain/terrain_data.hpp"
#include "surefoot/allocator.hpp"

// Saved levels are lists of strokes, so what a stroke does must never change by a bit.

namespace surefoot {
namespace {

/// One stroke on one terrain. It reads only the terrain as it was, so tiles agree on their borders in any order.
class Sculptor {
 public:
  Sculptor(const TerrainData& terrain, const Stroke& stroke)
      : terrain_(terrain), stroke_(stroke), line_(stroke.end.value_or(stroke.position) - stroke.position) {
    const Bounds brush = grown(spanning(stroke.position, stroke.position + line_), splat(stroke.radius));
    cells_ = terrain.cells_under(terrain.padded(grown(brush, splat(terrain.grid.spacing))));
  }

  /// Every cell with a corner under the brush.
  [[nodiscard]] const CellRange& cells() const { return cells_; }

  [[nodiscard]] std::shared_ptr<TerrainTile> edit(const TerrainTile& before, const CellRange& tile_cells) const {
    // A long stroke on a slant misses most of the tiles in its rectangle.
    const Vec3 middle = center_of(terrain_.bounds_of(tile_cells, {0, 0}));
    if (distance_to(middle) > stroke_.radius + TerrainTile::side * terrain_.grid.spacing) return nullptr;
    auto tile = make_hooked_shared<TerrainTile>(before);
    const CellRange touched = intersection(tile_cells, cells_);
    if (stroke_.brush == Brush::cut || stroke_.brush == Brush::fill) {
      change_holes(*tile, touched);
    } else {
      change_heights(*tile, touched);
    }
    return tile->heights == before.heights && tile->holes == before.holes ? nullptr : tile;
  }

 private:
  [[nodiscard]] Vec3 place_of(double column, double row) const { return Vec3{column, 0, row} * terrain_.grid.spacing; }

  /// The point of the stroke's line that is nearest as seen from above.
  [[nodiscard]] Vec3 nearest_to(const Vec3& place) const {
    const double squared_length = length_squared(horizontal(line_));
    if (squared_length == 0) return stroke_.position;
    const double share = dot(place - stroke_.position, horizontal(line_)) / squared_length;
    return stroke_.position + line_ * std::clamp(share, 0.0, 1.0);
  }

  [[nodiscard]] double distance_to(const Vec3& place) const { return length(horizontal(place - nearest_to(place))); }

  [[nodiscard]] double weight_at(const Vec3& place) const {
    const double outward = distance_to(place) / stroke_.radius;
    if (outward <= stroke_.hardness) return 1;
    if (outward >= 1) return 0;
    const double inward = (1 - outward) / (1 - stroke_.hardness);
    return inward * inward * (3 - 2 * inward);
  }

  /// Weighs the nine samples round one by 1, 2, 1 each way, which levels a zigzag in one stroke.
  [[nodiscard]] double blurred(std::uint32_t column, std::uint32_t row) const {
    const auto along = [&](std::uint32_t in_row) {
      return terrain_.sample(std::max(column, 1U) - 1, in_row) + 2.0 * terrain_.sample(column, in_row) +
             terrain_.sample(column + 1, in_row);
    };
    return (along(std::max(row, 1U) - 1) + 2 * along(row) + along(row + 1)) / 16;
  }

  [[nodiscard]] double changed(double height, std::uint32_t column, std::uint32_t row) const {
    const Vec3 place = place_of(column, row);
    const double amount = stroke_.strength * weight_at(place);
    if (amount == 0) return height;
    const auto towards = [&](double target) { return height * (1 - amount) + target * amount; };
    if (stroke_.brush == Brush::raise) return height + amount;
    if (stroke_.brush == Brush::lower) return height - amount;
    if (stroke_.brush == Brush::smooth) return towards(blurred(column, row));
    return towards(stroke_.brush == Brush::ramp ? nearest_to(place).y : stroke_.position.y);
  }

  void change_heights(TerrainTile& tile, const CellRange& touched) const {
    for_each_in(corners_of(touched), [&](std::uint32_t column, std::uint32_t row) {
      float& height = tile.heights[TerrainTile::sample_index(touched, column, row)];
      height = static_cast<float>(changed(height, column, row));
    });
  }

  void change_holes(TerrainTile& tile, const CellRange& touched) const {
    for_each_in(touched, [&](std::uint32_t column, std::uint32_t row) {
      if (distance_to(place_of(column + 0.5, row + 0.5)) > stroke_.radius) return;
      const std::uint64_t bit = std::uint64_t{1} << (column % TerrainTile::side);
      std::uint64_t& holes = tile.holes[row % TerrainTile::side];
      holes = stroke_.brush == Brush::cut ? holes | bit : holes & ~bit;
    });
  }

  const TerrainData& terrain_;
  const Stroke& stroke_;
  Vec3 line_;
  CellRange cells_;
};

bool is_share(double value) { return value >= 0 && value <= 1; }

}  // namespace

std::optional<Error> validate(const Stroke& stroke) {
  if (stroke.brush > Brush::fill) return Error{"brush: is not one of the brushes"};
  if (!is_usable(stroke.position)) return Error{"position: must be finite and within 1e15"};
  if (stroke.end && !is_usable(*stroke.end)) return Error{"end: must be finite and within 1e15"};
  if (stroke.brush == Brush::ramp && (!stroke.end || horizontal(*stroke.end) == horizontal(stroke.position))) {
    return Error{"end: a ramp needs one, at another x or z than its position"};
  }
  if (!(stroke.radius >= tolerance::smallest_size && stroke.radius <= tolerance::largest_coordinate)) {
    return Error{"radius: must be above 0 and within 1e15"};
  }
  if (stroke.brush == Brush::raise || stroke.brush == Brush::lower) {
    if (!is_share(stroke.strength / tolerance::largest_coordinate)) return Error{"strength: must be from 0 to 1e15"};
  } else if (!is_share(stroke.strength)) {
    return Error{"strength: must be from 0 to 1 for this brush"};
  }
  if (!is_share(stroke.hardness)) return Error{"hardness: must be from 0 to 1"};
  return std::nullopt;
}

Result<CellRange> Terrain::apply(const Stroke& stroke) {
  if (auto error = validate(stroke)) return *error;
  const Sculptor sculptor(*data_, stroke);
  TerrainData after = edited(*data_, sculptor.cells(), std::bind_front(&Sculptor::edit, &sculptor));
  if (!is_usable(after.bounds().low) || !is_usable(after.bounds().high)) {
    return Error{"strength: takes the ground beyond 1e15"};
  }
  // Flat ground is cut into triangles differently.
  const CellRange changed = after.is_flat() == is_flat() ? sculptor.cells() : cells();
  data_ = make_hooked_shared<TerrainData>(std::move(after));
  return changed;
}

}  // namespace surefoot
