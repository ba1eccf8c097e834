#include "cli/command.hpp"

#include "support/sanitized.hpp"

namespace surefoot {
namespace command_test {

constexpr const char* deck = "v -9 2 -9\nv -9 2 9\nv 9 2 9\nv 9 2 -9\nf 1 2 3 4\n";
constexpr const char* mixed_level = R"({"format": 1, "objects": [
  {"name": "floor-noimp", "shape": {"type": "box", "size": [4, 1, 4]}, "position": [0, -0.5, 0]},
  {"shape": {"type": "sphere", "radius": 1}, "position": [0, 9, 0]},
  {"shape": {"type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2], [0, 0, 1]]},
   "position": [100000.123456789, 0, 0], "scale": [1, 1, -1]}]})";

class Command : public CommandTest {
 protected:
  Command() {
    folder.write("deck.obj", deck);
    folder.write("mixed.level.json", mixed_level);
    folder.write("run.csv", "tick,move_x,jump\n1,1,0\n5,0,1\n");
  }
};

TEST_F(Command, WithNoArgumentsAndNoDisplayHasThePlannerPlayJungle) {
  if (tests::is_sanitized) GTEST_SKIP() << "it searches a whole level";
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}) unsetenv(name);
  folder.write("surefoot-jungle.png", "my own");
  const std::string story = output_of("");
  EXPECT_TRUE(holds(story, "It reached the goal"));
  EXPECT_TRUE(holds(story, "surefoot sim examples/course.level.json"));
  EXPECT_EQ(read("surefoot-jungle.png"), "my own");
  if constexpr (HAS_RENDERER) {
    ASSERT_TRUE(holds(story, "surefoot-jungle-2.png")) << read("messages");
    EXPECT_TRUE(read("surefoot-jungle-2.png").starts_with("\x89PNG"));
  } else {
    expect_refused("render deck.obj --output deck.png", "this build has none");
    expect_refused("play deck.obj", "this build has none");
  }
}

TEST_F(Command, GivesItsVersionAndHelpWithExamples) {
  EXPECT_EQ(output_of("--version"), "surefoot " VERSION "\n");
  for (const std::string name : {"sim", "record", "replay", "diff", "solve", "check", "info", "export"}) {
    EXPECT_TRUE(holds(output_of("--help"), "\n  " + name + " "));
    EXPECT_TRUE(holds(output_of(name + " --help"), "\n  surefoot " + name + " "));
  }
}

TEST_F(Command, RefusesBadUsage) {
  expect_refused("sin deck.obj", "did you mean \"sim\"?");
  expect_refused("deck.obj", "surefoot info");
  expect_refused("--fast", "--fast");
  expect_refused("sim", "LEVEL");
  expect_refused("sim deck.obj", "--input");
  expect_refused("info deck.obj --jsno", "--jsno");
  expect_refused("export deck.obj", "--obj");
  expect_refused("sim deck.obj --ticks -1", "--ticks must be");
  expect_refused("sim deck.obj --ticks 1 --spawn 1,2", "--spawn must be");
  expect_refused("sim deck.obj --ticks 1 --spawn 1e30,0,0", "--spawn");
  expect_refused("sim deck.obj --ticks 1 --height nan", "--height must be");
}

TEST_F(Command, RefusesBadFilesByName) {
  folder.write("bad.level.json", "{\"format\": 1,\n\"objcts\": []}");
  folder.write("bad.csv", "tick,move_x\n1,1\n2,nan\n");
  expect_refused("info gone.glb", "gone.glb");
  expect_refused("info bad.level.json", "bad.level.json: line 2: objcts");
  expect_refused("sim deck.obj --input gone.csv", "gone.csv");
  expect_refused("sim deck.obj --input bad.csv", "bad.csv: line 3, column 2: move_x");
}

TEST_F(Command, NoticesThatItsResultWasNotWritten) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
  for (const std::string arguments : {"--help", "info deck.obj", "sim deck.obj --ticks 1000000000"}) {
    expect_refused(arguments + " >/dev/full", "cannot write to standard output");
  }
}

TEST_F(Command, SimPlaysToTheLastRowOrForTheTicksAsked) {
  const std::string trace = output_of("sim deck.obj --input run.csv");
  EXPECT_TRUE(trace.starts_with("tick,x,y,z,"));
  EXPECT_EQ(occurrences(trace, "\n"), 7);
  EXPECT_TRUE(trace.ends_with(",jumped\n"));
  const std::string longer = output_of("sim deck.obj --input run.csv --ticks 100");
  EXPECT_EQ(occurrences(longer, "\n"), 102);
  EXPECT_TRUE(longer.starts_with(trace));
  EXPECT_EQ(occurrences(longer, "landed"), 1);
}

TEST_F(Command, SimPlaysTheExampleFiles) {
  EXPECT_TRUE(
      holds(output_of("sim '" EXAMPLES "/course.level.json' --input '" EXAMPLES "/course.input.csv'"), "landed"));
}

TEST_F(Command, SimStandsOnABareModelOrStartsWhereItIsTold) {
  EXPECT_TRUE(holds(output_of("sim deck.obj --ticks 0"), ",0,0,0,1,1.8,"));
  EXPECT_TRUE(holds(output_of("sim deck.obj --ticks 0 --spawn -3,7,-0.5 --height 0.3"), "\n0,-3,7,-0.5,0,0,0,0,0.3,"));
}

