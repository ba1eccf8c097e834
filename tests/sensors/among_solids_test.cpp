// Real bodies among solids that move and take sensors along: the capsule, the probe body and a member of a crowd.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sensors/sensing.hpp"
#include "support/environment.hpp"
#include "support/moving_scene.hpp"
#include "support/player.hpp"

namespace surefoot::tests {
namespace among_solids_test {

enum class BodyKind : std::uint8_t { capsule, probes, crowd };

const std::vector body_kinds{BodyKind::capsule, BodyKind::probes, BodyKind::crowd};

/// One body and what it senses. Attach the sensors first.
class SensingBody {
 public:
  SensingBody(MovingScene& scene, BodyKind kind, const Vec3& at, const CharacterSettings& settings = nimble)
      : scene_(scene), settings_(scene.view.of(settings)), memory_(scene.sensors) {
    const View& view = scene.view;
    const double half = settings_.radius;
    if (kind == BodyKind::probes)
      settings_.probes = {.half_width = half, .front = half, .back = half, .origin_height = 0};
    if (kind == BodyKind::crowd) {
      crowd_.add(scene.world, settings_, view.point(at), view.direction({0, 1, 0})).value();
      state_ = crowd_.states()[0];
    } else {
      state_ = place(scene.world, settings_, view.point(at), view.direction({0, 1, 0}));
    }
    // It faces along the scene's X axis in every view.
    state_.forward = view.direction({1, 0, 0});
  }

  Events tick(Input input) {
    scene_.next_tick();
    input.move = scene_.view.direction(input.move);
    if (crowd_.size() > 0) {
      crowd_.inputs()[0] = input;
      crowd_.step(scene_.world, scene_.dt);
      state_ = crowd_.states()[0];
      result_ = crowd_.result(0);
    } else {
      result_ = step(scene_.world, settings_, state_, input, scene_.dt, scratch_);
    }
    EXPECT_TRUE(sweep_.start(scene_.sensors, memory_, travel_of(settings_, state_, result_)));
    Events events;
    while (const auto event = sweep_.next()) events.push_back(*event);
    return events;
  }

  /// The events of so many seconds, as text.
  std::string hold(double seconds, const Input& input = idle) {
    Events all;
    for (long left = std::max(1L, std::lround(seconds / scene_.dt)); left > 0; --left) {
      for (const SensorEvent& event : tick(input)) all.push_back(event);
    }
    return text_of(all);
  }

  [[nodiscard]] Vec3 position() const { return scene_.view.point_back(state_.position); }
  [[nodiscard]] double height() const { return state_.height / scene_.view.scale; }
  [[nodiscard]] const CharacterState& state() const { return state_; }
  [[nodiscard]] const StepResult& result() const { return result_; }
  [[nodiscard]] const SensorMemory& memory() const { return memory_; }

