#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/math.hpp"
#include "surefoot/result.hpp"
#include "surefoot/shapes.hpp"

// Everything here is in the terrain's own space, before its object's transform. Errors start with the field's name.

namespace surefoot {

/// Where a terrain's samples lie: the one in column c and row r is at x = c * spacing, z = r * spacing.
struct TerrainGrid {
  static constexpr std::uint32_t max_side = 32769;
  static constexpr std::size_t max_samples = std::size_t{8193} * 8193;

  /// How many samples there are along x and along z, from 2 to `max_side`. There is one cell fewer.
  std::uint32_t columns = 2;
  std::uint32_t rows = 2;
  /// A length above 0.
  double spacing = 1;

  friend constexpr bool operator==(const TerrainGrid&, const TerrainGrid&) = default;
};

/// Rolling hills. They depend on these numbers and on the place, so a finer or larger grid shows the same hills.
struct TerrainNoise {
  std::uint32_t seed = 0;
  /// No height is further from 0 than this. A length, from 0.
  double amplitude = 1;
  /// The width of the largest hills. A length, of at least the grid's spacing.
  double wavelength = 16;
  /// How many layers there are, each with hills half as wide as the one before. From 1 to 16.
  std::uint32_t octaves = 4;
  /// The height of each layer as a share of the one before, from 0 to 1.
  double roughness = 0.5;

  friend constexpr bool operator==(const TerrainNoise&, const TerrainNoise&) = default;
};

/// `cut` makes holes of the cells whose middles are under the brush, and `fill` closes them again.
enum class Brush : std::uint8_t { raise, lower, smooth, flatten, ramp, cut, fill };

/// One use of a round brush. Distances from it are measured along x and z only.
struct Stroke {
  Brush brush = Brush::raise;
  /// The middle of the brush. Its y is the height that `flatten` levels to and that `ramp` starts at.
  Vec3 position;
  /// Stretches the brush along a line to here. A ramp needs it, and ends at its y.
  std::optional<Vec3> end;
  /// A length above 0.
  double radius = 1;
  /// For `raise` and `lower`, a length from 0. For `smooth`, `flatten` and `ramp`, a share of the way from 0 to 1.
  double strength = 1;
  /// The share of the radius that gets the whole strength, from 0 to 1. Beyond it the stroke fades smoothly.
  double hardness = 0.5;

  friend constexpr bool operator==(const Stroke&, const Stroke&) = default;
};

/// A rectangle of cells. A cell has the column and row of its first sample.
struct CellRange {
  std::uint32_t column = 0;
  std::uint32_t row = 0;
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;

  [[nodiscard]] constexpr bool empty() const { return columns == 0 || rows == 0; }
  friend constexpr bool operator==(const CellRange&, const CellRange&) = default;
};

struct TerrainPoint {
  double height = 0;
  /// The triangle's own, of length 1 and pointing up.
  Vec3 normal;
  std::uint32_t triangle = 0;
};

struct TerrainData;

/// A grid of heights with holes. Like an open mesh, it is a sheet that is solid from both sides.
///
/// It is a value that is cheap to copy: a stroke changes only the copy that it is applied to, and copies go on sharing
/// the parts that it did not touch. `World::set_shape` shows a change to a world.
class Terrain {
 public:
  [[nodiscard]] static Result<Terrain> flat(const TerrainGrid& grid, double height = 0);
  [[nodiscard]] static Result<Terrain> from_noise(const TerrainGrid& grid, const TerrainNoise& noise);
  /// One height for each sample, row after row.
  [[nodiscard]] static Result<Terrain> from_heights(const TerrainGrid& grid, std::span<const float> heights);

  /// Returns a range that holds every cell whose triangles changed. After an error nothing has changed.
  Result<CellRange> apply(const Stroke& stroke);

  [[nodiscard]] TerrainGrid grid() const;
  /// All the cells.
  [[nodiscard]] CellRange cells() const;
  /// Of all the samples, those in holes too.
  [[nodiscard]] Bounds bounds() const;
  /// Whether it is level and has no hole. Then it is two triangles, numbered 0 and 1, however many cells it has.
  [[nodiscard]] bool is_flat() const;

  /// The height of a sample. A column or row beyond the grid stands for the last.
  [[nodiscard]] float sample(std::uint32_t column, std::uint32_t row) const;
  /// True beyond the grid.
  [[nodiscard]] bool is_hole(std::uint32_t column, std::uint32_t row) const;
  /// The surface at a place, or nothing in a hole or beyond the grid.
  [[nodiscard]] std::optional<TerrainPoint> surface_at(double x, double z) const;

  /// The triangles to draw, exactly as they collide: two for each cell that is not a hole, row after row, wound
  /// counter-clockwise as seen from above. A flat terrain gives two for the whole range.
  [[nodiscard]] std::vector<Triangle> triangles(const CellRange& range) const;
  [[nodiscard]] std::vector<Triangle> triangles() const;
  [[nodiscard]] std::size_t triangle_count() const;
  /// The triangle that a hit names. Counting row after row, holes included, cell n has the triangles 2n and 2n + 1.
  [[nodiscard]] std::optional<Triangle> triangle(std::uint32_t index) const;

  /// Counts what is shared with other copies too.
  [[nodiscard]] std::size_t memory_bytes() const;

  /// These two are for the library's own use.
  explicit Terrain(std::shared_ptr<const TerrainData> data) : data_(std::move(data)) {}
  [[nodiscard]] const TerrainData& data() const { return *data_; }

 private:
  std::shared_ptr<const TerrainData> data_;
};

/// The errors that making a terrain or applying a stroke would give for these, without the work.
[[nodiscard]] std::optional<Error> validate(const TerrainGrid& grid);
[[nodiscard]] std::optional<Error> validate(const TerrainGrid& grid, const TerrainNoise& noise);
[[nodiscard]] std::optional<Error> validate(const Stroke& stroke);

}  // namespace surefoot