TEST_F(Command, SimSaysWhenThePlayerStartsStuck) {
  folder.write("rock.level.json", R"({"format": 1, "objects": [{"shape": {"type": "box", "size": [99, 99, 99]}}]})");
  EXPECT_TRUE(holds(run("sim rock.level.json --ticks 1 --spawn 0,0,0").messages, "stuck"));
}

TEST_F(Command, InfoCountsTrianglesAsPlacedAndBoundsRoundShapesToo) {
  const std::string json = output_of("info mixed.level.json --json");
  for (const char* words : {"\"triangles\": 14,", "\"dropped\": 1,", "\"spheres\": 1,",
                            "\"bounds\": [[-2, -1, -2], [100001.123456789, 10, 2]]"}) {
    EXPECT_TRUE(holds(json, words));
  }
  EXPECT_TRUE(holds(output_of("info mixed.level.json"), "triangles   14\n"));
}

constexpr const char* pool_level = R"({"format": 1, "player": {"position": [0, 1, 0]}, "objects": [
  {"shape": {"type": "box", "size": [2, 2, 2]}, "position": [0, -1, 0]},
  {"role": "water", "shape": {"type": "box", "size": [9, 9, 9]}},
  {"role": "ladder", "shape": {"type": "box", "size": [1, 9, 1]}, "position": [20, 0, 0]}]})";

TEST_F(Command, InfoAndExportDoNotTakeLaddersAndWaterForSolids) {
  folder.write("pool.level.json", pool_level);
  const std::string json = output_of("info pool.level.json --json");
  for (const char* words : {"\"volumes\": 2,", "\"sensors\": 0,", "\"triangles\": 12,", "[[-1, -2, -1], [1, 0, 1]]"}) {
    EXPECT_TRUE(holds(json, words));
  }
  EXPECT_EQ(run("export pool.level.json --obj pool.obj").status, 0);
  EXPECT_EQ(occurrences(read("pool.obj"), "\nf "), 12);
}

TEST_F(Command, SimExplainsTheModeAndEveryButton) {
  folder.write("pool.level.json", pool_level);
  folder.write("swim.csv", "tick,sprint,dash,button2\n1,1,1,1\n");
  const std::string text = output_of("sim pool.level.json --input swim.csv --explain 1");
  EXPECT_TRUE(holds(text, ", sprint, dash, button2\n"));
  EXPECT_TRUE(holds(text, "facing 0, in the mode \"swim\"\n"));
}

TEST_F(Command, InfoBoundsATurnedMeshTightlyAndAnEmptyLevelNotAtAll) {
  folder.write("turned.level.json", R"({"format": 1, "objects": [{"rotation": [0, 0, 45],
    "shape": {"type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]]}}]})");
  EXPECT_TRUE(holds(output_of("info turned.level.json"), "to [0.7071068, 0.7071068, 0]"));
  folder.write("empty.level.json", R"({"format": 1})");
  EXPECT_TRUE(holds(output_of("info empty.level.json --json"), "\"bounds\": null"));
}

TEST_F(Command, ExportWritesTheKeptTrianglesAtFullPrecisionWithTheirFronts) {
  const Outcome outcome = run("export mixed.level.json --obj out.obj");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(holds(outcome.messages, "left out"));
  const std::string obj = read("out.obj");
  EXPECT_EQ(occurrences(obj, "\nf "), 13);
  EXPECT_TRUE(holds(obj, "v 100000.123456789 0 0\nv 100000.123456789 1 0\nv 100001.123456789 0 0\nf 9 10 11\n"));
  EXPECT_TRUE(holds(output_of("info out.obj --json"), "\"triangles\": 13,"));
}

TEST_F(Command, InfoAndExportTakeTerrainAndLeaveSensorsOut) {
  folder.write("hills.level.json", R"({"format": 1, "objects": [
    {"role": "goal", "shape": {"type": "box", "size": [99, 99, 99]}},
    {"shape": {"type": "terrain", "columns": 3, "rows": 3, "spacing": 2, "heights": [0, 0, 0, 0, 1, 0, 0, 0, 0],
               "holes": [{"column": 0, "row": 0}]}}]})");
  const std::string json = output_of("info hills.level.json --json");
  for (const char* words : {"\"triangles\": 6,", "\"sensors\": 1,", "\"bounds\": [[0, 0, 0], [4, 1, 4]]"}) {
    EXPECT_TRUE(holds(json, words));
  }
  EXPECT_EQ(run("export hills.level.json --obj out.obj").status, 0);
  EXPECT_EQ(occurrences(read("out.obj"), "\nf "), 6);
}

TEST_F(Command, ExportLosesNoFile) {
  folder.write("uses.level.json", R"({"format": 1, "objects": [{"shape": {"type": "model", "file": "deck.obj"}}]})");
  expect_refused("export deck.obj --obj ./deck.obj", "would be lost");
  expect_refused("export uses.level.json --obj deck.obj", "would be lost");
  expect_refused("export uses.level.json --obj uses.level.json", "would be lost");
  expect_refused("export gone.glb --obj deck.obj", "gone.glb");
  expect_refused("export deck.obj --obj no/such/folder.obj", "no/such/folder.obj");
  EXPECT_EQ(read("deck.obj"), deck);
}

}  // namespace command_test
}  // namespace surefoot
