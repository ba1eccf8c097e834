#include <filesystem>

#include "surefoot/game.hpp"
#include "viewer/window/screen.hpp"

namespace surefoot {
namespace editor_test {

namespace fs = std::filesystem;

/// Presses are handled in order however slow the frames are, so the tests wait only for background work.
class Editing : public DrivenTest {
 protected:
  // Screen positions for this size, with the default panel layout.
  static constexpr const char* first_asset = "mousemove 290 425 ";
  static constexpr const char* problems_tab = "mousemove 350 353 ";
  static constexpr const char* first_finding = "mousemove 290 402 ";
  static constexpr const char* name_field = "mousemove 700 63 ";
  static constexpr const char* size_field = "mousemove 630 167 ";
  static constexpr const char* outliner_search = "mousemove 100 379 ";
  static constexpr const char* first_found = "mousemove 100 422 ";
  static constexpr const char* third_found = "mousemove 100 462 ";

  Editing() { screen_size = "800x540"; }

  void open(const std::string& arguments, const std::string& title) {
    start(arguments + " --size " + screen_size + " --quality low --max-fps 8", title);
    press("mousemove 400 120");
  }

  void edit_lane() {
    open("edit lane.level.json", "lane.level.json, editing");
    press("key space b o x Return", "lane.level.json, unsaved");
  }

  [[nodiscard]] Level level_in(const std::string& name) const { return load_level(folder.path() / name).value(); }
  [[nodiscard]] bool exists(const std::string& name) const { return fs::exists(folder.path() / name); }

  /// Runs xdotool's commands, and then saves.
  void press_and_save(const std::string& words) {
    const std::size_t saves = occurrences(read("told"), "saved ");
    press(words + " key ctrl+s");
    ASSERT_FALSE(HasFatalFailure());
    ASSERT_TRUE(eventually([&] { return occurrences(read("told"), "saved ") > saves || game->has_ended(); }));
    ASSERT_FALSE(game->has_ended()) << read("told");
  }

  std::size_t objects_after(const std::string& words, const std::string& name = "lane.level.json") {
    press_and_save(words);
    return HasFatalFailure() ? 0 : level_in(name).objects.size();
  }

  /// For steps that depend on background work.
  void repeat_until(const std::function<bool()>& is_done) {
    ASSERT_TRUE(eventually([&] { return HasFatalFailure() || is_done(); }));
  }

