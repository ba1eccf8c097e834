#include <algorithm>
#include <cmath>

#include "game/levels.hpp"
#include "support/cases.hpp"
#include "surefoot/trace.hpp"

// The classic behaviour, in a console game's whole units at 30 frames a second.

namespace surefoot::tests {
namespace objects_test {

const PlayerInput run{{.move = {0, 0, 1}}};
const PlayerInput walk{{.move = {0, 0, 1}, .walk = true}};
const PlayerInput leap{{.move = {0, 0, 1}, .jump = true}};

PlayerInput with_use(PlayerInput input) {
  input.use = true;
  return input;
}

std::string sheet(const std::string& name, const std::string& corners, const std::string& more = "") {
  return object(name, R"("type": "mesh", "triangles": [[0, 1, 2], [0, 2, 3]], "vertices": [)" + corners + "]",
                "0, 0, 0", more);
}

std::string wall(const std::string& z) {
  return sheet("wall",
               "[-9000, 0, " + z + "], [9000, 0, " + z + "], [9000, 5000, " + z + "], [-9000, 5000, " + z + "]");
}

const std::string ground = sheet("ground", "[-30000, 0, 0], [-30000, 0, 60000], [30000, 0, 60000], [30000, 0, 0]");
const std::string door = box("door", "1000, 2000, 100", "0, 1000, 23490",
                             R"("motion": {"type": "slide", "offset": [0, 2500, 0], "time": 0.2})");
const std::string opens_door = R"({"on": "use", "object": "door", "open": "door"})";
const std::string bar = box("bar", "4000, 333, 100", "0, 1116.5, 25050");

struct Yard {
  std::string objects;
  std::string rules;
  std::string player = "hero";
  /// More of the hero's fields, after a comma.
  std::string hero;
  std::string floor = ground;
};

Game start(const Yard& yard) {
  const std::string mount = R"({"mover": "probes", "height": 1930, "half_width": 300, "front": 700, "back": 600,
    "origin_height": 700, "run_speed": 6000, "walk_speed": 3000, "gravity": 702000, "running_jump": )";
  const std::string text = R"({"format": 1, "tick_rate": 30, "characters": {"mount": )" + mount +
                           R"({"up": 1400, "forward": 50}}, "hopper": )" + mount + R"({"up": 1700, "forward": 20}},
    "ball": {"height": 1000, "run_speed": 3000, "run_up_time": 0},
    "hero": {"mover": "probes", "height": 1200, "half_width": 200, "front": 250, "back": 150, "origin_height": 300,
      "run_speed": 5100, "walk_speed": 2100, "gravity": 27000, "jump_height": 700)" +
                           yard.hero + R"(}}, "player": {"position": [0, 0, 22000], "character": ")" + yard.player +
                           R"("}, "objects": [)" + yard.floor + (yard.objects.empty() ? "" : ", ") + yard.objects +
                           R"(], "rules": [)" + yard.rules + "]}";
  return Game::start(parse_level(text).value()).value();
}

Vec3 after(const Yard& yard, int ticks, const PlayerInput& input = run) {
  Game game = start(yard);
  play(game, ticks, input);
  return game.player().position;
}

/// Where 40 ticks of running end if nothing is in the way.
constexpr Vec3 unhindered{0, 0, 22000 + 40 * 170};

bool is_whole(const Vec3& v) { return v == Vec3{std::floor(v.x), std::floor(v.y), std::floor(v.z)}; }

TEST(AShutDoor, StopsARunAt23020AndIsOpenedFromThere) {
  Game game = start({door, opens_door});
  for (int tick = 1; tick <= 20; ++tick) {
    game.tick(run);
    ASSERT_EQ(game.player().position, (Vec3{0, 0, 22000.0 + 170 * std::min(tick, 6)}));
    ASSERT_EQ(game.player().velocity, (Vec3{0, 0, 5100}));
  }
  EXPECT_EQ(game.name_of(game.tick(run).contacts.front().object), "door");
  EXPECT_EQ(play(game, 20, with_use(run)), Words{"use:door"});
  EXPECT_GT(game.player().position.z, 24000);
}

