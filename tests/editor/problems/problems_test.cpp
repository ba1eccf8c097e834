#include "editor/problems/background_checker.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "support/eventually.hpp"

namespace surefoot::editor {
namespace problems_test {

/// A strip of floor with open edges, a flag at its end, and a thorn that hits well beyond what is drawn for it.
EditorDocument strip(const Vec3& origin = {}) {
  Level level{.player = {.position = origin}};
  level.objects = {
      {.name = "floor", .shape = BoxShape{{4, 1, 10}}, .position = origin + Vec3{0, -0.5, 3}},
      {.name = "flag", .shape = BoxShape{{1, 2, 1}}, .position = origin + Vec3{0, 1, 6}, .role = Role::goal},
      {.name = "thorn", .shape = SphereShape{0.6}, .position = origin + Vec3{9, 1, 0}, .role = Role::hazard}};
  level.objects.back().look = LevelLook{.shape = SphereShape{0.1}};
  return EditorDocument(std::move(level));
}

LevelObject slab(const Vec3& size, const Vec3& at) { return {.shape = BoxShape{size}, .position = at}; }

class Problems : public testing::Test {
 protected:
  void await_result() {
    ASSERT_TRUE(eventually([&] {
      problems.update(document, 1);
      return !problems.progress();
    }));
    ASSERT_FALSE(problems.is_stale(document));
  }

  [[nodiscard]] std::optional<Finding> problem(const std::string& rule) const {
    for (const Finding& finding : problems.result().report.findings) {
      if (finding.rule == rule && finding.status == Finding::Status::problem) return finding;
    }
    return std::nullopt;
  }

  void move(std::size_t object, const Vec3& place) { ASSERT_FALSE(document.apply("Move", {SetPose{object, place}})); }

  [[nodiscard]] std::optional<Error> mark(const Finding& finding) {
    return problems.mark_as_intended(finding, document, build_world(document.level()).value().world);
  }

  /// The points of a rectangle of ground that have no tile showing within half a body's height of them.
  [[nodiscard]] std::vector<Vec3> unpainted_in(const Bounds& area) const {
    const viewer::RenderMesh& tiles = *problems.result().ground;
    std::vector<Vec3> corners;
    for (const viewer::Vertex& vertex : tiles.vertices)
      corners.push_back(tiles.origin + viewer::vector_of(vertex.position));
    std::vector<IndexedTriangle> triangles;
    for (std::size_t i = 0; i < tiles.indices.size(); i += 3) {
      triangles.push_back({tiles.indices[i], tiles.indices[i + 1], tiles.indices[i + 2]});
    }
    World world = build_world(document.level()).value().world;
    const ObjectId paint = world.add(Mesh::build(corners, triangles).value(), {}).value();
    const auto is_painted = [&](const Vec3& point) {
      const auto top = world.cast_ray(point + Vec3{0, 50, 0}, {0, -100, 0});
      const auto ground = world.cast_ray(point + Vec3{0, 50, 0}, {0, -100, 0}, {.ignore = paint});
      return top && ground && top->object == paint && top->point.y - ground->point.y < 0.3;
    };
    std::vector<Vec3> bare;
    for (Vec3 point = area.low; point.x <= area.high.x; point.x += 0.25) {
      for (point.z = area.low.z; point.z <= area.high.z; point.z += 0.25) {
        bool has_paint = false;
        for (int i = 0; i < 25 && !has_paint; ++i) {
          const int row = i / 5;
          has_paint = is_painted(point + Vec3{i % 5 - 2.0, 0, row - 2.0} * 0.15);
        }
        if (!has_paint) bare.push_back(point);
      }
    }
    return bare;
  }

