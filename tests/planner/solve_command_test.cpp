#include "cli/command.hpp"
#include "scenes/puzzles.hpp"

namespace surefoot {
namespace solve_command_test {

class Solve : public CommandTest {
 protected:
  void save(const std::string& puzzle) const {
    ASSERT_FALSE(save_level(scenes::puzzle(puzzle), folder.path() / (puzzle + ".level.json")));
  }

  [[nodiscard]] std::string last_row(const std::string& arguments) const {
    const std::string trace = output_of("sim " + arguments + " --input route.csv");
    return trace.substr(trace.rfind('\n', trace.size() - 2));
  }

  /// Sends Ctrl-C once the first line of progress is out.
  [[nodiscard]] Outcome interrupted(const std::string& arguments) const {
    std::filesystem::remove(folder.path() / "messages");
    const std::string line =
        "cd '" + folder.path().string() + "'; '" COMMAND "' >output 2>messages " + arguments +
        " & until grep -qs 'to go' messages || ! kill -0 $!; do sleep 0.1; done; kill -INT $!; wait $!";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("output"), read("messages")};
  }
};

TEST_F(Solve, FinishesTheBundledLevelsWithARouteThatSimReplays) {
  for (const std::string name : {"ferry", "yard"}) {
    const std::string level = "'" EXAMPLES "/" + name + ".level.json'";
    EXPECT_TRUE(holds(output_of("solve " + level + " --output route.csv"), "reached the goal at tick"));
    EXPECT_TRUE(holds(last_row(level), "goal:")) << name;
  }
}

TEST_F(Solve, GoesToAPointOnABareModel) {
  folder.write("deck.obj", "v -9 2 -9\nv -9 2 9\nv 9 2 9\nv 9 2 -9\nf 1 2 3 4\n");
  EXPECT_TRUE(holds(output_of("solve deck.obj --spawn 0,2,0 --goal -6,2,0 --facing 45 --output route.csv"),
                    "at (-5.61, 2, 0)"));
  EXPECT_TRUE(holds(last_row("deck.obj --spawn 0,2,0"), ",45,"));
  expect_refused("solve deck.obj", "use --goal X,Y,Z");
}

TEST_F(Solve, SaysOnlyThatNoRouteWasFoundAndLeavesAnEarlierOneAlone) {
  save("high_ledge");
  folder.write("route.csv", "earlier");
  const Outcome outcome = run("solve high_ledge.level.json --budget 200000 --output route.csv --partial part.csv");
  EXPECT_EQ(outcome.status, 1);
  for (const char* words : {"not found within this budget", "nearest point: (3.7, 0, ", "\"ledge\" is in the way"}) {
    EXPECT_TRUE(holds(outcome.output, words));
  }
  EXPECT_FALSE(holds(outcome.output + outcome.messages, "impossible"));
  EXPECT_EQ(read("route.csv"), "earlier");
  EXPECT_TRUE(holds(output_of("sim high_ledge.level.json --input part.csv"), ",3.69"));
}

TEST_F(Solve, KeepsTheBestSoFarOnCtrlC) {
  save("high_ledge");
  const std::string endless = "solve high_ledge.level.json --budget 1000000000000 --threads 1 --output route.csv";
  const Outcome outcome = interrupted(endless);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(holds(outcome.output, "interrupted"));
  EXPECT_TRUE(holds(last_row("high_ledge.level.json"), ",3.69"));

  folder.write("route.csv", "earlier");
  EXPECT_TRUE(holds(interrupted(endless).messages, "route.partial.csv"));
  EXPECT_EQ(read("route.csv"), "earlier");
  EXPECT_TRUE(holds(read("route.partial.csv"), "tick,move_x"));
}

TEST_F(Solve, RefusesBadOptionsBeforeItSearches) {
  save("ledge");
  const std::string solve = "solve ledge.level.json ";
  expect_refused(solve + "--goal 1,2", "--goal must be three numbers");
  expect_refused(solve + "--goal 1,2,3 --reach -1", "--reach must be a number above 0");
  expect_refused(solve + "--reach 1", "needs --goal");
  expect_refused(solve + "--budget lots", "--budget must be a whole number");
  expect_refused(solve + "--threads 0", "--threads must be a whole number from 1");
  expect_refused(solve + "--object edn", "\"end\"");
  expect_refused(solve + "--output ledge.level.json", "would be lost");
  expect_refused(solve + "--output nowhere/route.csv", "no such folder");
}

}  // namespace solve_command_test
}  // namespace surefoot