TEST(AShutDoor, StopsAWalkAt23120) { EXPECT_EQ(after({door}, 40, walk), (Vec3{0, 0, 23120})); }

TEST(Use, OpensTheDoorThatStoppedTheBodyAfterTheStickIsLetGo) {
  for (const PlayerInput& approach : {run, walk, PlayerInput{{.move = {0, 0, 0.3}}}}) {
    Game game = start({door, opens_door});
    play(game, 40, approach);
    play(game, 5);
    EXPECT_EQ(play(game, 1, using_it), Words{"use:door"}) << game.player().position;
  }
}

TEST(Use, ReachesSensorsAndLevelSolidsAheadButNotBehindOrThroughAWall) {
  const std::string rule = R"({"on": "use", "object": "it", "points": 1})";
  const auto lever = [](const std::string& z) {
    return box("it", "100, 100, 100", "0, 500, " + z, R"("role": "trigger")");
  };
  const auto is_used = [&](const std::string& objects, const std::string& hero = "") {
    Game game = start({.objects = objects, .rules = rule, .hero = hero});
    play(game, 1, using_it);
    return game.score() == 1;
  };
  EXPECT_TRUE(is_used(lever("22470")));
  EXPECT_FALSE(is_used(lever("22471")));
  EXPECT_FALSE(is_used(lever("21750")));
  EXPECT_TRUE(is_used(lever("22570"), R"(, "reach": 100)"));
  EXPECT_FALSE(is_used(lever("22400") + ", " + wall("22300"), R"(, "reach": 100)"));
  EXPECT_TRUE(is_used(object("it", R"("type": "sphere", "radius": 50)", "0, 500, 22300", "")));
  EXPECT_TRUE(is_used(sheet("it", "[-500, 0, 22250], [500, 0, 22250], [500, 900, 22250], [-500, 900, 22250]")));
}

TEST(TheReach, IsTheLargerExtentPlusTheSpeedTimesTheFactor) {
  EXPECT_EQ(after({.objects = door, .hero = R"(, "probe_factor": 20)"}, 40).z, 22850);
  EXPECT_EQ(after({.objects = door, .hero = R"(, "probe_factor": 0)"}, 40).z, 23190);
  EXPECT_EQ(after({.objects = door, .hero = R"(, "speed_unit": 5)"}, 40).z, 22850);
  Level level = load_level(EXAMPLES "/yard.level.json").value();
  level.characters[0].back = 420;
  Game game = Game::start(level).value();
  play(game, 20, run);
  EXPECT_EQ(game.player().position.z, 22850);
}

TEST(AProbe, HitsWhatItOnlyTouches) {
  EXPECT_EQ(after({box("door", "1000, 2000, 100", "0, 1000, 23491")}, 40).z, 23190);
  EXPECT_EQ(after({box("post", "100, 2000, 100", "250, 1000, 23490")}, 40).z, 23020);
  EXPECT_EQ(after({box("post", "100, 2000, 100", "-250, 1000, 23490")}, 40).z, 23020);
  EXPECT_EQ(after({box("post", "100, 2000, 100", "251, 1000, 23490")}, 40), unhindered);
}

TEST(TheProbes, TurnWithTheFacing) {
  const std::string east_door = box("door", "1000, 2000, 100", "1490, 1000, 22000", R"("rotation": [0, 90, 0])");
  EXPECT_EQ(after({east_door}, 40, east), (Vec3{1020, 0, 22000}));
  EXPECT_EQ(after({door}, 40, {{.move = {0, 0, 1}, .facing = 90}}).z, 23360);
}

TEST(TheProbes, AreAtEachBoxsMiddleWithinTheBodysSpan) {
  EXPECT_EQ(after({box("kerb", "1000, 20, 100", "0, 10, 23490")}, 40).z, 23020);
  EXPECT_EQ(after({box("tower", "1000, 9000, 100", "0, 4500, 23490")}, 40).z, 23020);
  EXPECT_EQ(after({box("pile", "1000, 9000, 100", "0, -4400, 23490")}, 40).z, 23020);
  EXPECT_EQ(after({box("beam", "1000, 100, 100", "0, 1250, 23490")}, 40).z, 23020);
  EXPECT_EQ(after({box("beam", "1000, 100, 100", "0, 1251, 23490")}, 40), unhindered);
  EXPECT_GT(after({bar}, 90, {{.move = {0, 0, 1}, .crouch = true}}).z, 25500);
}