 private:
  MovingScene& scene_;
  CharacterSettings settings_;
  CharacterState state_;
  StepResult result_;
  Crowd crowd_;
  Scratch scratch_{1};
  SensorMemory memory_;
  SensorSweep sweep_;
};

Box box_between(const Vec3& low, const Vec3& high) { return {high - low, (low + high) / 2}; }

/// Human, 3 cm, and turned.
std::vector<View> some_views() { return {views()[0], views()[1], views()[4]}; }

TEST(AHazard, BehindAMovingWallNeverHitsTheBodyThatTheWallPushes) {
  for (const auto& [view, kind, rate, speed, input] :
       Cases(some_views(), body_kinds, Numbers{20, 64}, Numbers{1, 5, 80},
             std::vector{idle, forward, running_jump, heading(60)})) {
    MovingScene scene(view, mesh_block({1, -1, -9}, {1.01, 4, 9}) + flat_ground(200), rate);
    scene.attach(0, SensorRole::hazard, box_between({1.01, 0, -8}, {2, 3, 8}));
    scene.drive(0, {-speed, 0, 0});
    SensingBody body(scene, kind, {});
    EXPECT_EQ(body.hold(1, input), "");
    EXPECT_LT(body.position().x, 0.71 - speed);
  }
}

TEST(AHazard, BehindARetreatingWallNeverHitsTheBodyThatFollowsIt) {
  for (const auto& [view, kind, speed] : Cases(some_views(), body_kinds, Numbers{0.5, 3})) {
    MovingScene scene(view, mesh_block({0.5, -1, -9}, {0.51, 4, 9}) + flat_ground(), 20);
    scene.attach(0, SensorRole::hazard, box_between({0.51, 0, -8}, {2, 3, 8}));
    scene.drive(0, {speed, 0, 0});
    EXPECT_EQ(SensingBody(scene, kind, {}).hold(1, forward), "");
  }
}

TEST(AHazard, BehindASwingingDoorNeverHitsTheBodyThatTheDoorSweepsAlong) {
  for (const auto& [view, kind, rate, spin] : Cases(some_views(), body_kinds, Numbers{20, 64}, Numbers{40, 400})) {
    MovingScene scene(view, mesh_block({0, -1, 0}, {30, 4, 0.02}) + flat_ground(), rate);
    scene.attach(0, SensorRole::hazard, box_between({1, 0, 0.02}, {20, 3, 0.5}));
    scene.drive(0, {}, {0, spin, 0});
    SensingBody body(scene, kind, {3, 0, -1});
    EXPECT_EQ(body.hold(80 / spin), "");
    EXPECT_LT(body.position().z, -3);
  }
}

TEST(AHazard, OnTheNearSideOfAMovingWallHitsOnceAtTheRightInstant) {
  for (const auto& [view, kind] : Cases(some_views(), body_kinds)) {
    MovingScene scene(view, mesh_block({1, -1, -9}, {1.1, 4, 9}) + flat_ground(), 20);
    scene.attach(0, SensorRole::hazard, box_between({0.8, 0, -8}, {1, 3, 8}));
    scene.drive(0, {-40, 0, 0});
    SensingBody body(scene, kind, {});
    const Events events = body.tick(idle);
    ASSERT_EQ(text_of(events), "hit:0");
    EXPECT_NEAR(events[0].fraction, 0.25, 1e-3);
    EXPECT_EQ(body.hold(0.5), "");
  }
}

TEST(ASensor, OnAPlatformFiresAsItWouldOnStillGround) {
  const std::vector<Vec3> velocities{{30, 0, 0}, {-30, 0, 0}, {5, 4, -60}, {0, -6, 0}};
  for (const auto& [view, kind, velocity] : Cases(some_views(), body_kinds, velocities)) {
    MovingScene scene(view, mesh_block({-9, -1, -9}, {9, 0, 9}), 20);
    scene.attach(0, SensorRole::hazard, box_between({-1, 0, -2}, {-0.31, 2, 2}));
    scene.attach(0, SensorRole::trigger, box_between({1, 0, -2}, {1.02, 2, 2}));
    scene.attach(0, SensorRole::hazard, box_between({2.4, 0, -2}, {3, 2, 2}));
    scene.drive(0, velocity);
    CharacterSettings settings = nimble;
    settings.run_speed = settings.crouch_speed = 2;
    SensingBody body(scene, kind, {}, settings);
    EXPECT_EQ(body.hold(0.1), "");
    // It stands up in every other tick.
    std::string seen;
    for (int tick = 0; tick < 20; ++tick) seen += text_of(body.tick({.move = forward.move, .crouch = tick % 2 == 0}));
    EXPECT_EQ(seen, "enter:1exit:1");
    EXPECT_NEAR(body.position().x - scene.solids[0].transform.position.x, 2, 0.01);
  }
}

TEST(AHazard, BesideARiderOfATurntableNeverHitsIt) {
  for (const auto& [view, kind, spin] : Cases(some_views(), body_kinds, Numbers{30, 200, -700})) {
    MovingScene scene(view, mesh_block({-9, -1, -9}, {9, 0, 9}), 20);
    scene.attach(0, SensorRole::hazard, box_between({3, 0, -2}, {4.69, 2, 2}));
    scene.attach(0, SensorRole::hazard, box_between({5.31, 0, -2}, {6, 2, 2}));
    scene.drive(0, {}, {0, spin, 0});
    EXPECT_EQ(SensingBody(scene, kind, {5, 0, 0}).hold(1), "");
  }
}

TEST(AHazard, AboveARoofThatSlidesAwayDoesNotHitTheBodyThatStandsUp) {
  for (const auto& [view, kind] : Cases(some_views(), body_kinds)) {
    MovingScene scene(view, mesh_block({4, 1.5, -2}, {6, 1.55, 2}) + flat_ground(), 20);
    scene.attach(0, SensorRole::hazard, box_between({4, 1.55, -2}, {6, 2, 2}));
    SensingBody body(scene, kind, {});
    scene.drive(0, {-5, 0, 0});
    EXPECT_EQ(body.hold(1, {.crouch = true}), "");
    scene.drive(0, {-60, 0, 0});
    EXPECT_EQ(text_of(body.tick(idle)), "");
    EXPECT_NEAR(body.height(), 1.8, 1e-9);
  }
}

// At 10 ticks a second the line between two ticks is 25 mm under the parabola.
TEST(AJump, IsJudgedAlongItsParabolaBetweenTwoTicks) {
  for (const auto& [view, margin] : Cases(some_views(), Numbers{0.002, -0.002})) {
    const CharacterSettings settings{.run_speed = 10, .run_up_time = 0, .gravity = 20, .jump_height = 0.625};
    // The top of the jump is after a quarter of a second, at x = 2.5.
    const double top = 0.625 + Player(View{}, flat_ground()).now().position.y;
    MovingScene scene(view, flat_ground(), 10);
    scene.attach(0, SensorRole::hazard, Capsule{{2.5, top - margin, -1}, {2.5, top - margin, 1}, 0});
    scene.attach(0, SensorRole::pickup, Sphere{{2.5, top + 1.8 - margin, 0}, 0});
    SensingBody body(scene, BodyKind::capsule, {}, settings);
    EXPECT_EQ(body.hold(0.4, running_jump), margin > 0 ? "pickup:1" : "hit:0");
  }
}

TEST(AJump, ClearsAnArcThatItsChordWouldHit) {
  const CharacterSettings settings{.run_speed = 40, .run_up_time = 0, .gravity = 20, .jump_height = 0.625};
  for (const auto& [clearance] : Cases(Numbers{0.62, 0.635})) {
    MovingScene scene({}, flat_ground(), 10);
    const Arc arc{5, 90, 0.1, clearance};
    scene.sensors.add({SensorRole::hazard, arc, {{10, 5, 0}, Rotation::about({0, 1, 0}, 90)}}).value();
    EXPECT_EQ(SensingBody(scene, BodyKind::capsule, {}, settings).hold(0.4, running_jump),
              clearance < 0.625 ? "" : "hit:0");
  }
}

TEST(AJump, DoesNotCurveThroughAThinCeilingIntoAHazard) {
  for (const auto& [view, kind] : Cases(some_views(), body_kinds)) {
    MovingScene scene(view, quad({-9, 2.415, -9}, {9, 2.415, -9}, {9, 2.415, 9}, {-9, 2.415, 9}) + flat_ground(), 10);
    scene.attach(0, SensorRole::hazard, box_between({-9, 2.416, -9}, {9, 3, 9}));
    EXPECT_EQ(SensingBody(scene, kind, {}, {.gravity = 20, .jump_height = 0.625}).hold(0.5, running_jump), "");
  }
}

/// A mesh block that is filled with a hazard, and how it moves.
struct SpinningBlock {
  Vec3 half_size;
  Transform pose;
  Vec3 velocity;
  Vec3 spin;
};

/// A probe body that starts at the origin of a floor, facing a still wall at `wall_x`.
struct BodyAmongBlocks {
  std::vector<SpinningBlock> blocks;
  double wall_x = 5;
  Vec3 move;
  double run_speed = nimble.run_speed;

