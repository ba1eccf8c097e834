// The same bits whatever the scale, thread or instruction set, and no allocation.

#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <bit>
#include <set>
#include <string>
#include <thread>
#include <type_traits>

#include "support/allocations.hpp"
#include "support/player.hpp"
#include "surefoot/simd.hpp"

namespace surefoot::tests {
namespace determinism_test {

static_assert(std::is_trivially_copyable_v<CharacterState>);

constexpr int tour_count = 8;
constexpr int tour_ticks = 400;

/// A hash of exact bits, in which 0 and -0 differ.
class Digest {
 public:
  void add(double number) { value_ = Random(value_ ^ std::bit_cast<std::uint64_t>(number)).bits(); }
  void add(const Vec3& vector) {
    for (const double number : {vector.x, vector.y, vector.z}) add(number);
  }
  void add(const Part& part) { add(Vec3{1.0 * part.object.index, 1.0 * part.triangle, 0}); }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

/// Wanders through clutter, asking each kind of query on the way, and notes all results in the scene's units.
class Tour {
 public:
  Tour(const World& world, double scale, int seed)
      : world_(world),
        scale_(scale),
        settings_(View{.scale = scale}.of(CharacterSettings{.kill_y = -5})),
        random_(seed) {
    state_ = place(world, settings_, Vec3{random_.between(-5, 5), 7, random_.between(-5, 5)} * scale);
  }

  std::uint64_t play(Scratch& scratch, int ticks = tour_ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      if (random_.chance(0.05)) input_ = {random_.point(1), random_.chance(0.4), random_.chance(0.1)};
      if (random_.chance(0.05)) {
        note(move(world_, settings_, state_, random_.point(2) * scale_, 1.0 / 60, scratch));
      } else {
        note(step(world_, settings_, state_, input_, 1.0 / 60, scratch));
      }
      if (tick % 4 == 0) look_around();
    }
    return digest_.value();
  }

 private:
  void note(const Part& part, const Vec3& point, const Vec3& normal, double number) {
    digest_.add(part);
    digest_.add(point / scale_);
    digest_.add(normal);
    digest_.add(number);
  }

  void note(const StepResult& result) {
    digest_.add(state_.position / scale_);
    digest_.add(state_.velocity / scale_);
    note(state_.ground, state_.ground.point, state_.ground.normal, state_.ground.foot_drop / scale_);
    for (const Contact& contact : result.contacts)
      note(contact, contact.point, contact.normal, contact.impact_speed / scale_);
    for (const Leg& leg : result.legs) note({}, leg.to, {}, leg.end);
    for (const Event& event : result.events) digest_.add(event.fraction);
  }

  void look_around() {
    Capsule body = body_of(settings_, state_);
    const Vec3 way = random_.point(5) * scale_;
    for (const auto& hit :
         {world_.cast_ray(body.b, way), world_.cast(body, way), world_.cast(Sphere{body.b, body.radius}, way)}) {
      if (hit) note(*hit, hit->point, hit->normal, hit->fraction);
    }
    if (const auto near = world_.closest_point(body.b)) note(*near, near->point, near->normal, near->distance / scale_);
    digest_.add(Part{world_.object_at(body.a + way)});
    body.radius *= 3;
    std::array<WorldSeparation, 16> found{};
    world_.overlap(body, found);
    for (const WorldSeparation& one : found) note(one, one.point, one.normal, one.distance / scale_);
  }

  const World& world_;
  double scale_;
  CharacterSettings settings_;
  Random random_;
  CharacterState state_;
  Input input_;
  Digest digest_;
};

Scene park() {
  Random random(7);
  const Scene ground = rough_ground(random, 48, 12, 0.3);
  return ground + clutter(random, 60, 10) + stairs({.kind = StairKind::mesh, .count = 4});
}

std::vector<std::uint64_t> tours(const World& world, double scale = 1) {
  Scratch scratch;
  std::vector<std::uint64_t> digests(tour_count);
  for (int seed = 0; seed < tour_count; ++seed) digests[seed] = Tour(world, scale, seed).play(scratch);
  return digests;
}

TEST(SameBits, AtAnyPowerOfTwoScale) {
  const auto expected = tours(build_world(park()));
  for (const double scale : {0x1p-10, 0x1p-6, 0x1p4, 0x1p9}) {
    EXPECT_EQ(tours(build_world(View{.scale = scale}.of(park())), scale), expected) << scale;
  }
}

TEST(SameBits, OnManyThreadsAtOnce) {
  const World world = build_world(park());
  std::array<std::vector<std::uint64_t>, 4> results;
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (auto& result : results) threads.emplace_back([&] { result = tours(world); });
  for (std::thread& thread : threads) thread.join();
  for (const auto& result : results) EXPECT_EQ(result, results[0]);
  EXPECT_EQ(tours(world), results[0]);
}

TEST(SameBits, WhateverTheScratchWasLastUsedFor) {
  const World world = build_world(park());
  Tour alone(world, 1, 1);
  Tour sharing(world, 1, 1);
  Tour other(world, 1, 2);
  Scratch shared;
  for (int tick = 0; tick < tour_ticks; ++tick) {
    Scratch fresh;
    other.play(shared, 1);
    ASSERT_EQ(sharing.play(shared, 1), alone.play(fresh, 1)) << "tick " << tick;
  }
}

TEST(SameBits, WhateverElseIsOrWasInTheWorld) {
  World world = build_world(park());
  const auto expected = tours(world);
  for (const ObjectId id : world.objects()) {
    const Transform home = world.find(id)->transform;
    world.set_transform(id, {.position = {500, 0, 3.0 * id.index}});
    world.add(Sphere{{-500, 0, 3.0 * id.index}, 1}).value();
    world.set_transform(id, home);
  }
  EXPECT_EQ(tours(world), expected);
}

TEST(SameBits, OnEveryInstructionSet) {
  const auto expected = tours(build_world(park()));
  const std::string usual = simd_target();
  std::set<std::string> used;
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
    hwy::SetSupportedTargetsForTest(left & -left);
    if (used.insert(simd_target()).second) {
      EXPECT_EQ(tours(build_world(park())), expected) << simd_target();
    }
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_TRUE(used.contains(hwy::TargetName(HWY_SCALAR)) || used.contains(hwy::TargetName(HWY_EMU128)));
  if ((hwy::SupportedTargets() & HWY_AVX2) != 0) {
    EXPECT_TRUE(used.contains("AVX2"));
    EXPECT_TRUE(usual.starts_with("AVX")) << "the widest kernels are not the ones that run: " << usual;
  }
}

TEST(Allocation, HappensInNoStepOrQuery) {
  const std::size_t at_start = allocation_count();
  const World world = build_world(park() + placed(tiled_ground(Tiling::grid), {{0, 0.8, 0}, {}, {0.2, 1, 0.2}}));
  Scratch scratch;
  EXPECT_GT(allocation_count(), at_start) << "the counter does not work";
  for (int seed = 0; seed < tour_count; ++seed) {
    Tour tour(world, 1, seed);
    const std::size_t before = allocation_count();
    tour.play(scratch);
    EXPECT_EQ(allocation_count(), before);
  }
}

}  // namespace determinism_test
}  // namespace surefoot::tests
