#include "viewer/gameplay/playable_level.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "io/temporary_folder.hpp"
#include "viewer/window/lane.hpp"

namespace surefoot::viewer {
namespace playable_level_test {

using Words = std::vector<std::string>;

class APlayableLevel : public testing::Test {
 protected:
  APlayableLevel() { open(lane_level); }

  void open(const std::string& text) {
    level = parse_level(text).value();
    playable = PlayableLevel::start(level).value();
    playable->keep_trace();
  }

  void hold(const Controls& controls, int ticks) {
    playable->gather(controls);
    for (int tick = 0; tick < ticks; ++tick) playable->step_once();
  }

  RenderScene scene(const Overlays& overlays = {}, const CameraInput& turn = {}) {
    RenderScene shown;
    playable->show(turn, 1.0 / 64, 16.0 / 9, overlays, shown);
    return shown;
  }

  void finish_planning() {
    while (playable->planning()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      playable->advance(0);
    }
  }

  [[nodiscard]] Vec3 position() const { return playable->game().player().position; }

  Level level;
  std::unique_ptr<PlayableLevel> playable;
  TemporaryFolder folder;
};

TEST_F(APlayableLevel, MovesAsTheCameraFaces) {
  hold({.forward = 1}, 16);
  EXPECT_GT(position().z, 0.9);
  EXPECT_EQ(position().x, 0);
  const CameraView view = scene({}, {.yaw = 180}).view;
  playable->restart();
  scene({}, {.yaw = 180});
  hold({.right = 1}, 16);
  EXPECT_GT(dot(position(), view.right), 0.9);
}

TEST_F(APlayableLevel, RunsRightRoundAPlanetWithOneKeyHeld) {
  open(R"({"format": 1, "up": {"type": "point"}, "player": {"position": [0, 5, 0]},
           "objects": [{"shape": {"type": "sphere", "radius": 5}}]})");
  double lowest = infinity;
  for (int tick = 0; tick < 400; ++tick) {
    hold({.forward = 1}, 1);
    EXPECT_GT(dot(scene().view.up, playable->game().player().up), 0.9);
    lowest = std::min(lowest, position().y);
  }
  EXPECT_LT(lowest, -4.9);
  EXPECT_GT(position().y, 4);
}

TEST_F(APlayableLevel, PlaysTheSameAtAnyFrameRateAndLosesNoTap) {
  Words traces;
  for (const int rate : {16, 256}) {
    open(lane_level);
    playable->gather({.forward = 1, .jump = true});
    playable->gather({.forward = 1});
    for (int frame = 0; frame < rate; ++frame) {
      playable->advance(1.0 / rate);
      scene();
    }
    traces.push_back(playable->trace());
  }
  EXPECT_EQ(traces[0], traces[1]);
  EXPECT_NE(traces[0].find("jumped"), std::string::npos);
}

TEST_F(APlayableLevel, DrawsBetweenTicks) {
  hold({.forward = 1}, 20);
  const double before = position().z;
  playable->advance(1.25 / 64);
  EXPECT_NEAR(scene().focus.z, before + (position().z - before) / 4, 1e-9);
}

TEST_F(APlayableLevel, GivesTheLevelsOwnInstructions) {
  level.instructions = "Mind the gap.";
  EXPECT_EQ(PlayableLevel::start(level).value()->take_status().goal, "Mind the gap.");
}

TEST_F(APlayableLevel, TellsOfPickupsNearMissesAndTheGoal) {
  EXPECT_EQ(playable->take_status().goal, "Find the coin, then reach the flag");
  hold({.forward = 1}, 120);
  const HudStatus status = playable->take_status();
  EXPECT_EQ(status.score, 60);
  EXPECT_EQ(status.popups, (Words{"Coin +10", "Near miss +50"}));
  EXPECT_EQ(status.counters, (Words{"Pickups 1 of 1", "Near misses 1"}));
  EXPECT_EQ(status.goal, "Reach the flag");
  hold({.forward = 1}, 60);
  EXPECT_EQ(playable->take_status().banner, "Finished in 2.3 s");
  playable->restart();
  EXPECT_EQ(playable->take_status().counters, (Words{"Pickups 0 of 1", "Near misses 0"}));
  EXPECT_EQ(playable->take_status().banner, "");
}

TEST_F(APlayableLevel, NamesWhatCanBeUsedAndFollowsASwap) {
  open(R"({"format": 1, "characters": {"cat": {}, "mouse": {"height": 0.2}},
    "player": {"character": "cat", "position": [0, 0, 0]}, "objects": [
    {"shape": {"type": "box", "size": [9, 1, 9]}, "position": [0, -0.5, 0]},
    {"name": "lever", "shape": {"type": "box", "size": [1, 4, 1]}, "position": [0, 0, 3]}],
    "rules": [{"on": "use", "object": "lever", "swap": "mouse"}]})");
  EXPECT_EQ(playable->take_status().usable, "");
  hold({.forward = 1}, 24);
  EXPECT_EQ(playable->take_status().usable, "lever");
  EXPECT_EQ(scene().body_height, 1.8);
  hold({.use = true}, 1);
  EXPECT_EQ(scene().body_height, 0.2);
  EXPECT_LT(scene().view.distance, 0.6);
}