  void expect_exit() {
    ASSERT_FALSE(HasFatalFailure());
    EXPECT_EQ(game->wait(), 0) << read("told");
  }
};

std::string keys_for(const std::string& word) {
  std::string keys;
  for (const char letter : word) keys += {letter, ' '};
  return keys;
}

/// The height of the ground where the first stroke began.
double hill_in(const Level& level) {
  const LevelObject& ground = level.objects.front();
  const auto& strokes = std::get<TerrainShape>(ground.shape).strokes;
  if (strokes.empty()) return 0;
  Vec3 sky = ground.position.value() + strokes.front().position;
  sky.y = 1000;
  const auto hit = Game::start(level).value().world().cast_ray(sky, {0, -2000, 0});
  return hit ? 1000 - 2000 * hit->fraction : 0;
}

TEST_F(Editing, MakesALevelWithAHillAModelAndAGoalThatThePlannerFinishes) {
  const std::string name = "first.level.json";
  fs::copy(EXAMPLES "/arch.gltf", folder.path());
  open("edit first", name + ", editing");
  EXPECT_FALSE(exists(name));
  // Mouse moves within one frame are merged, unless a key comes between them.
  std::string stroke = "key 4 mousemove 330 140 mousedown 1 ";
  for (int pass = 0; pass < 4; ++pass) stroke += "mousemove 290 140 key x mousemove 330 140 key x ";
  press_and_save(stroke + "mouseup 1");
  ASSERT_FALSE(HasFatalFailure());
  EXPECT_GT(hill_in(level_in(name)), 1);
  repeat_until([&] {
    return objects_after(
               std::string("key 1 ") + first_asset + "mousedown 1 mousemove 350 300 mousemove 440 200 mouseup 1",
               name) > 1;
  });
  ASSERT_EQ(objects_after("mousemove 420 110 key space g o Return", name), 3);
  quit();
  const std::string saved = read(name);
  const Level level = level_in(name);
  EXPECT_EQ(std::get<ModelShape>(level.objects[1].shape).file, "arch.gltf");
  EXPECT_EQ(level.objects[2].role, Role::goal);

  open("edit " + name, name + ", editing");
  press("key Tab", name);
  press("key p keydown w key n n n keyup w", "paused at tick .*");
  press("key Tab", name + ", editing");
  press("key p", "playing itself, finished");
  press("key Tab", name + ", editing");
  press_and_save("");
  quit();
  EXPECT_EQ(read(name), saved);
  EXPECT_FALSE(exists(name + ".recovery"));
}

TEST_F(Editing, SelectsEveryKindOfObjectInTheOutlinerAndRenamesItInTheInspector) {
  const std::vector<std::string> kinds{"box",  "sphere",  "capsule", "ramp",   "stairs", "terrain",    "platform",
                                       "door", "trigger", "pickup",  "hazard", "arc",    "checkpoint", "goal"};
  fs::copy(EXAMPLES "/arch.gltf", folder.path() / "statue.gltf");
  open("edit statue.gltf", "statue.level.json, editing");
  std::string words;
  for (const std::string& kind : kinds) words += "key space " + keys_for(kind) + "Return ";
  std::vector<std::string> names{"statue"};
  names.insert(names.end(), kinds.begin(), kinds.end());
  for (std::string& name : names) {
    // The rule that opens a door is found too, and comes before it under a heading of its own.
    words += outliner_search + ("click 1 key " + keys_for(name)) + (name == "door" ? third_found : first_found);
    words += "click 1 ";
    words += name_field + ("click 1 key " + keys_for(name += '2')) + "Return ";
  }
  ASSERT_EQ(objects_after(words, "statue.level.json"), names.size());
  const Level level = level_in("statue.level.json");
  for (std::size_t i = 0; i < names.size(); ++i) EXPECT_EQ(level.objects[i].name, names[i]);
}

TEST_F(Editing, TakesASumOrADecimalCommaForANumberAndNoHalfOfOne) {
  edit_lane();
  const auto width_after = [&](const std::string& keys) {
    press_and_save(size_field + ("click 1 key " + keys));
    return HasFatalFailure() ? 0 : std::get<BoxShape>(level_in("lane.level.json").objects.back().shape).size.x;
  };
  EXPECT_EQ(width_after("2 comma 5 Return"), 2.5);
  EXPECT_EQ(width_after("3 slash 4 Return"), 0.75);
  EXPECT_EQ(width_after("4 period 5 period 6 Return"), 0.75);
  EXPECT_EQ(width_after("7 Escape"), 0.75);
  EXPECT_EQ(width_after("1 2 Return ctrl+z"), 0.75);
  EXPECT_EQ(width_after("1 2 4 BackSpace KP_Enter"), 12);
  EXPECT_EQ(width_after("ctrl+c ctrl+v ctrl+v Return"), 1212);
}

TEST_F(Editing, KeepsANameWhenEscapeEndsTheTyping) {
  edit_lane();
  press_and_save(name_field + std::string("click 1 key l i d Return click 1 key p o t Escape"));
  ASSERT_FALSE(HasFatalFailure());
  EXPECT_EQ(level_in("lane.level.json").objects.back().name, "lid");
}

TEST_F(Editing, ChangesANumberThatIsDragged) {
  edit_lane();
  const auto width_after = [&](const std::string& words) {
    press_and_save(words);
    return HasFatalFailure() ? 0 : std::get<BoxShape>(level_in("lane.level.json").objects.back().shape).size.x;
  };
  const double before = width_after("");
  // Mouse moves within one frame are merged, unless a key comes between them.
  EXPECT_GT(width_after(size_field + std::string("mousedown 1 mousemove 650 167 key x mousemove 690 167 mouseup 1")),
            before);
  EXPECT_EQ(width_after("key ctrl+z"), before);
}

TEST_F(Editing, CopiesPastesDuplicatesDeletesUndoesAndRedoes) {
  open("play lane.level.json", "lane.level.json");
  press("key Tab", "lane.level.json, editing");
  EXPECT_EQ(objects_after(""), 5);
  const std::string first = read("lane.level.json");
  EXPECT_EQ(objects_after("key space s p Return ctrl+d"), 7);
  EXPECT_EQ(objects_after("key ctrl+c Escape Delete ctrl+v ctrl+v"), 9);
  EXPECT_EQ(objects_after("key Delete"), 8);
  const std::string last = read("lane.level.json");
  press_and_save("key --repeat 5 ctrl+z");
  EXPECT_EQ(read("lane.level.json"), first);
  press_and_save("key --repeat 5 ctrl+y");
  EXPECT_EQ(read("lane.level.json"), last);
}

TEST_F(Editing, PlaysFromThePointerAndLeavesTheDocumentAsItWas) {
  open("edit lane.level.json", "lane.level.json, editing");
  press_and_save("mousemove 440 200");
  const std::string before = read("lane.level.json");
  press("key shift+Tab", "lane.level.json");
  press("key F5 shift+Tab", "lane.level.json, editing");
  press_and_save("");
  EXPECT_EQ(read("lane.level.json"), before);
  const auto start_in = [](const std::string& trace) { return trace.substr(0, trace.find("\n1,")); };
  EXPECT_NE(start_in(output_of("replay lane.recording --print-trace")),
            start_in(output_of("sim lane.level.json --ticks 1")));
}

TEST_F(Editing, AsksBeforeQuittingWithUnsavedWork) {
  edit_lane();
  press("key ctrl+q", "Save your work.");
  press("key Escape Tab", "lane.level.json");
  press("key ctrl+q", "Save your work.");
  press("key n");
  expect_exit();
  EXPECT_EQ(read("lane.level.json"), lane_level);
  EXPECT_FALSE(exists("lane.level.json.recovery"));

  edit_lane();
  press("key ctrl+q Return");
  expect_exit();
  EXPECT_EQ(level_in("lane.level.json").objects.size(), 6);
}

TEST_F(Editing, AsksBeforeSavingOverAChangedFileAndShowsASaveThatFails) {
  edit_lane();
  const std::string theirs = lane_level + std::string("\n");
  folder.write("lane.level.json", theirs);
  press("key ctrl+s", "The file has changed");
  press("key Escape", "lane.level.json, unsaved");
  press("key ctrl+s Return", "Save as");
  press("key n o slash a Return", "unsaved: The level was not saved");
  EXPECT_TRUE(holds(read("told"), "no/a.level.json"));
  press("key Escape", "lane.level.json, unsaved");
  EXPECT_EQ(read("lane.level.json"), theirs);
  press("key ctrl+s o", "lane.level.json, editing");
  EXPECT_EQ(level_in("lane.level.json").objects.size(), 6);

  press("key ctrl+n t w o Return", "two.level.json, editing");
  press("key ctrl+shift+s l a n e Return", "Replace the file.");
  press("key Escape ctrl+o l a n e Return", "lane.level.json, editing");
  EXPECT_EQ(objects_after(""), 6);
}

TEST_F(Editing, OffersTheWorkAgainAfterAKillASignalOrTheLossOfTheDisplay) {
  edit_lane();
  repeat_until([&] { return exists("lane.level.json.recovery"); });
  for (const int signal : {SIGKILL, SIGTERM, 0}) {
    ASSERT_FALSE(HasFatalFailure());
    signal != 0 ? game->send(signal) : screen->send(SIGTERM);
    ASSERT_TRUE(game->wait());
    if (signal == 0) screen.reset();
    EXPECT_EQ(read("lane.level.json"), lane_level);
    open("edit lane.level.json", "Recover your work.");
    press("key Escape Return", "lane.level.json, unsaved");
    // The dialog proves that the box was added. This time, do not wait for the recovery file.
    press("key space b o x Return ctrl+o", "Open a level or a model");
  }
  EXPECT_EQ(objects_after("key Escape"), 9);
  quit();
  EXPECT_FALSE(exists("lane.level.json.recovery"));
}

TEST_F(Editing, GoesToAFindingThatIsClicked) {
  folder.write("unfair.level.json", R"({"format": 1, "player": {"position": [0, 0, 0]}, "intended": [{"rule": "leak"}],
    "objects": [{"name": "floor", "shape": {"type": "box", "size": [4, 1, 4]}, "position": [0, -0.5, 0]},
    {"name": "thorn", "role": "hazard", "shape": {"type": "sphere", "radius": 1}, "position": [90, 0, 0],
     "look": {"shape": {"type": "sphere", "radius": 0.1}}}]})");
  open("edit unfair.level.json", "editing");
  press(std::string(problems_tab) + "click 1");
  repeat_until(
      [&] { return objects_after(std::string(first_finding) + "click 1 key Delete", "unfair.level.json") < 2; });
  ASSERT_EQ(objects_after("key F3 F4 mousemove 20 8 key space b o x Return", "unfair.level.json"), 2);
  const Level level = level_in("unfair.level.json");
  EXPECT_EQ(level.objects[0].name, "floor");
  // With the pointer off the view, the box went to the middle of it.
  EXPECT_NEAR(level.objects[1].position.value().x, 90, 10);
}

TEST_F(Editing, RefusesBadUsageAndWritesNothing) {
  folder.write("broken.level.json", R"({"format": 1, "objects": [)");
  expect_refused("edit new.level.json", "there is no display");
  expect_refused("edit broken.level.json", "broken.level.json");
  expect_refused("edit nowhere/new.level.json", "no such folder");
  expect_refused("edit gone.glb", "gone.glb");
  expect_refused("edit burrow", "not a level");
  expect_refused("edit new --height 0", "--height");
  expect_refused("edit lane.level.json --height 2", "for a new level");
  EXPECT_FALSE(exists("new.level.json"));
}

}  // namespace editor_test
}  // namespace surefoot
