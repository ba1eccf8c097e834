#include "character/settings.hpp"

#include <algorithm>
#include <array>

#include "character/settings_table.hpp"
#include "surefoot/modes.hpp"

namespace surefoot {
namespace {

struct AnyField {
  template <class Type>
  operator Type() const {
    return {};
  }
};

/// Counts the fields of an aggregate by how many initializers it accepts.
template <class Struct, class... Fields>
constexpr std::size_t field_count() {
  if constexpr (requires { Struct{Fields()..., AnyField()}; }) return field_count<Struct, Fields..., AnyField>();
  return sizeof...(Fields);
}

// The fields that are not numbers have no row, and are handled by name: `filter`, `probes`, `dash`, `wall_jump`,
// `modes`, `box` and `running_jump`.
constexpr std::size_t extent_count = count_settings(SettingScope::either_box);
static_assert(field_count<CharacterSettings>() == body_setting_count + 6 &&
                  field_count<BoxSettings>() == count_settings(SettingScope::box) + extent_count &&
                  field_count<ProbeSettings>() == count_settings(SettingScope::probes) + extent_count + 1,
              "Add a row to settings_table.hpp.");

/// "name: rule", with a terminating zero.
template <class Row>
constexpr auto range_error = [] {
  std::array<char, Row::info.name.size() + Row::info.range.rule.size() + 3> text{};
  auto end = text.begin();
  for (const std::string_view part : {Row::info.name, std::string_view(": "), Row::info.range.rule}) {
    end = std::copy(part.begin(), part.end(), end);
  }
  return text;
}();

/// The first error in the rows of a box, or in the others. It compiles to a chain of comparisons.
template <bool InBox, std::size_t... Index>
const char* first_row_error(const CharacterSettings& settings, std::index_sequence<Index...> /*rows*/) {
  const char* error = nullptr;
  const auto fails = [&]<class Row>(Row) {
    constexpr auto contains = Row::info.range.contains;
    if (Row::is_in_body == InBox || !Row::applies_to(settings)) return false;
    if (contains(number_in(Row::value_in(settings)), settings)) return false;
    error = range_error<Row>.data();
    return true;
  };
  return (fails(SettingRow<Index>()) || ...) ? error : nullptr;
}

const char* first_box_error(const CharacterSettings& settings) {
  using setting_range::within;
  static_assert(SettingRow<0>::info.name == "height", "The ranges of a box depend on the height.");
  if (settings.box && settings.probes) return "box: cannot be given with probes, which have a box of their own";
  if (const char* error = first_row_error<false>(settings, std::index_sequence<0>())) return error;
  if (const char* error = first_row_error<true>(settings, std::make_index_sequence<setting_count>())) return error;
  if (!settings.probes || !settings.probes->running_jump) return nullptr;
  const std::optional<RunningJump>& jump = settings.probes->running_jump;
  if (!within(jump->up, tolerance::smallest_size)) return "running_jump.up: must be finite and above 0";
  if (!within(jump->forward, 0)) return "running_jump.forward: must be finite and not negative";
  if (!within(jump->scale, tolerance::smallest_size)) return "running_jump.scale: must be finite and above 0";
  return nullptr;
}

const char* first_ability_error(const CharacterSettings& settings) {
  using setting_range::within;
  if (const auto& dash = settings.dash) {
    if (!within(dash->distance, tolerance::smallest_size)) return "dash.distance: must be finite and above 0";
    if (!within(dash->time, tolerance::smallest_size)) return "dash.time: must be finite and above 0";
    if (!within(dash->distance / dash->time, 0)) return "dash.time: must give a speed of at most 1e15";
    if (!within(dash->cooldown, 0)) return "dash.cooldown: must be finite and not negative";
  }
  if (const auto& wall_jump = settings.wall_jump) {
    if (!within(wall_jump->speed, 0)) return "wall_jump.speed: must be finite and not negative";
    if (!within(wall_jump->slide_speed, 0)) return "wall_jump.slide_speed: must be finite and not negative";
  }
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < max_modes && settings.modes[i] != nullptr; ++i) bytes += settings.modes[i]->state_size();
  static_assert(max_mode_bytes == 128);
  return bytes > max_mode_bytes ? "modes: their states must take at most 128 bytes together" : nullptr;
}

}  // namespace

CharacterSettings CharacterSettings::for_height(double height) {
  CharacterSettings settings;
  const double scale = height / settings.height;
  for_each_setting([&]<class Row>(Row) {
    constexpr SettingUnit unit = Row::info.unit;
    constexpr bool scales =
        unit == SettingUnit::length || unit == SettingUnit::speed || unit == SettingUnit::acceleration;
    if constexpr (scales && Row::is_in_body) Row::value_in(settings) *= scale;
  });
  // These two are exact, where scaling would round.
  settings.height = height;
  settings.radius = height / 6;
  return settings;
}

CharacterSettings CharacterSettings::for_box(double height) {
  CharacterSettings settings = for_height(height);
  settings.box = settings.box_extents();
  return settings;
}

CharacterSettings CharacterSettings::for_probes(double height) {
  CharacterSettings settings = for_height(height);
  settings.run_up_time = 0;
  settings.jump_cut = 1;
  settings.probes = {settings.radius, settings.radius, settings.radius, height / 4};
  return settings;
}

BoxSettings CharacterSettings::box_extents() const {
  if (probes) return {probes->half_width, probes->front, probes->back};
  return box.value_or(BoxSettings{radius, radius, radius});
}

double CharacterSettings::outer_radius() const {
  const BoxSettings extents = box_extents();
  return has_box_body() ? length({extents.half_width, 0, std::max(extents.front, extents.back)}) : radius;
}

const char* first_setting_error(const CharacterSettings& settings) {
  if (const char* error = settings.has_box_body() ? first_box_error(settings) : nullptr) return error;
  if (const char* error = first_row_error<false>(settings, std::make_index_sequence<setting_count>())) return error;
  return first_ability_error(settings);
}

std::optional<Error> validate(const CharacterSettings& settings) {
  const char* error = first_setting_error(settings);
  return error == nullptr ? std::nullopt : std::optional(Error{error});
}

}  // namespace surefoot
