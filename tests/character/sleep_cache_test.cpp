// A body that stands still sleeps: its steps are skipped. That must change nothing but the time that they take.

#include <algorithm>
#include <functional>

#include "character/common/scratch_data.hpp"
#include "support/allocations.hpp"
#include "support/player.hpp"

namespace surefoot::tests {
namespace sleep_cache_test {

constexpr double tick_length = 1.0 / 60;

bool is_same_contact(const Contact& a, const Contact& b) {
  return a.object == b.object && a.triangle == b.triangle && a.point == b.point && a.normal == b.normal &&
         a.impact_speed == b.impact_speed && a.fraction == b.fraction;
}

/// A body beside a twin whose every tick is played, since its scratch keeps notes.
struct Twins {
  World world;
  CharacterSettings settings;
  CharacterState state;
  Input input;
  double dt = tick_length;
  Scratch scratch;
  Scratch noting;

  Twins(const Scene& scene, const Vec3& position) : world(build_world(scene)), state(place(world, settings, position)) {
    noting.keep_notes(true);
  }

  [[nodiscard]] bool is_asleep() {
    const StepKey bits = step_key(world.data(), settings, state, input, dt);
    return scratch.data().sleep_cache.find(world.data(), settings.filter, state, bits) != nullptr;
  }

  /// Whether the next tick is spared the search for a way out of an overlap.
  [[nodiscard]] bool is_known_stuck() {
    const StepKey bits = depenetration_key(settings, state, state.height);
    return scratch.data().sleep_cache.find(world.data(), settings.filter, state, bits) != nullptr;
  }

  testing::AssertionResult play(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      CharacterState twin = state;
      const StepResult expected = step(world, settings, twin, input, dt, noting);
      const StepResult result = step(world, settings, state, input, dt, scratch);
      if (step_key(world.data(), settings, state, input, dt) != step_key(world.data(), settings, twin, input, dt) ||
          result.status != expected.status || result.turn != expected.turn ||
          result.events.size() != expected.events.size() || result.legs.size() != expected.legs.size() ||
          !std::ranges::equal(result.contacts, expected.contacts, is_same_contact)) {
        return testing::AssertionFailure() << "tick " << tick << ": " << state.position << " and " << twin.position;
      }
      world.next_tick();
    }
    return testing::AssertionSuccess();
  }
};

TEST(Sleep, ComesOnAnyGroundThatCanBeStoodOn) {
  Random random(3);
  const NamedScenes grounds{{"box", flat_ground()},
                            {"ramp", ramp(30, 3, -2)},
                            {"edge of a stair", placed(stairs({}), {{-1.2, 0, 0}}) + flat_ground()},
                            {"gully", gully(60)},
                            {"ball", ball({0.2, -2, 0}, 2)},
                            {"mesh", rough_ground(random, 16, 4, 0.2)}};
  for (const auto& [ground] : Cases(grounds)) {
    Twins twins(ground.scene, {0, 1.5, 0});
    ASSERT_TRUE(twins.play(120));
    EXPECT_TRUE(twins.is_asleep());
  }
}

struct Disturbance {
  const char* name;
  std::function<void(Twins&, ObjectId floor)> apply;

  friend std::ostream& operator<<(std::ostream& out, const Disturbance& one) { return out << one.name; }
};

const Box crate{.size = {1, 1, 1}};

std::vector<Disturbance> changes_to_the_world() {
  const Transform beside{{0.7, 0.5, 0}};
  const auto far_crate = [](Twins& t) { return t.world.objects().back(); };
  return {{"floor removed", [](Twins& t, ObjectId floor) { t.world.remove(floor); }},
          {"floor lowered",
           [](Twins& t, ObjectId floor) {
             t.world.set_transform(floor, {{0, -2, 0}});
           }},
          {"floor moving",
           [](Twins& t, ObjectId floor) {
             t.world.move_to(floor, {{0.1, 0, 0}});
           }},
          {"floor on no layer", [](Twins& t, ObjectId floor) { t.world.set_options(floor, {.layers = 0}); }},
          {"floor reshaped",
           [](Twins& t, ObjectId floor) {
             t.world.set_shape(floor, Sphere{{0, -3, 0}, 1});
           }},
          {"crate added", [=](Twins& t, ObjectId) { t.world.add(crate, beside).value(); }},
          {"crate brought", [=](Twins& t, ObjectId) { t.world.set_transform(far_crate(t), beside); }},
          {"crate flying through",
           [=](Twins& t, ObjectId) {
             t.world.move_to(far_crate(t), {{-9, 0.5, 0}});
           }},
          {"crate for floor",
           [=](Twins& t, ObjectId floor) {
             t.world.remove(floor);
             t.world.set_transform(far_crate(t), beside);
           }},
          {"another world with as many changes", [](Twins& t, ObjectId) {
             const World other = build_world(block({-9, -3, -9}, {9, -2, 9}) + ball({9, 0, 0}, 1));
             t.world = other;
           }}};
}

std::vector<Disturbance> changes_to_the_arguments() {
  return {{"jump", [](Twins& t, ObjectId) { t.input.jump = true; }},
          {"crouch", [](Twins& t, ObjectId) { t.input.crouch = true; }},
          {"turn", [](Twins& t, ObjectId) { t.input.facing = 90; }},
          {"run", [](Twins& t, ObjectId) { t.input.move.x = 1; }},
          {"launch", [](Twins& t, ObjectId) { t.state.velocity.y = 5; }},
          {"up", [](Twins& t, ObjectId) { t.state.up.y = -1; }},
          {"filter", [](Twins& t, ObjectId floor) { t.settings.filter.ignore = floor; }},
          {"kill height", [](Twins& t, ObjectId) { t.settings.kill_y = 1; }}};
}

TEST(Sleep, EndsWithAnyChangeThatMatters) {
  for (const auto& list : {changes_to_the_world(), changes_to_the_arguments()}) {
    for (const auto& [disturbance] : Cases(list)) {
      Twins twins(flat_ground() + Scene{{{crate, {{9, 0.5, 0}}}}}, {});
      ASSERT_TRUE(twins.play(5));
      ASSERT_TRUE(twins.is_asleep());
      const CharacterState before = twins.state;
      disturbance.apply(twins, twins.world.objects().front());
      EXPECT_FALSE(twins.is_asleep());
      EXPECT_TRUE(twins.play(1));
      EXPECT_NE(twins.state, before) << "the change did not matter";
      EXPECT_TRUE(twins.play(30));
    }
  }
}

TEST(Sleep, LastsWhileThingsChangeFarAway) {
  Twins twins(flat_ground() + ball({9, 1, 0}, 1), {});
  const ObjectId far = twins.world.objects().back();
  for (int tick = 0; tick < 20; ++tick) {
    twins.world.move_to(far, {{0, 0, 0.1 * (tick + 1)}});
    twins.world.add(crate, {{-9, 1.0 * tick, 0}}).value();
    EXPECT_EQ(twins.is_asleep(), tick > 1) << "tick " << tick;
    ASSERT_TRUE(twins.play(1));
  }
}

TEST(Sleep, NeverShowsInAWorldThatChangesAtRandom) {
  int slept = 0;
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Twins twins(flat_ground() + clutter(random, 12, 3), {0, 4, 0});
    for (int round = 0; round < 30; ++round) {
      const std::vector<ObjectId> ids = twins.world.objects();
      const ObjectId id = ids[1 + random.below(static_cast<int>(ids.size()) - 1)];
      Transform transform = twins.world.find(id)->transform;
      transform.position = twins.state.position + random.point(3);
      const int change = random.below(3);
      if (change == 0) twins.world.set_transform(id, transform);
      if (change == 1) twins.world.move_to(id, transform);
      if (change == 2) twins.world.set_options(id, {.layers = random.chance(0.7) ? 1U : 0U, .one_way = round % 3 == 0});
      ASSERT_TRUE(twins.play(12)) << "seed " << seed << ", round " << round;
      slept += twins.is_asleep() ? 1 : 0;
    }
  }
  EXPECT_GT(slept, 200);
}

