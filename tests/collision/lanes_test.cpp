// Rays and sweeps rule triangles out in floats. These tests hold them, bit for bit and on every instruction set, to the
// answer that comes from giving every triangle to the exact test.

#include <hwy/targets.h>

#include <array>
#include <set>
#include <string>

#include "collision/gather.hpp"
#include "collision/queries.hpp"
#include "collision/queries/collider_view.hpp"
#include "collision/rays.hpp"
#include "collision/terrain/cast_traversal-inl.hpp"
#include "support/cases.hpp"
#include "support/environment.hpp"
#include "surefoot/simd.hpp"

namespace surefoot::tests {
namespace lanes_test {

template <class Visit>
void for_each_stored_triangle(const Collider& collider, const Visit& visit) {
  if (collider.kind == Collider::Kind::mesh) {
    collider.mesh->data().for_each_triangle(
        [&](const MeshLeaf& leaf, std::size_t index) { visit(leaf.triangle(index), leaf.source(index)); });
    return;
  }
  const auto halves = [&](const TerrainQuad& quad) {
    for (const std::uint32_t half : {0U, 1U}) visit(quad.half(half), quad.first_triangle + half);
  };
  const TerrainData& terrain = *collider.terrain;
  if (terrain.is_flat()) return halves(terrain.flat_quad(terrain.cells()));
  terrain.for_each_quad(terrain.cells(), halves);
}

bool has_triangles(const Collider& collider) {
  return collider.kind == Collider::Kind::mesh || collider.kind == Collider::Kind::terrain;
}

/// The fraction, the object and the triangle, which is 0 for a shape that is not made of them.
using RayAnswer = std::tuple<double, std::uint32_t, std::uint32_t>;
constexpr RayAnswer no_crossing{infinity, 0, 0};

RayAnswer plain_ray(const WorldData& world, const Vec3& origin, const Vec3& displacement) {
  RayAnswer first = no_crossing;
  for (const Collider& collider : world.colliders) {
    const auto take = [&](const auto& hit, std::uint32_t triangle) {
      if (hit) first = std::min(first, {hit->fraction, collider.id.index, triangle});
    };
    if (!has_triangles(collider) || (collider.is_solid_to_all_queries() && contains(collider, origin))) {
      take(cast_ray(collider, origin, displacement), 0);
      continue;
    }
    const Vec3 start = collider.to_mesh(origin);
    const Vec3 move = collider.vector_to_mesh(displacement);
    for_each_stored_triangle(collider, [&](const Triangle& triangle, std::uint32_t name) {
      take(ray_against_triangle(start, move, triangle), name);
    });
  }
  return first;
}

RayAnswer quick_ray(const World& world, const Vec3& origin, const Vec3& displacement) {
  const auto hit = world.cast_ray(origin, displacement);
  if (!hit) return no_crossing;
  const std::uint32_t object = hit->object.index;
  return {hit->fraction, object, has_triangles(world.data().colliders[object]) ? hit->triangle : 0};
}

SweepHit plain_sweep(const WorldData& world, const CharacterFilter& filter, const Frame& frame, const Sweep& sweep) {
  SweepHit first;
  std::array<FacetBlock, 8> blocks;
  FacetBatch batch(blocks);
  const FacetStream stream(batch, [&](const FacetBatch& full) { find_first_hit(full, sweep, first); });
  for (const Collider& collider : world.colliders) {
    const auto emit = [&](const Facet& facet) {
      if (filter.admits(collider, facet)) stream(facet);
    };
    if (!has_triangles(collider)) {
      for_each_facet_near(collider, frame, {swept_axis(sweep.body, sweep.displacement), infinity}, emit);
      continue;
    }
    const ColliderView view(collider, frame);
    for_each_stored_triangle(
        collider, [&](const Triangle& triangle, std::uint32_t name) { emit(view.facet_of(triangle, name)); });
  }
  stream.flush();
  return first;
}

auto numbers_of(const SweepHit& hit) {
  return std::tuple(hit.fraction, hit.contact.id, hit.closing, hit.contact.gap, hit.contact.point, hit.contact.normal);
}

/// From a thousandth of the body to a hundred thousand times it, slivers among them, all within its reach.
Scene triangles_of_all_sizes(Random& random) {
  TriangleList list;
  for (std::uint32_t first = 0; first < 3 * 120; first += 3) {
    const Vec3 middle = random.point(5);
    const double size = random.chance(0.05) ? random.magnitude(10, 1e5) : random.magnitude(1e-3, 3);
    const Vec3 along = random.point(size);
    const Vec3 across = random.point(random.chance(0.3) ? size * random.magnitude(1e-6, 1) : size);
    list.vertices.insert(list.vertices.end(), {middle + along, middle - along + across, middle - along - across});
    list.triangles.push_back({first, first + 1, first + 2});
  }
  return {{{list}}};
}

NamedScenes hard_scenes() {
  Random random(11);
  return {{"clutter", clutter(random, 24, 5)},
          {"all sizes", triangles_of_all_sizes(random)},
          {"rough", rough_ground(random, 14, 5, 0.6)},
          {"stretched", placed(mesh_ring(3, 1), {{}, random.rotation(), {-2, 0.05, 1}})},
          {"terrain", random_terrain(random, 21, 5, 1)},
          {"stairs", stairs({StairKind::mesh}) + tiled_ground(Tiling::t_junctions, 2)},
          {"boxes", stairs({}) + tiled_ground(Tiling::boxes, 2) + block({-1e4, -3, -1e4}, {1e4, -2, 1e4})}};
}

std::vector<View> extreme_views() {
  std::vector<View> all = views();
  all.push_back({.name = "minute", .scale = 0x1p-24});
  all.push_back({.name = "vast", .scale = 0x1p30});
  all.push_back({.name = "remote", .offset = {3e9, -1e8, 7e9}});
  return all;
}

/// Draws paths through the corners and along the edges and faces of a world's triangles, where rounding decides.
class Paths {
 public:
  Paths(const World& world, const View& view, Random& random) : view_(view), random_(random) {
    for (const Collider& collider : world.data().colliders) {
      const auto keep = [&](const Facet& facet) { triangles_.push_back(facet.corners); };
      if (has_triangles(collider)) {
        const ColliderView stored(collider, {});
        for_each_stored_triangle(collider, [&](const Triangle& one, std::uint32_t) { keep(stored.facet_of(one, 0)); });
      } else {
        for_each_facet_near(collider, {}, {grown(collider.bounds(), splat(view.scale)), infinity}, keep);
      }
    }
  }

