#pragma once

#include <cstdint>
#include <string_view>

#include "surefoot/result.hpp"

// Results go to standard output, and messages to standard error.

namespace surefoot::cli {

enum class Exit : std::uint8_t {
  success = 0,
  /// The answer is no: traces differ, no route was found, or a level has problems.
  no = 1,
  /// Bad input or usage, or a result that could not be written.
  refused = 2,
};

/// False once standard output has failed, so that a long run can stop early. `finish` reports it.
bool print(std::string_view text);

void tell(std::string_view message);

[[nodiscard]] Exit refuse(const Error& error);

/// Flushes standard output, and gives the status to exit with: `exit`, unless some of the result was lost.
[[nodiscard]] int finish(Exit exit);

/// Ends the program with no destructors, which after Ctrl-C could take long or wait for other threads.
[[noreturn]] void exit_now(Exit exit);

}  // namespace surefoot::cli
