#include <cmath>

#include "cli/command.hpp"
#include "surefoot/game.hpp"
#include "surefoot/trace.hpp"

namespace surefoot {
namespace files_test {

const std::string yard = "'" EXAMPLES "/yard.level.json'";
const std::string play_yard = "sim " + yard + " --input '" EXAMPLES "/yard.input.csv'";

std::string with_hero(const std::string& fields) {
  return R"({"format": 1, "characters": {"hero": {)" + fields + "}}}";
}
std::string with_probes(const std::string& fields) { return with_hero(R"("mover": "probes", )" + fields); }
std::string with_object(const std::string& fields) { return R"({"format": 1, "objects": [{)" + fields + "}]}"; }

TEST(AProbeCharacter, HasDefaultsThatFollowFromItsHeight) {
  const auto settings = [](const std::string& fields) {
    return settings_of(player_character(parse_level(with_probes(fields)).value()));
  };
  const CharacterSettings plain = settings(R"("height": 1200)");
  EXPECT_EQ(plain.probes, (ProbeSettings{200, 200, 200, 300, 10, 10, 0}));
  EXPECT_EQ(plain.run_up_time, 0);
  EXPECT_EQ(plain.jump_cut, 1);
  EXPECT_EQ(settings(R"("height": 1200, "half_width": 450)").radius, 450);
  EXPECT_EQ(settings(R"("height": 1200, "half_width": 900)").radius, 600);
}

TEST(AProbeLevel, IsRefusedWithTheFieldAtFault) {
  const std::string ball = R"("shape": {"type": "sphere", "radius": 1})";
  const std::string set = R"("shape": {"type": "boxes", "boxes": [{"size": [1, 1, 1]})";
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {with_hero(R"("front": 1)"),
            R"(hero.front: is only for a character with "body": "box", or with "mover": "probes")"},
           {with_hero(R"("mover": "capsule", "running_jump": {"up": 1, "forward": 1})"), "hero.running_jump: is only"},
           {with_hero(R"("mover": "probe")"), R"("probes")"},
           {with_probes(R"("half_width": -1)"), "hero.half_width: must be"},
           {with_probes(R"("back": 0)"), "hero.back: must be"},
           {with_probes(R"("height": 1, "origin_height": 2)"), "hero.origin_height: must be"},
           {with_probes(R"("speed_unit": 0)"), "hero.speed_unit: must be"},
           {with_probes(R"("grid": 1)"), "hero.grid: must be"},
           {with_probes(R"("running_jump": {"up": 1})"), "running_jump.forward: is missing"},
           {with_probes(R"("running_jump": {"up": 0, "forward": 1})"), "running_jump.up: must be"},
           {with_object(ball + R"(, "probed": false)"), "probed: is only for the shapes"},
           {with_object(R"("shape": {"type": "boxes", "boxes": []})"), "boxes: must hold at least one"},
           {with_object(set + R"(, {"size": [1, -1, 1]}]})"), "boxes[1].size: no edge"},
           {with_object(set + R"(]}, "role": "goal")"), "a goal must be a box, sphere"}}) {
    const auto level = parse_level(text);
    ASSERT_FALSE(level) << text;
    EXPECT_TRUE(holds(level.error().message, words));
  }
}

TEST(AProbeLevel, IsSavedWithEveryField) {
  Level level = load_level(EXAMPLES "/yard.level.json").value();
  level.file.clear();
  level.objects[2].probed = false;
  level.characters[0].speed_unit = 4;
  level.characters[0].probe_factor = 5;
  level.characters[0].grid = 1;
  EXPECT_EQ(parse_level(level_text(level).value()).value(), level);
}

TEST(Notes, ChangeNoResultAndAreKeptOnlyOnRequest) {
  for (const std::string name : {"course", "ferry", "yard"}) {
    Game plain = Game::start(load_level(EXAMPLES "/" + name + ".level.json").value()).value();
    Game noted = plain.clone();
    noted.keep_notes(true);
    const auto inputs = load_inputs(EXAMPLES "/" + name + ".input.csv").value();
    for (std::uint64_t tick = 1; tick <= inputs.back().tick; ++tick) {
      plain.tick(input_at(inputs, tick));
      noted.tick(input_at(inputs, tick));
      ASSERT_EQ(noted.player(), plain.player()) << name << ' ' << tick;
      ASSERT_TRUE(plain.notes().empty());
      ASSERT_FALSE(noted.notes().empty()) << name << ' ' << tick;
    }
  }
}