TEST_F(APlayableLevel, ShowsEachOverlayOnlyWhenAsked) {
  hold({.forward = 1}, 10);
  EXPECT_TRUE(scene().lines.empty());
  for (const Overlays& one : {Overlays{.hit_shapes = true}, {.contacts = true}, {.probes = true}, {.path = true}}) {
    EXPECT_FALSE(scene(one).lines.empty());
  }
  EXPECT_LT(scene().slope_limit, 0);
  EXPECT_EQ(scene({.slopes = true}).slope_limit, 45);
}

TEST_F(APlayableLevel, OutlinesTheTriggersOfAModelAmongItsHitShapes) {
  const TemporaryFolder models;
  level = load_level(models.write("hall.gltf", R"({"asset": {"version": "2.0"},
    "extensions": {"OMI_physics_shape": {"shapes": [{"type": "box", "box": {"size": [4, 1, 4]}}]}},
    "nodes": [{"extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}},
      {"translation": [20, 0, 0], "extensions": {"OMI_physics_body": {"trigger": {"shape": 0}}}}]})"))
              .value();
  playable = PlayableLevel::start(level).value();
  const auto is_on_trigger = [](const Line& line) { return line.from.x >= 18 && line.to.x <= 22; };
  EXPECT_GE(std::ranges::count_if(scene({.hit_shapes = true}).lines, is_on_trigger), 12);
}

TEST_F(APlayableLevel, SeeksToTheVeryTicksThatWerePlayedAndSavesThemAll) {
  std::vector<CharacterState> played{playable->game().player()};
  for (int tick = 0; tick < 900; ++tick) {
    hold({.right = tick % 200 < 100 ? 1.0 : -1.0, .jump = tick % 50 < 9}, 1);
    played.push_back(playable->game().player());
  }
  const Recording whole = playable->recording();
  const std::string trace = playable->trace();
  playable->replay_own_run();
  for (const std::uint64_t tick : {700, 3, 512, 511, 900, 0, 300}) {
    playable->seek(tick);
    EXPECT_EQ(playable->game().player(), played[tick]) << tick;
  }
  EXPECT_EQ(playable->recording(), whole);
  EXPECT_EQ(playable->trace(), trace);
  EXPECT_EQ(playable->game().ticks(), 300);
  EXPECT_FALSE(playable->first_difference());

  playable->set_autoplay(false);
  hold({.forward = 1}, 5);
  EXPECT_EQ(playable->recording().ticks(), 305);
  EXPECT_EQ(replay(playable->recording(), level).value(), Verdict{});
}

TEST_F(APlayableLevel, SaysWhereAReplayLeavesItsRecording) {
  hold({.forward = 1}, 40);
  InputTrack track = input_track_of(playable->recording());
  track.inputs.push_back({17, {}});
  playable->replay(track);
  hold({}, 99);
  EXPECT_EQ(playable->game().ticks(), 40);
  EXPECT_EQ(playable->first_difference(), 17);
}

TEST_F(APlayableLevel, HasThePlannerFinishFromWhereThePlayerIs) {
  hold({.right = 1}, 70);
  const CharacterState handed_over = playable->game().player();
  playable->set_autoplay(true);
  finish_planning();
  playable->seek(playable->last_tick().value());
  EXPECT_TRUE(playable->game().has_reached_goal());
  playable->seek(70);
  EXPECT_EQ(playable->game().player(), handed_over);
}

TEST_F(APlayableLevel, LeavesALevelWithNoGoalToThePlayer) {
  open(R"({"format": 1, "objects": [{"shape": {"type": "box", "size": [9, 1, 9]}}]})");
  playable->set_autoplay(true);
  EXPECT_EQ(playable->input_source(), InputSource::player);
  EXPECT_EQ(playable->take_status().popups, Words{"There is no goal to plan for"});
}

TEST_F(APlayableLevel, ShowsTheSameGhostForATraceAndAnInput) {
  const Game start = playable->game().clone();
  hold({.right = 0.6, .forward = 0.8, .jump = true}, 30);
  folder.write("trace.csv", playable->trace());
  folder.write("input.csv", "tick,move_x,move_z,jump\n1,-0.6,0.8,1\n30,-0.6,0.8,1\n");
  for (const char* name : {"trace.csv", "input.csv"}) {
    const AvatarPose ghost = ghost_at(load_ghost(folder.path() / name, level, start).value(), 99);
    EXPECT_EQ(ghost.pose.position, position()) << name;
    EXPECT_NEAR(dot(ghost.pose.forward, playable->game().player().forward), 1, 1e-9) << name;
  }
  const std::size_t instances = scene().instances.size();
  EXPECT_FALSE(playable->load_ghost(folder.path() / "trace.csv"));
  EXPECT_GT(scene().instances.size(), instances);
}

TEST_F(APlayableLevel, ReadsAGhostFromASparseSpreadsheetAndRefusesABadOne) {
  folder.write("log.csv", "My run\r\nX;Y;Z;Tick\r\n0;0;0;0\r\n\"2,5\";0;0;10\r\n");
  EXPECT_EQ(ghost_at(load_ghost(folder.path() / "log.csv", level, playable->game()).value(), 5).pose.position.x, 1.25);
  for (const auto& [rows, words] : {std::pair{"1,0,nan,0\n", "log.csv: line 2: y: must be a finite number"},
                                    {"1,1e16,0,0\n", "line 2: x: must be within 1e15"},
                                    {"1,0,\"0,0\n", "line 2, column 3: a quote is never closed"},
                                    {"2,0,0,0\n1,0,0,0\n", "line 3: tick: must rise"},
                                    {"", "has no rows"}}) {
    folder.write("log.csv", std::string("tick,x,y,z\n") + rows);
    EXPECT_NE(playable->load_ghost(folder.path() / "log.csv").value().message.find(words), std::string::npos) << words;
  }
}

constexpr const char* ability_level = R"({"format": 1, "player": {"character": "novice", "position": [0, 0, 0]},
  "characters": {"novice": {}, "adept": {"sprint_speed": 9, "dash": {}}},
  "objects": [{"shape": {"type": "box", "size": [99, 1, 99]}, "position": [0, -0.5, 0]},
              {"name": "orb", "role": "pickup", "shape": {"type": "sphere", "radius": 0.3}, "position": [0, 1, 2]}],
  "rules": [{"on": "pickup", "swap": "adept"}]})";