TEST(ATippedSpinningToy, IsRunPastAndNotStoodOnAtEveryPhase) {
  for (int phase = 0; phase < 360; phase += 5) {
    Game game =
        start({object("toy", R"("type": "box", "size": [276, 400, 400], "center": [830, 504, 0])", "0, 0, 24000",
                      R"("motion": {"spin": [0, 200, 0]}, "rotation": [0, )" + std::to_string(phase) + ", 90]")});
    const Object& toy = *game.world().find(game.world().objects()[1]);
    ASSERT_NEAR(bounds_of(toy.shape, toy.transform).low.y, 692, 1e-9);
    ASSERT_NEAR(bounds_of(toy.shape, toy.transform).high.y, 968, 1e-9);
    for (int tick = 1; tick <= 30; ++tick) {
      game.tick(run);
      ASSERT_EQ(game.player().position, (Vec3{0, 0, 22000.0 + 170 * tick})) << phase;
    }
  }
}

TEST(AnObject, ThatIsNotProbedIsIgnoredOnTheGroundAndInTheAir) {
  const std::string ghost = box("ghost", "1000, 200, 3000", "0, 100, 24000", R"("probed": false)");
  EXPECT_EQ(after({ghost}, 40), unhindered);
  EXPECT_EQ(after({ghost}, 40, leap), unhindered);
  EXPECT_LT(
      after({.objects = box("ghost", "1000, 2000, 100", "0, 1000, 23490", R"("probed": false)"), .player = "ball"}, 40)
          .z,
      23440);
}

TEST(EachBoxOfASet, IsProbedAtItsOwnHeightAndMovesWithTheRest) {
  const std::string boxes = R"("type": "boxes", "boxes": [{"size": [900, 100, 100], "center": [0, 3000, 0]},
                                                          {"size": [900, 100, 100], "center": [0, 400, 0]}])";
  Game game = start(
      {object("door", boxes, "0, 0, 23490", R"("motion": {"type": "slide", "offset": [2000, 0, 0], "time": 0.1})"),
       opens_door});
  play(game, 10, run);
  EXPECT_EQ(game.player().position.z, 23020);
  Snapshot shut;
  game.save(shut);
  EXPECT_EQ(play(game, 20, with_use(run)), Words{"use:door"});
  EXPECT_GT(game.player().position.z, 24000);
  game.restore(shut);
  play(game, 10, run);
  EXPECT_EQ(game.player().position.z, 23020);
}

TEST(ANearerWall, CancelsAHitButAFlushOneDoesNot) {
  EXPECT_EQ(after({door + ", " + wall("23439")}, 40), (Vec3{0, 0, 23439 - 250}));
  EXPECT_EQ(after({door + ", " + wall("23440")}, 40), (Vec3{0, 0, 23020}));
}

TEST(AnObject, IsFloorOnlyIfItsTopIsNotAboveTheOrigin) {
  // The body backs onto it, since the probes would refuse the way forwards.
  const PlayerInput backwards{{.move = {0, 0, 1}, .facing = 180}};
  EXPECT_EQ(after({box("dais", "1000, 600, 1000", "0, 0, 23000")}, 3, backwards), (Vec3{0, 300, 22510}));
  EXPECT_EQ(after({box("dais", "1000, 602, 1000", "0, 0, 23000")}, 3, backwards), (Vec3{0, 0, 22510}));
}

TEST(BoxesUnderfoot, AreWalkedAcrossAndDownFrom) {
  const std::string tiles = box("a", "900, 100, 3000", "0, -50, 22000") + ", " +
                            box("b", "900, 100, 3000", "0, -50, 25000") + ", " +
                            box("c", "900, 100, 3000", "0, -250, 28000");
  Game game = start({.floor = tiles});
  EXPECT_EQ(play(game, 40, run), Words{});
  EXPECT_EQ(game.player().position, (unhindered + Vec3{0, -200, 0}));
}

