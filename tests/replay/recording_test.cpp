#include "surefoot/recording.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "cli/command.hpp"
#include "surefoot/phases.hpp"

namespace surefoot {
namespace recording_test {

constexpr std::string_view yard_text = R"({
  "format": 1,
  "characters": {"hero": {"run_speed": 4}, "mouse": {"height": 0.4}},
  "player": {"character": "hero", "position": [0, 0, 0]},
  "objects": [
    {"name": "floor", "shape": {"type": "box", "size": [200, 1, 200]}, "position": [0, -0.5, 0]},
    {"name": "coin", "role": "pickup", "shape": {"type": "sphere", "radius": 0.3}, "position": [2, 1, 0]},
    {"name": "fan", "shape": {"type": "box", "size": [1, 1, 1]}, "position": [0, 9, 0], "motion": {"spin": [0, 50, 0]}}
  ],
  "rules": [{"on": "pickup", "points": 10}]
})";

Level yard() { return parse_level(yard_text, "yard.level.json").value(); }

PlayerInput running(bool jump = false) {
  PlayerInput input;
  input.move = {1, 0, 0};
  input.jump = jump;
  return input;
}

std::vector<InputRow> run_and_jump() { return {{1, running()}, {50, running(true)}, {70, running()}}; }

Recording yard_recording(std::uint64_t ticks = 100) { return record(yard(), run_and_jump(), ticks).value(); }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

std::uint64_t first_tick_with(GameEventType type) {
  Game game = Game::start(yard()).value();
  while (true) {
    for (const GameEvent& event : game.tick(input_at(run_and_jump(), game.ticks() + 1)).events) {
      if (event.type == type) return game.ticks();
    }
  }
}

TEST(Replay, NamesTheFirstTickAtWhichEachPartDiffers) {
  const Recording recording = yard_recording();
  EXPECT_EQ(replay(recording, yard()).value(), Verdict{});

  Level level = yard();
  level.characters[0].jump_height = 1.01;
  EXPECT_EQ(replay(recording, level)->player, 50U);
  EXPECT_EQ(replay(recording, level)->movers, std::nullopt);

  level.rules[0].points = 11;
  const std::uint64_t pickup = first_tick_with(GameEventType::pickup);
  EXPECT_EQ(replay(recording, level)->progress, pickup);
  EXPECT_EQ(replay(recording, level)->first_difference(), pickup);

  level = yard();
  level.objects[2].motion = SteadyMotion{.spin = {{0, 51, 0}}};
  EXPECT_EQ(replay(recording, level).value(), (Verdict{.level_changed = true, .movers = 1}));
}

TEST(Replay, SeesOneBitAtTheStart) {
  Level level = yard();
  level.player.position = Vec3{1, 0, 0};
  const Recording recording = record(level, {}, 0).value();
  level.player.position->x = std::nextafter(1.0, 2.0);
  EXPECT_EQ(replay(recording, level)->player, 0U);
}

TEST(Replay, IsTheSameAfterSceneryIsAddedAndObjectsAreReordered) {
  Level level = yard();
  std::swap(level.objects[1], level.objects[2]);
  level.objects.insert(level.objects.begin(), {.shape = SphereShape{1}, .position = {{0, 0, 50}}});
  EXPECT_EQ(replay(yard_recording(), level).value(), (Verdict{.level_changed = true}));
}

TEST(Replayer, SeeksBackAndForthToWhatPlayingStraightOnGives) {
  const Recording recording = yard_recording(700);
  Replayer seeker = Replayer::start(recording, yard()).value();
  for (const std::uint64_t tick : {600, 3, 256, 255, 700, 0, 513}) {
    Game game = Game::start(yard()).value();
    while (game.ticks() < tick) game.tick(input_at(recording.inputs, game.ticks() + 1));
    ASSERT_FALSE(seeker.seek(tick));
    EXPECT_EQ(trace_row(seeker.game()), trace_row(game));
    EXPECT_EQ(seeker.game().pose_of(2), game.pose_of(2));
  }
  ASSERT_FALSE(seeker.seek(9999));
  EXPECT_TRUE(seeker.is_at_end());
  EXPECT_TRUE(holds(seeker.step().error().message, "no tick 701"));
  EXPECT_EQ(seeker.verdict(), Verdict{});
}

