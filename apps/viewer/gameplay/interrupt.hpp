#pragma once

#include <chrono>
#include <initializer_list>

// Ctrl-C handling for commands that must save or report before they exit. Other commands keep the default handler, and
// exit at once.

namespace surefoot::viewer {

/// The grace period in which the program may exit by itself after the signal.
inline constexpr std::chrono::milliseconds time_to_stop{800};

/// From now on these signals only set `is_interrupted`. If the program is still running `time_to_stop` later, a
/// watchdog thread exits with `exit_status`, but waits for any `UnsavedWork` first. The same signal again exits at
/// once.
void catch_interrupts(std::initializer_list<int> signals, int exit_status);

[[nodiscard]] bool is_interrupted();

/// While one of these is set, the watchdog prints that work is being saved, and waits for it.
class UnsavedWork {
 public:
  UnsavedWork() = default;
  UnsavedWork(const UnsavedWork&) = delete;
  UnsavedWork& operator=(const UnsavedWork&) = delete;
  ~UnsavedWork() { set(false); }

  void set(bool exists);

 private:
  bool exists_ = false;
};

}  // namespace surefoot::viewer