  /// The start and the displacement.
  std::pair<Vec3, Vec3> next() {
    const auto [a, b, c] = triangles_[random_.below(static_cast<int>(triangles_.size()))];
    const std::array targets{a, b, c, (a + b) / 2, (b + c) / 2, (a + b + c) / 3, view_.point(random_.point(5))};
    const Vec3 axis = std::array{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}[random_.below(3)];
    const std::array ways{
        b - a, c - b, b + c - a * 2, axis, view_.direction(axis), random_.direction(), random_.direction()};
    const Vec3 target = targets[random_.below(targets.size())];
    Vec3 way = normalized(ways[random_.below(ways.size())]);
    if (random_.chance(0.2)) way += random_.direction() * random_.magnitude(1e-12, 1e-3);
    way = way * (view_.scale * (random_.chance(0.1) ? random_.magnitude(1e-6, 1e4) : random_.magnitude(0.1, 20)));
    if (random_.chance(0.5)) way = -way;
    const std::array shares{0.0, 1.0, 0.5, random_.between(-0.2, 1.2), random_.between(0, 1)};
    return {target - way * shares[random_.below(shares.size())], random_.chance(0.02) ? Vec3{} : way};
  }

 private:
  const View& view_;
  Random& random_;
  std::vector<Triangle> triangles_;
};

/// `draw` returns a function that asks one question the quick way, and the answer that it must get.
template <class Draw>
void expect_plain_answers(const World& world, const View& view, Random& random, int count, const Draw& draw) {
  Paths paths(world, view, random);
  std::vector<decltype(draw(world, view, random, paths))> questions;
  questions.reserve(count);
  for (int i = 0; i < count; ++i) questions.push_back(draw(world, view, random, paths));
  const auto hits = [](const auto& question) { return std::get<0>(question.second) != infinity; };
  EXPECT_GT(std::ranges::count_if(questions, hits), count / 5);

  std::set<std::string> used;
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
    hwy::SetSupportedTargetsForTest(left & -left);
    if (!used.insert(simd_target()).second) continue;
    for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
      EXPECT_EQ(questions[i].first(), questions[i].second) << "question " << i << " on " << simd_target();
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

template <class Draw>
void in_hard_worlds(int count, const Draw& draw) {
  count *= static_cast<int>(from_environment("SUREFOOT_PROPERTY_REPEATS", 1));
  Random random(1);
  for (const auto& [view, named] : Cases(extreme_views(), hard_scenes())) {
    expect_plain_answers(build_world(view.of(named.scene)), view, random, count, draw);
  }
  // Its pyramid has levels above the tiles, and its edges cut blocks at every level.
  const View plain;
  expect_plain_answers(build_world(random_terrain(random, 261, 30, 1)), plain, random, count / 4, draw);
}

auto draw_ray(const World& world, const View& /*view*/, Random& /*random*/, Paths& paths) {
  const auto path = paths.next();
  return std::pair([&world, path] { return quick_ray(world, path.first, path.second); },
                   plain_ray(world.data(), path.first, path.second));
}

/// Some are casts, and some are the sweeps of a character, which may graze what the path runs along.
auto draw_sweep(const World& world, const View& view, Random& random, Paths& paths) {
  const auto [start, displacement] = paths.next();
  const double radius = view.scale * (random.chance(0.1) ? 0 : random.magnitude(1e-3, 2));
  const Vec3 up = random.chance(0.6) ? view.direction(unit_y) : random.direction();
  const Vec3 axis = up * (random.chance(0.2) ? 0 : view.scale * random.magnitude(1e-3, 3));
  const std::array lifts{Vec3{}, up, up * (1 + tolerance::stop_gap), up * (1 + tolerance::skin), random.point(4)};
  const Vec3 base = start + lifts[random.below(lifts.size())] * radius;
  const CapsuleQuery query({base, base + axis, radius});
  Sweep sweep = query.sweep(displacement);
  if (radius > 0 && random.chance(0.5)) {
    sweep = {query.body, sweep.displacement, radius * tolerance::stop_gap, radius * tolerance::sweep_accuracy};
  }
  const CharacterFilter filter{.body = query.body};
  const auto ask = [&world, filter, query, sweep] {
    return numbers_of(sweep_world(world.data(), filter, query.frame, sweep));
  };
  return std::pair(ask, numbers_of(plain_sweep(world.data(), filter, query.frame, sweep)));
}

TEST(WorldRay, FindsWhatTryingEveryTriangleFinds) { in_hard_worlds(200, draw_ray); }

TEST(WorldSweep, FindsWhatTryingEveryTriangleFinds) { in_hard_worlds(200, draw_sweep); }

TEST(TerrainTraversal, OfAFewCellsSeesEachOfThemWhereTilesMeet) {
  const Terrain terrain = Terrain::from_noise({71, 71, 1}, {.octaves = 1}).value();
  for_each_in({56, 56, 14, 14}, [&](std::uint32_t column, std::uint32_t row) {
    const Vec3 corner{column + 0.5, -10, row + 0.5};
    const auto key = [](const TerrainQuad& quad) {
      return std::tuple(quad.first_triangle, quad.first_row, quad.second_row);
    };
    std::set<decltype(key({}))> seen;
    const auto look = [&](const auto& square) {
      for (unsigned lanes = square.solid(); lanes != 0; lanes &= lanes - 1) {
        seen.insert(key(square.quad(std::countr_zero(lanes))));
      }
    };
    HWY_NAMESPACE::floats::traverse_along(terrain.data(), {corner, corner + Vec3{5, 20, 2}}, {}, 1, look);
    terrain.data().for_each_quad({column, row, std::min(6U, 70 - column), std::min(3U, 70 - row)},
                                 [&](const TerrainQuad& quad) { EXPECT_TRUE(seen.contains(key(quad))); });
  });
}

TEST(MeshMemory, HasNoRoomToSpareAndIsWithin32BytesATriangle) {
  Random random(3);
  const World world = build_world(rough_ground(random, 60, 5, 0.05));
  const Mesh& mesh = *world.data().colliders.front().mesh;
  EXPECT_EQ(mesh.data().words.capacity(), mesh.data().words.size());
  EXPECT_EQ(mesh.data().nodes.capacity(), mesh.data().nodes.size());
  EXPECT_LE(mesh.memory_bytes(), 32 * mesh.triangle_count());
}

TEST(WorldOfOneObject, IsEmptyToRaysAndCastsOnceThatIsRemoved) {
  World world = build_world(block({-1, -1, -1}, {1, 0, 1}));
  const Sphere ball{{0, 1, 0}, 0.25};
  EXPECT_TRUE(world.cast_ray(ball.center, {0, -2, 0}));
  EXPECT_TRUE(world.cast(ball, {0, -2, 0}));
  world.remove(world.objects().front());
  EXPECT_FALSE(world.cast_ray(ball.center, {0, -2, 0}));
  EXPECT_FALSE(world.cast(ball, {0, -2, 0}));
}

TEST(TerrainTraversal, LooksOnlyAlongItselfAndSkipsEmptyAir) {
  const Terrain terrain = Terrain::from_noise({513, 513, 1}, {.octaves = 1}).value();
  const auto squares_at = [&](double height) {
    int count = 0;
    HWY_NAMESPACE::floats::traverse_along(terrain.data(), {{0, height, 3}, {0, height, 3}}, {512, 0, 500}, 1,
                                          [&](const auto& /*square*/) { ++count; });
    return count;
  };
  EXPECT_EQ(squares_at(2), 0);
  EXPECT_GT(squares_at(0), 0);
  EXPECT_LT(squares_at(0), 2 * 512 / 4);
}

}  // namespace lanes_test
}  // namespace surefoot::tests