  /// What befalls the body first in a tenth of a second: "crushed", the hits of a tick with no crush, or nothing.
  [[nodiscard]] std::string play(double rate) const {
    Scene solids;
    for (const SpinningBlock& each : blocks) solids += placed(mesh_block(-each.half_size, each.half_size), each.pose);
    MovingScene scene({}, solids + flat_ground() + mesh_block({wall_x, -1, -9}, {wall_x + 2, 9, 9}), rate);
    for (std::size_t index = 0; index < blocks.size(); ++index) {
      scene.attach(index, SensorRole::hazard, Box{(blocks[index].half_size - Vec3{0.006, 0.006, 0.006}) * 2});
      scene.drive(index, blocks[index].velocity, blocks[index].spin);
    }
    CharacterSettings settings = nimble;
    settings.run_speed = run_speed;
    SensingBody body(scene, BodyKind::probes, {}, settings);
    for (int tick = 0; tick < rate / 10; ++tick) {
      const Events events = body.tick({.move = move});
      if (std::ranges::count(body.result().events, EventType::crushed, &Event::type) > 0) return "crushed";
      if (!events.empty()) return text_of(events);
    }
    return "";
  }
};

TEST(AProbeBody, IsNotEnteredThroughItsTopByTheEdgeOfATumblingBlock) {
  const BodyAmongBlocks encounter{
      .blocks = {{{0.75, 1, 0.25}, {{-1, 0.25, -1.5}, Rotation::about({0, 1, 0}, 45)}, {1, 1, 9}, {}},
                 {{0.25, 1, 0.5}, {{-1.25, 2.5, -0.25}, Rotation::about({0, 0, 1}, 30)}, {6, 2, 1}, {0, 0, 400}}},
      .move = {-1, 0, -1}};
  EXPECT_EQ(encounter.play(20), "");
}

TEST(AProbeBody, SlidesOverTheSeamsOfTumblingBlocksThatPushItAlongAWall) {
  const BodyAmongBlocks encounter{
      .blocks = {{{0.5, 1, 0.25}, {{0, 0, -1}, Rotation::about({0, 1, 0}, 15)}, {0, -2, 4}, {200, 300, 0}},
                 {{1, 0.5, 0.25}, {{-1.5, 1.25, -0.75}, Rotation::about({0, 1, 0}, 60)}, {3, 1, 3}, {-400, 100, 0}}},
      .wall_x = 0.3};
  EXPECT_EQ(encounter.play(20), "");
}

TEST(AProbeBody, ThatStandsBetweenTwoSpinningBlocksPassesThroughTheCornerOfNeither) {
  const BodyAmongBlocks encounter{
      .blocks = {{{0.75, 0.5, 0.25}, {{0.5, 0.75, 1}, Rotation::about({0, 1, 0}, 75)}, {-2, 3, -6}, {400, 0, 200}},
                 {{0.25, 0.5, 0.5}, {{-1, 1.25, -0.75}, Rotation::about({0, 1, 0}, 60)}, {0, 3, 4}, {0, -200, 0}}}};
  EXPECT_EQ(encounter.play(20), "");
}

TEST(AProbeBody, WhoseRunASpinningBlockCutsOffDoesNotCatchUpThroughTheBlock) {
  const BodyAmongBlocks encounter{
      .blocks = {{{0.5, 0.5, 0.25}, {{-1, 0, 0.5}, Rotation::about({1, 0, 0}, 75)}, {3, -2, -2}, {0, 0, -300}}},
      .wall_x = 0.5,
      .move = {1, 0, 1},
      .run_speed = 30};
  EXPECT_EQ(encounter.play(20), "");
}

TEST(AProbeBody, IsCrushedAtAnyTickRateByASpinningBlockThatPinsItToAWallForAMoment) {
  const BodyAmongBlocks encounter{.blocks = {{{1, 0.5, 0.75}, {{-1.5, 2, -0.75}}, {9, -2, 5}, {0, 0, 600}}},
                                  .wall_x = 0.5,
                                  .move = {1, 0, 0},
                                  .run_speed = 20};
  for (const auto& [rate] : Cases(Numbers{20, 60, 1280})) EXPECT_EQ(encounter.play(rate), "crushed");
}

TEST(AProbeBody, ThatASwingingDoorPushesIsToldTheSpeedOfTheDoor) {
  for (const auto& [rate] : Cases(Numbers{20, 240})) {
    MovingScene scene({}, mesh_block({0, -1, 0}, {30, 4, 0.02}) + flat_ground(), rate);
    scene.drive(0, {}, {0, 60, 0});
    SensingBody body(scene, BodyKind::probes, {3, 0, -0.31});
    int pushes = 0;
    for (int tick = 0; tick < rate / 20; ++tick) {
      body.tick(idle);
      for (const Contact& contact : body.result().contacts) {
        if (contact.object.index != 0) continue;
        ++pushes;
        EXPECT_NEAR(contact.impact_speed, std::hypot(contact.point.x, contact.point.z) * std::numbers::pi / 3, 0.001);
      }
    }
    EXPECT_GT(pushes, 0);
  }
}

/// A room of still and moving solids. Each is filled with a hazard, and has a trigger round its position.
class HazardRoom {
 public:
  static constexpr std::size_t still_count = 4;
  static constexpr std::size_t solid_count = 10;
  /// How far the hazards are under the surfaces, and the triggers' radius.
  static constexpr double cover = radius / 50;
  static constexpr double trigger_radius = 2;

