#include <algorithm>

#include "base/heading.hpp"
#include "character/modes/volumes.hpp"
#include "collision/sorted_buffer.hpp"
#include "surefoot/modes.hpp"

namespace surefoot {
namespace {

template <class AnyInput>
auto& button_field(AnyInput& input, Button button) {
  switch (button) {
    case Button::jump:
      return input.jump;
    case Button::crouch:
      return input.crouch;
    case Button::walk:
      return input.walk;
    case Button::sprint:
      return input.sprint;
    case Button::dash:
      return input.dash;
    case Button::first_own:
      break;
  }
  return input.buttons[static_cast<std::size_t>(button) - static_cast<std::size_t>(Button::first_own)];
}

}  // namespace

bool& button_of(Input& input, Button button) { return button_field(input, button); }

bool is_down(const Input& input, Button button) {
  return static_cast<std::size_t>(button) < button_count && button_field(input, button);
}

ModeTick::ModeTick(const World& in_world, const WorldData& view, const CharacterSettings& in_settings,
                   const CharacterState& in_body, const Input& in_input, double in_dt)
    : world(in_world),
      settings(in_settings),
      body(in_body),
      input(in_input),
      dt(in_dt),
      request{settings.run_speed, settings.gravity, settings.max_fall_speed, settings.air_control},
      view_(view) {}

bool ModeTick::pressed(Button button) const {
  if (button == Button::jump) return input.jump && !body.memory.jump_held && !is_jump_consumed_;
  return is_down(input, button) && (body.memory.held_buttons >> static_cast<unsigned>(button) & 1U) == 0;
}

bool ModeTick::wants_jump() const {
  return pressed(Button::jump) || (body.memory.jump_buffer_left > 0 && !is_jump_consumed_);
}

bool ModeTick::can_jump_from_ground() const { return body.grounded || body.memory.coyote_left > 0; }

Vec3 ModeTick::stick() const {
  const Vec3 level = input.move - body.up * dot(input.move, body.up);
  return across(input.move, body.up) * std::min(length(level), 1.0);
}

Vec3 ModeTick::forward() const {
  return input.facing ? forward_for(*input.facing, body.up) : leveled(body.forward, body.up);
}

Vec3 ModeTick::carried(ObjectId object, const Vec3& point) const {
  const RigidMotion* motion = view_.motion_of(object);
  return motion != nullptr ? point + motion->displacement(point, 0, 1) : point;
}

std::span<const VolumeBox> ModeTick::touched(Volume kind, std::span<VolumeBox> found, double margin) const {
  std::size_t count = 0;
  if (!(margin >= 0 && margin <= tolerance::largest_coordinate)) return {};
  for_each_touched_volume(view_, settings, body, margin, [&](Volume its_kind, const VolumeBox& box) {
    if (its_kind == kind) insert_sorted(found, count++, box, [](const VolumeBox& one) { return one.object.index; });
  });
  return found.first(std::min(count, found.size()));
}

}  // namespace surefoot
