#include "surefoot/camera.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include "support/allocations.hpp"
#include "support/cases.hpp"
#include "support/oracle.hpp"

namespace surefoot::tests {
namespace camera_test {

double half_height_of(const CameraSettings& settings) {
  return std::tan(settings.field_of_view / 2 * std::numbers::pi / 180);
}

/// A character and the camera that follows it, at first from -X.
struct FollowedCharacter {
  explicit FollowedCharacter(const Scene& scene, const View& in_view = {})
      : view(in_view),
        world(build_world(view.of(scene))),
        oracle(view.of(scene)),
        body(view.of(CharacterSettings{})),
        settings(CameraSettings::for_height(body.height)),
        hero(place(world, body, view.point({}), view.direction({0, 1, 0}))),
        camera{.heading = view.direction({1, 0, 0})} {}

  CameraView look(double seconds = 1.0 / 64, const CameraInput& input = {}) {
    return follow(world, settings, camera, {hero.position, hero.up, hero.height}, input, seconds).value();
  }

  CameraView play(Input input, const CameraInput& turn = {}) {
    input.move = view.direction(input.move);
    step(world, body, hero, input, 1.0 / 64, scratch);
    return look(1.0 / 64, turn);
  }

  /// Asks the oracle about the whole rectangle, and about the lines from the eye to its corners.
  [[nodiscard]] testing::AssertionResult is_clear(const CameraView& seen) const {
    const Vec3 middle = seen.eye + seen.forward * seen.near_distance;
    const Vec3 up = seen.up * (seen.near_distance * half_height_of(settings));
    const Vec3 right = seen.right * (length(up) * settings.aspect);
    const double least = seen.near_distance / 1000;
    double gap = oracle.gap({middle - right - up, middle + right - up, 0}, up * 2, least);
    for (const Vec3& corner : {right + up, right - up, up - right, -right - up}) {
      gap = std::min(gap, oracle.gap({seen.eye, middle + corner, 0}, {}, least));
    }
    if (least > 0 && gap >= least && !seen.buried && !oracle.contains(seen.eye)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "eye " << view.point_back(seen.eye) << ", gap " << gap / view.scale
                                       << ", body " << view.point_back(hero.position) << ", buried " << seen.buried;
  }

  /// Looks all round, and returns the least near distance as a share of the setting.
  double orbit(const Input& input) {
    double least = 1;
    for (int frame = 0; frame < 150; ++frame) {
      const CameraView seen = play(input, {.yaw = 23, .pitch = frame % 50 < 25 ? 7.0 : -7.0});
      const auto clear = is_clear(seen);
      EXPECT_TRUE(clear) << "frame " << frame;
      if (!clear) break;
      if (frame >= 50) least = std::min(least, seen.near_distance / settings.near_distance);
    }
    return least;
  }

  View view;
  World world;
  oracle::Oracle oracle;
  CharacterSettings body;
  CameraSettings settings;
  CharacterState hero;
  CameraState camera;
  Scratch scratch;
};

Scene wall_behind(double distance) { return block({-distance - 0.05, 0, -9}, {-distance, 9, 9}); }
Scene post_behind(double distance) { return pole({-distance, 0, 0}, {-distance, 9, 0}, 0.05); }

double share_of_screen(double height) {
  const CameraSettings settings = CameraSettings::for_height(height);
  CameraState state;
  const CameraView seen = follow(World(), settings, state, {.height = height}, {}, 0).value();
  const auto on_screen = [&](const Vec3& point) {
    return dot(point - seen.eye, seen.up) / dot(point - seen.eye, seen.forward) / half_height_of(settings);
  };
  return (on_screen({0, height, 0}) - on_screen({})) / 2;
}

TEST(Camera, ShowsA30CentimetreHeroAsLargeAsAPerson) {
  EXPECT_NEAR(share_of_screen(1.8), 0.32, 0.01);
  EXPECT_NEAR(share_of_screen(0.3), share_of_screen(1.8), 1e-12);
}

TEST(Camera, LooksOverTheShoulderWithRightHandedAxes) {
  FollowedCharacter shot(flat_ground());
  const CameraView seen = shot.look(0, {.yaw = 90, .pitch = -15});
  EXPECT_TRUE(is_near(seen.eye, {0, 1.44, 4.5}, 0.01));
  EXPECT_TRUE(is_near(seen.forward, {0, 0, -1}, 1e-12));
  EXPECT_TRUE(is_near(seen.right, {1, 0, 0}, 1e-12));
  EXPECT_TRUE(is_near(seen.up, {0, 1, 0}, 1e-12));
  shot.look(0, {.pitch = 500});
  EXPECT_EQ(shot.camera.pitch, shot.settings.max_pitch);
}

TEST(NearPlane, StaysWholeAndClearAgainstWallsInCornersAndUnderCeilings) {
  const NamedScenes places{{"wall", block({1, 0, -9}, {2, 9, 9})},
                           {"corner", placed(corner(90), {{2, 0, 0}})},
                           {"sharp corner", placed(corner(40), {{3, 0, 0}})},
                           {"crawlway", block({1, 1.02, -9}, {9, 2, 9}) + block({2, 0, -9}, {3, 2, 9})}};
  // The wider near plane is 0.93 across, and the body 0.6.
  for (const auto& [view, place, near] : Cases(views(), places, Numbers{0.09, 0.3})) {
    FollowedCharacter shot(flat_ground() + place.scene, view);
    shot.settings.near_distance = near * view.scale;
    EXPECT_NEAR(shot.orbit({.move = {1, 0, 0}, .crouch = place.name == std::string("crawlway")}), 1, 1e-6);
  }
}

TEST(NearPlane, ShrinksInASlotThatIsTooNarrowForIt) {
  FollowedCharacter shot(flat_ground() + block({-9, 0, 0.31}, {9, 9, 1}) + block({-9, 0, -1}, {9, 9, -0.31}));
  shot.settings.near_distance = 0.6;
  EXPECT_NEAR(shot.orbit({}), 0.31, 0.03);
}

TEST(NearPlane, StaysOutOfAPlatformThatTheBodyPassesThrough) {
  for (const Scene& platform : {block({-2, 2, -2}, {2, 2.4, 2}), mesh_block({-2, 2, -2}, {2, 2.4, 2})}) {
    FollowedCharacter shot(platform);
    for (int frame = 0; frame < 300; ++frame) {
      shot.hero.position.y = frame * 0.01;
      ASSERT_TRUE(shot.is_clear(shot.look()));
    }
  }
}

TEST(NearPlane, NeverEntersRandomGeometry) {
  for (int seed = 0; seed < 160; ++seed) {
    Random random(seed);
    FollowedCharacter shot(flat_ground() + clutter(random, 40, 6), views()[seed % views().size()]);
    if (shot.hero.stuck) continue;
    for (const ObjectId id : shot.world.objects()) shot.world.set_options(id, {.layers = random.chance(0.3) ? 2U : 1U});
    shot.settings.thin_layers = seed % 3 == 0 ? 2 : 0;
    shot.settings.thin_size = random.between(0, 0.6) * shot.view.scale;
    shot.settings.near_distance = random.magnitude(0.01, 0.6) * shot.view.scale;
    shot.settings.field_of_view = random.between(30, 120);
    shot.settings.aspect = random.magnitude(0.5, 3);
    Input input;
    for (int frame = 0; frame < 200; ++frame) {
      if (frame % 20 == 0) input = {random.direction(), random.chance(0.3), random.chance(0.3)};
      const CameraInput turn{random.between(-10, 30), random.between(-20, 20)};
      ASSERT_TRUE(shot.is_clear(shot.play(input, turn))) << "seed " << seed << ", frame " << frame;
    }
  }
}

TEST(Boom, PullsInAtOnceAndEasesOutAlikeAtAnyFrameRate) {
  for (const int frame_rate : {5, 20, 60, 145, 1000}) {
    FollowedCharacter shot(flat_ground() + wall_behind(1));
    EXPECT_EQ(shot.look(0, {.yaw = 180}).distance, 4.5);
    const double pulled_in = shot.look(0, {.yaw = 180}).distance;
    EXPECT_NEAR(pulled_in, 0.88, 0.01);
    CameraView seen = shot.look(0, {.yaw = 180});
    for (int frame = 0; frame < frame_rate * 2 / 5; ++frame) seen = shot.look(1.0 / frame_rate);
    EXPECT_NEAR(seen.distance, 4.5 - (4.5 - pulled_in) / std::numbers::e, 1e-8) << frame_rate;
  }
}

TEST(Boom, IgnoresThinPropsByLayerOrBySizeButNotAThinWall) {
  FollowedCharacter shot(flat_ground() + post_behind(2));
  const auto after_a_cut = [](FollowedCharacter& of) {
    of.camera.memory = {};
    return of.look().distance;
  };
  EXPECT_LT(after_a_cut(shot), 2);
  shot.settings.thin_size = 0.2;
  EXPECT_EQ(after_a_cut(shot), 4.5);
  shot.settings.thin_size = 0;
  shot.settings.thin_layers = 4;
  shot.world.set_options(shot.world.objects()[1], {.layers = 4});
  EXPECT_EQ(after_a_cut(shot), 4.5);

  FollowedCharacter walled(flat_ground() + wall_behind(2));
  walled.settings.thin_size = 0.2;
  EXPECT_LT(after_a_cut(walled), 2);
}

TEST(Boom, EasesPastAThinPropWithoutEnteringIt) {
  FollowedCharacter shot(flat_ground() + post_behind(2) + post_behind(4.35));
  shot.settings.thin_size = 0.2;
  shot.settings.distance = 1;
  CameraView seen = shot.look();
  shot.settings.distance = 4.5;
  for (int frame = 0; frame < 300; ++frame) {
    seen = shot.look();
    ASSERT_TRUE(shot.is_clear(seen));
  }
  EXPECT_NEAR(seen.distance, 4.3, 0.02);
}

/// The most that the eye's rise changes from one frame to the next, in a run up or down the whole of a flight.
double greatest_jolt(FollowedCharacter& shot, const Stairs& flight, double way, double speed_share) {
  const double length = flight.tread * flight.count;
  const Vec3 start = way > 0 ? Vec3{-3, 0, 0} : Vec3{length + 5, flight.rise * flight.count, 0};
  shot.hero = place(shot.world, shot.body, shot.view.point(start), shot.hero.up);
  shot.camera.heading = shot.view.direction({way, 0, 0});
  double height = shot.view.point_back(shot.look().eye).y;
  double rise = 0;
  double jolt = 0;
  for (int tick = 0; tick < (length + 6) / (5 * speed_share) * 64; ++tick) {
    const CameraView seen = shot.play({.move = {way * speed_share, 0, 0}});
    const double next = shot.view.point_back(seen.eye).y;
    jolt = std::max(jolt, std::abs(next - height - rise));
    rise = next - std::exchange(height, next);
  }
  EXPECT_NEAR(shot.view.point_back(shot.hero.position).y, flight.rise * flight.count - start.y, 0.05);
  return jolt;
}

TEST(Boom, IsNotJoltedUpOrDownStairs) {
  for (const View& view : views()) {
    for (const auto& [rise, tread] : {std::pair{0.3, 0.3}, {0.3, 0.45}, {0.3, 0.8}, {0.18, 0.28}, {0.2, 0.2}}) {
      const Stairs flight{.rise = rise, .tread = tread, .count = 20};
      for (const auto& [way, speed_share, pitch] : Cases(Numbers{1, -1}, Numbers{0.4, 1}, Numbers{15, 35})) {
        FollowedCharacter shot(flat_ground() + stairs(flight), view);
        shot.camera.pitch = pitch;
        EXPECT_LT(greatest_jolt(shot, flight, way, speed_share), 0.015) << rise << " by " << tread;
      }
    }
  }
}

TEST(Boom, IsNotShortenedByAWallOrALedgeAhead) {
  for (const Scene& scene : {flat_ground() + block({6, 0, -9}, {7, 9, 9}), block({-9, -9, -9}, {6, 0, 9})}) {
    FollowedCharacter shot(scene);
    for (int tick = 0; tick < 72; ++tick) ASSERT_EQ(shot.play({.move = {1, 0, 0}}).distance, 4.5);
  }
}

TEST(Boom, MakesUp63PercentOfARiseInTheRiseTimeAtAnyFrameRate) {
  for (const int frames : {1, 3, 9, 150}) {
    FollowedCharacter shot(Scene{});
    const double start = shot.look().eye.y;
    shot.hero.position.y = 0.1;
    EXPECT_NEAR(shot.look(0).eye.y, start, 1e-12);
    for (int frame = 0; frame < frames; ++frame) shot.look(shot.settings.rise_time / frames);
    EXPECT_NEAR(shot.look(0).eye.y - start, 0.1 * (1 - 1 / std::numbers::e), 1e-5);
  }
}

TEST(Boom, TrailsAFallByNoMoreThanItsLagAndDoesNotBounceAfterIt) {
  for (const auto& [frame_rate, speed] : Cases(Numbers{20, 60, 240}, Numbers{2, 8, 50})) {
    FollowedCharacter shot(Scene{});
    const double start = shot.look().eye.y;
    for (int frame = 1; frame <= 2 * frame_rate; ++frame) {
      shot.hero.position.y = -speed * std::min(frame / frame_rate, 1.0);
      const double lag = shot.look(1 / frame_rate).eye.y - start - shot.hero.position.y;
      ASSERT_LE(lag, shot.settings.max_lag + 1e-9);
      ASSERT_GE(lag, -0.01);
    }
  }
}

TEST(Boom, MeetsAMovingSolidWhereItIsDrawn) {
  World world;
  const ObjectId carriage = world.add(Box{.size = {0.1, 9, 9}, .center = {-2, 0, 0}}).value();
  world.next_tick();
  world.move_to(carriage, {{1, 0, 0}});
  const auto distance_at = [&](double fraction) {
    CameraState state{.heading = {1, 0, 0}, .pitch = 0};
    return follow(world, {}, state, {.position = {fraction, 0, 0}, .fraction = fraction}, {}, 0).value().distance;
  };
  EXPECT_NEAR(distance_at(1), 1.8, 0.02);
  for (const double fraction : {0.0, 0.25, 0.9}) EXPECT_NEAR(distance_at(fraction), distance_at(1), 1e-9);
}

TEST(Camera, TakesANegativeFrameTimeAsNone) {
  FollowedCharacter shot(flat_ground() + wall_behind(1));
  shot.play({.move = {1, 0, 0}, .jump = true});
  const CameraState before = shot.camera;
  const CameraView at_once = shot.look(0, {.yaw = 170});
  for (const double seconds : {-1e-9, -0.004, -3.0}) {
    shot.camera = before;
    EXPECT_EQ(shot.look(seconds, {.yaw = 170}), at_once);
  }
}

TEST(Camera, KeepsItsHeadingAndHeightRightRoundAPlanet) {
  FollowedCharacter shot(ball({0, -10, 0}, 10));
  for (int degrees = 0; degrees <= 360; ++degrees) {
    const Rotation turn = Rotation::about({0, 0, -1}, degrees);
    shot.hero.up = rotate(turn, {0, 1, 0});
    shot.hero.position = Vec3{0, -10, 0} + shot.hero.up * 10.005;
    const CameraView seen = shot.look();
    ASSERT_TRUE(is_near(seen.right, {0, 0, 1}, 1e-9));
    ASSERT_TRUE(is_near(seen.eye + seen.forward * 4.5, shot.hero.position + shot.hero.up * 1.44, 1e-9));
  }
}

TEST(Camera, SaysWhenItIsBuried) {
  FollowedCharacter shot(block({-9, -9, -9}, {9, 9, 9}));
  const CameraView seen = shot.look();
  EXPECT_TRUE(seen.buried);
  EXPECT_TRUE(is_finite(seen.eye));
  EXPECT_GT(seen.near_distance, 0);
}

TEST(Camera, DoesNotAllocate) {
  FollowedCharacter shot(flat_ground() + wall_behind(1) + post_behind(0.5));
  const std::size_t before = allocation_count();
  for (int frame = 0; frame < 36; ++frame) shot.look(0.01, {.yaw = 10});
  EXPECT_EQ(allocation_count(), before);
}

TEST(Camera, NamesABadValueAndChangesNothing) {
  using S = CameraSettings;
  const std::array<std::pair<std::string, double S::*>, 11> fields{{{"distance", &S::distance},
                                                                    {"pivot_share", &S::pivot_share},
                                                                    {"min_pitch", &S::min_pitch},
                                                                    {"max_pitch", &S::max_pitch},
                                                                    {"field_of_view", &S::field_of_view},
                                                                    {"aspect", &S::aspect},
                                                                    {"near_distance", &S::near_distance},
                                                                    {"ease_out_time", &S::ease_out_time},
                                                                    {"rise_time", &S::rise_time},
                                                                    {"max_lag", &S::max_lag},
                                                                    {"thin_size", &S::thin_size}}};
  CameraState state;
  const auto refusal = [&](const S& settings, const CameraTarget& target, const CameraInput& input, double seconds) {
    return follow(World(), settings, state, target, input, seconds).error().message;
  };
  for (const auto& [name, field] : fields) {
    for (const double bad : {-100.0, infinity, not_a_number}) {
      S settings;
      settings.*field = bad;
      EXPECT_TRUE(refusal(settings, {}, {}, 0).starts_with(name + ": ")) << name;
    }
  }
  EXPECT_TRUE(refusal({}, {.position = {not_a_number, 0, 0}}, {}, 0).starts_with("target.position: "));
  EXPECT_TRUE(refusal({}, {.up = {}}, {}, 0).starts_with("target.up: "));
  EXPECT_TRUE(refusal({}, {.height = 0}, {}, 0).starts_with("target.height: "));
  EXPECT_TRUE(refusal({}, {}, {.yaw = infinity}, 0).starts_with("input: "));
  EXPECT_TRUE(refusal({}, {}, {}, not_a_number).starts_with("seconds: "));
  EXPECT_TRUE(refusal({}, {.fraction = not_a_number}, {}, 0).starts_with("target.fraction: "));
  EXPECT_EQ(state, CameraState{});
}

}  // namespace camera_test
}  // namespace surefoot::tests
