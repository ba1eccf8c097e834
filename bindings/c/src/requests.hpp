#pragma once

#include "surefoot.h"
#include "surefoot/character.hpp"
#include "surefoot/game.hpp"
#include "surefoot/modes.hpp"

// Conversions between C and C++ of what a player, a game or a mode asks of a character.

namespace surefoot::c_api {

[[nodiscard]] PlayerInput input_from(const surefoot_input* input);
[[nodiscard]] surefoot_input to_c(const Input& input);

/// The first field that is out of its range. These do not throw, since a mode's request is checked in the midst of a
/// step.
struct FieldError {
  /// Null if there is no error.
  const char* field = nullptr;
  const char* rule = nullptr;
  /// What comes before the field's name, such as "drive.".
  const char* prefix = "";
};
[[nodiscard]] FieldError first_error(const surefoot_timed_move& move);
[[nodiscard]] FieldError first_error(const surefoot_drive_request& request);
[[nodiscard]] FieldError first_error(const surefoot_mode_request& request);

/// These three take what has no `first_error`.
[[nodiscard]] TimedMove from_c(const surefoot_timed_move& move);
[[nodiscard]] DriveRequest from_c(const surefoot_drive_request& request);
[[nodiscard]] ModeRequest from_c(const surefoot_mode_request& request);

[[nodiscard]] surefoot_timed_move to_c(const TimedMove& move);
[[nodiscard]] surefoot_mode_request to_c(const ModeRequest& request);

/// A `surefoot_event_type`.
[[nodiscard]] uint32_t to_c(EventType type);

}  // namespace surefoot::c_api
