#include <algorithm>
#include <bit>
#include <numeric>

#include "collision/terrain/terrain_data.hpp"
#include "scenes/random.hpp"
#include "support/landscapes.hpp"

namespace surefoot::tests {
namespace sculpting_test {

Terrain after(Terrain terrain, const Stroke& stroke) {
  const Result<CellRange> changed = terrain.apply(stroke);
  EXPECT_TRUE(changed) << changed.error().message;
  return terrain;
}

double height_at(const Terrain& terrain, double x, double z) { return terrain.surface_at(x, z).value().height; }

void expect_one_surface(const Terrain& terrain) {
  const World world = world_of(terrain);
  const std::vector<Triangle> drawn = terrain.triangles();
  ASSERT_EQ(drawn.size(), terrain.triangle_count());
  Random random(1);
  for (int i = 0; i < 1500; ++i) {
    const double x = random.between(-0.5, 38);
    const double z = random.between(-0.5, 20.5);
    const auto seen = drawn_height(drawn, x, z);
    const auto asked = terrain.surface_at(x, z);
    const auto hit = world.cast_ray({x, 10, z}, {0, -20, 0});
    ASSERT_EQ(asked.has_value(), seen.has_value()) << x << ", " << z;
    ASSERT_EQ(hit.has_value(), seen.has_value()) << x << ", " << z;
    if (!seen) continue;
    ASSERT_NEAR(asked->height, *seen, 1e-12);
    ASSERT_NEAR(hit->point.y, *seen, 1e-12);
    ASSERT_TRUE(is_near(hit->normal, asked->normal, 1e-12));
    ASSERT_EQ(hit->triangle, asked->triangle);
    ASSERT_EQ(drawn_height({terrain.triangle(hit->triangle).value()}, x, z), seen);
    const auto touched = world.closest_point({x, *seen, z}, 0.01);
    ASSERT_NEAR(touched.value().distance, 0, 1e-7);
  }
}

TEST(Terrain, IsOneSurfaceToDrawToHitAndToAsk) {
  for (const Terrain& base : {hills(), Terrain::flat(field, 0.5).value()}) {
    expect_one_surface(base);
    expect_one_surface(sculpted(base));
  }
}

TEST(Terrain, KeepsTheHeightsThatItIsGivenRowAfterRow) {
  std::vector<float> heights(std::size_t{130} * 65);
  std::iota(heights.begin(), heights.end(), -3.0F);
  const Terrain terrain = Terrain::from_heights({130, 65, 2}, heights).value();
  EXPECT_EQ(heights_of(terrain), heights);
  EXPECT_EQ(terrain.bounds(), (Bounds{{0, -3, 0}, {258, heights.back(), 128}}));
  EXPECT_EQ(height_at(terrain, 2, 4), heights[2 * 130 + 1]);
  EXPECT_EQ(height_at(terrain, 258, 128), heights.back());
  EXPECT_FALSE(terrain.surface_at(not_a_number, 1));
  EXPECT_FALSE(terrain.triangle(2 * 129 * 64));
}

TEST(Terrain, DrawsAnyRangeOfCells) {
  const Terrain terrain = hills();
  const std::vector<Triangle> part = terrain.triangles({60, 78, 10, 0xffffffff});
  ASSERT_EQ(part.size(), 2 * 10 * 2);
  EXPECT_EQ(part.front().a, (Vec3{15, terrain.sample(60, 78), 19.5}));
  EXPECT_EQ(part.back().b, (Vec3{17.5, terrain.sample(70, 80), 20}));
  EXPECT_TRUE(terrain.triangles({150, 0, 5, 5}).empty());
  const std::vector<Triangle> level = Terrain::flat(field, 1).value().triangles({4, 8, 4, 4});
  ASSERT_EQ(level.size(), 2);
  EXPECT_EQ(level[0].a, (Vec3{1, 1, 2}));
  EXPECT_EQ(level[0].c, (Vec3{2, 1, 3}));
}

TEST(Noise, DependsOnTheSeedAndThePlaceButNotOnTheGrid) {
  const TerrainNoise noise{.seed = 3, .amplitude = 2, .wavelength = 5, .octaves = 1};
  const Terrain coarse = Terrain::from_noise({41, 41, 1}, noise).value();
  const Terrain fine = Terrain::from_noise({200, 300, 0.5}, noise).value();
  for (std::uint32_t i = 0; i < 41; ++i) EXPECT_EQ(coarse.sample(i, 40 - i), fine.sample(2 * i, 80 - 2 * i));
  EXPECT_NEAR(fine.bounds().high.y, 1.7, 0.3);
  EXPECT_NEAR(fine.bounds().low.y, -1.7, 0.3);
  TerrainNoise other = noise;
  other.seed = 4;
  EXPECT_NE(heights_of(Terrain::from_noise({41, 41, 1}, other).value()), heights_of(coarse));
}

// A saved level holds a seed and strokes, not heights. If this fails, every such level has changed.
TEST(Terrain, IsRebuiltFromNoiseAndStrokesToTheBit) {
  std::uint32_t hash = 0;
  for (const float height : heights_of(sculpted(hills()))) hash = hash * 31 + std::bit_cast<std::uint32_t>(height);
  EXPECT_EQ(hash, 0xb84d0981);
}

TEST(Strokes, RaiseAndLowerFadeFromTheHardMiddleToTheRim) {
  for (const auto& [brush, sign] : {std::pair{Brush::raise, 1}, std::pair{Brush::lower, -1}}) {
    const Terrain terrain =
        after(Terrain::flat(field).value(), {.brush = brush, .position = {16, 0, 16}, .radius = 4, .strength = 3});
    EXPECT_EQ(height_at(terrain, 18, 16), sign * 3);
    EXPECT_EQ(height_at(terrain, 16, 13), sign * 1.5);
    EXPECT_EQ(height_at(terrain, 12, 16), 0);
  }
}

TEST(Strokes, FlattenAndRampLeadToTheirHeights) {
  const Stroke flatten{.brush = Brush::flatten, .position = {10, 2, 10}, .radius = 4};
  EXPECT_EQ(height_at(after(hills(), flatten), 11.1, 9.3), 2);
  Stroke halfway = flatten;
  halfway.strength = 0.5;
  EXPECT_NEAR(height_at(after(hills(), halfway), 10, 10), (2 + height_at(hills(), 10, 10)) / 2, 1e-6);
  const Terrain road =
      after(hills(), {.brush = Brush::ramp, .position = {5, 1, 10}, .end = Vec3{25, 5, 10}, .radius = 2});
  for (const double x : {5.0, 9.9, 16.0, 25.0}) EXPECT_NEAR(height_at(road, x, 10.7), x / 5, 1e-6);
  EXPECT_EQ(height_at(road, 16, 12), height_at(hills(), 16, 12));
}

TEST(Strokes, SmoothSpreadsASpikeEvenlyOverTheCornerOfFourTiles) {
  const Terrain spike = after(Terrain::flat(field).value(), {.position = {16, 0, 16}, .radius = 0.1, .strength = 16});
  const Terrain terrain = after(spike, {.brush = Brush::smooth, .position = {16, 0, 16}, .radius = 3});
  EXPECT_EQ(terrain.sample(64, 64), 4);
  EXPECT_EQ(terrain.sample(63, 64), 2);
  EXPECT_EQ(terrain.sample(64, 65), 2);
  EXPECT_EQ(terrain.sample(65, 63), 1);
  EXPECT_EQ(terrain.bounds().high.y, 4);
}

TEST(Strokes, CutAndFillHoles) {
  Stroke stroke{.brush = Brush::cut, .position = {16, 0, 16}, .radius = 0.25};
  const Terrain holed = after(Terrain::flat(field).value(), stroke);
  EXPECT_TRUE(holed.is_hole(63, 63) && holed.is_hole(64, 64) && !holed.is_hole(65, 64));
  EXPECT_EQ(holed.triangle_count(), 2 * (150 * 80 - 4));
  stroke.brush = Brush::fill;
  EXPECT_TRUE(after(holed, stroke).is_flat());
}

TEST(Strokes, ChangeOnlyTheCellsThatTheyReportAndLeaveNoCrack) {
  Random random(2);
  Terrain terrain = hills();
  for (int i = 0; i < 40; ++i) {
    const Terrain before = terrain;
    const Vec3 position = Vec3{16, 0, 16} + random.point(i % 2 == 0 ? 1 : 20);
    const Stroke stroke{static_cast<Brush>(i % 7), position, position + random.point(3),
                        random.magnitude(0.1, 4),  0.7,      1};
    const CellRange changed = terrain.apply(stroke).value();
    EXPECT_LE(changed.columns * field.spacing, 3 + 2 * stroke.radius + 1);
    for_each_in(terrain.cells(), [&](std::uint32_t column, std::uint32_t row) {
      const std::uint32_t index = 2 * (row * 150 + column);
      const auto now = terrain.triangle(index);
      if (now && now->c.y != terrain.sample(column + 1, row + 1)) FAIL() << "a crack at " << column << ", " << row;
      if (!intersection(changed, {column, row, 1, 1}).empty()) return;
      const auto then = before.triangle(index);
      ASSERT_TRUE(now ? then && now->a == then->a && now->b == then->b && now->c == then->c : !then);
    });
  }
}

TEST(Strokes, LeaveCopiesAloneAndShareEveryTileThatTheyMiss) {
  const Terrain before = Terrain::from_noise({513, 513, 1}, {}).value();
  const std::vector<float> heights = heights_of(before);
  const auto new_tiles = [&](const Stroke& stroke) {
    const Terrain terrain = after(before, stroke);
    const auto& tiles = terrain.data().tiles;
    return std::inner_product(tiles.begin(), tiles.end(), before.data().tiles.begin(), 0, std::plus{},
                              std::not_equal_to{});
  };
  EXPECT_EQ(new_tiles({.position = {100, 0, 100}, .radius = 10}), 1);
  EXPECT_EQ(new_tiles({.position = {0, 0, 0}, .end = Vec3{512, 0, 512}, .radius = 2}), 8 + 2 * 7);
  EXPECT_EQ(new_tiles({.position = {-50, 0, 100}, .radius = 10}), 0);
  EXPECT_EQ(heights_of(before), heights);
}

TEST(TerrainMemory, IsUnder100MegabytesAt4097By4097) {
  std::vector<float> heights(std::size_t{4097} * 4097);
  std::iota(heights.begin(), heights.end(), -1e7F);
  const Terrain terrain = Terrain::from_heights({4097, 4097, 1}, heights).value();
  EXPECT_GT(terrain.memory_bytes(), heights.size() * sizeof(float));
  EXPECT_LT(terrain.memory_bytes(), 100'000'000);
  EXPECT_LT(terrain.memory_bytes(), 2.5 * static_cast<double>(terrain.triangle_count()));
}

TEST(TerrainMemory, GrowsOnlyWhereFlatGroundIsSculpted) {
  const Terrain flat = Terrain::flat({4097, 4097, 1}).value();
  EXPECT_LT(flat.memory_bytes(), 100);
  EXPECT_LT(after(flat, {.position = {100, 0, 100}, .radius = 10}).memory_bytes(), 200'000);
  const std::vector<float> level(std::size_t{field.columns} * field.rows, 2);
  EXPECT_EQ(Terrain::from_heights(field, level).value().memory_bytes(), flat.memory_bytes());
}

TEST(Terrain, NamesTheFieldThatIsBad) {
  const auto field_of = [](const auto& result) {
    return result.error().message.substr(0, result.error().message.find(':'));
  };
  EXPECT_EQ(field_of(Terrain::flat({1, 5, 1})), "columns");
  EXPECT_EQ(field_of(Terrain::flat({5, 40'000, 1})), "rows");
  EXPECT_EQ(field_of(Terrain::flat({30'000, 30'000, 1})), "rows");
  for (const double bad : {0.0, -1.0, not_a_number, infinity}) {
    EXPECT_EQ(field_of(Terrain::flat({5, 5, bad})), "spacing");
    EXPECT_EQ(field_of(Terrain::from_noise(field, {.wavelength = bad})), "wavelength");
    EXPECT_EQ(field_of(hills().apply({.radius = bad})), "radius");
  }
  EXPECT_EQ(field_of(Terrain::flat(field, infinity)), "height");
  EXPECT_EQ(field_of(Terrain::from_heights({2, 2, 1}, std::vector<float>(5))), "heights");
  EXPECT_EQ(field_of(Terrain::from_heights({2, 2, 1}, std::vector<float>{0, 0, NAN, 0})), "heights[2]");
  EXPECT_EQ(field_of(Terrain::from_noise(field, {.amplitude = not_a_number})), "amplitude");
  EXPECT_EQ(field_of(Terrain::from_noise(field, {.octaves = 17})), "octaves");
  EXPECT_EQ(field_of(Terrain::from_noise(field, {.roughness = 2})), "roughness");

  Terrain terrain = Terrain::flat(field, 9e14).value();
  EXPECT_EQ(field_of(terrain.apply({.position = {not_a_number, 0, 0}})), "position");
  EXPECT_EQ(field_of(terrain.apply({.brush = Brush::ramp})), "end");
  EXPECT_EQ(field_of(terrain.apply({.brush = Brush::smooth, .strength = 2})), "strength");
  EXPECT_EQ(field_of(terrain.apply({.strength = 9e14})), "strength");
  EXPECT_EQ(field_of(terrain.apply({.hardness = -1})), "hardness");
  EXPECT_TRUE(terrain.is_flat());
}

}  // namespace sculpting_test
}  // namespace surefoot::tests
