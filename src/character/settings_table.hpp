#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "base/tolerances.hpp"
#include "surefoot/character_settings.hpp"

// One row for each number, stated or optional, in `CharacterSettings`, `BoxSettings` and `ProbeSettings`. The table
// drives validation, `for_height`, the sleep cache's key, the level document, the editor's inspector and the C API. To
// add a setting, add a field with its default to one of those structs, a field of the same name to `LevelCharacter` and
// to the C struct, and a row here.
//
// Rows are read at compile time through `SettingRow`, so a program holds only the columns that it uses.

namespace surefoot {

/// `for_height` scales lengths, speeds and accelerations. A coordinate is a position along an axis.
enum class SettingUnit : std::uint8_t { length, speed, acceleration, coordinate, seconds, degrees, fraction, count };

/// Where a setting lives: in `CharacterSettings` itself, in `BoxSettings`, in `ProbeSettings`, or in both of those.
enum class SettingScope : std::uint8_t { any_body, box, probes, either_box };

constexpr bool is_in_scope(SettingScope scope, bool has_box, bool has_probes) {
  return scope == SettingScope::any_body || (has_box && scope != SettingScope::probes) ||
         (has_probes && scope != SettingScope::box);
}

struct SettingRange {
  /// It may rely on the height, and on the earlier rows of the same struct, being valid.
  bool (*contains)(double value, const CharacterSettings& settings);
  /// Follows the setting's name in the error.
  std::string_view rule;
};

namespace setting_range {

using Settings = const CharacterSettings&;

/// False for NaN.
constexpr bool within(double value, double low, double high = tolerance::largest_coordinate) {
  return value >= low && value <= high;
}

inline constexpr SettingRange positive{[](double x, Settings) { return within(x, tolerance::smallest_size); },
                                       "must be finite and above 0"};
inline constexpr SettingRange not_negative{[](double x, Settings) { return within(x, 0); },
                                           "must be finite and not negative"};
inline constexpr SettingRange zero_to_one{[](double x, Settings) { return within(x, 0, 1); }, "must be from 0 to 1"};
inline constexpr SettingRange upper_limit{[](double x, Settings) { return x > 0; }, "must be above 0"};
inline constexpr SettingRange lower_limit{[](double x, Settings) { return x < infinity; },
                                          "must be a number below infinity"};
inline constexpr SettingRange any_angle{[](double x, Settings) { return within(x, -360, 360); },
                                        "must be from -360 to 360 degrees"};
inline constexpr SettingRange slope{[](double x, Settings) { return within(x, 0, 89); },
                                    "must be from 0 to 89 degrees"};
inline constexpr SettingRange body_height{positive.contains, "must be a length from 1e-12 to 1e15"};
inline constexpr SettingRange up_to_height{[](double x, Settings s) { return within(x, 0, s.height); },
                                           "must be from 0 to the height"};
inline constexpr SettingRange up_to_half_height{[](double x, Settings s) { return within(x, 0, s.height / 2); },
                                                "must be from 0 to half the height"};
inline constexpr SettingRange capsule_radius{
    [](double x, Settings s) { return within(x, tolerance::smallest_size, s.height / 2); },
    "must be above 0 and at most half the height"};
inline constexpr SettingRange capsule_height{[](double x, Settings s) { return within(x, 2 * s.radius, s.height); },
                                             "must be from twice the radius to the height"};
inline constexpr SettingRange jump_count{[](double x, Settings) { return within(x, 0, 1000); },
                                         "must be from 0 to 1000"};
inline constexpr SettingRange ledge_reach{[](double x, Settings s) { return within(x, 0, 16 * s.height); },
                                          "must be from 0 to 16 times the height"};
inline constexpr SettingRange box_extent{
    [](double x, Settings s) { return within(x, s.height / 1000, s.height * 1000); },
    "must be from a thousandth of the height to 1000 times it"};
inline constexpr SettingRange grid_spacing{
    [](double x, Settings s) {
      return x == 0 ||
             within(x, tolerance::smallest_size, std::min({s.probes->half_width, s.probes->front, s.probes->back}));
    },
    "must be from 0 to the least of half_width, front and back"};

}  // namespace setting_range

template <class Member>
struct SettingInfo {
  std::string_view name;
  Member member;
  SettingUnit unit;
  SettingRange range;
  /// For a level designer.
  std::string_view help;
  SettingScope scope = SettingScope::any_body;
};

template <class Member, class... Columns>
SettingInfo(const char*, Member, Columns...) -> SettingInfo<Member>;

/// In the order of the level document and the inspector. It is a template so that the same rows also name the fields of
/// the structs that mirror the settings.
template <class Body = CharacterSettings, class BoxBody = BoxSettings, class Probes = ProbeSettings,
          class Extents = Probes>
constexpr auto settings_table() {
  using namespace setting_range;
  using enum SettingUnit;
  constexpr SettingScope probes = SettingScope::probes;
  constexpr SettingScope either_box = SettingScope::either_box;
  return std::tuple{
      SettingInfo{"height", &Body::height, length, body_height,
                  "The whole body. The default lengths, speeds and gravity follow it."},
      SettingInfo{"half_width", &Extents::half_width, length, box_extent, "From the body's axis to each side.",
                  either_box},
      SettingInfo{"front", &Extents::front, length, box_extent, "From the body's axis to its front.", either_box},
      SettingInfo{"back", &Extents::back, length, box_extent, "From the body's axis to its back.", either_box},
      SettingInfo{"heading", &BoxBody::heading, degrees, any_angle,
                  "Holds the box to this heading, whichever way the body faces.", SettingScope::box},
      SettingInfo{"origin_height", &Probes::origin_height, length, up_to_height,
                  "The height of the box's origin above the feet. A higher box is not stepped onto.", probes},
      SettingInfo{"radius", &Body::radius, length, capsule_radius, "Half the body's width."},
      SettingInfo{"crouch_height", &Body::crouch_height, length, capsule_height, "The whole body while crouching."},
      SettingInfo{"step_height", &Body::step_height, length, up_to_half_height,
                  "The tallest ledge that is climbed without a jump."},
      SettingInfo{"max_slope", &Body::max_slope, degrees, slope,
                  "The steepest ground that can be stood on, in degrees."},
      SettingInfo{"run_speed", &Body::run_speed, speed, not_negative, "How far it runs in a second."},
      SettingInfo{"walk_speed", &Body::walk_speed, speed, not_negative, "How far it walks in a second."},
      SettingInfo{"crouch_speed", &Body::crouch_speed, speed, not_negative,
                  "How far it goes in a second while crouching."},
      SettingInfo{"run_up_time", &Body::run_up_time, seconds, not_negative, "The seconds to reach the run speed."},
      SettingInfo{"braking_time", &Body::braking_time, seconds, not_negative,
                  "The seconds to stop from the run speed."},
      SettingInfo{"air_control", &Body::air_control, fraction, zero_to_one,
                  "Steering in the air, as a share of that on the ground."},
      SettingInfo{"air_drag", &Body::air_drag, fraction, zero_to_one,
                  "Braking in the air when the stick is let go, as a share of that on the ground."},
      SettingInfo{"gravity", &Body::gravity, acceleration, not_negative, "How much speed a fall gains in a second."},
      SettingInfo{"max_fall_speed", &Body::max_fall_speed, speed, upper_limit, "A fall gets no faster than this."},
      SettingInfo{"jump_height", &Body::jump_height, length, not_negative, "The top of a held jump."},
      SettingInfo{"jump_cut", &Body::jump_cut, fraction, zero_to_one,
                  "The share of its upward speed that a jump keeps when the button is let go."},
      SettingInfo{"coyote_time", &Body::coyote_time, seconds, not_negative,
                  "For how many seconds after leaving an edge a jump still works."},
      SettingInfo{"jump_buffer_time", &Body::jump_buffer_time, seconds, not_negative,
                  "For how many seconds before landing a press is remembered."},
      SettingInfo{"climb_speed", &Body::climb_speed, speed, not_negative, "How far it climbs a ladder in a second."},
      SettingInfo{"swim_speed", &Body::swim_speed, speed, not_negative, "How far it swims in a second."},
      SettingInfo{"sprint_speed", &Body::sprint_speed, speed, not_negative,
                  "How far it sprints in a second. With 0, it cannot sprint."},
      SettingInfo{"air_jumps", &Body::air_jumps, count, jump_count, "How many more jumps it has before it lands."},
      SettingInfo{"mantle_height", &Body::mantle_height, length, ledge_reach,
                  "How far above its feet it can catch a ledge in the air, and climb onto it."},
      SettingInfo{"speed_unit", &Probes::speed_unit, length, positive,
                  "The distance moved in one tick at a speed of 1.", probes},
      SettingInfo{"probe_factor", &Probes::probe_factor, length, not_negative,
                  "How much further the probes reach for each unit of speed.", probes},
      SettingInfo{"grid", &Probes::grid, length, grid_spacing,
                  "Above 0, each tick ends on a multiple of it where that is safe.", probes},
      SettingInfo{"kill_y", &Body::kill_y, coordinate, lower_limit, "It respawns when it falls below this height."},
  };
}

inline constexpr std::size_t setting_count = std::tuple_size_v<decltype(settings_table())>;

template <std::size_t Index>
struct SettingRow {
  static constexpr auto info = std::get<Index>(settings_table());
  static constexpr bool is_in_body = info.scope == SettingScope::any_body;
  /// The field of the same name in a struct that holds every setting side by side.
  template <class Flat>
  static constexpr auto member_of = std::get<Index>(settings_table<Flat, Flat, Flat>()).member;