  EditorDocument document = strip();
  BackgroundChecker problems{600'000};
};

TEST_F(Problems, HoldTheFindingsTheGroundAndTheRouteFarFromTheOrigin) {
  const Vec3 origin{140'000, -300, 7'000};
  document = strip(origin);
  ASSERT_NO_FATAL_FAILURE(await_result());
  EXPECT_TRUE(problem("leak"));
  EXPECT_TRUE(problem("hazard_hitbox"));
  EXPECT_FALSE(problem("goal"));
  const CheckResult& result = problems.result();
  ASSERT_FALSE(result.route.empty());
  EXPECT_NEAR(result.route.back().z, origin.z + 5.5, 0.5);
  ASSERT_TRUE(result.ground);
  EXPECT_NEAR(result.ground->bounds.high.y, origin.y, 0.2);
  EXPECT_NEAR(result.ground->bounds.low.x, origin.x - 2, 1.5);
  EXPECT_EQ(result.paths.size(), result.report.findings.size());
}

TEST_F(Problems, LayTheGroundThatWasReachedJustOverASlope) {
  const Vec3 tilt{15, 0, 0};
  document = EditorDocument(Level{.player = {.position = Vec3{0, 0.2, 0}},
                                  .objects = {{.shape = BoxShape{{20, 1, 20}, Vec3{0, -0.5, 0}}, .rotation = tilt}}});
  ASSERT_NO_FATAL_FAILURE(await_result());
  ASSERT_TRUE(problems.result().ground);
  const viewer::RenderMesh& tiles = *problems.result().ground;
  const Vec3 normal = rotate(Rotation::from_degrees(tilt), {0, 1, 0});
  int seen = 0;
  for (const auto& vertex : tiles.vertices) {
    const Vec3 corner = tiles.origin + Vec3{vertex.position[0], vertex.position[1], vertex.position[2]};
    if (length(corner) > 8) continue;
    ASSERT_NEAR(dot(corner, normal), 0.1, 0.05);
    ++seen;
  }
  EXPECT_GT(seen, 50);
}

TEST_F(Problems, PaintAllOfARampThatIsSculptedOrBuilt) {
  for (const double rise : {3.0, 5.0, 7.0, 10.0}) {
    const LevelStroke ramp{Brush::ramp, {8, 0, 2}, Vec3{8, rise, 14}, 6, {}, 0.7};
    const LevelObject sculpted{.shape = TerrainShape{33, 33, 0.5, {}, {}, {}, {}, {ramp}}, .position = Vec3{-8, 0, -8}};
    const LevelObject built{.shape = RampShape{{8, rise, 12}}};
    const LevelObject floor{.shape = BoxShape{{10, 1, 16}, Vec3{0, -0.5, 0}}};
    for (const auto& objects : {std::vector{sculpted}, std::vector{built, floor}}) {
      document = EditorDocument(Level{.player = {.position = Vec3{0, 0, -7}}, .objects = objects});
      problems.reset();
      ASSERT_NO_FATAL_FAILURE(await_result());
      EXPECT_EQ(unpainted_in({{-3, 0, -5}, {3, 0, 5}}).size(), 0) << rise << " high, of " << objects.size();
    }
  }
}

TEST_F(Problems, SayHowFarTheCheckHasCome) {
  BackgroundChecker endless(900'000'000'000);
  ASSERT_FALSE(document.apply("Spread", {SetPose{0, {}, {}, Vec3{5000, 1, 2000}}}));
  const auto await_text = [&](const std::string& words) {
    return eventually([&] {
      endless.update(document, 1);
      return endless.progress_text().find(words) != std::string::npos;
    });
  };
  ASSERT_TRUE(await_text(" of at most 900000 million ticks"));
  const std::string first = endless.progress_text();
  EXPECT_TRUE(first.starts_with("Checking the ground: ")) << first;
  endless.update(document, 1);
  EXPECT_NE(endless.progress_text(), first);
  ASSERT_TRUE(document.undo());
  endless.update(document, 0);
  EXPECT_EQ(endless.progress_text(), "Checking: 0 s");
}

TEST_F(Problems, FollowAnEditAndItsUndo) {
  ASSERT_NO_FATAL_FAILURE(await_result());
  move(1, {0, 30, 6});
  EXPECT_TRUE(problems.is_stale(document));
  ASSERT_NO_FATAL_FAILURE(await_result());
  EXPECT_TRUE(problem("goal"));
  EXPECT_TRUE(problems.result().route.empty());
  document.undo();
  ASSERT_NO_FATAL_FAILURE(await_result());
  EXPECT_FALSE(problem("goal"));
}

TEST_F(Problems, FindTheirObjectAfterTheListHasChanged) {
  ASSERT_NO_FATAL_FAILURE(await_result());
  const Finding thorn = problem("hazard_hitbox").value();
  EXPECT_EQ(problems.item_of(thorn, document), (Item{ItemKind::object, 2}));
  ASSERT_FALSE(document.apply("Delete", {Splice<LevelObject>{1, 1}}));
  EXPECT_EQ(problems.item_of(thorn, document), (Item{ItemKind::object, 1}));
  ASSERT_FALSE(document.apply("Delete", {Splice<LevelObject>{1, 1}}));
  EXPECT_FALSE(problems.item_of(thorn, document));
}

TEST_F(Problems, AreGoneOnceMarkedAsIntended) {
  ASSERT_NO_FATAL_FAILURE(await_result());
  const std::vector<Finding> findings = problems.result().report.findings;
  ASSERT_GE(findings.size(), 2);
  for (const Finding& finding : findings) ASSERT_FALSE(mark(finding));
  ASSERT_NO_FATAL_FAILURE(await_result());
  EXPECT_EQ(count_of(problems.result().report, Finding::Status::problem), 0);
  EXPECT_EQ(count_of(problems.result().report, Finding::Status::intended), findings.size());
}

TEST_F(Problems, ShowAHoleThatIsMadeAfterTheRimWasMarkedAsIntended) {
  document =
      EditorDocument(Level{.player = {.position = Vec3{3, 0.5, 0}},
                           .objects = {slab({1, 1, 1}, {}), slab({4, 1, 9}, {2.5, 0, 0}), slab({4, 1, 9}, {-2.5, 0, 0}),
                                       slab({1, 1, 4}, {0, 0, 2.5}), slab({1, 1, 4}, {0, 0, -2.5})}});
  ASSERT_NO_FATAL_FAILURE(await_result());
  ASSERT_FALSE(mark(problem("leak").value()));
  ASSERT_NO_FATAL_FAILURE(await_result());
  EXPECT_EQ(problems.count_text(), "0");

  // An edit that only changes how the rim is reached leaves it covered.
  ASSERT_FALSE(document.apply("Move", {SetPlayer{{.position = Vec3{-2.2, 0.5, 1.3}}}}));
  ASSERT_NO_FATAL_FAILURE(await_result());
  EXPECT_EQ(problems.result().report.findings.size(), 1);
  EXPECT_EQ(problems.count_text(), "0");

  ASSERT_FALSE(document.apply("Delete", {Splice<LevelObject>{0, 1}}));
  ASSERT_NO_FATAL_FAILURE(await_result());
  EXPECT_LT(length(problem("leak").value().position.value()), 1.5);
}

TEST_F(Problems, ShowAHoleInAWalkwayWhoseEdgesAreIntended) {
  // The walkway is 3 wide, so the middle of the hole is less than a body's height from both edges.
  document =
      EditorDocument(Level{.player = {.position = Vec3{0, 0.5, 3}},
                           .objects = {slab({1, 1, 1}, {}), slab({1, 1, 9}, {1, 0, 0}), slab({1, 1, 9}, {-1, 0, 0}),
                                       slab({1, 1, 4}, {0, 0, 2.5}), slab({1, 1, 4}, {0, 0, -2.5})}});
  ASSERT_NO_FATAL_FAILURE(await_result());
  ASSERT_FALSE(mark(problem("leak").value()));
  ASSERT_NO_FATAL_FAILURE(await_result());
  EXPECT_EQ(problems.count_text(), "0");

  ASSERT_FALSE(document.apply("Delete", {Splice<LevelObject>{0, 1}}));
  ASSERT_NO_FATAL_FAILURE(await_result());
  const std::optional<Finding> hole = problem("leak");
  ASSERT_TRUE(hole);
  EXPECT_LT(length(hole->position.value() - Vec3{0, 0.5, 0}), 0.9);
  for (const Vec3& spot : hole->spots) EXPECT_LT(length(spot - Vec3{0, 0.5, 0}), 0.9);

  ASSERT_FALSE(mark(*hole));
  ASSERT_NO_FATAL_FAILURE(await_result());
  EXPECT_EQ(problems.count_text(), "0");
}

TEST_F(Problems, ShowAHoleAmongTheTakeOffsOfAnIntendedJump) {
  // Hazards along the rim can be jumped, so the only way off the floor is a jump.
  Level level{.player = {.position = Vec3{0, 0.5, 1}},
              .objects = {slab({1, 1, 1}, {}), slab({1.5, 1, 4}, {1.25, 0, 0}), slab({1.5, 1, 4}, {-1.25, 0, 0}),
                          slab({1, 1, 1.5}, {0, 0, 1.25}), slab({1, 1, 1.5}, {0, 0, -1.25})}};
  for (const double side : {-2, 2}) {
    for (LevelObject rim : {slab({0.5, 0.1, 4.5}, {side, 0.5, 0}), slab({4.5, 0.1, 0.5}, {0, 0.5, side})}) {
      rim.role = Role::hazard;
      level.objects.push_back(rim);
    }
  }
  level.rules = {{.on = GameEventType::hit, .respawn = true}};
  document = EditorDocument(std::move(level));
  ASSERT_NO_FATAL_FAILURE(await_result());
  ASSERT_TRUE(problem("leak").value().needs_jump);
  ASSERT_FALSE(mark(problem("leak").value()));
  ASSERT_NO_FATAL_FAILURE(await_result());
  EXPECT_EQ(problems.count_text(), "0");

  ASSERT_FALSE(document.apply("Delete", {Splice<LevelObject>{0, 1}}));
  ASSERT_NO_FATAL_FAILURE(await_result());
  const Vec3 hole = problem("leak").value().position.value();
  EXPECT_LT(length(hole - Vec3{0, 0.5, 0}), 0.9);
  EXPECT_TRUE(std::ranges::any_of(document.level().intended, [&](const LevelIntent& intent) {
    return length(hole - *intent.position) < *intent.radius;
  }));
}

TEST_F(Problems, NeverMarkAWholeRuleAsIntendedForASummary) {
  EXPECT_TRUE(mark({.rule = "leak", .count = 5}));
  EXPECT_TRUE(mark({.rule = "leak", .status = Finding::Status::unfinished}));
  EXPECT_TRUE(document.level().intended.empty());
}

TEST(ProblemCount, IsNotZeroWhenTheBudgetEndsTheSurvey) {
  const EditorDocument document(
      Level{.player = {.position = Vec3{0, 0.5, 0}}, .objects = {{.shape = BoxShape{{900, 1, 900}}}}});
  BackgroundChecker problems(30);
  ASSERT_TRUE(eventually([&] {
    problems.update(document, 1);
    return !problems.progress();
  }));
  EXPECT_EQ(problems.count_text(), "unfinished");
}

TEST_F(Problems, SayWhyALevelCannotBeChecked) {
  ASSERT_FALSE(document.apply("Add", {Splice<LevelObject>{0, 0, {{.shape = ModelShape{"gone.glb"}}}}}));
  ASSERT_NO_FATAL_FAILURE(await_result());
  ASSERT_TRUE(problems.result().error);
  EXPECT_NE(problems.result().error->message.find("gone.glb"), std::string::npos);
}

// The first search covers open ground 20 km wide with no budget, so the test hangs unless it is cancelled.
TEST_F(Problems, GiveUpASearchForAnEditAnotherLevelOrTheEnd) {
  BackgroundChecker endless(std::numeric_limits<std::int64_t>::max() / 4);
  const auto await_search = [&](EditorDocument& searched) {
    ASSERT_FALSE(searched.apply("Spread", {SetPose{0, {}, {}, Vec3{5000, 1, 2000}}, SetPose{1, Vec3{0, 900, 0}}}));
    ASSERT_TRUE(eventually([&] {
      endless.update(searched, 1);
      return endless.progress() && endless.progress()->spent > 0;
    }));
  };
  await_search(document);
  document.undo();
  ASSERT_TRUE(eventually([&] {
    endless.update(document, 1);
    return !endless.is_stale(document) && !endless.result().route.empty();
  }));

  endless.reset();
  EditorDocument other = strip();
  EXPECT_TRUE(endless.is_stale(other));
  EXPECT_TRUE(endless.result().route.empty());
  await_search(other);
}

}  // namespace problems_test
}  // namespace surefoot::editor