TEST(InTheAir, TheBodysBoxIsTestedAndWhatItLandsOnStaysFloor) {
  const std::string toy = object("toy", R"("type": "box", "size": [276, 400, 400], "center": [830, 504, 0])",
                                 "504, 0, 22790", R"("rotation": [0, 0, 90])");
  Game game = start({toy});
  play(game, 6, leap);
  EXPECT_EQ(game.player().position.z, 22340);
  EXPECT_EQ(game.player().velocity.z, 5100);

  game = start({box("crate", "2000, 600, 4000", "0, 300, 24700")});
  EXPECT_EQ(play(game, 20, leap), (Words{"jumped", "landed:crate"}));
  EXPECT_EQ(game.player().position.y, 600);
}

TEST(InTheAir, ATurnIntoADoorIsNoWayThroughIt) {
  Game game = start({door});
  play(game, 10, run);
  for (int tick = 0; tick < 12; ++tick) game.tick({{.move = {0, 0, 1}, .jump = true, .facing = tick * 20}});
  EXPECT_LT(game.player().position.z, 23440 - 150);
}

TEST(ABodyInsideABox, IsRefusedEveryMoveUntilItJumpsOut) {
  const std::string crate = box("crate", "600, 2000, 600", "0, 1000, 22000");
  EXPECT_EQ(after({crate}, 10), (Vec3{0, 0, 22000}));
  EXPECT_EQ(after({crate}, 40, leap), unhindered);
}

TEST(AMount, IsStoppedByTheBarAndClearsItWithARunningJumpThatPeaksAt2020) {
  Game game = start({.objects = bar, .player = "mount"});
  play(game, 30, run);
  EXPECT_EQ(game.player().position, (Vec3{0, 0, 24200}));
  std::vector<Vec3> path;
  for (int tick = 0; tick < 6; ++tick) {
    game.tick(tick == 0 ? leap : tick < 5 ? east : run);
    path.push_back(game.player().position);
  }
  EXPECT_EQ(path,
            (std::vector<Vec3>{
                {0, 1400, 25200}, {0, 2020, 26200}, {0, 1860, 27200}, {0, 920, 28200}, {0, 0, 29200}, {0, 0, 29400}}));
}

TEST(ARunningJump, HasEachCharactersFiguresAndGoesWithTheSpeed) {
  EXPECT_EQ(after({.player = "hopper"}, 1, leap), (Vec3{0, 1700, 22400}));
  EXPECT_EQ(after({.player = "mount"}, 1, {{.move = {0, 0, 1}, .jump = true, .walk = true}}), (Vec3{0, 1400, 22500}));
  EXPECT_EQ(after({.hero = R"(, "running_jump": {"up": 1400, "forward": 50, "scale": 0.5})"}, 1, leap),
            (Vec3{0, 700, 22425}));
  EXPECT_NEAR(after({.player = "mount"}, 1, {{.jump = true}}).y, 1930 / 1.8, 1e-6);
}

TEST(ASwap, ChangesBodyGaitAndJumpAndSwappingBackRestoresThem) {
  for (const std::string other : {"mount", "ball"}) {
    const std::string gates = box("on", "9000, 9000, 10", "0, 0, 23000", R"("role": "trigger")") + ", " +
                              box("off", "9000, 9000, 10", "0, 0, 40000", R"("role": "trigger")");
    Game game =
        start({gates, R"({"on": "enter", "object": "off", "swap": "hero"}, {"on": "enter", "object": "on", "swap": ")" +
                          other + "\"}"});
    const auto stride = [&](const PlayerInput& input) {
      const Vec3 before = game.player().position;
      game.tick(input);
      return game.player().position - before;
    };
    play(game, 20, run);
    EXPECT_EQ(game.player().height, other == "mount" ? 1930 : 1000);
    EXPECT_TRUE(is_near(stride(run), {0, 0, other == "mount" ? 200.0 : 100.0}, 1e-9));
    if (other == "mount") {
      EXPECT_EQ(stride(leap), (Vec3{0, 1400, 1000}));
    }
    for (int tick = 0; tick < 300 && game.character() != "hero"; ++tick) game.tick(run);
    EXPECT_EQ(game.player().height, 1200);
    EXPECT_EQ(game.player().position.y, 0);
    EXPECT_TRUE(is_near(stride(walk), {0, 0, 70}, 1e-9));
    EXPECT_EQ(play(game, 7, {{.jump = true}}).front(), "jumped");
    EXPECT_EQ(game.player().position.y, 700);
  }
}

