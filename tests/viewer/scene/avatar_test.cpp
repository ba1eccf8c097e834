#include "viewer/scene/avatar.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::viewer {
namespace avatar_test {

constexpr std::array figure_kinds{FigureKind::biped, FigureKind::rabbit, FigureKind::mount};

/// A game whose player is shown twice in each tick.
struct Walk {
  Walk(std::vector<LevelObject> objects, const Vec3& start, FigureKind kind = FigureKind::biped, double tall = 1.8)
      : character{.name = "hero", .height = tall, .look = {kind}},
        game(Game::start({.characters = {character}, .player = {.position = start}, .objects = std::move(objects)})
                 .value()),
        avatar(character) {}

  void show(double fraction) {
    scene = {};
    avatar.show(game.world(), avatar_pose(game, fraction), 0.5 / game.tick_rate(), {}, scene);
  }

  void play(int ticks, const PlayerInput& input = {}) {
    for (int tick = 0; tick < ticks; ++tick) {
      game.tick(input);
      show(0.5);
      show(1);
    }
  }

  /// Of the vertices that are drawn.
  [[nodiscard]] Bounds drawn() const {
    Bounds bounds;
    for (const MeshInstance& instance : scene.instances) {
      for (const Vertex& vertex : instance.mesh->vertices) {
        bounds = merged(bounds, transform_point(instance.placement.transform, vector_of(vertex.position)));
      }
    }
    return bounds;
  }

  /// From each sole to the nearest solid, in body heights. It is negative inside.
  [[nodiscard]] std::vector<double> gaps() const {
    std::vector<double> gaps;
    for (const Vec3& sole : avatar.soles()) {
      const auto nearest = game.world().closest_point(sole);
      gaps.push_back(nearest ? nearest->distance / game.player_settings().height : infinity);
    }
    return gaps;
  }

  LevelCharacter character;
  Game game;
  Avatar avatar;
  RenderScene scene;
};

LevelObject level_floor() { return {.shape = BoxShape{{200, 1, 200}}, .position = Vec3{0, -0.5, 0}}; }

TEST(Avatar, StandsOnLevelGroundAndIsAsTallAsItsBody) {
  for (const FigureKind kind : figure_kinds) {
    Walk walk({level_floor()}, {}, kind);
    walk.play(2);
    EXPECT_NEAR(walk.drawn().low.y, 0, 1e-5);
    EXPECT_NEAR(walk.drawn().high.y, 1.8, 0.09);
    walk.play(40, {{.crouch = true}});
    EXPECT_GT(walk.drawn().low.y, -0.02);
    EXPECT_LT(walk.drawn().high.y, 1.03);
  }
}

TEST(Avatar, HasEverySoleOnASlopeWhereItsCapsuleHovers) {
  for (const FigureKind kind : figure_kinds) {
    for (const double height : {0.3, 1.8}) {
      for (const Vec3& tilt : {Vec3{35, 0, 0}, Vec3{0, 0, 35}}) {
        Walk walk({{.shape = BoxShape{{50, 1, 50}, Vec3{0, -0.5, 0}}, .rotation = tilt}}, {0, height / 4, 0}, kind,
                  height);
        walk.play(40);
        ASSERT_GT(walk.game.player().ground.foot_drop, 0.03 * height);
        ASSERT_GE(walk.gaps().size(), 2U);
        for (const double gap : walk.gaps()) EXPECT_NEAR(gap, 0, 1e-6);
      }
    }
  }
}

TEST(Avatar, ClimbsStairsWithAFootOnThemAndNoneInThem) {
  std::vector<LevelObject> objects{level_floor()};
  for (int step = 1; step <= 8; ++step) {
    objects.push_back({.shape = BoxShape{{4, 0.36 * step, 10}}, .position = Vec3{0, 0, 5.5 + 0.3 * step}});
  }
  Walk walk(objects, {});
  walk.play(10, {{.move = {0, 0, 1}, .walk = true}});
  int unsupported = 0;
  for (int tick = 0; tick < 110; ++tick) {
    walk.play(1, {{.move = {0, 0, 1}, .walk = true}});
    ASSERT_GT(std::ranges::min(walk.gaps()), -1e-6) << tick;
    // A foot may be on a stair by its toes.
    const auto is_on_a_tread = [&](const Vec3& sole) {
      return std::ranges::any_of(std::array{-0.1, 0.0, 0.1}, [&](double along) {
        const auto tread = walk.game.world().cast_ray(sole + Vec3{0, 1e-6, along}, {0, -2e-6, 0});
        return tread && tread->fraction > 0;
      });
    };
    unsupported += std::ranges::any_of(walk.avatar.soles(), is_on_a_tread) ? 0 : 1;
  }
  EXPECT_GT(walk.game.player().position.y, 1.4);
  EXPECT_EQ(unsupported, 0);
}

TEST(Avatar, KeepsAPlantedFootWhereItIsAtAWalkAndAtARun) {
  for (const bool walks : {true, false}) {
    Walk walk({level_floor()}, {});
    const PlayerInput input{{.move = {0, 0, 1}, .walk = walks}};
    walk.play(128, input);
    int planted = 0;
    for (int tick = 0; tick < 64; ++tick) {
      const Vec3 before = walk.avatar.soles()[0];
      walk.play(1, input);
      const Vec3 after = walk.avatar.soles()[0];
      if (before.y > 1e-9 || after.y > 1e-9) continue;
      EXPECT_LT(length(after - before), 1e-4);
      ++planted;
    }
    EXPECT_GT(planted, 12);
    EXPECT_LT(planted, 48);
  }
}

TEST(Avatar, StandsStillOnALiftWhereThatIsDrawnBetweenTicks) {
  LevelObject lift = level_floor();
  lift.motion = SteadyMotion{.velocity = Vec3{3, 4, 0}};
  Walk walk({lift}, {});
  walk.play(64);
  walk.show(0.25);
  for (const Vec3& sole : walk.avatar.soles()) EXPECT_NEAR(sole.y, walk.game.pose_of(0, 0.25).position.y + 0.5, 1e-6);
  EXPECT_LT(length(avatar_pose(walk.game, 0.25).velocity), 1e-6);
}

TEST(Avatar, TurnsRoundSmoothly) {
  Walk walk({level_floor()}, {});
  const auto ahead = [&] { return rotate(walk.scene.instances[0].placement.transform.rotation, {0, 0, 1}).z; };
  walk.play(1);
  walk.play(2, {{.facing = 180}});
  EXPECT_GT(ahead(), 0);
  walk.play(30);
  EXPECT_LT(ahead(), -0.99);
}

}  // namespace avatar_test
}  // namespace surefoot::viewer
