#include <algorithm>
#include <array>

#include "collision/world_data.hpp"
#include "support/allocations.hpp"
#include "support/query_checks.hpp"

namespace surefoot::tests {
namespace queries_test {

constexpr double tolerance = 1e-4;
constexpr double half_width = 6;

constexpr auto is_accepted = [](ObjectId id) { return id.index % 7 != 3; };

/// A world in a view that is changed at random, and the plain list of what should be in it.
class RandomWorld {
 public:
  RandomWorld(const View& view, Random& random) : view_(view), random_(random) {
    add(rough_ground(random, 12, half_width, 0.5).solids[0]);
    for (int i = 0; i < 30; ++i) add(fresh_solid());
  }

  void change() {
    const auto chosen = static_cast<std::size_t>(random_.below(static_cast<int>(entries_.size())));
    Entry& entry = entries_[chosen];
    const int kind = random_.below(4);
    if (kind == 0) {
      entry.layers = random_layers();
      EXPECT_TRUE(world_.set_options(entry.id, {.layers = entry.layers}));
    } else if (kind == 1) {
      EXPECT_TRUE(world_.remove(entry.id));
      entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(chosen));
      add(fresh_solid());
    } else {
      // Small moves too, since the broad phase treats them differently.
      Transform& transform = entry.solid.transform;
      transform.position = kind == 2 ? random_.point(half_width) : transform.position + random_.point(0.1);
      if (random_.chance(0.5)) transform.rotation = random_.rotation();
      EXPECT_FALSE(world_.set_transform(entry.id, in_view(entry.solid).transform).has_value());
    }
    EXPECT_EQ(world_.size(), entries_.size());
  }

  [[nodiscard]] Filter random_filter() {
    if (random_.chance(0.5)) return {};
    for (ObjectId& id : ignored_) id = entries_[random_.below(30)].id;
    return {random_layers(), entries_[random_.below(30)].id, ignored_, is_accepted};
  }

  /// The solids that pass the filter, and their ids.
  [[nodiscard]] std::pair<Scene, std::vector<ObjectId>> met_by(const Filter& filter) const {
    std::pair<Scene, std::vector<ObjectId>> met;
    for (const Entry& entry : entries_) {
      if ((entry.layers & filter.layers) == 0 || entry.id == filter.ignore) continue;
      if (std::ranges::count(filter.ignored, entry.id) > 0 || (filter.accepts && !is_accepted(entry.id))) continue;
      met.first.solids.push_back(entry.solid);
      met.second.push_back(entry.id);
    }
    return met;
  }

  [[nodiscard]] const World& world() const { return world_; }

 private:
  struct Entry {
    ObjectId id;
    Solid solid;
    Layers layers;
  };

  Layers random_layers() { return static_cast<Layers>(1 + random_.below(7)); }
  Solid fresh_solid() { return clutter(random_, 1, half_width).solids[0]; }
  [[nodiscard]] Solid in_view(const Solid& solid) const { return view_.of(Scene{{solid}}).solids[0]; }

  void add(const Solid& solid) {
    const Layers layers = random_layers();
    entries_.push_back(
        {world_.add(shape_of(solid), in_view(solid).transform, {.layers = layers}).value(), solid, layers});
  }

  View view_;
  Random& random_;
  World world_;
  std::vector<Entry> entries_;
  std::array<ObjectId, 3> ignored_;
};

/// All that is needed to ask a world a question and check the answer in the scene's space.
struct Trial {
  Random& random;
  const View& view;
  const World& world;
  Filter filter;
  oracle::Oracle oracle;
  std::vector<ObjectId> ids;

  [[nodiscard]] Capsule in_view(const Capsule& capsule) const {
    return {view.point(capsule.a), view.point(capsule.b), capsule.radius * view.scale};
  }

  [[nodiscard]] bool is_clear(const Capsule& capsule) const {
    return !oracle.contains(capsule.a) && oracle.gap(capsule, {}, 1) > 0;
  }

  [[nodiscard]] std::size_t index_of(ObjectId id) const { return std::find(ids.begin(), ids.end(), id) - ids.begin(); }

  void expect_on(const Part& part, const Vec3& point) const {
    ASSERT_LT(index_of(part.object), ids.size()) << "the object is removed or filtered out";
    EXPECT_LE(oracle[index_of(part.object)].distance_to_part(point, part.triangle), tolerance)
        << "the wrong part is named";
  }

