#include <array>
#include <cmath>
#include <string>

#include "base/hash.hpp"
#include "base/tolerances.hpp"
#include "collision/terrain/terrain_data.hpp"
#include "surefoot/allocator.hpp"

// The ways to create a terrain. Saved levels depend on every bit of the noise, so it must never change.

namespace surefoot {
namespace {

constexpr std::uint32_t most_octaves = 16;

bool is_usable_height(double height) { return std::abs(height) <= tolerance::largest_coordinate; }

/// Gradient noise from -1 to 1, for coordinates from 0 to 2^32.
double noise_layer(std::uint64_t key, double x, double z) {
  // Each has a length just under the square root of 2, which is the most that keeps the noise within 1.
  static constexpr std::array<std::array<double, 2>, 8> slopes{
      {{1.3, 0.54}, {0.54, 1.3}, {-0.54, 1.3}, {-1.3, 0.54}, {-1.3, -0.54}, {-0.54, -1.3}, {0.54, -1.3}, {1.3, -0.54}}};
  const auto column = static_cast<std::uint32_t>(x);
  const auto row = static_cast<std::uint32_t>(z);
  const double along_x = x - column;
  const double along_z = z - row;
  const auto from_corner = [&](std::uint32_t step_x, std::uint32_t step_z) {
    const auto [slope_x, slope_z] = slopes[mix_bits(key + (std::uint64_t{row + step_z} << 32U) + column + step_x) % 8];
    return slope_x * (along_x - step_x) + slope_z * (along_z - step_z);
  };
  const auto blend = [](double from, double to, double t) {
    return from + (to - from) * (t * t * t * (t * (t * 6 - 15) + 10));
  };
  return blend(blend(from_corner(0, 0), from_corner(1, 0), along_x),
               blend(from_corner(0, 1), from_corner(1, 1), along_x), along_z);
}

double noise_at(const TerrainNoise& noise, double x, double z) {
  double sum = 0;
  double weights = 0;
  double weight = 1;
  double width = noise.wavelength;
  for (std::uint32_t octave = 1; octave <= noise.octaves; ++octave) {
    // A layer is zero at the corners of its lattice, so the layers are shifted to keep those apart.
    const std::uint64_t key = mix_bits(std::uint64_t{noise.seed} << 32U | octave);
    sum += weight * noise_layer(key, x / width + 0.37 * octave, z / width + 0.61 * octave);
    weights += weight;
    weight *= noise.roughness;
    width /= 2;
  }
  return noise.amplitude * (sum / weights);
}

template <class HeightOf>
std::shared_ptr<const TerrainData> sampled(const TerrainGrid& grid, const HeightOf& height_of) {
  const TerrainData level{grid, {0, 0}};
  const auto fill = [&](const TerrainTile&, const CellRange& cells) {
    auto tile = make_hooked_shared<TerrainTile>();
    for_each_in(corners_of(cells), [&](std::uint32_t column, std::uint32_t row) {
      tile->heights[TerrainTile::sample_index(cells, column, row)] = height_of(column, row);
    });
    return tile;
  };
  return make_hooked_shared<TerrainData>(edited(level, level.cells(), fill));
}

}  // namespace

std::optional<Error> validate(const TerrainGrid& grid) {
  for (const auto& [field, count] : {std::pair{"columns", grid.columns}, std::pair{"rows", grid.rows}}) {
    if (count >= 2 && count <= TerrainGrid::max_side) continue;
    return Error{std::string(field) + ": must be from 2 to " + std::to_string(TerrainGrid::max_side) + ", not " +
                     std::to_string(count),
                 count < 2 ? ErrorCode::invalid_value : ErrorCode::over_limit};
  }
  if (std::size_t{grid.columns} * grid.rows > TerrainGrid::max_samples) {
    return Error{"rows: " + std::to_string(grid.rows) + " rows of " + std::to_string(grid.columns) +
                     " are more samples than the limit of " + std::to_string(TerrainGrid::max_samples),
                 ErrorCode::over_limit};
  }
  const double longest_side = grid.spacing * (std::max(grid.columns, grid.rows) - 1);
  if (!(grid.spacing >= tolerance::smallest_size && longest_side <= tolerance::largest_coordinate)) {
    return Error{"spacing: must be above 0, and keep the grid within 1e15"};
  }
  return std::nullopt;
}

std::optional<Error> validate(const TerrainGrid& grid, const TerrainNoise& noise) {
  if (auto error = validate(grid)) return error;
  if (noise.amplitude < 0 || !is_usable_height(noise.amplitude)) return Error{"amplitude: must be from 0 to 1e15"};
  if (!(noise.wavelength >= grid.spacing && noise.wavelength < infinity)) {
    return Error{"wavelength: must be finite, and at least the grid's spacing"};
  }
  if (noise.octaves < 1 || noise.octaves > most_octaves) {
    return Error{"octaves: must be from 1 to " + std::to_string(most_octaves)};
  }
  if (!(noise.roughness >= 0 && noise.roughness <= 1)) return Error{"roughness: must be from 0 to 1"};
  return std::nullopt;
}

Result<Terrain> Terrain::flat(const TerrainGrid& grid, double height) {
  if (auto error = validate(grid)) return *error;
  if (!is_usable_height(height)) return Error{"height: must be finite and within 1e15"};
  const auto stored = static_cast<float>(height);
  return Terrain(make_hooked_shared<TerrainData>(TerrainData{grid, {stored, stored}}));
}

Result<Terrain> Terrain::from_noise(const TerrainGrid& grid, const TerrainNoise& noise) {
  if (auto error = validate(grid, noise)) return *error;
  return Terrain(sampled(grid, [&](std::uint32_t column, std::uint32_t row) {
    return static_cast<float>(noise_at(noise, column * grid.spacing, row * grid.spacing));
  }));
}

Result<Terrain> Terrain::from_heights(const TerrainGrid& grid, std::span<const float> heights) {
  if (auto error = validate(grid)) return *error;
  if (const std::size_t needed = std::size_t{grid.columns} * grid.rows; heights.size() != needed) {
    return Error{"heights: " + std::to_string(grid.rows) + " rows of " + std::to_string(grid.columns) + " need " +
                 std::to_string(needed) + " heights, not " + std::to_string(heights.size())};
  }
  if (const auto bad = std::ranges::find_if_not(heights, is_usable_height); bad != heights.end()) {
    return Error{"heights[" + std::to_string(bad - heights.begin()) + "]: must be finite and within 1e15"};
  }
  return Terrain(sampled(grid, [&](std::uint32_t column, std::uint32_t row) {
    return heights[std::size_t{row} * grid.columns + column];
  }));
}

}  // namespace surefoot
