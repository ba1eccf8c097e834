#include "character/modes/mode_runner.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "base/hash.hpp"
#include "character/locomotion/controls.hpp"
#include "character/modes/built_in.hpp"
#include "character/modes/volumes.hpp"
#include "character/settings_table.hpp"

namespace surefoot {
namespace {

struct BuiltInMode {
  const Mode& (*mode)();
  bool (*is_on)(const CharacterSettings& settings);
};

constexpr bool is_always_on(const CharacterSettings& /*settings*/) { return true; }

/// In order of priority. The mantle is always on, since it also climbs out of water.
constexpr std::array<BuiltInMode, 7> built_in_modes{{
    {dash_mode, [](const CharacterSettings& settings) { return settings.dash.has_value(); }},
    {ladder_mode, is_always_on},
    {mantle_mode, is_always_on},
    {swim_mode, is_always_on},
    {wall_mode, [](const CharacterSettings& settings) { return settings.wall_jump.has_value(); }},
    {air_jump_mode, [](const CharacterSettings& settings) { return settings.air_jumps > 0; }},
    {sprint_mode, [](const CharacterSettings& settings) { return settings.sprint_speed > 0; }},
}};

/// The built-in modes' states come first in `mode_states`, and start as all zero.
constexpr std::size_t first_own_byte = sizeof(CharacterState::Memory::mode_states) - max_mode_bytes;

/// Calls `visit(mode, number, offset)` in order of priority. The offset is that of its state.
template <class Visit>
void for_each_mode(const CharacterSettings& settings, const Visit& visit) {
  std::size_t offset = first_own_byte;
  for (std::size_t i = 0; i < max_modes && settings.modes[i] != nullptr; ++i) {
    visit(*settings.modes[i], built_in_modes.size() + i, offset);
    offset += settings.modes[i]->state_size();
  }
  offset = 0;
  for (std::size_t i = 0; i < built_in_modes.size(); ++i) {
    const Mode& mode = built_in_modes[i].mode();
    if (built_in_modes[i].is_on(settings)) visit(mode, i, offset);
    offset += mode.state_size();
  }
  assert(offset <= first_own_byte);
}

/// It is 0 for a character with no modes of its own.
std::uint32_t layout_of(const CharacterSettings& settings) {
  Digest digest;
  for (std::size_t i = 0; i < max_modes && settings.modes[i] != nullptr; ++i) {
    digest.text(settings.modes[i]->name()).word(settings.modes[i]->state_size());
  }
  return digest.short_value();
}

bool is_in_range(const ModeRequest& request) {
  using setting_range::within;
  const bool is_known_event =
      !request.event || request.event == EventType::jumped || request.event == EventType::dashed;
  return within(request.run_speed, 0) && within(request.speed_scale, 0) &&
         within(request.run_speed * request.speed_scale, 0) && within(request.gravity, 0) &&
         within(request.air_control, 0, 1) && request.max_fall_speed >= -tolerance::largest_coordinate &&
         (!request.drive || is_usable(*request.drive)) && is_known_event;
}

/// `vector`, turned by the least rotation that takes one up direction to the other. A sudden turn leaves it as it is.
Vec3 turned_with_up(const Vec3& vector, const Vec3& from, const Vec3& to) {
  const double cosine = dot(from, to);
  if (from == to || cosine <= 0) return vector;
  return vector - (from + to) * (dot(from + to, vector) / (1 + cosine)) + to * (2 * dot(from, vector));
}

CharacterSettings walking_settings(CharacterSettings settings, const ModeRequest& request) {
  settings.run_speed = request.run_speed * request.speed_scale;
  settings.walk_speed *= request.speed_scale;
  settings.crouch_speed *= request.speed_scale;
  settings.gravity = request.gravity;
  settings.max_fall_speed = request.max_fall_speed;
  settings.air_control = request.air_control;
  return settings;
}

}  // namespace

bool touches_volume(const World& world, const CharacterSettings& settings, const CharacterState& state) {
  bool touches = false;
  for_each_touched_volume(world.data().after(state.memory.played), settings, state, 0,
                          [&](Volume, const VolumeBox&) { touches = true; });
  return touches;
}

void restore_air_jumps(const CharacterSettings& settings, CharacterState& state) {
  for_each_mode(settings, [&](const Mode& mode, std::size_t /*number*/, std::size_t offset) {
    if (&mode == &air_jump_mode()) mode.reset(state.memory.mode_states.data() + offset);
  });
}

void ModeRunner::count_down_release() {
  double& time_left = state_.memory.release_time_left;
  const bool is_rising = state_.memory.pending_jump > 0 || dot(state_.velocity - state_.ground_velocity, state_.up) > 0;
  if (time_left > tick_.dt) {
    time_left -= tick_.dt;
  } else if (!is_rising || (state_.grounded && !state_.memory.anchor) || tick_.active_ != nullptr) {
    time_left = 0;
  }
}

void ModeRunner::reset_changed_modes() {
  CharacterState::Memory& memory = state_.memory;
  const std::uint32_t layout = layout_of(tick_.settings);
  if (layout == memory.mode_layout) return;
  memory.mode_layout = layout;
  if (memory.mode > built_in_modes.size()) memory.mode = 0;
  std::fill(memory.mode_states.begin() + first_own_byte, memory.mode_states.end(), std::byte{});
  for_each_mode(tick_.settings, [&](const Mode& mode, std::size_t /*number*/, std::size_t offset) {
    if (offset >= first_own_byte) mode.reset(memory.mode_states.data() + offset);
  });
}

void ModeRunner::call(const Mode& mode, std::size_t number, std::size_t offset) {
  tick_.state_ = state_.memory.mode_states.data() + offset;
  tick_.was_active_ = state_.memory.mode == number + 1;
  mode.update(tick_);
  if (tick_.active_ != nullptr || !mode.is_active(tick_)) return;
  tick_.active_ = &mode;
  active_ = static_cast<std::uint8_t>(number + 1);
  mode.move(tick_);
}

bool ModeRunner::apply_actions() {
  const ModeRequest& request = tick_.request;
  CharacterState::Memory& memory = state_.memory;
  if (request.launch && !launch(tick_.settings, state_, *request.launch)) return false;
  if (request.jump_height && !jump(state_, *request.jump_height)) return false;
  if (request.timed_move && !start_move(state_, *request.timed_move)) return false;
  memory.mode = active_;
  if (tick_.is_jump_consumed_) {
    memory.jump_held = tick_.input.jump;
    memory.jump_buffer_left = 0;
  }
  memory.held_buttons = 0;
  for (unsigned button = 0; button < button_count; ++button) {
    if (is_down(tick_.input, static_cast<Button>(button))) memory.held_buttons |= 1U << button;
  }
  return true;
}

std::optional<DrivenMove> ModeRunner::driven_move(const CharacterSettings& walking) {
  const std::optional<DriveRequest>& drive = tick_.request.drive;
  const Input& input = tick_.input;
  const double dt = tick_.dt;
  TimedMove& timed = state_.timed_move;
  // Only walking can jump, so it has this tick.
  if (state_.memory.pending_jump > 0) return std::nullopt;
  if (timed.time == 0) return drive ? std::optional(DrivenMove{*drive, drive->velocity * dt}) : std::nullopt;

  const Vec3 stick = tick_.stick();
  DrivenMove move{
      drive.value_or(DriveRequest{.velocity = stick * wished_speed(walking, input, state_.height, state_.grounded),
                                  .height = input.crouch ? walking.crouch_height : walking.height,
                                  .forward = stick != Vec3{} ? stick : state_.forward})};
  move.request.gravity = 0;
  const double time = std::min(timed.time, dt);
  move.travel = timed.velocity * time + move.request.velocity * (dt - time);
  timed.time -= time;
  if (timed.time <= dt * tolerance::tick_slack) {
    timed = {};
    move.end_velocity = move.request.velocity;
  }
  return move;
}

std::optional<ModeOutcome> ModeRunner::run() {
  if (!is_usable(state_.timed_move) || !is_usable(tick_.input.aim)) return std::nullopt;
  reset_changed_modes();
  // A dash follows the ground round a planet.
  if (Vec3& velocity = state_.timed_move.velocity; velocity != Vec3{}) {
    velocity = turned_with_up(velocity, state_.memory.last_up, state_.up);
  }
  for_each_mode(tick_.settings,
                [this](const Mode& mode, std::size_t number, std::size_t offset) { call(mode, number, offset); });
  count_down_release();
  if (!is_in_range(tick_.request) || !apply_actions()) return std::nullopt;
  ModeOutcome outcome{.walking = walking_settings(tick_.settings, tick_.request), .event = tick_.request.event};
  outcome.driven = driven_move(outcome.walking);
  return outcome;
}

const std::byte* Mode::find_state(const CharacterSettings& settings, const CharacterState& body) const {
  const std::byte* found = nullptr;
  if (layout_of(settings) != body.memory.mode_layout) return found;
  for_each_mode(settings, [&](const Mode& mode, std::size_t /*number*/, std::size_t offset) {
    if (&mode == this) found = body.memory.mode_states.data() + offset;
  });
  return found;
}

std::vector<const Mode*> modes_of(const CharacterSettings& settings) {
  std::vector<const Mode*> modes;
  for_each_mode(settings,
                [&](const Mode& mode, std::size_t /*number*/, std::size_t /*offset*/) { modes.push_back(&mode); });
  return modes;
}

const Mode* mode_of(const CharacterSettings& settings, const CharacterState& state) {
  if (state.memory.mode == 0) return nullptr;
  const std::size_t number = state.memory.mode - 1U;
  if (number < built_in_modes.size()) return &built_in_modes[number].mode();
  return number - built_in_modes.size() < max_modes ? settings.modes[number - built_in_modes.size()] : nullptr;
}

bool is_supported(const CharacterSettings& settings, const CharacterState& state) {
  const Mode* mode = mode_of(settings, state);
  return state.grounded || (mode != nullptr && mode->holds_body_up());
}

std::string_view mode_name(const CharacterSettings& settings, const CharacterState& state) {
  const Mode* mode = mode_of(settings, state);
  return mode != nullptr ? mode->name() : state.grounded ? "ground" : "air";
}

}  // namespace surefoot