  [[nodiscard]] std::optional<Hit> checked(const std::optional<WorldHit>& hit) const {
    if (!hit) return {};
    expect_on(*hit, view.point_back(hit->point));
    return Hit{hit->fraction, view.point_back(hit->point), view.direction_back(hit->normal)};
  }

  void expect_separation(const Capsule& capsule, const WorldSeparation& found, double gap) const {
    EXPECT_NEAR(found.distance / view.scale, gap, tolerance);
    expect_on(found, view.point_back(found.point));
    expect_facing(capsule, gap, view.point_back(found.point), view.direction_back(found.normal), tolerance);
  }
};

void in_changing_worlds(void (*check)(const Trial&), int queries = 60) {
  std::uint64_t seed = 0;
  for (const auto& [view] : Cases(views())) {
    Random random(++seed);
    RandomWorld random_world(view, random);
    for (int round = 0; round < 15; ++round) {
      const Filter filter = random_world.random_filter();
      const auto [scene, ids] = random_world.met_by(filter);
      const Trial trial{random, view, random_world.world(), filter, oracle::Oracle(scene), ids};
      for (int query = 0; query < queries && !testing::Test::HasFailure(); ++query) {
        SCOPED_TRACE(testing::Message() << "round " << round << ", query " << query);
        check(trial);
      }
      for (int i = 0; i < 10; ++i) random_world.change();
    }
  }
}

/// Some lie along an axis, where a slab test divides by zero.
Vec3 random_displacement(Random& random, const Vec3& from) {
  if (random.chance(0.2)) return {0, from.y > 0 ? -10.0 : 10.0, 0};
  const Vec3 target = random.point(half_width / 2);
  return (target - from) * random.magnitude(0.1, 20);
}

TEST(WorldRay, AgreesWithTheOracle) {
  in_changing_worlds([](const Trial& trial) {
    const Vec3 origin = trial.random.point(half_width);
    const Vec3 displacement = random_displacement(trial.random, origin);
    if (!trial.is_clear(spot(origin))) return;
    const auto hit = trial.world.cast_ray(trial.view.point(origin), trial.view.vector(displacement), trial.filter);
    expect_first_crossing(trial.oracle, origin, displacement, trial.checked(hit), tolerance);
  });
}

TEST(WorldCast, AgreesWithTheOracle) {
  in_changing_worlds([](const Trial& trial) {
    const Capsule capsule = random_capsule(trial.random, half_width);
    const Vec3 displacement = random_displacement(trial.random, capsule.a);
    const Capsule seen = trial.in_view(capsule);
    const Vec3 way = trial.view.vector(displacement);
    const auto hit = capsule.a == capsule.b ? trial.world.cast(Sphere{seen.a, seen.radius}, way, trial.filter)
                                            : trial.world.cast(seen, way, trial.filter);
    if (trial.is_clear(capsule)) {
      expect_first_touch(trial.oracle, capsule, displacement, trial.checked(hit), tolerance);
    } else if (trial.oracle.gap(capsule, {}, 0) < -tolerance) {
      EXPECT_TRUE(hit && hit->fraction == 0);
    }
  });
}

/// The fractions at which a ray meets each triangle of a mesh, or enters any other solid.
std::vector<double> crossings_by_trying_all(const Object& object, const Vec3& origin, const Vec3& displacement) {
  std::vector<double> fractions;
  const auto* mesh = std::get_if<Mesh>(&object.shape);
  if (mesh == nullptr) {
    World alone;
    alone.add(object.shape, object.transform).value();
    if (const auto hit = alone.cast_ray(origin, displacement)) fractions.push_back(hit->fraction);
    return fractions;
  }
  const auto in_world = [&](const Vec3& point) { return transform_point(object.transform, point); };
  for (const auto& [a, b, c] : mesh->triangles()) {
    const auto hit = cast_ray(origin, displacement, Triangle{in_world(a), in_world(b), in_world(c)});
    if (hit) fractions.push_back(hit->fraction);
  }
  return fractions;
}

TEST(AllHits, OfARayAgreeWithTryingEveryTriangle) {
  in_changing_worlds([](const Trial& trial) {
    if (!trial.random.chance(0.2)) return;
    const Vec3 from = trial.random.point(half_width);
    const Vec3 origin = trial.view.point(from);
    const Vec3 way = trial.view.vector(random_displacement(trial.random, from));
    std::vector<double> expected;
    for (const ObjectId id : trial.ids) {
      for (const double at : crossings_by_trying_all(*trial.world.find(id), origin, way)) expected.push_back(at);
    }
    std::ranges::sort(expected);
    std::array<WorldHit, 64> buffer;
    const auto hits = trial.world.cast_ray_all(origin, way, buffer, trial.filter);
    ASSERT_EQ(hits.size(), expected.size());
    for (std::size_t i = 0; i < hits.size(); ++i) {
      EXPECT_NEAR(hits[i].fraction, expected[i], tolerance);
      if (hits[i].fraction > 0) trial.expect_on(hits[i], trial.view.point_back(hits[i].point));
    }
  });
}

TEST(AllHits, OfACastAgreeWithTheOracleOnEachObject) {
  in_changing_worlds([](const Trial& trial) {
    const Capsule capsule = random_capsule(trial.random, half_width);
    const Vec3 displacement = random_displacement(trial.random, capsule.a);
    if (!trial.random.chance(0.2) || !trial.is_clear(capsule)) return;
    std::array<WorldHit, 64> buffer;
    const auto hits =
        trial.world.cast_all(trial.in_view(capsule), trial.view.vector(displacement), buffer, trial.filter);
    EXPECT_TRUE(std::ranges::is_sorted(hits, {}, &Hit::fraction));
    for (std::size_t i = 0; i < trial.ids.size(); ++i) {
      const auto hit = std::ranges::find(hits, trial.ids[i], &Part::object);
      const double free = hit != hits.end() ? hit->fraction : 1;
      const double gap = trial.oracle[i].gap(capsule, displacement * free, 1);
      EXPECT_GT(gap, -tolerance);
      EXPECT_TRUE(hit == hits.end() || gap < tolerance) << gap;
    }
  });
}

TEST(WorldOverlap, AgreesWithTheOracle) {
  in_changing_worlds([](const Trial& trial) {
    const Capsule capsule = random_capsule(trial.random, half_width / 2);
    std::vector<WorldSeparation> found(trial.ids.size());
    found.resize(trial.world.overlap(trial.in_view(capsule), found, trial.filter));
    for (std::size_t i = 0; i < trial.ids.size(); ++i) {
      const auto names_it = [&](const WorldSeparation& one) { return one.object == trial.ids[i]; };
      const double gap = trial.oracle[i].gap(capsule, {}, 1);
      const bool inside = trial.oracle[i].contains(capsule.a);
      if (std::abs(gap) < tolerance) continue;
      ASSERT_EQ(std::count_if(found.begin(), found.end(), names_it), gap < 0 || inside ? 1 : 0)
          << "at a gap of " << gap;
      if (gap < 0 && !inside && gap > 0.01 - capsule.radius) {
        trial.expect_separation(capsule, *std::find_if(found.begin(), found.end(), names_it), gap);
      }
    }
  });
}

TEST(WorldClosestPoint, AgreesWithTheOracle) {
  in_changing_worlds([](const Trial& trial) {
    const Vec3 point = trial.random.point(half_width * 1.5);
    const double reach = trial.random.chance(0.5) ? infinity : trial.random.between(0, 4);
    if (!trial.is_clear(spot(point))) return;
    const auto found = trial.world.closest_point(trial.view.point(point), reach * trial.view.scale, trial.filter);
    const double gap = trial.oracle.gap(spot(point));
    ASSERT_EQ(found.has_value(), gap <= reach) << gap << " against " << reach;
    if (found) trial.expect_separation(spot(point), *found, gap);
  });
}

TEST(WorldObjectAt, AgreesWithTheOracle) {
  in_changing_worlds([](const Trial& trial) {
    const auto& [low, high] = trial.oracle[trial.random.below(static_cast<int>(trial.ids.size()))].extent();
    Random& random = trial.random;
    const Vec3 point{random.between(low.x, high.x), random.between(low.y, high.y), random.between(low.z, high.z)};
    const ObjectId id = trial.world.object_at(trial.view.point(point), trial.filter);
    ASSERT_EQ(static_cast<bool>(id), trial.oracle.contains(point));
    if (!id) return;
    ASSERT_LT(trial.index_of(id), trial.ids.size());
    EXPECT_TRUE(trial.oracle[trial.index_of(id)].contains(point));
  });
}

TEST(WorldQueries, FindASolidFromInsideIt) {
  for (const Scene& scene : {block({-2, -2, -2}, {2, 2, 2}), ball({}, 2), pole({0, -1, 0}, {0, 1, 0}, 2)}) {
    const World world = build_world(scene);
    const Vec3 point{0.5, 0, 0};
    for (const auto& hit : {world.cast_ray(point, {0.1, 0, 0}), world.cast(Sphere{point, 0.1}, {0.1, 0, 0})}) {
      EXPECT_TRUE(hit && hit->fraction == 0);
    }
    EXPECT_EQ(world.overlap(Sphere{point, 0.1}, {}), 1U);
    EXPECT_NEAR(world.closest_point(point).value_or(WorldSeparation{}).distance, -1.5, tolerance);
  }
}

TEST(WorldOverlap, CountsMoreThanItHasRoomToWrite) {
  const World world = build_world(tiled_ground(Tiling::boxes, 4));
  std::array<WorldSeparation, 4> found{};
  EXPECT_EQ(world.overlap(Sphere{{0, 1, 0}, 20}, std::span(found).first(3)), 64U);
  EXPECT_TRUE(found[2].object);
  EXPECT_FALSE(found[3].object);
}

TEST(WorldRay, NeverSlipsBetweenTrianglesThatShareAnEdge) {
  for (const auto& [view] : Cases(views())) {
    const World world = build_world(view.of(tiled_ground(Tiling::grid, 2)));
    Random random(1);
    for (int i = 0; i < 2000; ++i) {
      const Vec3 target{0.25 * (random.below(13) - 6), 0,
                        i % 2 == 0 ? 0.25 * (random.below(13) - 6) : random.between(-1, 1)};
      const Vec3 away = Vec3{0, 2, 0} + (i % 3 == 0 ? Vec3{} : random.point(1.5));
      ASSERT_TRUE(world.cast_ray(view.point(target + away), view.vector(away * -2))) << "ray " << i << " at " << target;
    }
  }
}

TEST(WorldQueries, FindNothingForBadNumbers) {
  const World world = build_world(flat_ground() + mesh_ball({}, 2));
  const Vec3 down{0, -9, 0};
  for (const Vec3& bad : {Vec3{not_a_number, 0, 0}, Vec3{0, -infinity, 0}}) {
    EXPECT_FALSE(world.cast_ray(bad, down));
    EXPECT_FALSE(world.cast_ray({0, 5, 0}, bad));
    EXPECT_FALSE(world.cast(Capsule{{}, bad, 1}, down));
    EXPECT_FALSE(world.cast(Sphere{{}, 1}, bad));
    EXPECT_EQ(world.overlap(Sphere{bad, 1}, {}), 0U);
    EXPECT_FALSE(world.closest_point(bad));
    EXPECT_FALSE(world.object_at(bad));
  }
  for (const double bad : {-1.0, not_a_number, infinity}) {
    EXPECT_FALSE(world.cast(Sphere{{0, 5, 0}, bad}, down));
    EXPECT_EQ(world.overlap(Sphere{{0, -0.5, 0}, bad}, {}), 0U);
  }
  EXPECT_FALSE(world.closest_point({}, not_a_number));
}

Box random_box(Random& random) {
  const Vec3 size{random.between(0.05, 1.5), random.between(0.05, 1.5), random.between(0.05, 1.5)};
  return {size, random.point(half_width), random.chance(0.3) ? Rotation{} : random.rotation()};
}

Box box_in_view(const View& view, const Box& box) {
  return {box.size * view.scale, view.point(box.center), view.rotation * box.rotation};
}

/// With a positive inset the box surely overlaps, and with a negative one it may.
bool touches(const oracle::Collider& solid, const Box& box, const Vec3& shift, double inset) {
  return solid.touches(oracle::ClippingBox({box.size, box.center + shift, box.rotation}, inset));
}

TEST(BoxCasts, AreFreeUpToTheFirstTouchOfEachObjectAndTouchThere) {
  static int hits = 0;
  const auto check = [](const Trial& trial) {
    const Box box = random_box(trial.random);
    const Vec3 way = trial.random.direction() * trial.random.magnitude(0.1, 12);
    const Box given = box_in_view(trial.view, box);
    std::array<WorldHit, 40> buffer;
    const auto all = trial.world.cast_all(given, trial.view.vector(way), buffer, trial.filter);
    const auto first = trial.world.cast(given, trial.view.vector(way), trial.filter);
    ASSERT_EQ(first.has_value(), !all.empty());
    EXPECT_TRUE(!first || (first->fraction == all[0].fraction && first->point == all[0].point));
    EXPECT_TRUE(std::ranges::is_sorted(all, {}, &WorldHit::fraction));
    for (std::size_t solid = 0; solid < trial.ids.size(); ++solid) {
      const oracle::Collider& expected = trial.oracle[solid];
      const auto hit = std::ranges::find(all, trial.ids[solid], &WorldHit::object);
      const double free = hit == all.end() ? 1 : hit->fraction;
      for (int sample = 0; sample <= 16 && free > 0; ++sample) {
        ASSERT_FALSE(touches(expected, box, way * (free * sample / 16), tolerance)) << "solid " << solid;
      }
      if (hit == all.end() || (free == 0 && expected.contains(box.center))) continue;
      EXPECT_TRUE(touches(expected, box, way * free, -tolerance)) << "solid " << solid;
      if (free == 0) continue;
      ++hits;
      const Vec3 point = trial.view.point_back(hit->point);
      const Vec3 normal = trial.view.direction_back(hit->normal);
      trial.expect_on(*hit, point);
      EXPECT_TRUE(is_near(closest_point(point - way * free, box), point - way * free, 10 * tolerance));
      EXPECT_LT(dot(normal, way), 0);
      EXPECT_NEAR(length(normal), 1, 1e-9);
    }
  };
  in_changing_worlds(check, 6);
  EXPECT_GT(hits, 100);
}

TEST(BoxOverlaps, ListEveryObjectThatClippingFindsAndAWayOutOfAConvexOne) {
  static std::size_t overlaps = 0;
  const auto check = [](const Trial& trial) {
    const Box box = random_box(trial.random);
    std::array<WorldSeparation, 40> buffer;
    const auto found = std::span(buffer).first(trial.world.overlap(box_in_view(trial.view, box), buffer, trial.filter));
    overlaps += found.size();
    for (std::size_t solid = 0; solid < trial.ids.size(); ++solid) {
      const oracle::Collider& expected = trial.oracle[solid];
      const auto listed = std::ranges::find(found, trial.ids[solid], &WorldSeparation::object);
      const bool is_listed = listed != found.end();
      ASSERT_EQ(is_listed,
                expected.contains(box.center) || touches(expected, box, {}, is_listed ? -tolerance : tolerance));
      if (!is_listed || trial.world.data().colliders[listed->object.index].mesh) continue;
      const Vec3 out = trial.view.vector_back(listed->normal * -listed->distance);
      EXPECT_FALSE(touches(expected, box, out, tolerance));
      EXPECT_TRUE(touches(expected, box, out, -tolerance));
    }
  };
  in_changing_worlds(check, 20);
  EXPECT_GT(overlaps, 200);
}

TEST(BoxCasts, FindOnTerrainWhatTheyFindOnItsTriangles) {
  Random random(1);
  const Scene scene = random_terrain(random, 40, half_width, 1);
  const World terrain = build_world(scene);
  const oracle::Collider expected(scene.solids[0]);
  int hits = 0;
  for (int query = 0; query < 150; ++query) {
    const Box box = random_box(random);
    const Vec3 way = random.direction() * random.magnitude(0.1, 20);
    const auto hit = terrain.cast(box, way);
    const double free = hit ? hit->fraction : 1;
    for (int sample = 0; sample <= 8 && free > 0; ++sample)
      ASSERT_FALSE(touches(expected, box, way * (free * sample / 8), tolerance));
    EXPECT_TRUE(!hit || touches(expected, box, way * free, -tolerance));
    hits += hit ? 1 : 0;
  }
  EXPECT_GT(hits, 20);
}

TEST(BoxCasts, SlideAlongWhatTheyOnlyTouchAndNeverAllocate) {
  const World world = build_world(tiled_ground(Tiling::boxes) + block({3, 0, -1}, {4, 1, 1}));
  const Box crate{{1, 1, 1}, {0, 0.5, 0}};
  std::array<WorldSeparation, 4> found;
  const std::size_t before = allocation_count();
  const auto hit = world.cast(crate, {5, 0, 0});
  EXPECT_EQ(world.overlap(crate, found), 0);
  EXPECT_EQ(allocation_count(), before);
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->fraction, 0.5);
  EXPECT_TRUE(is_near(hit->point, {3, 0.5, 0}, 1e-6));
  EXPECT_EQ(hit->normal, (Vec3{-1, 0, 0}));
  for (const Box& bad : {Box{{1, -1, 1}}, Box{{1, 1, 1}, {not_a_number, 0, 0}}, Box{{1, 1, 1}, {}, {0, 0, 0, 0}}}) {
    EXPECT_FALSE(world.cast(bad, {5, 0, 0}));
    EXPECT_EQ(world.overlap(bad, found), 0);
  }
  EXPECT_FALSE(world.cast(crate, {infinity, 0, 0}));
}

}  // namespace queries_test
}  // namespace surefoot::tests
