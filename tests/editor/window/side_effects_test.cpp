#include "surefoot/game.hpp"
#include "viewer/window/screen.hpp"

namespace surefoot {
namespace side_effects_test {

/// What an edit in the real window does besides what was asked for.
class EditingWithSideEffects : public DrivenTest {
 protected:
  // Screen positions for this size, with the default panel layout.
  static constexpr const char* first_asset = "mousemove 290 425 ";
  static constexpr const char* outliner_search = "mousemove 100 379 ";
  static constexpr const char* first_found = "mousemove 100 422 ";

  EditingWithSideEffects() { screen_size = "800x540"; }

  void open() { start("edit a.level.json --size " + screen_size + " --quality low --max-fps 8", "editing"); }
  [[nodiscard]] Level saved() const { return load_level(folder.path() / "a.level.json").value(); }
  [[nodiscard]] bool is_told(const std::string& words, std::size_t times = 1) {
    return eventually([&] { return occurrences(read("told"), words) >= times; });
  }

  /// Runs xdotool's commands, and then saves.
  [[nodiscard]] bool saves_after(const std::string& words) {
    const std::size_t saves = occurrences(read("told"), "saved ");
    press(words + " key ctrl+s");
    return !HasFatalFailure() && is_told("saved ", saves + 1);
  }
};

TEST_F(EditingWithSideEffects, SaysThatACutChangesANeedAndStoresTheStartThatWasShown) {
  folder.write("a.level.json", R"({"format": 1, "objects": [
    {"name": "floor", "shape": {"type": "box", "size": [20, 1, 20]}, "position": [0, -0.5, 0]},
    {"name": "exit", "role": "goal", "needs": ["gem"], "shape": {"type": "sphere", "radius": 1}, "position": [5, 1, 5]},
    {"name": "gem", "role": "pickup", "shape": {"type": "sphere", "radius": 0.3}, "position": [-5, 1, 5]}]})");
  const Vec3 shown = Game::start(saved()).value().player().position;
  open();
  press(outliner_search + ("click 1 key g e m " + std::string(first_found)) + "click 1 mousemove 400 200 key ctrl+x");
  ASSERT_TRUE(is_told(R"("exit" no longer needs "gem".)"));
  ASSERT_TRUE(saves_after("key ctrl+v"));
  EXPECT_TRUE(is_told(R"("exit" now needs "gem".)"));
  EXPECT_EQ(saved().objects[1].needs, std::vector<std::string>{"gem"});
  EXPECT_LT(length(saved().player.position.value() - shown), 0.02);
}

TEST_F(EditingWithSideEffects, SetsADraggedModelDownAtThePointerWhereverItsOriginIs) {
  folder.write("far.obj", "v 32 5 -1\nv 32 5 1\nv 34 5 1\nv 34 6 -1\nf 1 2 3\nf 1 3 4\n");
  open();
  ASSERT_TRUE(saves_after("mousemove 440 200 key space b o x Return"));
  const Vec3 pointer = saved().objects.at(1).position.value();
  const std::string drag = first_asset + std::string("mousedown 1 mousemove 350 300 mousemove 440 200 mouseup 1");
  // The model is listed and read in the background.
  ASSERT_TRUE(eventually([&] { return !saves_after("key ctrl+z " + drag) || saved().objects.size() == 2; }));
  EXPECT_LT(length(saved().objects.at(1).position.value() + Vec3{33, 5, 0} - pointer), 0.01);
}

}  // namespace side_effects_test
}  // namespace surefoot
