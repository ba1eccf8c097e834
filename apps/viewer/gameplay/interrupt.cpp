#include "viewer/gameplay/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <thread>
#include <utility>

namespace surefoot::viewer {
namespace {

constexpr std::chrono::milliseconds poll_interval{20};

std::atomic<bool> has_signal = false;
std::atomic<int> unsaved_count = 0;

void note_signal(int signal) {
  has_signal = true;
  static_cast<void>(std::signal(signal, SIG_DFL));
}

/// It bypasses stdio, whose lock a blocked thread may hold.
void write_stderr(std::string_view line) {
  [[maybe_unused]] const auto written = ::write(STDERR_FILENO, line.data(), line.size());
}

[[noreturn]] void watchdog(int exit_status) {
  while (!has_signal) std::this_thread::sleep_for(poll_interval);
  std::this_thread::sleep_for(time_to_stop);
  if (unsaved_count > 0)
    write_stderr("surefoot: stopping as soon as the work is saved; Ctrl-C again stops now and loses it\n");
  while (unsaved_count > 0) std::this_thread::sleep_for(poll_interval);
  write_stderr("surefoot: interrupted in the middle of a long step\n");
  std::_Exit(exit_status);
}

}  // namespace

void catch_interrupts(std::initializer_list<int> signals, int exit_status) {
  static std::once_flag has_watchdog;
  std::call_once(has_watchdog, [&] { std::thread(watchdog, exit_status).detach(); });
  for (const int signal : signals) static_cast<void>(std::signal(signal, note_signal));
}

bool is_interrupted() { return has_signal; }

void UnsavedWork::set(bool exists) {
  if (std::exchange(exists_, exists) != exists) unsaved_count += exists ? 1 : -1;
}

}  // namespace surefoot::viewer
