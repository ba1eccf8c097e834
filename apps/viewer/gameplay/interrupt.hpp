#pragma once

#include <chrono>
#include <initializer_list>

// Ctrl-C for a program that has something to save or to report before it ends. Others leave the signal alone, and end
// at once.

namespace surefoot::viewer {

/// How long the program has to end by itself after the signal.
inline constexpr std::chrono::milliseconds time_to_stop{800};

/// From now on these signals only set `is_interrupted`. If the program is still running `time_to_stop` later, it is
/// ended with `exit_status` wherever it is, unless there is `UnsavedWork`. The same signal again ends it at once.
void catch_interrupts(std::initializer_list<int> signals, int exit_status);

[[nodiscard]] bool is_interrupted();

/// While one is set, an interrupted program says that it is saving, and is given the time for that.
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
