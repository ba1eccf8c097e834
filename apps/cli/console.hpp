#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "surefoot/result.hpp"

// Results go to standard output, and messages to standard error. A command rejects bad input by throwing an `Error`,
// which `main` passes to `refuse`.

namespace surefoot::cli {

enum class Exit : std::uint8_t {
  success = 0,
  /// The answer is no: traces differ, no route was found, or a level has problems.
  no = 1,
  /// Bad input or usage, or a result that could not be written.
  refused = 2,
};

/// Writes to standard output. Returns false once that has failed, so that a long run can stop early. `finish` reports
/// it.
bool print(std::string_view text);

/// Writes a line to standard error.
void tell(std::string_view message);

/// Writes the error to standard error, and returns `Exit::refused`.
[[nodiscard]] Exit refuse(const Error& error);

inline void throw_if_error(const std::optional<Error>& error) {
  if (error) throw Error(*error);
}

template <class Value>
Value value_or_throw(Result<Value> result) {
  if (!result) throw Error(result.error());
  return std::move(result).value();
}

/// Flushes standard output, and returns the exit status: `exit`, unless some output was lost.
[[nodiscard]] int finish(Exit exit);

/// Ends the program with no destructors, which after Ctrl-C could take long or wait for other threads.
[[noreturn]] void exit_now(Exit exit);

}  // namespace surefoot::cli
