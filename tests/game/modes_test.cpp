// Abilities, volumes, surfaces and a game's own modes, in a level that is played.

#include <gtest/gtest.h>

#include <limits>
#include <memory>

#include "game/levels.hpp"
#include "support/allocations.hpp"
#include "surefoot/game_loop.hpp"
#include "surefoot/phases.hpp"
#include "surefoot/recording.hpp"

namespace surefoot::tests {
namespace modes_test {

/// Flies along the aim while its button is held, faster and faster.
class Rocket final : public ModeWithState<double> {
 public:
  explicit Rocket(std::string_view name = "rocket") : ModeWithState(name) {}

  bool is_active(ModeTick& tick) const override { return tick.input.buttons[7]; }
  void move(ModeTick& tick) const override {
    state(tick) += tick.dt;
    tick.request.drive = {.velocity = tick.input.aim *
                                      (tick.input.walk ? std::numeric_limits<double>::quiet_NaN() : state(tick))};
  }
};

PlayerInput rocketing() {
  PlayerInput input{{.aim = {0, 2, 0.5}}};
  input.buttons[7] = true;
  return input;
}

Level level_with_rocket(const std::string& hero = "") {
  Level level = parse_level(R"({"format": 1, "player": {"position": [0, 0, 0]}, "characters": {"hero": {)" + hero +
                                R"(}}, "objects": [)" +
                                box("lift", "9, 1, 9", "0, -0.5, 0", R"("motion": {"velocity": [1, 0, 0]})") + "]}",
                            "a.level.json")
                    .value();
  level.modes = {std::make_shared<Rocket>()};
  return level;
}

std::string refusal_of(const std::string& hero, const std::string& objects = "", const std::string& rules = "") {
  const std::string text = R"({"format": 1, "characters": {"hero": {)" + hero + R"(}}, "objects": [)" + objects +
                           R"(], "rules": [)" + rules + "]}";
  return parse_level(text).error().message;
}

TEST(APad, LaunchesThePlayerAlongItsArc) {
  Game game = yard_with(box("pad", "1, 0.2, 1", "2, 0.1, 0", R"("role": "trigger")"),
                        R"({"on": "enter", "object": "pad", "launch": [6, 10, 0]})");
  while (play(game, 1, east).empty() && game.ticks() < 64) {
  }
  const Vec3 start = game.player().position;
  play(game, 32, east);
  EXPECT_LT(length(game.player().position - start - Vec3{3, 2.5, 0}), 1e-6);
}

TEST(ALevel, GivesItsLaddersWaterAndSurfacesToTheWorld) {
  Game game =
      yard_with(box("ladder", "1, 9, 0.2", "0, 4.5, -1", R"("role": "ladder", "motion": {"velocity": [0, 1, 0]})") +
                "," + box("pond", "2, 6, 9", "-5, 0, 0", R"("role": "water")") + "," +
                box("mat", "1, 0.1, 9", "-2, 0, 0", R"("surface": {"material": "straw", "speed_scale": 0.5})"));
  Snapshot start;
  game.save(start);
  play(game, 40, {{.move = {0, 0, -1}}});
  const double height = game.player().position.y;
  play(game, 64);
  EXPECT_EQ(game.mode(), "ladder");
  EXPECT_NEAR(game.player().position.y, height + 1, 1e-6);
  game.restore(start);
  play(game, 40, west);
  EXPECT_EQ(game.world().material(game.player().ground), "straw");
  play(game, 64, west);
  EXPECT_EQ(game.mode(), "swim");
}

TEST(ALevel, WithABadAbilityOrSurfaceIsRefusedAtThatField) {
  const auto names = [](const std::string& message, const std::string& words) {
    EXPECT_NE(message.find(words), std::string::npos) << message;
  };
  names(refusal_of(R"("dash": {"time": 0})"), "characters.hero.dash.time: must be above 0");
  names(refusal_of(R"("wall_jump": {"speed": -1})"), "characters.hero.wall_jump.speed: must be from 0");
  names(refusal_of(R"("air_jumps": 1.5)"), "characters.hero.air_jumps: ");
  names(refusal_of(R"("air_jumps": 5000000000)"), "air_jumps: must be from 0 to 1000");
  names(refusal_of(R"("air_drag": -1)"), "air_drag: must be from 0 to 1, but is -1");
  names(refusal_of("", box("a", "1, 1, 1", "0, 0, 0", R"("surface": {"grip": -1})")), "surface.grip: must be from 0");
  names(refusal_of("", box("a", "1, 1, 1", "0, 0, 0", R"("role": "water", "surface": {"grip": 1})")),
        R"(surface: is only for the role "solid")");
  names(refusal_of("", ball("a", "ladder", "0, 0, 0")), R"(shape.type: must be "box" for the role "ladder")");
  names(refusal_of("", "", R"({"on": "jumped", "launch": [0, 1e13, 0]})"), "rules[0].launch: each number");
}

TEST(AGamesOwnMode, IsInSnapshotsTracesAndRecordings) {
  const Level level = level_with_rocket();
  Game game = Game::start(level).value();
  play(game, 10, rocketing());
  EXPECT_TRUE(trace_row(game).ends_with(",rocket,\n"));
  Snapshot early;
  Snapshot late;
  game.save(early);
  play(game, 30, rocketing());
  game.save(late);
  game.restore(early);
  const std::size_t allocations = allocation_count();
  for (int tick = 0; tick < 30; ++tick) game.tick(rocketing());
  EXPECT_EQ(allocation_count(), allocations);
  game.save(early);
  EXPECT_TRUE(early == late);

  const std::vector<InputRow> inputs{{5, rocketing()}, {40, {{.sprint = true, .dash = true}}}};
  const Recording recording = parse_recording(recording_text(record(level, inputs, 80).value()).value()).value();
  EXPECT_TRUE(recording.inputs.at(1) == inputs[0] && recording.inputs.at(2) == inputs[1]);
  EXPECT_TRUE(replay(recording, level).value() == Verdict{});
  Level without = level;
  without.modes.clear();
  EXPECT_TRUE(replay(recording, without).value() ==
              (Verdict{.level_changed = true, .player = 5, .progress = replay(recording, without)->progress}));
}

TEST(AGamesOwnMode, ThatAsksForABadNumberLeavesTheWholeGameAsItWas) {
  Game game = Game::start(level_with_rocket()).value();
  play(game, 5);
  Snapshot before;
  Snapshot after;
  game.save(before);
  PlayerInput spoilt = rocketing();
  spoilt.walk = true;
  EXPECT_EQ(game.tick(spoilt).status, StepStatus::bad_argument);
  game.save(after);
  EXPECT_TRUE(before == after);
  play(game, 59);
  EXPECT_NEAR(game.player().position.x, 1, 1e-9);
}

TEST(AGamesOwnModes, GoToTheCharactersThatNameThem) {
  EXPECT_EQ(Game::start(level_with_rocket(R"("modes": [])"))->player_settings().modes[0], nullptr);
  EXPECT_NE(Game::start(level_with_rocket(R"("modes": ["rocket"])"))->player_settings().modes[0], nullptr);
  const std::string missing = Game::start(level_with_rocket(R"("modes": ["rockt"])")).error().message;
  EXPECT_TRUE(
      missing.starts_with(R"(a.level.json: characters.hero.modes: this program has no movement mode called "rockt")"))
      << missing;
  for (const char* name : {"rocket", "=1+1", ""}) {
    Level level = level_with_rocket();
    level.modes.push_back(std::make_shared<Rocket>(name));
    EXPECT_TRUE(Game::start(level).error().message.starts_with("a.level.json: modes[1]: ")) << name;
  }
}

TEST(Hooks, CanLaunchJumpShoveAndTeleportThePlayer) {
  struct Director final : GameHooks {
    void on_characters(CharacterPhase& phase) override {
      if (phase.tick() == 1) phase.teleport({5, 0, 5});
      if (phase.tick() == 2) phase.start_move({{4, 0, 0}, 0.25});
      if (phase.tick() == 30) phase.jump(2.5);
      if (phase.tick() == 62) phase.launch({0, 10, 0});
    }
  } director;
  Game game = yard_with(ball("far", "trigger", "-9, 0, 0"));
  for (int tick = 1; tick < 94; ++tick) game.tick({}, director);
  EXPECT_LT(length(game.player().position - Vec3{6, 5, 5}), 0.01);
  EXPECT_EQ(game.player().spawn, Vec3{});
}

TEST(TheLatch, CarriesAShortTapOfEveryButtonToATick) {
  for (std::size_t index = 0; index < button_count; ++index) {
    PlayerLatch latch;
    PlayerInput tap;
    button_of(tap, static_cast<Button>(index)) = true;
    latch.gather(tap);
    latch.gather({});
    EXPECT_TRUE(latch.take() == tap && latch.take() == PlayerInput{}) << index;
  }
}

}  // namespace modes_test
}  // namespace surefoot::tests