  HazardRoom(std::uint64_t seed, BodyKind kind)
      : random_(seed),
        kind_(kind),
        scene_(furnish(views()[seed / 3 % views().size()])),
        body_(scene_, kind, {0, 6, 0}, random_settings()) {}

  void play(int ticks) {
    for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
      SCOPED_TRACE(testing::Message() << "tick " << tick);
      if (random_.chance(0.08)) input_ = {random_.direction() * 2, random_.chance(0.3), random_.chance(0.2)};
      if (random_.chance(0.2)) steer_a_solid();
      check_tick();
    }
  }

  int ticks_touched = 0;
  int entries = 0;

 private:
  MovingScene furnish(const View& view) {
    Scene scene;
    std::vector<SensorShape> hazards;
    for (std::size_t solid = 0; solid < solid_count; ++solid) {
      const Transform pose{{random_.between(-5, 5), random_.between(0, 2.5), random_.between(-5, 5)},
                           random_.chance(0.5) ? random_.rotation() : Rotation{}};
      const Vec3 half{random_.magnitude(0.01, 2), random_.magnitude(0.2, 2), random_.magnitude(0.2, 2)};
      if (random_.chance(0.2)) {
        scene += placed(pole({0, -half.y, 0}, {0, half.y, 0}, half.z / 2), pose);
        hazards.emplace_back(Capsule{{0, -half.y, 0}, {0, half.y, 0}, half.z / 2 - cover});
      } else {
        // A box does not push the probe body, so it gets meshes.
        const bool is_mesh = random_.chance(0.5) || kind_ == BodyKind::probes;
        scene += placed(is_mesh ? mesh_block(-half, half) : block(-half, half), pose);
        hazards.emplace_back(Box{(half - Vec3{cover, cover, cover}) * 2});
      }
    }
    scene += inside_out(mesh_block({-7, 0, -7}, {7, 12, 7}));
    MovingScene room(view, scene, random_.chance(0.3) ? 20 : random_.between(20, 120));
    for (std::size_t solid = 0; solid < solid_count; ++solid) {
      room.attach(solid, SensorRole::hazard, hazards[solid]);
      room.attach(solid, SensorRole::trigger, Sphere{{}, trigger_radius});
    }
    return room;
  }