TEST(WholeNumbers, StayWholeThroughTurnsJumpsWallsAndSteps) {
  const std::string step =
      sheet("step", "[-9000, 130, 20000], [9000, 130, 20000], [9000, 130, 21000], [-9000, 130, 21000]");
  Game game = start({wall("23777") + ", " + step + ", " +
                     box("crate", "700, 500, 700", "1500, 250, 22000", R"("rotation": [0, 90, 0])")});
  const std::vector<Vec3> ways{{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 0, -1}, {0.6, 0, 0.8}, {-4, 0, 3}, {0.8, 0, -0.6}};
  Random random(1);
  for (int burst = 0; burst < 400; ++burst) {
    const Vec3 home = Vec3{0, 0, 22000} - game.player().position;
    const Vec3 way = ways[random.below(7)];
    const PlayerInput input{
        {length(home) > 2000 && dot(way, home) < 0 ? -way : way, random.chance(0.3), false, random.chance(0.3)}};
    for (int tick = 0; tick < 5; ++tick) {
      game.tick(input);
      ASSERT_TRUE(is_whole(game.player().position)) << trace_row(game);
      ASSERT_TRUE(is_whole(game.player().velocity)) << trace_row(game);
    }
  }
}

TEST(ABodyInARoughBowl, RunsUpTheSideUntilItIsTooSteepAndNeverLeavesTheGround) {
  const std::string text = R"({"format": 1, "tick_rate": 144, "player": {"position": [0, 1, 0]},
    "characters": {"hero": {"mover": "probes", "run_speed": 3, "half_width": 0.2353, "front": 0.668, "back": 0.4633,
                            "grid": 0.00390625}},
    "objects": [{"position": [-1.47013, 0, -1.96018],
                 "shape": {"type": "terrain", "columns": 9, "rows": 7, "spacing": 0.49004, "heights": [
      2.2359, 1.8023, 1.5969, 1.4738, 1.5878, 1.7932, 2.2472, 2.8515, 3.7192,
      1.6101, 1.2328, 0.9475, 0.823, 0.8973, 1.1593, 1.6242, 2.247, 3.0861,
      1.2195, 0.7267, 0.4508, 0.3605, 0.4873, 0.7359, 1.1736, 1.7869, 2.5841,
      0.9059, 0.5252, 0.2319, 0.1302, 0.2062, 0.4459, 0.9745, 1.5148, 2.3462,
      0.8482, 0.4211, 0.1187, 0.0367, 0.1221, 0.3678, 0.8737, 1.4799, 2.2372,
      0.8911, 0.4776, 0.1875, 0.1297, 0.1807, 0.494, 0.9238, 1.5286, 2.3903,
      1.1768, 0.77, 0.4884, 0.4348, 0.47, 0.763, 1.2341, 1.8586, 2.5957]}}]})";
  Game game = Game::start(parse_level(text).value()).value();
  ASSERT_EQ(play(game, 144), Words{"landed"});
  EXPECT_EQ(play(game, 432, {{.move = {0.8992, 0, -0.4375}}}), Words{});
  EXPECT_TRUE(game.player().grounded);
  EXPECT_GT(game.player().position.x, 0.4);
}

TEST(AGrid, KeepsDiagonalsAndSlopesWhole) {
  const std::string slope =
      sheet("slope", "[-9000, 0, 22500], [9000, 0, 22500], [9000, 3333, 32500], [-9000, 3333, 32500]");
  Game game = start({.objects = slope, .hero = R"(, "grid": 1)"});
  for (int tick = 1; tick <= 30; ++tick) {
    game.tick({{.move = {1, 0, 1}}});
    ASSERT_TRUE(is_whole(game.player().position) && game.player().grounded) << trace_row(game);
    ASSERT_EQ(game.player().position.x, 120 * tick);
  }
  const Vec3 rest = game.player().position;
  EXPECT_GT(rest.y, 1000);
  play(game, 10);
  EXPECT_EQ(game.player().position, rest);
}