/// A slot that is too narrow for the body, and too deep to be pushed out of.
Scene slot() { return mesh_block({0.25, -9, -9}, {9, 9, 9}) + mesh_block({-9, -9, -9}, {-0.25, 9, 9}); }

TEST(AStuckBody, DoesNotSearchAgainWhateverIsPressedOrChangesFarAway) {
  for (const CharacterSettings& settings : {CharacterSettings{}, CharacterSettings::for_probes(1.8)}) {
    Twins twins(slot(), {});
    twins.settings = settings;
    ASSERT_TRUE(twins.play(2));
    for (int tick = 0; tick < 10; ++tick) {
      twins.input = {.move = {1, 0, 0.1 * tick}, .jump = tick % 2 == 0};
      twins.world.add(crate, {{30, 1.0 * tick, 0}}).value();
      ASSERT_TRUE(twins.play(1));
      EXPECT_TRUE(twins.state.stuck && twins.is_known_stuck());
    }
  }
}

TEST(AStuckBody, IsFreedOnceAWayOutOpens) {
  const std::vector<Disturbance> changes{
      {"wall removed", [](Twins& t, ObjectId wall) { t.world.remove(wall); }},
      {"wall put back",
       [](Twins& t, ObjectId wall) {
         t.world.set_transform(wall, {{1, 0, 0}});
       }},
      {"wall moving back",
       [](Twins& t, ObjectId wall) {
         t.world.move_to(wall, {{1, 0, 0}});
       }},
      {"wall ignored", [](Twins& t, ObjectId wall) { t.settings.filter.ignore = wall; }},
      {"teleport", [](Twins& t, ObjectId) { t.state.position.y = 9; }},
      {"shrunk", [](Twins& t, ObjectId) {
         t.settings.radius = 0.2;
         if (t.settings.probes) t.settings.probes->half_width = 0.2;
       }}};
  for (const auto& [change, is_box] : Cases(changes, std::vector{0, 1})) {
    Twins twins(slot(), {});
    if (is_box != 0) twins.settings = CharacterSettings::for_probes(1.8);
    ASSERT_TRUE(twins.play(3));
    ASSERT_TRUE(twins.is_known_stuck());
    change.apply(twins, twins.world.objects().front());
    // The box meets a moving solid where it starts the tick.
    EXPECT_TRUE(twins.play(1 + is_box));
    EXPECT_FALSE(twins.state.stuck);
  }
}

TEST(Sleep, OfMoreBodiesThanAScratchRemembersAllocatesNothing) {
  const World world = build_world(flat_ground());
  const CharacterSettings settings;
  Scratch scratch;
  std::vector<CharacterState> states(17000);
  for (std::size_t i = 0; i < states.size(); ++i) {
    states[i] = place(world, settings, {0.003 * static_cast<double>(i), 0, 0}, unit_y, scratch);
  }
  const std::size_t before = allocation_count();
  for (int tick = 0; tick < 4; ++tick) {
    for (CharacterState& state : states) {
      const StepResult result = step(world, settings, state, {}, tick_length, scratch);
      ASSERT_EQ(result.contacts.size(), 1U);
      ASSERT_EQ(result.contacts[0].point.x, state.position.x);
    }
  }
  EXPECT_EQ(allocation_count(), before);
}

}  // namespace sleep_cache_test
}  // namespace surefoot::tests
