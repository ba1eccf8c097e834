#include <algorithm>
#include <string>
#include <vector>

#include "editor/window/full_size_editor.hpp"

namespace surefoot {
namespace blockout_window_test {

constexpr const char* empty_level = R"({"format": 1, "player": {"position": [0, 0, 0]}, "objects": [{"name": "ground",
  "shape": {"type": "terrain", "columns": 33, "rows": 33, "spacing": 2}, "position": [-32, 0, -32]}]})";

class BlockingOut : public FullSizeEditor {
 protected:
  BlockingOut() { folder.write(file, empty_level); }

  /// A point of the ground in the first top view of the empty level.
  static std::string move_to(double x, double z) {
    constexpr double pixels_per_unit = 26.4;
    return "mousemove " + std::to_string(std::lround(586 + pixels_per_unit * x)) + ' ' +
           std::to_string(std::lround(228 + pixels_per_unit * z)) + ' ';
  }
};

template <class Kind>
std::ptrdiff_t count_of(const Level& level) {
  return std::ranges::count_if(level.objects,
                               [](const LevelObject& object) { return std::holds_alternative<Kind>(object.shape); });
}

TEST_F(BlockingOut, MakesTwoRoomsAndAnUpperFloorThatThePlannerReachesInTwentyActions) {
  const std::vector<std::string> actions{
      "key F6 ",
      "key b ",  // The upper floor. Each notch of the wheel raises it, and counts as an action.
      drag(move_to(7.5, -3.5), move_to(10.5, 4.5), "click --repeat 3 --delay 1 4 "),
      "key b ",  // The rooms.
      drag(move_to(-6, -4), move_to(2, 5)),
      drag(move_to(2, -4), move_to(11, 5)),
      "key b ",  // The stairs, which are dragged onto the upper floor.
      drag(move_to(3.5, -3.5), move_to(8.5, -2)),
      "key b ",  // The ramp.
      drag(move_to(-1, 4.5), move_to(-5.5, 2.5)),
      "key b ",  // The pillar.
      drag(move_to(4.5, 2), move_to(5.5, 3)),
      "key c ",  // The doorway.
      move_to(1.75, 0) + "click 1 ",
      move_to(9, 2.5) + "key space ",  // The goal.
      "key g o Return ",
  };
  constexpr std::size_t notches = 3;
  EXPECT_LE(actions.size() + notches, 20);
  open();
  for (const std::string& action : actions) press(action);
  const Level level = save_and_quit();
  ASSERT_FALSE(HasFatalFailure());

  ASSERT_EQ(level.objects.size(), 14);
  EXPECT_EQ(count_of<BoxesShape>(level), 2);
  EXPECT_EQ(count_of<RampShape>(level), 1);
  EXPECT_EQ(count_of<CylinderShape>(level), 1);
  EXPECT_EQ(std::get<StairsShape>(level.objects[10].shape).size, (Vec3{1.5, 2.5, 4}));
  EXPECT_EQ(level.objects.back().position, (Vec3{9, 2.5, 2.5}));
  EXPECT_TRUE(holds(output_of(std::string("solve ") + file), "reached the goal"));
}

TEST_F(BlockingOut, RenamesCopiesHidesAndLocksAGroup) {
  open();
  press("key F6 b b " + drag(move_to(-6, -4), move_to(-2, 0)) + "key ctrl+r h u t Return");
  press(move_to(4, -2) + "key space h u Return h " + move_to(-5.75, -2) + "click 1 key l");
  press(move_to(9, 6) + "key ctrl+a Delete ctrl+h ctrl+l");
  const Level level = save_and_quit();
  // Only the ground was neither hidden nor locked.
  ASSERT_EQ(level.objects.size(), 8);
  EXPECT_EQ(level.objects.front().group, "hut");
  EXPECT_EQ(level.objects.back().group, "hut 2");
}

TEST_F(BlockingOut, MovesTheStartWithEverythingElse) {
  open();
  press("key F6 ctrl+a " + drag(move_to(0, 0), move_to(2, 0), "key x 5 Return "));
  const Level level = save_and_quit();
  EXPECT_EQ(level.objects.at(0).position, (Vec3{-27, 0, -32}));
  EXPECT_EQ(level.player.position, (Vec3{5, 0, 0}));
}

TEST_F(BlockingOut, OpensWhereTheCameraLastWas) {
  open();
  press("mousemove 400 200 click --repeat 3 --delay 1 4 mousemove 500 300 key space s p Return");
  const Level first = save_and_quit();
  open();
  // The same pixel is on the same sphere only if the camera is the same.
  press("mousemove 500 295 click 1 key Delete");
  EXPECT_EQ(save_and_quit().objects, std::vector{first.objects.front()});
}

TEST_F(BlockingOut, DoesNotFlyByTheKeyThatChoosesAnAxisOnAFrenchKeyboard) {
  open_screen();
  // The first press makes the server switch to xdotool's keyboard, which would undo an earlier change of layout.
  press("key F9");
  ASSERT_EQ(std::system("setxkbmap fr"), 0);
  open();
  press("key space b o x Return");
  save_and_quit();
  const std::string camera = read("surefoot/cameras");
  open();
  press("mousemove 608 260 click 1 mousemove 608 267 mousedown 1 mousemove 640 267 keydown z sleep 1 keyup z");
  press("key ctrl+q", "Save your work.");
  press("mouseup 1 key n");
  ASSERT_EQ(game->wait(), 0);
  EXPECT_EQ(read("surefoot/cameras"), camera);
}

}  // namespace blockout_window_test
}  // namespace surefoot