TEST(Replayer, CallsHooksAndSeeksWithoutPlayingFromTheStart) {
  struct Bonus : GameHooks {
    void on_rules(RulePhase& phase) override {
      ++calls;
      if (phase.tick() == 300) phase.add_points(1);
    }
    int calls = 0;
  } bonus;
  Replayer replayer = Replayer::start(yard_recording(1000), yard(), &bonus).value();
  ASSERT_FALSE(replayer.seek(1000));
  EXPECT_EQ(replayer.verdict(), (Verdict{.progress = 300}));
  bonus.calls = 0;
  ASSERT_FALSE(replayer.seek(10));
  ASSERT_FALSE(replayer.seek(800));
  EXPECT_LT(bonus.calls, 256);
}

TEST(Recorder, DropsTheTicksThatWereUndoneOrRefused) {
  Game game = Game::start(yard()).value();
  Recorder recorder = Recorder::start(yard(), game).value();
  const auto play = [&](const PlayerInput& input) { EXPECT_FALSE(recorder.add(game, input, game.tick(input))); };
  Snapshot snapshot;
  while (game.ticks() < 20) play(running());
  game.save(snapshot);
  while (game.ticks() < 90) play(running(game.ticks() % 7 == 0));
  game.restore(snapshot);
  PlayerInput unplayable;
  unplayable.move.x = NAN;
  play(unplayable);
  while (game.ticks() < 60) play(input_at(run_and_jump(), game.ticks() + 1));
  EXPECT_EQ(recorder.recording(), yard_recording(60));
  EXPECT_EQ(recorder.recording().inputs.size(), 2U);
}

TEST(Recorder, RefusesToMissATick) {
  Game game = Game::start(yard()).value();
  Recorder recorder = Recorder::start(yard(), game).value();
  game.tick({});
  EXPECT_TRUE(holds(recorder.add(game, {}, game.tick({})).value().message, "tick 2 cannot follow tick 0"));
  EXPECT_EQ(recorder.recording().ticks(), 0U);
  EXPECT_FALSE(Recorder::start(yard(), game));
}

TEST(LevelHash, IgnoresWhatDoesNotPlay) {
  const std::uint64_t hash = level_hash(yard()).value();
  EXPECT_EQ(level_hash(parse_level(level_text(yard()).value(), "elsewhere/other.json").value()).value(), hash);
  Level level = yard();
  level.objects[0].look = LevelLook{.shape = ModelShape{"missing.glb"}};
  level.characters[0].camera.distance = 3;
  level.intended.push_back({.rule = "leak"});
  level.title = level.instructions = "Run";
  level.light.shadows = false;
  level.fog.distance = level.wind.strength = 2;
  level.scatter.push_back({.density = 1});
  level.characters[0].look.figure = FigureKind::mount;
  level.player.position->x = -0.0;
  std::swap(level.characters[0], level.characters[1]);
  EXPECT_EQ(level_hash(level).value(), hash);
}

TEST(LevelHash, FollowsWhatPlays) {
  const std::vector<std::pair<std::string, std::string>> edits{{"\"run_speed\"", "\"walk_speed\""},
                                                               {"0.4", "0.4000000000000001"},
                                                               {"\"mouse\"", "\"rat\""},
                                                               {"[2, 1, 0]", "[1, 2, 0]"},
                                                               {"\"pickup\"", "\"goal\""},
                                                               {"\"spin\"", "\"velocity\""},
                                                               {"10}", "-10}"},
                                                               {"1,", "1, \"kill_y\": 0,"}};
  for (const auto& [from, to] : edits) {
    const Level level = parse_level(replaced(std::string(yard_text), from, to)).value();
    EXPECT_NE(level_hash(level).value(), level_hash(yard()).value()) << to;
  }
}

