#include <png.h>

#include <vector>

#include "viewer/window/screen.hpp"

namespace surefoot {
namespace command_test {

class Play : public DrivenTest {
 protected:
  void play(const std::string& arguments, const std::string& title) {
    start("play --size 320x180 --quality low --max-fps 20 " + arguments, title);
  }

  /// The share of the screen's pixels that are as in a PNG. Xvfb keeps them at the end of its file, blue first.
  [[nodiscard]] double likeness(const std::string& picture) const {
    png_image image{.version = PNG_IMAGE_VERSION};
    std::vector<unsigned char> wanted(4 * width * height);
    if (png_image_begin_read_from_file(&image, (folder.path() / picture).c_str()) == 0) return 0;
    image.format = PNG_FORMAT_BGRA;
    if (PNG_IMAGE_SIZE(image) != wanted.size()) return 0;
    png_image_finish_read(&image, nullptr, wanted.data(), 0, nullptr);
    const std::string file = read("Xvfb_screen0");
    const std::string_view shown = std::string_view(file).substr(file.size() - wanted.size());
    int alike = 0;
    for (std::size_t at = 0; at < wanted.size(); at += 4) {
      const auto is_near = [&](std::size_t byte) {
        return std::abs(static_cast<unsigned char>(shown[byte]) - wanted[byte]) <= 2;
      };
      alike += is_near(at) && is_near(at + 1) && is_near(at + 2) ? 1 : 0;
    }
    return alike / double{width * height};
  }
};

TEST_F(Play, StepsAndRestartsByKeysAndTracesWhatSimWould) {
  play("lane.level.json --paused --trace run.csv", "paused at tick 0");
  press("keydown a key n n n keyup a", "paused at tick 3");
  press("key r", "paused at tick 0");
  press("keydown w key n n n n key space n n keyup w keydown d key n n n b keyup d", "paused at tick 8");
  quit();
  folder.write("keys.csv", "tick,move_x,move_z,jump\n1,0,1,0\n5,0,1,1\n6,0,1,0\n7,-1,0,0\n8,-1,0,0\n");
  EXPECT_EQ(read("run.csv"), output_of("sim lane.level.json --input keys.csv"));
}

TEST_F(Play, ShowsThePictureThatRenderDrawsWithNoDisplay) {
  const std::string render = "render lane.level.json --size 320x180 --quality low ";
  EXPECT_EQ(output_of(render + "--output ahead.png"), "");
  EXPECT_EQ(output_of(render + "--turn 30 --output turned.png"), "");
  play("lane.level.json --paused", "paused at tick 0");
  ASSERT_FALSE(HasFatalFailure());
  // The rest is under the score and the hints.
  EXPECT_TRUE(eventually([&] { return likeness("ahead.png") > 0.85; })) << likeness("ahead.png");
  EXPECT_LT(likeness("ahead.png"), 0.98);
  EXPECT_LT(likeness("turned.png"), 0.75);
  press("mousemove 260 90 mousedown 3 mousemove 259 90 mousemove 60 90 mouseup 3");
  EXPECT_TRUE(eventually([&] { return likeness("turned.png") > 0.85; })) << likeness("turned.png");
}

TEST_F(Play, RecordsInRealTimeAndReplaysWithASeekBar) {
  play("lane.level.json --paused --height 1.5 --record run.recording --trace run.csv", "paused at tick 0");
  press("keydown w key --repeat 20 n", "paused at tick 20");
  press("key p", "lane.level.json");
  press("sleep 0.2 key F1", "Controls");
  press("keyup w key Escape p", "paused at tick .*");
  quit();
  const std::size_t ticks = occurrences(read("run.csv"), "\n") - 2;
  EXPECT_GT(ticks, 20);
  EXPECT_EQ(output_of("replay run.recording --print-trace"), read("run.csv"));

  play("run.recording --paused --ghost run.csv --trace again.csv", "replay, paused at tick 0");
  press("mousemove 160 157 click 1",
        "paused at tick (" + std::to_string(ticks / 2) + '|' + std::to_string(ticks / 2 + 1) + ')');
  press("key End", "paused at tick " + std::to_string(ticks));
  quit();
  EXPECT_EQ(read("again.csv"), read("run.csv"));
}

TEST_F(Play, SavesTheRunAfterASignalOrTheLossOfTheDisplay) {
  for (const int signal : {SIGINT, SIGHUP, 0}) {
    play("lane.level.json --paused --trace run.csv", "paused at tick 0");
    press("key n n", "paused at tick 2");
    ASSERT_FALSE(HasFatalFailure());
    folder.write("run.csv", "");
    signal != 0 ? game->send(signal) : screen->send(SIGTERM);
    EXPECT_TRUE(game->wait());
    EXPECT_EQ(read("run.csv"), output_of("sim lane.level.json --ticks 2")) << signal;
  }
}

TEST_F(Play, HasAMenuForKeysAndTheMouse) {
  play("", "Games");
  press("key Return", "Burrow");
  press("key g", "Burrow, playing itself");
  press("key Escape", "Burrow, menu");
  press("key Down Down Down Return", "Games");
  press("mousemove 60 87 click 1", "Yard");
  press("key Escape Up Return");
  ASSERT_FALSE(HasFatalFailure());
  EXPECT_EQ(game->wait(), 0);
}

TEST_F(Play, IsWhatTheCommandDoesWithNoArguments) {
  start("", "Games");
  quit();
}

TEST_F(Play, RefusesBadUsageAndKeepsItsInputs) {
  folder.write("keys.csv", "tick,move_z\n1,1\n9,1\n");
  expect_refused("play lane.level.json", "there is no display");
  expect_refused("render --output a.png", "LEVEL");
  expect_refused("play jungel", "did you mean \"jungle\"?");
  expect_refused("play gone.glb", "gone.glb");
  expect_refused("play --record a.recording", "need a level");
  expect_refused("play burrow --trace a.csv", "Burrow is not a level");
  expect_refused("play lane.level.json --trace lane.level.json", "would be lost");
  expect_refused("play lane.level.json --replay keys.csv --trace ./keys.csv", "would be lost");
  expect_refused("play lane.level.json --ghost keys.csv --trace keys.csv", "would be lost");
  expect_refused("play lane.level.json --record a.recording --trace ./a.recording", "a file each");
  expect_refused("play lane.level.json --record gone/a.recording", "no such folder");
  expect_refused("play lane.level.json --max-fps 0", "--max-fps must be");
  expect_refused("play lane.level.json --size 9", "--size must be");
  expect_refused("play lane.level.json --quality best", "--quality must be");
  expect_refused("render lane.level.json --show pth --output a.png", "did you mean \"path\"?");
  expect_refused("render lane.level.json --input keys.csv --tick 10 --output a.png", "from 0 to 9");
  expect_refused("render lane.level.json --output keys.csv", "must end in .png");
}

TEST_F(Play, RendersTheTickAndTheOverlaysThatAreAskedFor) {
  folder.write("keys.csv", "tick,move_z\n1,1\n40,1\n");
  const auto picture = [&](const std::string& arguments) {
    EXPECT_EQ(output_of("render --size 96x64 --quality low --output a.png " + arguments), "");
    return read("a.png");
  };
  const std::string end = picture("lane.level.json --input keys.csv");
  EXPECT_EQ(picture("lane.level.json --input keys.csv --tick 40"), end);
  EXPECT_NE(picture("lane.level.json --input keys.csv --tick 20"), end);
  EXPECT_NE(picture("lane.level.json --input keys.csv --show path"), end);
  EXPECT_TRUE(picture("burrow --tick 64").starts_with("\x89PNG"));
}

TEST_F(Play, CostsTheOtherCommandsNoSdl) {
  ASSERT_EQ(std::system(("ldd '" COMMAND "' >'" + (folder.path() / "needs").string() + "'").c_str()), 0);
  EXPECT_TRUE(holds(read("needs"), "libc.so"));
  for (const char* library : {"libSDL", "libX11"}) EXPECT_FALSE(holds(read("needs"), library));
}

}  // namespace command_test
}  // namespace surefoot