using Explain = CommandTest;

TEST_F(Explain, NamesTheProbeThatRefusesAMoveAndHowFarTheOthersMiss) {
  folder.write("post.level.json", R"({"format": 1, "tick_rate": 30, "player": {"position": [0, 0, 0]},
    "characters": {"hero": {"mover": "probes", "height": 1200, "front": 250, "run_speed": 5100}},
    "objects": [{"shape": {"type": "box", "size": [9000, 10, 9000], "center": [0, -5, 0]}},
                {"name": "post", "shape": {"type": "box", "size": [100, 4000, 100]}, "position": [-250, 2000, 470]}]})");
  folder.write("run.csv", "tick,move_z\n1,1\n");
  const std::string text = output_of("sim post.level.json --input run.csv --explain 1");
  EXPECT_TRUE(holds(text, "d = 420 (the body's 250 and 170 more), w = 200"));
  EXPECT_TRUE(holds(text, "objects[0] is not probed: it is underfoot"));
  EXPECT_TRUE(holds(text, R"("post" at height 1200, the nearest in the body to its unturned middle at 2000)"));
  EXPECT_TRUE(holds(text, "middle     to (0, 1200, 420) misses by 200"));
  EXPECT_TRUE(holds(text, "right (-w) to (-200, 1200, 420) HITS"));
  EXPECT_EQ(occurrences(text, "THE MOVE IS REFUSED"), 1);
  EXPECT_TRUE(holds(text, "moved     (0, 0, 0)"));
}

TEST_F(Explain, TellsWhyTheToyIsPassedAndWhatIsUsedAndJumped) {
  const std::string toy = output_of(play_yard + " --explain 35");
  EXPECT_TRUE(holds(toy, R"("toy" at height 504, its middle as it would be unturned)"));
  EXPECT_EQ(occurrences(toy, "HITS"), 0);
  EXPECT_TRUE(holds(output_of(play_yard + " --explain 10"), "it is within reach"));
  const std::string jump = output_of(play_yard + " --explain 73");
  EXPECT_TRUE(holds(jump, R"(meets "hurdle" box 0)"));
  EXPECT_TRUE(holds(jump, "THE LEVEL MOVE IS REFUSED"));
}

TEST_F(Explain, ShowsTheSweepsOfACapsule) {
  folder.write("wall.level.json", R"({"format": 1, "player": {"position": [0, 0, 0]},
    "characters": {"hero": {"run_speed": 64, "run_up_time": 0}},
    "objects": [{"name": "floor", "shape": {"type": "box", "size": [9, 1, 9], "center": [0, -0.5, 0]}},
                {"name": "wall", "shape": {"type": "box", "size": [1, 9, 9], "center": [0.9, 0, 0]}}]})");
  folder.write("run.csv", "tick,move_x\n1,1\n");
  const std::string text = output_of("sim wall.level.json --input run.csv --explain 1");
  for (const char* words :
       {"with the capsule mover", R"(meets "wall")", "normal (-1, 0, 0)", "slides along it", "stands on it"}) {
    EXPECT_TRUE(holds(text, words));
  }
}

TEST_F(Explain, RefusesATickThatIsNotPlayed) {
  expect_refused(play_yard + " --explain 0", "--explain must be a tick from 1");
  expect_refused(play_yard + " --explain soon", R"(but is "soon")");
  expect_refused(play_yard + " --ticks 5 --explain 6", "from 1 to 5");
}

using ASetOfBoxes = CommandTest;

TEST_F(ASetOfBoxes, IsCountedAndExportedBoxByBox) {
  EXPECT_TRUE(holds(output_of("info --json " + yard), R"("boxes": 6,)"));
  EXPECT_EQ(run("export --obj yard.obj " + yard).status, 0);
  EXPECT_EQ(occurrences(read("yard.obj"), "\nf "), 16 + 6 * 12);
}

}  // namespace files_test
}  // namespace surefoot
