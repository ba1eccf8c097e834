#include "cli/command.hpp"

#include "surefoot/recording.hpp"

namespace surefoot {
namespace command_test {

class ReplayCommand : public CommandTest {
 protected:
  void SetUp() override {
    folder.write("game/levels/ferry.json", io::read_file(TESTS "/replay/golden/ferry.level.json", 1 << 20).value());
    folder.write("run.csv", "tick,move_x,jump\n1,1,0\n40,1,1\n60,0.5,0\n");
    std::filesystem::create_directories(folder.path() / "game/runs/deep");
    EXPECT_EQ(output_of(record_to + "game/runs/a.recording --ticks 90"), "");
  }

  void edit(const std::string& name, const std::string& from, const std::string& to) const {
    std::string text = read(name);
    folder.write(name, text.replace(text.find(from), from.size(), to));
  }

  void change_the_jump() const { edit("game/levels/ferry.json", "\"run_speed\"", R"("jump_height": 2, "run_speed")"); }

  void expect_different(const std::string& arguments, const std::string& words) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 1) << outcome.messages;
    EXPECT_TRUE(holds(outcome.output, words));
  }

  const std::string record_to = "record game/levels/ferry.json --input run.csv --output ";
};

TEST_F(ReplayCommand, FindsTheLevelAfterBothAreMoved) {
  EXPECT_EQ(output_of("record \"$PWD/game/levels/ferry.json\" --ticks 5 --output game/runs/deep/b.recording"), "");
  EXPECT_TRUE(holds(read("game/runs/deep/b.recording"), "\nlevel ../../levels/ferry.json\n"));
  std::filesystem::rename(folder.path() / "game", folder.path() / "moved");
  EXPECT_EQ(output_of("replay moved"),
            "moved/runs/a.recording: the same up to its last tick, 90\n"
            "moved/runs/deep/b.recording: the same up to its last tick, 5\n"
            "2 the same\n");
}

TEST_F(ReplayCommand, SaysWhatChangedAndWhere) {
  edit("game/levels/ferry.json", "[31, 2, 0]", "[31, 3, 0]");
  EXPECT_TRUE(holds(output_of("replay game"), "the level changed, but play did not"));
  change_the_jump();
  expect_different("replay game", "differs at tick 40 of 90: the level changed\n  the player: first different at");
}

TEST_F(ReplayCommand, TellsAChangedSimulationFromAnUnexplainedDifference) {
  const std::string version = std::to_string(simulation_version());
  edit("game/runs/a.recording", "\n40,1,0,1", "\n41,1,0,1");
  expect_different("replay game", "tick 40 of 90: neither the level nor the simulation version changed");
  edit("game/runs/a.recording", "simulation " + version, "simulation 900");
  expect_different("replay game", "tick 40 of 90: the simulation changed from version 900 to " + version);
}

TEST_F(ReplayCommand, GivesBackWhatSimTakesAndPrints) {
  const std::string changes = " --spawn 1,2,0.5 --height 0.7";
  EXPECT_EQ(output_of(record_to + "b.recording --ticks 80" + changes), "");
  EXPECT_EQ(output_of("replay b.recording"), "b.recording: the same up to its last tick, 80\n");
  const std::string trace = output_of("sim game/levels/ferry.json --input run.csv --ticks 80" + changes);
  EXPECT_EQ(output_of("replay b.recording --print-trace"), trace);
  folder.write("again.csv", output_of("replay b.recording --print-inputs"));
  EXPECT_EQ(output_of("sim game/levels/ferry.json --input again.csv" + changes), trace);
  change_the_jump();
  expect_different("replay b.recording --print-trace", "\n80,");
}

TEST_F(ReplayCommand, AcceptsAChangeByRecordingAgain) {
  EXPECT_EQ(output_of(record_to + "game/b.recording --height 1 --spawn 0,1,0"), "");
  change_the_jump();
  EXPECT_TRUE(holds(output_of("replay game --accept"), "0 the same, 2 recorded again"));
  EXPECT_EQ(output_of(record_to + "game/c.recording --height 1 --spawn 0,1,0"), "");
  EXPECT_EQ(read("game/b.recording"), read("game/c.recording"));
  EXPECT_TRUE(holds(output_of("replay game --accept"), "3 the same\n"));
}

TEST_F(ReplayCommand, FollowsALevelThatWasRenamed) {
  std::filesystem::rename(folder.path() / "game/levels/ferry.json", folder.path() / "game/boat.json");
  expect_refused("replay game", "a.recording: game/runs/../levels/ferry.json: no such file");
  EXPECT_TRUE(holds(output_of("replay game --level game/boat.json --accept"), "recorded again"));
  EXPECT_TRUE(holds(read("game/runs/a.recording"), "\nlevel ../boat.json\n"));
  EXPECT_TRUE(holds(output_of("replay game"), "the same"));
}

TEST_F(ReplayCommand, NeverPassesWhatItCouldNotPlay) {
  expect_refused("replay game/runs/deep", "holds no file whose name ends in .recording");
  expect_refused("replay none.recording", "no such file");
  expect_refused("replay run.csv", "run.csv: is not a recording");
  const std::string cut = read("game/runs/a.recording").substr(0, 900);
  folder.write("cut.recording", cut);
  expect_refused("replay cut.recording --accept", "cut.recording: is cut short");
  EXPECT_EQ(read("cut.recording"), cut);
}

TEST_F(ReplayCommand, ReportsEachOutcomeAsJUnit) {
  EXPECT_EQ(output_of(record_to + "'game/short & sweet.recording' --ticks 9"), "");
  folder.write("game/broken.recording", "");
  change_the_jump();
  const Outcome outcome = run("replay game --junit report.xml");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(holds(outcome.output, "1 the same, 1 different, 1 could not be played"));
  const std::string report = read("report.xml");
  EXPECT_TRUE(holds(report, R"(tests="3" failures="1" errors="1")"));
  EXPECT_TRUE(holds(report, R"(name="game/short &amp; sweet.recording"/>)"));
  EXPECT_TRUE(holds(report, R"(<failure message="differs at tick 40 of 90)"));
}

TEST_F(ReplayCommand, NeverWritesOverWhatItReads) {
  for (const std::string name : {"game/levels/ferry.json", "game/runs/a.recording"}) {
    const std::string before = read(name);
    EXPECT_EQ(run("replay game --junit " + name).status, 2);
    EXPECT_EQ(read(name), before);
  }
  expect_refused(record_to + "run.csv", "would be lost");
  expect_refused(record_to + "game/levels/ferry.json", "would be lost");
}

TEST_F(ReplayCommand, RefusesBadUsage) {
  folder.write("empty.csv", "tick,move_x\n");
  expect_refused(record_to + "a.txt", "must end in .recording");
  expect_refused(record_to + "b.recording --ticks 99999999", "--ticks must be");
  expect_refused("record game/levels/ferry.json --output b.recording", "needs --input");
  expect_refused("record game/levels/ferry.json --input empty.csv --output b.recording", "nothing to record");
  expect_refused("replay game/runs/a.recording --print-trace --accept", "no other option");
}

}  // namespace command_test
}  // namespace surefoot
