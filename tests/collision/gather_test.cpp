// The SIMD gather and the broad phase, against plain searches.

#include <hwy/targets.h>

#include <algorithm>
#include <map>
#include <set>

#include "collision/gather.hpp"
#include "support/cases.hpp"

namespace surefoot::tests {
namespace gather_test {

/// Rough ground that is turned, stretched and maybe mirrored, at any size.
World random_ground(Random& random, bool as_terrain, double size) {
  const Scene scene = as_terrain ? random_terrain(random, 80, 10, 1) : rough_ground(random, 40, 10, 1);
  const Vec3 scale{random.between(0.5, 2), random.between(0.5, 2), random.chance(0.3) ? -1.0 : 1.0};
  World world;
  world.add(shape_of(scene.solids[0]), {random.point(1000 * size), random.rotation(), scale * size}).value();
  return world;
}

/// Returns how many facets were gathered.
std::size_t check_gather(Random& random, const World& world, double size) {
  const Collider& collider = world.data().colliders[0];
  const Vec3 target = collider.frame.origin() + random.point(20 * size);
  const Vec3 origin = world.closest_point(target).value_or(WorldSeparation{}).point + random.point(0.3 * size);
  const Frame frame(origin, matrix_of(random.rotation()));
  const QueryRegion region{spanning(random.point(0.3 * size), random.point(0.3 * size)),
                           random.between(0.05, 0.5) * size};
  std::vector<FacetBlock> blocks(FacetBatch::most_blocks);
  FacetBatch batch(blocks);
  PrefetchList prefetch_list;
  const Facet earlier{{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, 1, no_facet};
  const auto first = static_cast<std::size_t>(random.below(20));
  for (std::size_t i = 0; i < first; ++i) batch.add(earlier);
  EXPECT_TRUE(gather_triangles(collider, frame, region, batch, prefetch_list));

  std::map<FacetId, Facet> gathered;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    EXPECT_EQ(batch[i].rounding, i < first ? 1 : 0);
    EXPECT_TRUE(i < first ? batch[i].corners.c == earlier.corners.c : gathered.emplace(batch[i].id, batch[i]).second);
  }
  const Box core{region.core.high - region.core.low, (region.core.high + region.core.low) / 2};
  for_each_facet_near(collider, frame, {region.core, 2 * region.reach}, [&](const Facet& facet) {
    if (const auto found = gathered.find(facet.id); found != gathered.end()) {
      const Triangle& corners = found->second.corners;
      EXPECT_TRUE(corners.a == facet.corners.a && corners.b == facet.corners.b && corners.c == facet.corners.c);
      return;
    }
    for (std::uint32_t side = 0; side < 12; ++side) {
      const auto [a, b, c] = box_triangle(core, side);
      for (const Capsule& edge : {Capsule{a, b, 0}, Capsule{b, c, 0}, Capsule{c, a, 0}}) {
        EXPECT_GE(separation(edge, facet.corners).distance, region.reach) << "facet " << facet.id << " was left out";
      }
    }
  });
  return gathered.size();
}

TEST(GatherTriangles, GivesEveryFacetInReachWithItsUsualBitsOnEveryInstructionSet) {
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
    hwy::SetSupportedTargetsForTest(left & -left);
    for (const auto& [as_terrain, size] : Cases(std::vector{0, 1}, Numbers{0.001, 1, 300})) {
      Random random(static_cast<std::uint64_t>(left));
      const World world = random_ground(random, as_terrain != 0, size);
      std::size_t gathered = 0;
      for (int trial = 0; trial < 12; ++trial) gathered += check_gather(random, world, size);
      EXPECT_GT(gathered, 20U);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(GatherTriangles, SaysWhenTheFacetsDoNotFit) {
  for (const bool as_terrain : {false, true}) {
    Random random(1);
    const World world = random_ground(random, as_terrain, 1);
    const Collider& collider = world.data().colliders[0];
    const Vec3 origin = world.closest_point(collider.frame.origin()).value_or(WorldSeparation{}).point;
    for (const double reach : {2, 100}) {
      std::vector<FacetBlock> blocks(1);
      FacetBatch batch(blocks);
      PrefetchList prefetch_list;
      EXPECT_FALSE(gather_triangles(collider, {origin, {}}, {{{}, {}}, reach}, batch, prefetch_list));
    }
  }
}

/// What the traversal works out in SIMD lanes, for one box.
float squared_distance(const NearTest& test, const FloatBounds& bounds) {
  float sum = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const float gap = std::max({bounds.low[axis] - test.high[axis], test.low[axis] - bounds.high[axis], 0.0F});
    sum += (gap * test.weight[axis]) * (gap * test.weight[axis]);
  }
  return sum;
}

/// Boxes that drift, leap, swell, shrink, come and go.
class MovingBoxes {
 public:
  void change(Random& random) {
    const auto object = static_cast<std::uint32_t>(random.below(300));
    const auto found = boxes_.find(object);
    Bounds box = around(random.point(30), splat(random.magnitude(0.01, 10)));
    if (found == boxes_.end()) {
      broad_phase_.insert(object, FloatBounds::enclosing(box));
    } else if (random.chance(0.05)) {
      broad_phase_.remove(object);
      boxes_.erase(found);
      return;
    } else {
      const Vec3 drift = random.point(0.3);
      if (random.chance(0.9)) box = {found->second.low + drift, found->second.high + drift};
      broad_phase_.update(object, FloatBounds::enclosing(box));
    }
    boxes_[object] = box;
    if (random.chance(0.0005)) broad_phase_.rebuild();
  }

  /// Returns how many were found.
  [[nodiscard]] std::size_t check(const Bounds& place) const {
    const NearTest test(place, splat(1), 1);
    std::multiset<std::uint32_t> found;
    std::multiset<std::uint32_t> expected;
    broad_phase_.for_each_near(place, 1, [&](std::uint32_t object) { found.insert(object); });
    for (const auto& [object, box] : boxes_) {
      if (squared_distance(test, FloatBounds::enclosing(box)) <= 1) expected.insert(object);
    }
    EXPECT_EQ(found, expected);
    return found.size();
  }

 private:
  BroadPhase broad_phase_;
  std::map<std::uint32_t, Bounds> boxes_;
};

TEST(BroadPhase, FindsExactlyTheNearObjectsHoweverTheyMove) {
  Random random(2);
  MovingBoxes boxes;
  std::size_t found = 0;
  for (int round = 0; round < 500 && !HasFailure(); ++round) {
    for (int change = 0; change < 60; ++change) boxes.change(random);
    found += boxes.check(around(random.point(30), splat(random.magnitude(1, 40))));
  }
  EXPECT_GT(found, 5000U);
}

}  // namespace gather_test
}  // namespace surefoot::tests