TEST(LevelHash, FollowsTheNamesAndShapesOfAModelsTriggers) {
  const TemporaryFolder folder;
  const std::string hall = R"({"asset": {"version": "2.0"},
    "extensions": {"OMI_physics_shape": {"shapes": [{"type": "box", "box": {"size": [4, 1, 4]}}]}},
    "nodes": [{"extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}},
      {"name": "porch", "translation": [2, 0, 0], "extensions": {"OMI_physics_body": {"trigger": {"shape": 0}}}}]})";
  const auto hash_of = [&](const std::string& text) {
    return level_hash(load_level(folder.write("hall.gltf", text)).value()).value();
  };
  EXPECT_NE(hash_of(replaced(hall, "porch", "attic")), hash_of(hall));
  EXPECT_NE(hash_of(replaced(hall, "[2, 0, 0]", "[3, 0, 0]")), hash_of(hall));
}

TEST(LevelHash, FollowsTheTrianglesOfAModelAndNotItsText) {
  const TemporaryFolder folder;
  const auto hash_of = [&](const std::string& name, const std::string& text) {
    return level_hash(load_level(folder.write(name, text)).value()).value();
  };
  const std::string ground = "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n";
  const std::uint64_t hash = hash_of("a.obj", ground);
  EXPECT_EQ(hash_of("b/c.obj", "# again\r\nv 1.0 0 0\r\nv 0 -0 0\r\nv 0 0 1\r\nf 2 3 1\r\n"), hash);
  EXPECT_EQ(hash_of("a.obj", "o UCX_grass\n" + ground + "o grass\nv 0 1 0\nf 1 2 4\n"), hash);
  EXPECT_NE(hash_of("a.obj", replaced(ground, "v 1 0 0", "v 1.001 0 0")), hash);
  EXPECT_TRUE(holds(level_hash(load_level(folder.path() / "none.obj").value()).error().message, "no such file"));
}

TEST(LevelHash, FollowsThePixelsOfAHeightImage) {
  const TemporaryFolder folder;
  const auto hash_with = [&](const std::filesystem::path& image) {
    const TerrainShape terrain{.columns = 3, .rows = 2, .spacing = 1, .image = {{.file = image.string(), .high = 4}}};
    return level_hash({.objects = {{.shape = terrain}}}).value();
  };
  const std::filesystem::path image = TESTS "/level/samples/heights.png";
  EXPECT_EQ(hash_with(folder.write("copy.png", io::read_file(image, 1 << 20).value())), hash_with(image));
  EXPECT_NE(hash_with(TESTS "/replay/samples/other_heights.png"), hash_with(image));
}

// If one of these two fails, every recording that users have saved is affected. Mend the code, not the sample.
TEST(LevelHash, OfASavedLevelNeverChanges) {
  EXPECT_EQ(level_hash(load_level(TESTS "/level/samples/format_1.level.json").value()).value(), 0x1e64144e0514b62cU);
}

TEST(RecordingFormat, OneIsStillRead) {
  const std::filesystem::path file = TESTS "/replay/samples/format_1.recording";
  const Recording recording = load_recording(file).value();
  EXPECT_EQ(recording.spawn, (Vec3{0.5, 1, -0.25}));
  EXPECT_EQ(recording.height, 1.5);
  EXPECT_EQ(recording.ticks(), 24U);
  EXPECT_EQ(recording.inputs.at(1).input.facing, -37.5);
  EXPECT_EQ(recording_text(recording).value(), io::read_file(file, 1 << 20).value());

  const Verdict verdict = replay(recording, load_recorded_level(recording).value()).value();
  EXPECT_FALSE(verdict.level_changed);
  // Nothing has been simulated at tick 0, so this holds the way of hashing still when the simulation moves on.
  EXPECT_NE(verdict.first_difference(), 0U);
  EXPECT_TRUE(verdict.simulation_changed || !verdict.first_difference());
}