  CharacterSettings random_settings() {
    return {.run_speed = random_.magnitude(2, 30), .gravity = random_.between(10, 60)};
  }

  void steer_a_solid() {
    const std::size_t solid = still_count + random_.below(solid_count - still_count);
    const Vec3 target = random_.chance(0.7) ? body_.position() : random_.point(6);
    const double speed = random_.magnitude(0.3, random_.chance(0.1) ? 100 : 10);
    const Vec3 axis = random_.chance(0.4) ? random_.direction() : Vec3{};
    scene_.drive(solid, normalized(target - scene_.solids[solid].transform.position) * speed,
                 axis * random_.magnitude(5, 1000));
  }

  void check_tick() {
    const bool was_inside_a_solid = body_.state().crushed || body_.state().stuck;
    const Events events = body_.tick(input_);
    const StepResult& result = body_.result();
    const bool is_excused = was_inside_a_solid || body_.state().stuck ||
                            std::ranges::count(result.events, EventType::crushed, &Event::type) > 0;
    for (const SensorEvent& event : events) {
      EXPECT_TRUE(event.type != SensorEventType::hit || is_excused)
          << "was hit inside solid " << event.sensor / 2 << " at " << event.fraction;
      entries += event.type == SensorEventType::enter ? 1 : 0;
    }
    const auto is_moving = [](const Contact& contact) {
      return contact.object.index >= still_count && contact.object.index < solid_count;
    };
    ticks_touched += std::ranges::any_of(result.contacts, is_moving) ? 1 : 0;
    if (kind_ != BodyKind::probes) check_triggers();
  }

