#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/cases.hpp"
#include "surefoot/camera.hpp"

namespace surefoot::tests {
namespace first_person_test {

/// A character with an eye in its head.
struct Walker {
  Walker(const Scene& scene, const View& in_view)
      : view(in_view),
        world(build_world(view.of(scene))),
        body(view.of(CharacterSettings{})),
        hero(place(world, body, view.point({}), view.direction({0, 1, 0}))) {
    play({});
  }

  /// Returns the height of the eye.
  double play(Input input) {
    input.move = view.direction(input.move);
    step(world, body, hero, input, 1.0 / 64, scratch);
    const CameraTarget target{.position = hero.position, .up = hero.up, .height = hero.height, .stepped = hero.stepped};
    return view.point_back(follow(world, CameraSettings::first_person(body.height), camera, target, {}, 1.0 / 64)->eye)
        .y;
  }

  [[nodiscard]] double feet() const { return view.point_back(hero.position).y; }

  View view;
  World world;
  CharacterSettings body;
  CharacterState hero;
  CameraState camera;
  Scratch scratch{1};
};

TEST(AFirstPersonEye, IsSmoothUpAndDownStairs) {
  for (const auto& [view] : Cases(views())) {
    Walker walker(flat_ground() + stairs({.rise = 0.25, .tread = 0.45}), view);
    double eye = walker.play({});
    double feet = walker.feet();
    double eye_rise = 0;
    double feet_rise = 0;
    double eye_jolt = 0;
    double feet_jolt = 0;
    for (int tick = 0; tick < 200; ++tick) {
      const double next = walker.play({.move = {tick < 90 ? 1.0 : -1.0, 0, 0}});
      eye_jolt = std::max(eye_jolt, std::abs(next - eye - eye_rise));
      feet_jolt = std::max(feet_jolt, std::abs(walker.feet() - feet - feet_rise));
      eye_rise = next - std::exchange(eye, next);
      feet_rise = walker.feet() - std::exchange(feet, walker.feet());
    }
    EXPECT_LT(eye_jolt, 0.015);
    EXPECT_GT(feet_jolt, 0.08);
  }
}

TEST(AFirstPersonEye, FollowsJumpsAndLiftsExactly) {
  for (const auto& [view] : Cases(views())) {
    Walker walker(flat_ground(), view);
    const ObjectId lift = walker.world.objects()[0];
    for (int tick = 0; tick < 100; ++tick) {
      Transform pose = walker.world.find(lift)->transform;
      pose.position += view.vector({0, 0.05, 0});
      walker.world.next_tick();
      walker.world.move_to(lift, pose);
      const double eye = walker.play({.jump = tick > 20});
      EXPECT_NEAR(eye - walker.feet(), 1.62, 0.002);
    }
  }
}

TEST(AFirstPersonEye, EasesDownInACrouchAndStaysUnderALowCeiling) {
  Walker walker(flat_ground() + block({0.4, 1.05, -5}, {9, 1.1, 5}), {});
  EXPECT_GT(walker.play({.crouch = true}), 1.5);
  for (int tick = 0; tick < 64; ++tick) {
    const double eye = walker.play({.move = {1, 0, 0}, .crouch = true});
    EXPECT_TRUE(walker.hero.position.x < 0.4 || eye < 1.05) << tick;
  }
}

}  // namespace first_person_test
}  // namespace surefoot::tests