TEST_F(APlayableLevel, SprintsAndDashesOnceTheCharacterCanAndRecordsBoth) {
  open(ability_level);
  const Controls shift{.forward = 1, .walk = true, .sprint = true};
  hold(shift, 20);
  EXPECT_NEAR(playable->game().player().velocity.z, 2, 1e-9);
  EXPECT_EQ(playable->take_status().abilities, Abilities{});
  hold(shift, 64);
  EXPECT_NEAR(playable->game().player().velocity.z, 9, 1e-9);
  EXPECT_EQ(playable->take_status().new_abilities, (Abilities{.sprint = true, .dash = true}));
  playable->gather({.dash = true});
  hold({}, 3);
  EXPECT_EQ(playable->game().mode(), "dash");

  const Vec3 end = position();
  folder.write("trace.csv", playable->trace());
  const Ghost ghost = load_ghost(folder.path() / "trace.csv", level, Game::start(level).value()).value();
  EXPECT_EQ(ghost_at(ghost, 20).mode, AvatarMode::none);
  EXPECT_EQ(ghost_at(ghost, 87).mode, AvatarMode::dash);
  playable->replay_own_run();
  EXPECT_EQ(playable->take_status().new_abilities, Abilities{});
  hold({}, 87);
  EXPECT_EQ(position(), end);
}

TEST_F(APlayableLevel, InFirstPersonHidesTheAvatarAndFacesWhereTheCameraLooks) {
  open(R"({"format": 1, "player": {"position": [0, 0, 0]}, "characters": {"hero": {"camera": {"first_person": true}}},
           "objects": [{"shape": {"type": "box", "size": [99, 1, 99]}, "position": [0, -0.5, 0]}]})");
  const RenderScene turned = scene({}, {.yaw = 90});
  EXPECT_TRUE(turned.instances.empty());
  EXPECT_NEAR(turned.view.forward.x, 1, 1e-9);
  EXPECT_NEAR(turned.view.eye.y, 1.62, 0.01);
  hold({.right = 1}, 64);
  EXPECT_NEAR(playable->game().facing(), 90, 1e-9);
  EXPECT_GT(position().z, 4);

  playable->replay_own_run();
  for (int tick = 0; tick < 63; ++tick) {
    hold({}, 1);
    scene();
  }
  EXPECT_NEAR(scene().view.forward.x, 1, 1e-3);
}

TEST_F(APlayableLevel, InFirstPersonRisesSmoothlyOverAStep) {
  open(R"({"format": 1, "player": {"position": [0, 0, 0]}, "characters": {"hero": {"camera": {"first_person": true}}},
           "objects": [{"shape": {"type": "box", "size": [99, 1, 99]}, "position": [0, -0.5, 0]},
                       {"shape": {"type": "box", "size": [9, 0.6, 9]}, "position": [0, 0, 5.5]}]})");
  double eye = scene().view.eye.y;
  for (int tick = 0; tick < 80; ++tick) {
    hold({.forward = 1}, 1);
    const double next = scene().view.eye.y;
    EXPECT_LT(next - eye, 0.06) << tick;
    eye = next;
  }
  EXPECT_NEAR(eye, 1.92, 0.01);
}

}  // namespace playable_level_test
}  // namespace surefoot::viewer
