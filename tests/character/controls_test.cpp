// Speeds, crouching, `move`, settings and bad arguments.

#include <string>

#include "support/player.hpp"

namespace surefoot::tests {
namespace controls_test {

constexpr Input crouch{.crouch = true};
constexpr Input crawl{.move = {1, 0, 0}, .crouch = true};

TEST(Input, IsAShareOfTheSpeedClampedToOneAndLaidLevel) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground());
    player.hold(0.1);
    EXPECT_TRUE(is_near(player.hold(1, {.move = {0.25, 0, 0}}).travel(), {1, 0, 0}, 1e-3));
    EXPECT_TRUE(is_near(player.hold(1, {.move = {30, 0, 40}}).travel(), {2.4, 0, 3.2}, 1e-3));
    EXPECT_TRUE(is_near(player.hold(1, {.move = {0.5, 0.5, 0}}).travel(), {2, 0, 0}, 1e-3));
    EXPECT_TRUE(is_near(player.hold(1, {.move = {0, 1, 0}}).travel(), {}, 1e-3));
  }
}

TEST(Speeds, HaveTheirOwnSpeeds) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground(), {.settings = {.walk_speed = 1.5, .crouch_speed = 1, .run_up_time = 0}});
    EXPECT_NEAR(player.hold(1, {.move = {1, 0, 0}, .walk = true}).travel().x, 1.5, 1e-3);
    EXPECT_NEAR(player.hold(1, crawl).travel().x, 1, 1e-3);
  }
}

TEST(RunUpTime, IsTheTimeToReachFullSpeedAndToStop) {
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 240})) {
    Player player(view, flat_ground(), {.rate = rate, .settings = {.run_up_time = 0.5}});
    EXPECT_NEAR(player.hold(0.25, forward).last().velocity.x, 2, 1e-3);
    EXPECT_NEAR(player.hold(0.25, forward).last().velocity.x, 4, 1e-3);
    EXPECT_NEAR(player.hold(0.25, forward).last().velocity.x, 4, 1e-3);
    EXPECT_NEAR(player.hold(0.25).last().velocity.x, 2, 1e-3);
    EXPECT_NEAR(player.hold(0.25).last().velocity.x, 0, 1e-3);
  }
}

TEST(Crouching, LowersTheHeadAndNeverLiftsTheFeet) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground());
    player.hold(0.1);
    EXPECT_LT(player.hold(0.5, crouch).wander(), 1e-5);
    EXPECT_NEAR(player.now().height, 1, 1e-9);
    EXPECT_NEAR(player.hold(0.5).last().height, 1.8, 1e-9);
    player.hold(0.1, jump);
    EXPECT_NEAR(player.hold(1, {.jump = true, .crouch = true}).highest(), 0.9, 2 * skin);
  }
}

TEST(Crouching, PassesALowRoofAndEndsOnlyWhereThereIsRoom) {
  const NamedScenes roofs{{"box", block({1, 1.1, -9}, {4, 3, 9})},
                          {"sheet", extruded({{1, 1.1}, {4, 1.1}})},
                          {"rail", pole({1, 1.15, 0}, {4, 1.15, 0}, 0.05)}};
  for (const auto& [view, roof] : Cases(views(), roofs)) {
    Player player(view, flat_ground() + roof.scene);
    EXPECT_NEAR(player.hold(1, crawl).end().x, 2, 0.01);
    const Stretch rest = player.hold(0.5);
    EXPECT_LT(rest.last().height, 1.1);
    EXPECT_LT(rest.wander(), 1e-5);
    EXPECT_NEAR(player.hold(2, forward).last().height, 1.8, 1e-9);
  }
}

TEST(Up, MayChangeEveryTickOnASmallPlanet) {
  const World world = build_world(ball({}, 10));
  Scratch scratch;
  CharacterState state = place(world, nimble, {0, 10, 0});
  for (int tick = 0; tick < 800; ++tick) {
    state.up = normalized(state.position);
    step(world, nimble, state, {.move = cross(state.up, {0, 0, 1})}, 1.0 / 60, scratch);
    ASSERT_TRUE(state.grounded && !state.stuck) << tick;
    ASSERT_NEAR(length(state.position), 10 + skin, skin) << tick;
  }
  EXPECT_NEAR(atan2_degrees(state.position.x, state.position.y), 22, 2) << "a lap and a little";
}

TEST(Move, GoesExactlyWhereItIsToldWithNoGravity) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground(), {.at = {0, 3, 0}});
    EXPECT_LT(player.shift({}, 30).wander(), 1e-9);
    EXPECT_TRUE(is_near(player.shift({0.1, 0.02, -0.3}, 10).travel(), {1, 0.2, -3}, 1e-5));
    EXPECT_TRUE(is_near(player.now().velocity, {6, 1.2, -18}, 1e-3));
  }
}

TEST(Move, LandsAndLeavesTheGround) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground(), {.at = {0, 3, 0}});
    EXPECT_EQ(player.shift({0, -100, 0}, 2).count(EventType::landed), 1);
    EXPECT_TRUE(is_near(player.now().position, {}, 2 * skin));
    EXPECT_NEAR(player.shift({0.1, 0.05, 0}).travel().y, 0.05, 1e-4);
    EXPECT_FALSE(player.now().grounded);
  }
}

TEST(Move, SlidesAlongWalls) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground() + block({1, 0, -9}, {2, 3, 9}));
    EXPECT_TRUE(is_near(player.shift({50, 0, 5}).end(), {1 - radius, 0, 5}, 3 * skin));
  }
}

