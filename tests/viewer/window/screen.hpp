#pragma once

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <optional>

#include "cli/command.hpp"
#include "support/eventually.hpp"
#include "viewer/window/lane.hpp"

namespace surefoot {

/// A program that runs beside the test, and never outlives it.
class Process {
 public:
  Process(const std::filesystem::path& folder, const std::string& command) {
    const std::string line = "cd '" + folder.string() + "' && exec " + command;
    id_ = fork();
    if (id_ != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
    _exit(127);
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    send(SIGTERM);
    if (!wait()) send(SIGKILL);
  }

  void send(int signal) {
    if (!has_ended()) kill(id_, signal);
  }
  [[nodiscard]] bool has_ended() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
      status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    return id_ < 0 || status_;
  }
  /// Its exit status, unless it does not end.
  std::optional<int> wait() {
    eventually([&] { return has_ended(); });
    return status_;
  }

 private:
  pid_t id_ = -1;
  std::optional<int> status_;
};

/// A folder with a level in it, and no display until `open_screen` makes one that the window just fills.
class ScreenTest : public CommandTest {
 protected:
  static constexpr int width = 320;
  static constexpr int height = 180;

  ScreenTest() {
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}) unsetenv(name);
    // Mesa leaks at exit, from a library that has been unloaded by then and so cannot be named in a suppression.
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    setenv("XDG_STATE_HOME", folder.path().c_str(), 1);
    folder.write("lane.level.json", lane_level);
  }

  void open_screen() {
    folder.write("display", "");
    screen.emplace(folder.path(), "Xvfb -displayfd 3 -nolisten tcp -noreset -ardelay 600000 -fbdir . -screen 0 " +
                                      screen_size + "x24 3>display");
    ASSERT_TRUE(eventually([&] { return read("display").ends_with('\n') || screen->has_ended(); }));
    ASSERT_FALSE(screen->has_ended()) << "these tests need Xvfb and xdotool, which scripts/test installs";
    setenv("DISPLAY", (':' + std::to_string(std::stoi(read("display")))).c_str(), 1);
  }

  std::string screen_size = std::to_string(width) + 'x' + std::to_string(height);
  std::optional<Process> screen;
};

/// Drives the real command with real presses. Its title tells when they have been taken.
class DrivenTest : public ScreenTest {
 protected:
  void start(const std::string& arguments, const std::string& title) {
    if (!screen) open_screen();
    ASSERT_FALSE(HasFatalFailure());
    game.emplace(folder.path(), "'" COMMAND "' " + arguments + " 2>told");
    await(title);
  }

  void await(const std::string& title) {
    const std::string search = "xdotool search --name '" + title + " - Surefoot' >/dev/null 2>&1";
    ASSERT_FALSE(HasFatalFailure());
    ASSERT_TRUE(eventually([&] { return game->has_ended() || std::system(search.c_str()) == 0; })) << title;
    ASSERT_FALSE(game->has_ended()) << read("told");
  }

  /// Takes the words of xdotool, and then waits for a title.
  void press(const std::string& words, const std::string& title = "") {
    ASSERT_FALSE(HasFatalFailure());
    ASSERT_EQ(std::system(("xdotool " + words).c_str()), 0);
    if (!title.empty()) await(title);
  }

  void quit() {
    press("key ctrl+q");
    ASSERT_FALSE(HasFatalFailure());
    EXPECT_EQ(game->wait(), 0) << read("told");
  }

  std::optional<Process> game;
};

}  // namespace surefoot