TEST(RecordingFormat, KeepsEveryBitOfAnInput) {
  std::vector<InputRow> inputs(3);
  inputs[1].tick = 2;
  inputs[1].input.move.x = -0.0;
  inputs[2].tick = 3;
  inputs[2].input.move.z = 0.1 + 0.2;
  const Recording recording = record(yard(), inputs, 5).value();
  const Recording read = parse_recording(recording_text(recording).value()).value();
  EXPECT_EQ(read, recording);
  EXPECT_TRUE(std::signbit(input_at(read.inputs, 2).move.x));
}

TEST(RecordingFormat, IsReadAsWindowsSavesIt) {
  const Recording recording = yard_recording(3);
  std::string text = "\xef\xbb\xbf";
  for (const char c : recording_text(recording).value()) text += c == '\n' ? " \r\n" : std::string(1, c);
  EXPECT_EQ(parse_recording(text).value(), recording);
}

TEST(RecordingFormat, RefusesAFileThatIsCutAnywhere) {
  const std::string text = recording_text(yard_recording(3)).value();
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    const auto read = parse_recording(text.substr(0, size));
    ASSERT_FALSE(read) << size;
    if (size > text.find('\n')) {
      EXPECT_TRUE(holds(read.error().message, "cut short"));
    }
  }
}

TEST(RecordingFormat, NamesTheLineAndTheCauseOfAFault) {
  const std::string text = recording_text(yard_recording(3)).value();
  const std::vector<std::array<std::string, 3>> faults{
      {"recording 1", "recording 2", "a.recording: line 1: format 2 needs a newer Surefoot"},
      {"surefoot", "tick,x", "is not a recording"},
      {"level ", "levle ", R"(line 2: there is no field "levle"; did you mean "level"?)"},
      {"level yard.level.json\n", "", "level must be given"},
      {"ticks 3", "ticks 3\nticks 3", "line 6: ticks is given twice"},
      {"ticks 3", "ticks 3\nspawn 1,2", "line 6: spawn: must be three numbers"},
      {"ticks 3", "ticks 3\nheight -1", "height: must be a number above 0"},
      {"ticks 3", "ticks 99999999999", "ticks: must be a whole number from 0 to " + std::to_string(max_recorded_ticks)},
      {"level_hash ", "level_hash 0", "line 3: level_hash: must be 16 hexadecimal digits"},
      {"ticks 3", "ticks 4", "expected tick 4 of 4"},
      {"ticks 3", "ticks 2", "expected [end] after tick 2"},
      {"1,1,0,0,0\n", "1,fast,0,0,0\n", "line 9, column 2: move_x"},
      {"1,1,0,0,0\n", "9,1,0,0,0\n", "an input for tick 9, but the last tick is 3"},
      {"\n2,", "\n<<<<<<< HEAD\n2,", "line 15: expected tick 2"},
      {"[hashes]", "", "expected [hashes]"},
      {"[end]", "[end]\nmore", "follows [end]"}};
  for (const auto& [from, to, words] : faults) {
    EXPECT_TRUE(holds(parse_recording(replaced(text, from, to), "a.recording").error().message, words));
  }
}

TEST(RecordingFormat, IsNotWrittenIfItCouldNotBeReadBack) {
  for (const char* level : {"", "a\nheight 3", " padded"}) {
    Recording recording = yard_recording(3);
    recording.level = level;
    EXPECT_FALSE(recording_text(recording)) << level;
  }
  EXPECT_FALSE(recording_text({.level = "no hashes", .simulation = 1}));
}

}  // namespace recording_test
}  // namespace surefoot
