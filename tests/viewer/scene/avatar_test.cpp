#include "viewer/scene/avatar.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <gtest/gtest.h>

#include "viewer/scene/mesh_geometry.hpp"
#include "viewer/scene/volume_looks.hpp"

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

TEST(Avatar, ClimbsWithItsHandsAndFeetOnTheRungsInTurn) {
  constexpr double bottom = -0.1;
  const LevelObject ladder{
      .shape = BoxShape{{1, 10, 0.4}}, .position = Vec3{0, 5 + bottom, -0.5}, .role = Role::ladder};
  Walk walk({level_floor(), ladder}, {});
  const auto is_on_a_rung = [&](const Vec3& point, double slack) {
    return std::abs(std::remainder(point.y - bottom, 1.8 * rung_spacing)) < slack && std::abs(point.z + 0.65) < 0.2;
  };
  const PlayerInput climb{{.move = {0, 0, -1}}};
  walk.play(48, climb);
  std::array<int, 2> hand_leads{};
  std::array<int, 2> foot_leads{};
  for (int tick = 0; tick < 64; ++tick) {
    walk.play(1, climb);
    ASSERT_EQ(walk.game.mode(), "ladder");
    const auto soles = walk.avatar.soles();
    const auto hands = walk.avatar.hands();
    EXPECT_TRUE(is_on_a_rung(soles[0], 0.01) || is_on_a_rung(soles[1], 0.01)) << tick;
    EXPECT_TRUE(is_on_a_rung(hands[0], 0.06) || is_on_a_rung(hands[1], 0.06)) << tick;
    ++hand_leads[hands[0].y > hands[1].y ? 0 : 1];
    ++foot_leads[soles[0].y > soles[1].y ? 0 : 1];
  }
  EXPECT_GT(std::min({hand_leads[0], hand_leads[1], foot_leads[0], foot_leads[1]}), 20);
}

TEST(Avatar, TreadsWaterUprightAndSwimsLyingForward) {
  const LevelObject water{.shape = BoxShape{{50, 10, 50}}, .position = Vec3{0, 5, 0}, .role = Role::water};
  Walk walk({level_floor(), water}, {0, 8.7, 0});
  const auto feet_behind = [&] { return walk.game.player().position.z - walk.avatar.soles()[0].z; };
  walk.play(64);
  EXPECT_LT(feet_behind(), 0.2);
  const Vec3 hand = walk.avatar.hands()[0];
  walk.play(20);
  EXPECT_GT(length(walk.avatar.hands()[0] - hand), 0.05);
  walk.play(96, {{.move = {0, 0, 1}}});
  EXPECT_GT(feet_behind(), 0.7);
  EXPECT_GT(walk.drawn().high.y, 10.3);
}

TEST(Avatar, StandsStillOnABelt) {
  LevelObject belt = level_floor();
  belt.surface.velocity = Vec3{3, 0, 0};
  Walk walk({belt}, {});
  walk.play(64);
  EXPECT_GT(walk.game.player().position.x, 2);
  EXPECT_LT(length(avatar_pose(walk.game, 1).velocity), 1e-6);
}

TEST(Avatar, HasAPoseOfItsOwnForEachModeAndFigure) {
  for (const FigureKind kind : figure_kinds) {
    Walk walk({level_floor()}, {0, 5, 0}, kind);
    std::vector<Vec3> seen;
    for (const char* name : {"air", "ladder", "swim", "mantle", "wall_slide", "dash"}) {
      AvatarPose pose = avatar_pose(walk.game, 1);
      pose.mode = avatar_mode_of(name);
      walk.avatar.restart();
      walk.avatar.show(walk.game.world(), pose, 0, {}, walk.scene);
      const Vec3 sole = walk.avatar.soles()[0];
      EXPECT_LT(length(sole - pose.pose.position), 1.2) << name;
      for (const Vec3& other : seen) EXPECT_GT(length(sole - other), 0.01) << name;
      seen.push_back(sole);
    }
  }
}

TEST(Avatar, OfALongBoxStandsOnTheStairsUnderIt) {
  for (const FigureKind kind : figure_kinds) {
    Walk walk({level_floor()}, {}, kind);
    Level level = parse_level(R"({"format": 1, "player": {"position": [0, 0, -8]},
      "characters": {"hero": {"body": "box", "half_width": 0.4, "front": 1.2, "back": 1.2}},
      "objects": [{"shape": {"type": "stairs", "size": [4, 6, 9], "steps": 30}}]})")
                      .value();
    level.objects.push_back(level_floor());
    walk.game = Game::start(level).value();
    while (walk.game.ticks() < 300 && walk.game.player().position.y < 3) walk.play(1, {{.move = {0, 0, 1}}});
    walk.play(64);
    EXPECT_NEAR(avatar_pose(walk.game, 1).ground_pitch, atan2_degrees(6, 9), 4);
    for (const double gap : walk.gaps()) EXPECT_NEAR(gap, 0, 0.03);
  }
}

}  // namespace avatar_test
}  // namespace surefoot::viewer
