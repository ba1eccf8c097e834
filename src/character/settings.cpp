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
// `modes` and `running_jump`.
static_assert(field_count<CharacterSettings>() == body_setting_count + 5, "Add a row to settings_table.hpp.");
static_assert(field_count<ProbeSettings>() == setting_count - body_setting_count + 1,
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

/// The first error in the rows of `ProbeSettings`, or in the others. It compiles to a chain of comparisons.
template <bool InProbes, std::size_t... Index>
const char* first_row_error(const CharacterSettings& settings, std::index_sequence<Index...> /*rows*/) {
  const char* error = nullptr;
  const auto fails = [&]<class Row>(Row) {
    constexpr auto contains = Row::info.range.contains;
    if (Row::is_in_probes != InProbes || contains(number_in(Row::value_in(settings)), settings)) return false;
    error = range_error<Row>.data();
    return true;
  };
  return (fails(SettingRow<Index>()) || ...) ? error : nullptr;
}

const char* first_probe_error(const CharacterSettings& settings) {
  using setting_range::within;
  static_assert(SettingRow<0>::info.name == "height", "The ranges of the probes depend on the height.");
  if (const char* error = first_row_error<false>(settings, std::index_sequence<0>())) return error;
  if (const char* error = first_row_error<true>(settings, std::make_index_sequence<setting_count>())) return error;
  const std::optional<RunningJump>& jump = settings.probes->running_jump;
  if (!jump) return nullptr;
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
    if constexpr (scales && !Row::is_in_probes) Row::value_in(settings) *= scale;
  });
  // These two are exact, where scaling would round.
  settings.height = height;
  settings.radius = height / 6;
  return settings;
}

CharacterSettings CharacterSettings::for_probes(double height) {
  CharacterSettings settings = for_height(height);
  settings.run_up_time = 0;
  settings.jump_cut = 1;
  settings.probes = {settings.radius, settings.radius, settings.radius, height / 4};
  return settings;
}

const char* first_setting_error(const CharacterSettings& settings) {
  if (const char* error = settings.probes ? first_probe_error(settings) : nullptr) return error;
  if (const char* error = first_row_error<false>(settings, std::make_index_sequence<setting_count>())) return error;
  return first_ability_error(settings);
}

std::optional<Error> validate(const CharacterSettings& settings) {
  const char* error = first_setting_error(settings);
  return error == nullptr ? std::nullopt : std::optional(Error{error});
}

}  // namespace surefoot