  static constexpr bool applies_to(const CharacterSettings& settings) {
    return is_in_scope(info.scope, settings.box.has_value(), settings.probes.has_value());
  }

  /// The value in a `CharacterSettings` that the row applies to.
  template <class Settings>
  static constexpr auto& value_in(Settings& settings) {
    constexpr auto member = info.member;
    if constexpr (is_in_body) {
      return settings.*member;
    } else if constexpr (info.scope == SettingScope::box) {
      return (*settings.box).*member;
    } else if constexpr (info.scope == SettingScope::probes) {
      return (*settings.probes).*member;
    } else {
      constexpr auto in_box =
          std::get<Index>(settings_table<CharacterSettings, BoxSettings, ProbeSettings, BoxSettings>()).member;
      return settings.box ? (*settings.box).*in_box : (*settings.probes).*member;
    }
  }
};

/// The number that a setting has. One that is left out counts as 0, which is in every such setting's range.
constexpr double number_in(double value) { return value; }
constexpr double number_in(const std::optional<double>& value) { return value ? *value : 0; }

/// Calls `visit` with each `SettingRow`, in order.
template <class Visit>
constexpr void for_each_setting(const Visit& visit) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) { (visit(SettingRow<Index>()), ...); }
  (std::make_index_sequence<setting_count>());
}

/// Calls `visit(value, field)` for each number that `settings` has, and the field of the same name in `flat`.
template <class Settings, class Flat, class Visit>
constexpr void zip_settings(Settings& settings, Flat& flat, const Visit& visit) {
  for_each_setting([&]<class Row>(Row) {
    if (!Row::applies_to(settings)) return;
    visit(Row::value_in(settings), flat.*Row::template member_of<std::remove_const_t<Flat>>);
  });
}

/// The row of a setting, or `setting_count` if there is none.
constexpr std::size_t setting_index(std::string_view name) {
  std::size_t index = setting_count;
  for_each_setting([&]<std::size_t Index>(SettingRow<Index> row) {
    if (row.info.name == name) index = Index;
  });
  return index;
}

constexpr std::size_t count_settings(SettingScope scope) {
  std::size_t count = 0;
  for_each_setting([&]<class Row>(Row) { count += Row::info.scope == scope ? 1 : 0; });
  return count;
}

inline constexpr std::size_t body_setting_count = count_settings(SettingScope::any_body);

}  // namespace surefoot
