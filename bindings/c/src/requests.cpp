#include "requests.hpp"

#include <cmath>
#include <cstddef>
#include <optional>

#include "base/tolerances.hpp"
#include "errors.hpp"
#include "sized_structs.hpp"
#include "values.hpp"

namespace surefoot::c_api {
namespace {

constexpr const char* finite_rule = "must be finite, and at most 1e15";
constexpr const char* not_negative_rule = "must be finite and not negative";

bool is_amount(double number) { return number >= 0 && number <= tolerance::largest_coordinate; }
bool is_in_range(const surefoot_vec3& vector) {
  return is_amount(std::abs(vector.x)) && is_amount(std::abs(vector.y)) && is_amount(std::abs(vector.z));
}

Vec3 unchecked(const surefoot_vec3& vector) { return {vector.x, vector.y, vector.z}; }

FieldError prefixed(const char* prefix, const FieldError& error) { return {error.field, error.rule, prefix}; }

surefoot_drive_request c_drive_of(const DriveRequest& request) {
  return {.velocity = to_c(request.velocity),
          .relative_to = static_cast<uint32_t>(request.relative_to),
          .snap = static_cast<uint32_t>(request.snap),
          .gravity = request.gravity,
          .has_height = request.height.has_value(),
          .height = request.height.value_or(0),
          .forward = to_c(request.forward),
          .anchor = to_c(request.anchor)};
}

}  // namespace

PlayerInput input_from(const surefoot_input* input) {
  const surefoot_input given = read_sized(input, "input");
  require(given.buttons >> own_button_count == 0, "buttons", "must have only its lowest 8 bits set");
  PlayerInput converted{{.move = from_c(given.move, "move"),
                         .jump = given.jump,
                         .crouch = given.crouch,
                         .walk = given.walk,
                         .sprint = given.sprint,
                         .dash = given.dash,
                         .aim = from_c(given.aim, "aim")},
                        given.use};
  if (given.has_facing) converted.facing = number_from(given.facing, "facing");
  for (std::size_t bit = 0; given.buttons >> bit != 0; ++bit) converted.buttons[bit] = (given.buttons >> bit & 1U) != 0;
  return converted;
}

surefoot_input to_c(const Input& input) {
  surefoot_input converted{.struct_size = sizeof converted,
                           .jump = input.jump,
                           .crouch = input.crouch,
                           .walk = input.walk,
                           .move = to_c(input.move),
                           .has_facing = input.facing.has_value(),
                           .facing = input.facing.value_or(0),
                           .aim = to_c(input.aim),
                           .sprint = input.sprint,
                           .dash = input.dash};
  for (std::size_t bit = 0; bit < own_button_count; ++bit) converted.buttons |= input.buttons[bit] ? 1U << bit : 0;
  return converted;
}

FieldError first_error(const surefoot_timed_move& move) {
  if (!is_in_range(move.velocity)) return {"velocity", finite_rule};
  if (!is_amount(move.time)) return {"time", not_negative_rule};
  return {};
}

FieldError first_error(const surefoot_drive_request& request) {
  if (!is_in_range(request.velocity)) return {"velocity", finite_rule};
  if (request.relative_to > SUREFOOT_RELATIVE_TO_WORLD) return {"relative_to", "is not a surefoot_relative_to"};
  if (request.snap > SUREFOOT_GROUND_SNAP_NEVER) return {"snap", "is not a surefoot_ground_snap"};
  if (!is_amount(request.gravity)) return {"gravity", not_negative_rule};
  if (request.has_height && !is_amount(std::abs(request.height))) return {"height", finite_rule};
  if (!is_in_range(request.forward)) return {"forward", finite_rule};
  return {};
}

FieldError first_error(const surefoot_mode_request& request) {
  if (!is_amount(request.run_speed)) return {"run_speed", not_negative_rule};
  if (!is_amount(request.gravity)) return {"gravity", not_negative_rule};
  if (!(request.max_fall_speed >= -tolerance::largest_coordinate)) return {"max_fall_speed", "must be a number"};
  if (!(request.air_control >= 0 && request.air_control <= 1)) return {"air_control", "must be from 0 to 1"};
  if (!is_amount(request.speed_scale)) return {"speed_scale", not_negative_rule};
  if (request.has_launch && !is_in_range(request.launch)) return {"launch", finite_rule};
  if (request.has_jump_height && (!is_amount(request.jump_height) || request.jump_height == 0)) {
    return {"jump_height", "must be finite and above 0"};
  }
  if (request.has_event && request.event != SUREFOOT_EVENT_JUMPED && request.event != SUREFOOT_EVENT_DASHED) {
    return {"event", "must be jumped or dashed"};
  }
  const FieldError in_drive = request.has_drive ? first_error(request.drive) : FieldError{};
  if (in_drive.field != nullptr) return prefixed("drive.", in_drive);
  return request.has_timed_move ? prefixed("timed_move.", first_error(request.timed_move)) : FieldError{};
}

TimedMove from_c(const surefoot_timed_move& move) { return {unchecked(move.velocity), move.time}; }

DriveRequest from_c(const surefoot_drive_request& request) {
  static_assert(SUREFOOT_RELATIVE_TO_WORLD == static_cast<int>(RelativeTo::world));
  static_assert(SUREFOOT_GROUND_SNAP_NEVER == static_cast<int>(GroundSnap::never));
  return {.velocity = unchecked(request.velocity),
          .relative_to = static_cast<RelativeTo>(request.relative_to),
          .gravity = request.gravity,
          .snap = static_cast<GroundSnap>(request.snap),
          .height = request.has_height ? std::optional(request.height) : std::nullopt,
          .forward = unchecked(request.forward),
          .anchor = from_c(request.anchor)};
}

ModeRequest from_c(const surefoot_mode_request& request) {
  ModeRequest converted{request.run_speed, request.gravity, request.max_fall_speed, request.air_control,
                        request.speed_scale};
  if (request.has_drive) converted.drive = from_c(request.drive);
  if (request.has_launch) converted.launch = unchecked(request.launch);
  if (request.has_jump_height) converted.jump_height = request.jump_height;
  if (request.has_timed_move) converted.timed_move = from_c(request.timed_move);
  if (request.has_event)
    converted.event = request.event == SUREFOOT_EVENT_DASHED ? EventType::dashed : EventType::jumped;
  return converted;
}

surefoot_timed_move to_c(const TimedMove& move) { return {to_c(move.velocity), move.time}; }

surefoot_mode_request to_c(const ModeRequest& request) {
  return {.run_speed = request.run_speed,
          .gravity = request.gravity,
          .max_fall_speed = request.max_fall_speed,
          .air_control = request.air_control,
          .speed_scale = request.speed_scale,
          .has_drive = request.drive.has_value(),
          .has_launch = request.launch.has_value(),
          .has_jump_height = request.jump_height.has_value(),
          .has_timed_move = request.timed_move.has_value(),
          .has_event = request.event.has_value(),
          .drive = c_drive_of(request.drive.value_or(DriveRequest{})),
          .launch = to_c(request.launch.value_or(Vec3{})),
          .jump_height = request.jump_height.value_or(0),
          .timed_move = to_c(request.timed_move.value_or(TimedMove{})),
          .event = to_c(request.event.value_or(EventType::jumped))};
}

uint32_t to_c(EventType type) {
  static_assert(SUREFOOT_EVENT_CRUSHED == static_cast<int>(EventType::crushed));
  return type == EventType::dashed ? uint32_t{SUREFOOT_EVENT_DASHED} : static_cast<uint32_t>(type);
}

}  // namespace surefoot::c_api