TEST(Sensors, TestTheTurnedBoxUnlessThereIsAHitShape) {
  const auto events = [](const std::string& sensor, const PlayerInput& input, const std::string& hero = "") {
    Game game = start({.objects = sensor, .hero = hero});
    return play(game, 1, input);
  };
  const auto mote = [](const std::string& at) { return box("it", "2, 2, 2", at, R"("role": "hazard")"); };
  const Words hit{"hit:it"};
  EXPECT_EQ(events(mote("200, 1200, 22250"), {}), hit);
  EXPECT_EQ(events(mote("200, 1200, 22251"), {}), Words{});
  EXPECT_EQ(events(mote("0, 600, 21849"), {}), Words{});
  EXPECT_EQ(events(mote("250, 0, 21800"), {{.facing = 90}}), hit);
  EXPECT_EQ(events(mote("200, 1200, 22250"), {}, R"(, "hit_shape": {"type": "sphere", "radius": 300})"), Words{});
  EXPECT_EQ(events(box("it", "9000, 9000, 9000", "0, 0, 22000", R"("role": "hazard")"), {}), hit);
}

TEST(Sensors, MeasureANearMissFromTheBoxAndMeetABladeBetweenTwoTicks) {
  Game game = start({object("rock", R"("type": "sphere", "radius": 100)", "380, 1440, 23000",
                            R"("role": "hazard", "near_miss": 400)")});
  double clearance = 0;
  for (int tick = 0; tick < 20; ++tick) {
    for (const GameEvent& event : game.tick(run).events) clearance = event.clearance;
  }
  EXPECT_NEAR(clearance, 200, 0.1);

  game = start({object("blade", R"("type": "box", "size": [2000, 10, 10], "center": [1000, 0, 0])", "0, 1190, 23000",
                       R"("role": "trigger", "motion": {"spin": [0, 10800, 0]})")});
  EXPECT_EQ(play(game, 2), (Words{"enter:blade", "exit:blade", "enter:blade", "exit:blade"}));
}

TEST(Sensors, SeeATurnAtTheStartOfItsFrame) {
  // The plate is beyond the body's side, and within its front.
  Game game = start({box("plate", "20, 100, 20", "230, 500, 22000", R"("role": "trigger")")});
  EXPECT_EQ(play(game, 1), Words{});
  const auto events = game.tick({{.facing = 90}}).events;
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].name, "plate");
  EXPECT_EQ(events[0].fraction, 0);
}

TEST(TheYard, IsFinishedByFollowingItsInstructions) {
  Game game = Game::start(load_level(EXAMPLES "/yard.level.json").value()).value();
  play(game, 20, run);
  play(game, 10);
  ASSERT_EQ(play(game, 30, using_it), Words{"use:door"});
  // The yellow board.
  for (int tick = 0; tick < 90 && game.player().position.z < 32500; ++tick) game.tick(run);
  play(game, 1, leap);
  play(game, 60, run);
  EXPECT_TRUE(game.has_reached_goal());
}

TEST(TheYard, IsFinishedByItsInputAndReplaysFromASnapshot) {
  Game game = Game::start(load_level(EXAMPLES "/yard.level.json").value()).value();
  const auto inputs = load_inputs(EXAMPLES "/yard.input.csv").value();
  Snapshot middle;
  double peak = 0;
  const auto finish = [&] {
    while (game.ticks() < inputs.back().tick) {
      game.tick(input_at(inputs, game.ticks() + 1));
      peak = std::max(peak, game.player().position.y);
      if (game.ticks() == 74) game.save(middle);
    }
    return game.player();
  };
  const CharacterState end = finish();
  EXPECT_TRUE(game.has_reached_goal());
  EXPECT_EQ(peak, 2020);
  ASSERT_TRUE(game.restore(middle));
  EXPECT_EQ(finish(), end);
}

}  // namespace objects_test
}  // namespace surefoot::tests