  void check_triggers() const {
    const Vec3 feet = body_.position();
    const double height = body_.result().crouched_height ? nimble.crouch_height : body_.height();
    for (std::size_t solid = 0; solid < solid_count; ++solid) {
      const Vec3 offset = scene_.solids[solid].transform.position - feet;
      const double gap =
          length(offset - Vec3{0, std::clamp(offset.y, radius, height - radius), 0}) - radius - trigger_radius;
      const bool is_inside = body_.memory().is_inside(static_cast<SensorId>(2 * solid + 1));
      EXPECT_TRUE(is_inside ? gap < radius / 500 : gap > -radius / 500) << "ends " << gap << " from trigger " << solid;
    }
  }

  Random random_;
  BodyKind kind_;
  MovingScene scene_;
  SensingBody body_;
  Input input_;
};

TEST(AnyBody, AmongMovingSolidsIsNeverHitByAHazardInsideOneAndMissesNoTrigger) {
  constexpr int ticks = 200;
  const std::uint64_t first = from_environment("SUREFOOT_PROPERTY_SEED", 0);
  const std::uint64_t rooms = (from_environment("SUREFOOT_PROPERTY_STEPS", 30'000) + ticks - 1) / ticks;
  std::uint64_t touched = 0;
  std::uint64_t entries = 0;
  for (std::uint64_t seed = first; seed < first + rooms && !HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "SUREFOOT_PROPERTY_SEED=" << seed);
    HazardRoom room(seed, body_kinds[seed % body_kinds.size()]);
    room.play(ticks);
    touched += room.ticks_touched;
    entries += room.entries;
  }
  if (rooms < 100 || HasFailure()) return;
  EXPECT_GT(touched, rooms * ticks / 50) << "it hardly ever touched a moving solid";
  EXPECT_GT(entries, rooms * 2);
}

}  // namespace among_solids_test
}  // namespace surefoot::tests
