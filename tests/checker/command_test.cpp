#include "cli/command.hpp"
#include "support/sanitized.hpp"

#include <nlohmann/json.hpp>

#include "checker/room.hpp"

namespace surefoot {
namespace command_test {

class CheckCommand : public CommandTest {
 protected:
  void save(const std::string& name, const Room& room) const { folder.write(name, level_text(room.level).value()); }

  [[nodiscard]] bool has(const std::string& name) const { return std::filesystem::exists(folder.path() / name); }

  [[nodiscard]] std::vector<std::string> files_checked_by(const std::string& arguments) const {
    std::vector<std::string> files;
    const auto json = nlohmann::json::parse(run("check --quick --json " + arguments).output);
    for (const auto& level : json.at("levels")) files.push_back(level.at("file"));
    return files;
  }
};

Room with_goal() {
  Room room;
  room.add("door", SphereShape{0.4}, {4.4, 1, 0}, Role::goal);
  return room;
}

Room with_hole(const std::string& floor = "floor") {
  Room room(1, false);
  room.box(floor, {-1, -1, -2}, {3, 0, 2});
  return room;
}

TEST_F(CheckCommand, FindsNothingInTheBundledExamples) {
  if (tests::is_sanitized) GTEST_SKIP() << "it surveys every example";
  // Jungle and Beacon take longest by far, and have tests of their own.
  std::filesystem::copy(EXAMPLES, folder.path() / "examples", std::filesystem::copy_options::recursive);
  ASSERT_TRUE(std::filesystem::remove(folder.path() / "examples/jungle.level.json"));
  ASSERT_TRUE(std::filesystem::remove(folder.path() / "examples/beacon.level.json"));
  const std::string text = output_of("check examples");
  EXPECT_EQ(occurrences(text, "Not checked"), 0) << text;
  EXPECT_TRUE(holds(text, "none with problems"));
  EXPECT_TRUE(holds(text, "Took 3 of 3 pickups"));
  EXPECT_EQ(occurrences(text, "Remedy"), 0) << text;
}

TEST_F(CheckCommand, PassesASoundLevelAndWritesNothing) {
  save("room.level.json", with_goal());
  EXPECT_TRUE(holds(output_of("check room.level.json"), "room.level.json: no problems\n  Reached the goal in "));
  EXPECT_FALSE(has("room.route.csv"));
}

TEST_F(CheckCommand, SavesAnInputThatShowsALeak) {
  save("room.level.json", with_hole());
  const Outcome outcome = run("check room.level.json --save");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(holds(outcome.output, "1. leak: the solid \"floor\" at ("));
  EXPECT_TRUE(holds(outcome.output, "saved as room.leak-1.csv"));
  EXPECT_TRUE(holds(output_of("sim room.level.json --input room.leak-1.csv"), "respawn"));
  EXPECT_TRUE(holds(output_of("check room.level.json --skip leak,pit"), "Not checked: leak, pit."));
}

TEST_F(CheckCommand, TriesASavedRouteFirstAndLeavesItAsItIs) {
  save("levels/room.level.json", with_goal());
  EXPECT_TRUE(holds(output_of("check levels --quick --routes kept --save"), "now saved as kept/room.route.csv"));
  EXPECT_TRUE(holds(output_of("check levels --quick --routes kept --budget 1"), "by the saved kept/room.route.csv"));

  const std::string by_hand = "tick,move_x\n# Just run.\n1,1\n500,0\n";
  folder.write("levels/room.route.csv", by_hand);
  EXPECT_TRUE(holds(output_of("check levels --quick --save"), "by the saved levels/room.route.csv"));
  EXPECT_EQ(read("levels/room.route.csv"), by_hand);
}

TEST_F(CheckCommand, ReplacesASavedRouteOnlyIfItIsOfNoUseToTheLevelAsItIs) {
  save("room.level.json", with_goal());
  folder.write("room.route.csv", "tick,move_x\n1,-1\n50,0\n");
  EXPECT_TRUE(holds(output_of("check room.level.json --quick --save"), "now saved as room.route.csv"));
  EXPECT_TRUE(holds(output_of("check room.level.json --quick --save --goal 0,0,1.5"), "saved as room.route-2.csv"));
}

TEST_F(CheckCommand, GoesOnWithoutASavedRouteThatItCannotReadAndKeepsIt) {
  save("room.level.json", with_goal());
  folder.write("room.route.csv", "tick,move_x\n1,fast\n");
  const Outcome outcome = run("check room.level.json --quick --save");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(holds(outcome.messages, "room.route.csv: line 2"));
  EXPECT_EQ(read("room.route.csv"), "tick,move_x\n1,fast\n");
  EXPECT_TRUE(has("room.route-2.csv"));
}

TEST_F(CheckCommand, TakesAGoalASpawnAndAHeightForABareModel) {
  folder.write("yard.obj", "v -3 0 -3\nv 3 0 -3\nv 3 0 3\nv -3 0 3\nf 1 2 3 4\n");
  EXPECT_TRUE(holds(output_of("check yard.obj --quick"), "There is no goal"));
  EXPECT_TRUE(holds(output_of("check . --quick --goal 2,0,2 --height 0.3"), "Reached the goal"));
  EXPECT_TRUE(holds(run("check yard.obj --only spawn --spawn 9,0,0").output, "over nothing"));
}

TEST_F(CheckCommand, ChecksTheOtherLevelsWhenOneCannotBeRead) {
  save("a.level.json", with_hole());
  folder.write("b.level.json", "{");
  save("c.level.json", with_goal());
  const std::string command = "check c.level.json b.level.json a.level.json --junit out.xml --report out.html";
  const Outcome outcome = run(command + " --threads 3");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(holds(outcome.messages, "b.level.json: line 1"));
  EXPECT_TRUE(outcome.output.starts_with("c.level.json: no problems"));
  EXPECT_TRUE(holds(outcome.output, "3 levels: 1 with problems, 1 not checked"));
  const std::string junit = read("out.xml");
  EXPECT_EQ(occurrences(junit, "<testsuite "), 3);
  EXPECT_EQ(occurrences(junit, "<failure "), 1);
  EXPECT_EQ(occurrences(junit, "<error "), 1);
  EXPECT_TRUE(holds(junit, "tick,move_x"));
  const std::string page = read("out.html");
  EXPECT_EQ(occurrences(page, "<section "), 3);
  EXPECT_EQ(run(command + " --threads 1").output, outcome.output);
  EXPECT_TRUE(read("out.html") == page);
}

TEST_F(CheckCommand, SplitsLevelsAmongShardsWhateverTheirOrder) {
  using Names = std::vector<std::string>;
  for (const char* name : {"x/a.level.json", "x/B.level.json", "x/deep/c.level.json"}) save(name, Room());
  folder.write("x/prop.obj", "not a level");
  EXPECT_EQ(files_checked_by("x x/a.level.json"), (Names{"x/B.level.json", "x/a.level.json", "x/deep/c.level.json"}));
  EXPECT_EQ(files_checked_by("x --shard 1/2"), (Names{"x/B.level.json", "x/deep/c.level.json"}));
  EXPECT_EQ(files_checked_by("x --shard 2/2"), Names{"x/a.level.json"});
  EXPECT_EQ(files_checked_by("x/a.level.json x/deep x/B.level.json --shard 2/2"), Names{"x/a.level.json"});
  EXPECT_EQ(output_of("check x --shard 4/4"), "0 levels: none with problems\n");
}

TEST_F(CheckCommand, LinksEachFindingToItsMarkerOnAPageThatLoadsNothing) {
  Room room = with_hole();
  room.add("door", SphereShape{0.4}, {2, 1, 1}, Role::goal);
  save("room.level.json", room);
  EXPECT_EQ(run("check room.level.json --report room.html").status, 1);
  const std::string page = read("room.html");
  for (const char* words : {R"(id="level-1-marker-1" href="#level-1-finding-1")", R"(id="level-1-finding-1")",
                            R"(href="#level-1-marker-1")", R"(<path class="route")", R"(download="room.leak-1.csv")",
                            R"(download="room.route.csv")", R"(src="data:image/png;base64,iVBORw0KGgo)"}) {
    EXPECT_EQ(occurrences(page, words), 1) << words;
  }
  EXPECT_EQ(occurrences(page, "src="), occurrences(page, "src=\"data:"));
  EXPECT_EQ(occurrences(page, "href="), occurrences(page, "href=\"data:") + occurrences(page, "href=\"#"));
  EXPECT_LT(page.size(), 100'000);
}

TEST_F(CheckCommand, DrawsEachStoreyThatAnotherHides) {
  Room room;
  room.box("loft", {-1, 2.8, -2}, {3.5, 3, 2});
  room.box("roof", {-1.2, 5, -2.2}, {5.2, 5.2, 2.2});
  room.level.player.position = Vec3{0, 3, 0};
  save("room.level.json", room);
  static_cast<void>(run("check room.level.json --only leak --report room.html"));
  EXPECT_EQ(occurrences(read("room.html"), "<img "), 2);
}

TEST_F(CheckCommand, DrawsTheCrowdedPartOfAWideLevelCloseUp) {
  Room room;
  room.add("far door", SphereShape{0.4}, {900, 1, 900}, Role::goal);
  save("room.level.json", room);
  EXPECT_EQ(run("check room.level.json --only leak --report room.html").status, 0);
  EXPECT_EQ(occurrences(read("room.html"), "<img "), 2);
  EXPECT_TRUE(holds(read("room.html"), ">Close-up</button>"));
}

TEST_F(CheckCommand, KeepsNamesAsTextInEveryOutput) {
  const std::string name = "</p><script>alert(\"x\")</script>]]>&\\\xc2\x9b\xe2\x80\xae";
  Room room = with_hole(name);
  room.add("rock" + name, SphereShape{0.5}, {2, 3, 0}, Role::hazard).look = {.shape = SphereShape{0.1}};
  room.level.intended = {{.rule = "hazard_hitbox", .reason = "<script>\x1b[2J\n"}};
  save("levels/<b>\x1b[2J\xff.level.json", room);

  const std::string text = run("check levels --junit out.xml --report out.html").output;
  EXPECT_TRUE(holds(text, "<b>\\u001b[2J"));
  const std::string page = read("out.html");
  for (const std::string& output : {text, read("out.xml"), page}) {
    for (const char* raw : {"\x1b", "\xc2\x9b", "\xe2\x80\xae", "\xff"}) EXPECT_EQ(occurrences(output, raw), 0);
  }
  EXPECT_EQ(occurrences(read("out.xml"), "<script"), 0);
  EXPECT_EQ(occurrences(page, "<script"), 1);
  EXPECT_EQ(occurrences(page, "<b>\\"), 0);
  EXPECT_TRUE(holds(page, "&lt;script&gt;alert("));

  const std::string json = run("check levels --json").output;
  EXPECT_EQ(occurrences(json, "<"), 0);
  const auto findings = nlohmann::json::parse(json).at("levels").at(0).at("findings");
  EXPECT_EQ(findings.at(0).at("name"), name);
  EXPECT_EQ(findings.at(1).at("reason"), "<script>\x1b[2J\n");
  EXPECT_TRUE(parse_inputs(findings.at(0).at("input").get<std::string>()));
}

TEST_F(CheckCommand, RefusesBadOptionsAndNeverReplacesALevel) {
  save("a.level.json", Room());
  save("more/a.level.json", Room());
  std::filesystem::create_directory(folder.path() / "empty");
  expect_refused("check a.level.json --only leek", R"(--only: the checker has no rule "leek"; did you mean "leak"?)");
  expect_refused("check a.level.json --only leak --quick", "no rule to run");
  expect_refused("check a.level.json --shard 0/2", "--shard must be I/N");
  expect_refused("check a.level.json --shard 3", "--shard must be I/N");
  expect_refused("check a.level.json --budget 0", "--budget must be a whole number");
  expect_refused("check a.level.json --goal 1,2", "--goal must be three numbers");
  expect_refused("check a.level.json --height tall", "--height must be a number");
  expect_refused("check empty", "holds no .level.json");
  expect_refused("check missing.level.json", "missing.level.json");
  expect_refused("check a.level.json --report nowhere/a.html", "there is no folder");
  expect_refused("check a.level.json --report ./a.level.json", "would replace the level");
  expect_refused("check --junit a.level.json more/a.level.json", "would replace a.level.json");
  expect_refused("check a.level.json more/a.level.json --save --routes kept", "one name");
  EXPECT_EQ(read("a.level.json"), level_text(Room().level).value());
}

TEST_F(CheckCommand, FailsInEveryOutputWhenARuleRunsOutOfBudget) {
  save("room.level.json", Room());
  const Outcome outcome = run("check room.level.json --budget 300 --junit out.xml --report out.html");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(outcome.output.starts_with("room.level.json: 2 rules not finished\n")) << outcome.output;
  EXPECT_TRUE(holds(outcome.output, "1. unfinished leak: the survey"));
  EXPECT_EQ(occurrences(read("out.xml"), "<failure message=\"not finished"), 2);
  EXPECT_TRUE(holds(read("out.html"), R"(<span class="verdict unfinished">2 rules not finished)"));

  const auto json = nlohmann::json::parse(run("check room.level.json --budget 300 --json").output);
  EXPECT_EQ(json.at("passed"), false);
  EXPECT_EQ(json.at("levels").at(0).at("finished"), false);
  EXPECT_EQ(json.at("levels").at(0).at("findings").at(0).at("status"), "unfinished");

  save("other.level.json", Room());
  EXPECT_TRUE(run("check . --budget 300").output.ends_with("2 levels: 2 not checked to the end\n"));
  EXPECT_EQ(nlohmann::json::parse(output_of("check . --budget 300 --quick --json")).at("passed"), true);
}

}  // namespace command_test
}  // namespace surefoot
