#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "callback_mode.hpp"
#include "objects.hpp"
#include "sized_structs.hpp"
#include "values.hpp"

template <>
struct surefoot::c_api::ObjectFor<surefoot_mode> : HandleObject {
  static constexpr char type_name[] = "mode";
  explicit ObjectFor(std::shared_ptr<const Mode> made) : mode(std::move(made)) {}

  std::shared_ptr<const Mode> mode;
};

using namespace surefoot;
using namespace surefoot::c_api;

namespace {

bool is_mode_name(std::string_view name) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  return !name.empty() && name.find_first_not_of(letters) == std::string_view::npos;
}

ButtonHint hint_from(const surefoot_button_hint& hint) {
  static_assert(SUREFOOT_HINT_ON_WALL == static_cast<int>(ButtonHint::When::on_wall));
  require(hint.button < button_count, "hints.button", "is not a surefoot_button");
  require(hint.when <= SUREFOOT_HINT_ON_WALL, "hints.when", "is not a surefoot_hint_time");
  require(hint.count > 0, "hints.count", "must be from 1");
  require(number_from(hint.hold_time, "hints.hold_time") >= 0, "hints.hold_time", "must be from 0");
  require(number_from(hint.cooldown, "hints.cooldown") >= 0, "hints.cooldown", "must be from 0");
  return {static_cast<Button>(hint.button), static_cast<ButtonHint::When>(hint.when), hint.count, hint.hold_time,
          hint.cooldown};
}

const Mode* find_mode(std::span<const std::shared_ptr<const Mode>> modes, std::string_view name) {
  const auto found = std::find_if(modes.begin(), modes.end(), [&](const auto& mode) { return mode->name() == name; });
  return found != modes.end() ? found->get() : nullptr;
}

HookedVector<std::shared_ptr<const Mode>> modes_from(const surefoot_mode* modes, size_t count) {
  HookedVector<std::shared_ptr<const Mode>> list;
  for (const surefoot_mode handle : array_at(modes, count, "modes")) {
    const std::shared_ptr<const Mode>& mode = lookup(handle, "modes").mode;
    if (find_mode(list, mode->name()) != nullptr) {
      fail(SUREFOOT_ERROR_VALUE, "modes", "two are called \"" + std::string(mode->name()) + '"');
    }
    list.push_back(mode);
  }
  return list;
}

surefoot_volume_box volume_box_of(const VolumeBox& box) {
  return {to_c(box.object), to_c(box.center), to_c(box.half_size), to_c(box.x), to_c(box.y), to_c(box.z)};
}

}  // namespace

surefoot_status surefoot_mode_create(const surefoot_mode_definition* definition, surefoot_mode* mode) {
  return guarded(__func__, [&] {
    const surefoot_mode_definition given = read_sized(definition, "definition");
    require(is_mode_name(&deref(given.name, "name")), "name", "must be letters, digits and underscores");
    static_assert(max_mode_bytes == 128);
    require(given.state_size <= max_mode_bytes, "state_size", "must be at most 128", ErrorCode::over_limit);
    std::vector<ButtonHint> hints;
    for (const auto& hint : array_at(given.hints, given.hint_count, "hints")) hints.push_back(hint_from(hint));
    const auto made = make_hooked_shared<CallbackMode>(given, std::move(hints));
    create_handle(mode, made);
    made->take_user_data();
  });
}

surefoot_status surefoot_mode_destroy(surefoot_mode mode) {
  return guarded(__func__, [&] { destroy(mode); });
}

// These two swap the lists, so that an old mode's `release` is called only once the object is whole again.

surefoot_status surefoot_character_set_modes(surefoot_character character, const surefoot_mode* modes, size_t count) {
  return guarded(__func__, [&] {
    auto& body = lookup_mutable(character);
    static_assert(max_modes == 16);
    require(count <= max_modes, "modes", "must be at most 16", ErrorCode::over_limit);
    auto list = modes_from(modes, count);
    CharacterSettings settings = body.settings;
    for (size_t at = 0; at < max_modes; ++at) settings.modes[at] = at < count ? list[at].get() : nullptr;
    throw_if_error(validate(settings));
    body.settings = settings;
    body.modes.swap(list);
  });
}

surefoot_status surefoot_level_set_modes(surefoot_level level, const surefoot_mode* modes, size_t count) {
  return guarded(__func__, [&] {
    auto& own = lookup_mutable(level);
    const auto list = modes_from(modes, count);
    std::vector(list.begin(), list.end()).swap(own.level.modes);
  });
}

surefoot_status surefoot_character_get_mode_state(surefoot_character character, const char* name, void* state,
                                                  size_t size) {
  return guarded(__func__, [&] {
    const auto& body = lookup(character);
    const std::string_view wanted = &deref(name, "name");
    const auto& modes = body.settings.modes;
    const auto is_wanted = [&](const Mode* mode) { return mode != nullptr && mode->name() == wanted; };
    const size_t index = std::find_if(modes.begin(), modes.end(), is_wanted) - modes.begin();
    if (index == modes.size()) fail(SUREFOOT_ERROR_STALE, "name", "names no mode of this character");
    const auto& mode = static_cast<const CallbackMode&>(*modes[index]);
    require(size == mode.stated_size(), "size", "must be the mode's state_size");
    const std::span<std::byte> bytes = array_at(static_cast<std::byte*>(state), size, "state");
    if (const std::byte* present = mode.find_state(body.settings, body.state)) {
      std::copy_n(present, size, bytes.begin());
    } else {
      mode.reset(bytes.data());
    }
  });
}

surefoot_status surefoot_mode_tick_get_carried(const surefoot_mode_tick* tick, const surefoot_object* object,
                                               surefoot_vec3 point, surefoot_vec3* carried) {
  return guarded(__func__, [&] {
    const ModeTick& running = RunningStep::tick_behind(tick);
    deref(carried, "carried") = to_c(running.carried(from_c(deref(object, "object")), from_c(point, "point")));
  });
}

surefoot_status surefoot_mode_tick_get_touched(const surefoot_mode_tick* tick, uint32_t kind, double margin,
                                               surefoot_volume_box* volumes, size_t capacity, size_t* count) {
  return guarded(__func__, [&] {
    const ModeTick& running = RunningStep::tick_behind(tick);
    const OutputList list(volumes, capacity, count, "volumes");
    const Volume wanted = volume_from(kind);
    require(number_from(margin, "margin") >= 0, "margin", "must be from 0");
    // Nearly every call finds few, and so allocates nothing.
    std::array<VolumeBox, 8> few;
    HookedVector<VolumeBox> many;
    std::span<const VolumeBox> found = running.touched(wanted, few, margin);
    if (found.size() == few.size()) {
      many.resize(running.world.volumes().size());
      found = running.touched(wanted, many, margin);
    }
    list.fill(found, volume_box_of);
  });
}
