#include "viewer/window/screen.hpp"
#include "viewer/window/sdl.hpp"
#include "viewer/window/window.hpp"

// For the same reason as in ScreenTest.
extern "C" const char* __asan_default_options() {  // NOLINT(readability-identifier-naming)
  return "detect_leaks=0";
}

namespace surefoot::viewer {
namespace devices_test {

/// The real window in the test's own process, for what xdotool cannot do: gamepads and dropped files.
class InTheWindow : public ScreenTest {
 protected:
  void SetUp() override {
    ASSERT_NO_FATAL_FAILURE(open_screen());
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    auto opened =
        AppWindow::open({}, {{width, height}, Quality::low}, [this](const std::string& words) { told += words; });
    ASSERT_TRUE(opened) << opened.error().message;
    window = std::move(*opened);
    session().play(open_game_file(folder.path() / "lane.level.json").value(), {folder.path() / "run.recording"});
  }

  Session& session() { return window->session(); }
  const CharacterState& player() { return session().level()->game().player(); }
  void play_ticks(int ticks) { window->play_frame(ticks / 64.0); }

  void drop(const std::string& name) {
    SDL_Event event{};
    event.drop = {.type = SDL_DROPFILE, .file = SDL(strdup)((folder.path() / name).c_str())};
    SDL(PushEvent)(&event);
    ASSERT_TRUE(eventually([&] {
      play_ticks(1);
      return session().loading().empty();
    }));
  }

  void plug_in() {
    pad_index = SDL(JoystickAttachVirtual)(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
    pad = SDL(JoystickOpen)(pad_index);
    play_ticks(0);
  }

  void lean(SDL_GameControllerAxis axis, Sint16 value, int ticks) {
    SDL(JoystickSetVirtualAxis)(pad, axis, value);
    play_ticks(ticks);
  }

  void tap(SDL_GameControllerButton button) {
    for (const Uint8 state : {Uint8{SDL_PRESSED}, Uint8{SDL_RELEASED}}) {
      SDL(JoystickSetVirtualButton)(pad, button, state);
      play_ticks(1);
    }
  }

  std::string told;
  std::unique_ptr<AppWindow> window;
  int pad_index = 0;
  SDL_Joystick* pad = nullptr;
};

TEST_F(InTheWindow, AGamepadPlaysOncePluggedInAndLetsGoWhenPulledOut) {
  plug_in();
  lean(SDL_CONTROLLER_AXIS_LEFTX, 3000, 8);
  EXPECT_EQ(player().position.x, 0);
  lean(SDL_CONTROLLER_AXIS_LEFTX, 0, 0);
  lean(SDL_CONTROLLER_AXIS_LEFTY, -32768, 12);
  EXPECT_NEAR(player().velocity.z, 5, 1e-9);
  lean(SDL_CONTROLLER_AXIS_RIGHTX, 32767, 12);
  lean(SDL_CONTROLLER_AXIS_RIGHTX, 0, 12);
  EXPECT_LT(player().velocity.x, -1);
  tap(SDL_CONTROLLER_BUTTON_A);
  EXPECT_FALSE(player().grounded);

  SDL(JoystickDetachVirtual)(pad_index);
  play_ticks(1);
  EXPECT_EQ(session().screen(), Screen::menu);
  session().act(Action::back);
  for (int frame = 0; frame < 4; ++frame) play_ticks(16);
  EXPECT_EQ(length(player().velocity), 0);
}

TEST_F(InTheWindow, AGamepadSprintsAndDashes) {
  Level level = parse_level(lane_level).value();
  level.characters = {{.name = "hero", .sprint_speed = 8, .dash = LevelDash{}}};
  session().play(open_game(level).value());
  plug_in();
  lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767, 0);
  lean(SDL_CONTROLLER_AXIS_LEFTY, -32768, 14);
  EXPECT_NEAR(player().velocity.z, 8, 1e-9);
  tap(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
  EXPECT_EQ(session().level()->game().mode(), "dash");
}

TEST_F(InTheWindow, AGamepadWorksTheMenuWithoutJumping) {
  plug_in();
  play_ticks(9);
  tap(SDL_CONTROLLER_BUTTON_START);
  EXPECT_EQ(session().level()->game().ticks(), 9);
  tap(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
  lean(SDL_CONTROLLER_AXIS_LEFTY, 30000, 1);
  lean(SDL_CONTROLLER_AXIS_LEFTY, 32000, 1);
  lean(SDL_CONTROLLER_AXIS_LEFTY, 0, 1);
  tap(SDL_CONTROLLER_BUTTON_DPAD_UP);
  EXPECT_EQ(session().menu()[session().selected()].title, "Restart");
  tap(SDL_CONTROLLER_BUTTON_A);
  EXPECT_EQ(session().level()->game().ticks(), 2);
  EXPECT_TRUE(player().grounded);
}

TEST_F(InTheWindow, ABadFileGivesAMessageAndAGoodOneIsWalked) {
  folder.write("bad.glb", "glTF and no more");
  folder.write("bad.csv", "tick,move_x\n1,fast\n");
  folder.write("keys.csv", "tick,move_x\n1,1\n9,1\n");
  folder.write("deck.obj", deck_model);
  for (const char* name : {"bad.glb", "bad.csv", "gone.obj"}) {
    const std::uint64_t tick = session().level()->game().ticks();
    drop(name);
    EXPECT_TRUE(holds(session().notices().back().text, name));
    EXPECT_GT(session().level()->game().ticks(), tick);
  }
  drop("deck.obj");
  EXPECT_EQ(session().game_title(), "deck.obj");
  EXPECT_TRUE(player().grounded);
  drop("keys.csv");
  EXPECT_EQ(session().level()->last_tick(), 9);
  drop("run.recording");
  EXPECT_EQ(session().game_title(), "lane.level.json");
  EXPECT_EQ(session().input_source(), InputSource::replay);
}

TEST_F(InTheWindow, ARunThatCannotBeSavedWhereItWasWantedIsKeptElsewhere) {
  const auto old_folder = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  std::filesystem::create_directory("run.recording");
  play_ticks(5);
  EXPECT_FALSE(session().end_game());
  std::filesystem::current_path(old_folder);
  EXPECT_TRUE(holds(told, "run-2.recording instead"));
  EXPECT_EQ(load_recording(folder.path() / "run-2.recording").value().ticks(), 5);
}

}  // namespace devices_test
}  // namespace surefoot::viewer