TEST(Move, ClimbsAndDescendsWithOrWithoutTheGamesOwnGravity) {
  const NamedScenes ways{{"stairs", stairs({})}, {"slope", ramp(35, 2, 1)}};
  for (const auto& [view, way, pull] : Cases(views(), ways, Numbers{0, -0.01})) {
    Player player(view, flat_ground() + way.scene);
    const Stretch up = player.shift({0.05, pull, 0}, 120);
    const Stretch down = player.shift({-0.05, pull, 0}, 120);
    EXPECT_NEAR(up.end().y, 2, 2 * skin);
    EXPECT_NEAR(down.end().y, 0, 2 * skin);
    EXPECT_EQ(up.ticks_in_air() + down.ticks_in_air(), 0);
  }
}

TEST(Move, DownwardDoesNotCreepOnAWalkableSlope) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, ramp(40), {.at = {4, 3, 0}});
    player.shift({0, -0.1, 0}, 20);
    EXPECT_LT(player.shift({0, -0.1, 0}, 60).wander(), 1e-4);
  }
}

TEST(ForHeight, GivesSettingsThatWorkAtAnySize) {
  for (const double height : {0.03, 0.3, 1.8, 30.0}) {
    SCOPED_TRACE(height);
    const CharacterSettings settings = CharacterSettings::for_height(height);
    EXPECT_FALSE(validate(settings).has_value());
    EXPECT_DOUBLE_EQ(settings.radius, height / 6);
    const View view{.scale = height / 1.8};
    Player player({}, view.of(flat_ground() + stairs({})), {.speed = settings.run_speed, .settings = settings});
    EXPECT_TRUE(is_near(view.point_back(player.hold(2, forward).end()), {9.7, 2, 0}, 0.3));
    EXPECT_NEAR(player.hold(1, jump).highest() / view.scale, 3, 2 * skin);
  }
}

TEST(Validate, NamesTheSettingThatIsOutOfRange) {
  struct Range {
    const char* name;
    double CharacterSettings::*field;
    double too_low;
    double too_high;
  };
  using S = CharacterSettings;
  const std::vector<Range> ranges{{"height", &S::height, 0, infinity},
                                  {"radius", &S::radius, 0, 0.91},
                                  {"crouch_height", &S::crouch_height, 0.59, 1.81},
                                  {"step_height", &S::step_height, -0.01, 0.91},
                                  {"max_slope", &S::max_slope, -1, 89.5},
                                  {"run_speed", &S::run_speed, -1, infinity},
                                  {"walk_speed", &S::walk_speed, -1, infinity},
                                  {"crouch_speed", &S::crouch_speed, -1, infinity},
                                  {"run_up_time", &S::run_up_time, -1, infinity},
                                  {"air_control", &S::air_control, -0.1, 1.1},
                                  {"gravity", &S::gravity, -1, infinity},
                                  {"max_fall_speed", &S::max_fall_speed, 0, not_a_number},
                                  {"jump_height", &S::jump_height, -1, infinity},
                                  {"jump_cut", &S::jump_cut, -0.1, 1.1},
                                  {"coyote_time", &S::coyote_time, -1, not_a_number},
                                  {"jump_buffer_time", &S::jump_buffer_time, -1, not_a_number},
                                  {"kill_y", &S::kill_y, not_a_number, not_a_number}};
  for (const Range& range : ranges) {
    for (const double bad : {range.too_low, range.too_high, not_a_number}) {
      CharacterSettings settings;
      settings.*range.field = bad;
      const std::string message = validate(settings).value_or(Error{}).message;
      EXPECT_TRUE(message.starts_with(std::string(range.name) + ":"))
          << range.name << " = " << bad << " gave: " << message;
    }
  }
}

TEST(BadArguments, AreRefusedAndChangeNothing) {
  const World world = build_world(flat_ground());
  const CharacterState placed = place(world, nimble, {});
  Scratch scratch;
  const auto expect_refusal = [&](const CharacterSettings& settings, const Vec3& way, double dt) {
    CharacterState state = placed;
    EXPECT_EQ(step(world, settings, state, {.move = way, .jump = true}, dt, scratch).status, StepStatus::bad_argument);
    const StepResult result = move(world, settings, state, way, dt, scratch);
    EXPECT_EQ(result.status, StepStatus::bad_argument);
    EXPECT_TRUE(state == placed && result.legs.empty() && result.events.empty() && result.contacts.empty());
  };
  for (const double dt : {0.0, -0.1, infinity, not_a_number}) expect_refusal(nimble, {1, 0, 0}, dt);
  for (const double x : {infinity, not_a_number}) expect_refusal(nimble, {x, 0, 0}, 0.1);
  expect_refusal({.radius = -1}, {1, 0, 0}, 0.1);

  for (Vec3 CharacterState::*field : {&CharacterState::position, &CharacterState::velocity, &CharacterState::up}) {
    CharacterState state = placed;
    (state.*field).x = not_a_number;
    EXPECT_EQ(step(world, nimble, state, forward, 0.1, scratch).status, StepStatus::bad_argument);
  }
}

TEST(ExtremeArguments, ThatAreLegalKeepTheBodyInItsRoom) {
  const Scene room = inside_out(mesh_block({-5, 0, -5}, {5, 4, 5}));
  for (const auto& [rate, speed] : Cases(Numbers{1e-3, 1, 1e9}, Numbers{1e-12, 4, 1e6})) {
    Player player({}, room, {.rate = rate, .speed = speed});
    for (int tick = 0; tick < 20; ++tick) player.tick({.move = heading(tick * 50).move, .jump = tick % 3 == 0});
    EXPECT_LT(length(player.now().position), 8);
  }
}

}  // namespace controls_test
}  // namespace surefoot::tests
