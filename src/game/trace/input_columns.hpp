#pragma once

#include <array>
#include <string_view>

#include "surefoot/game.hpp"

namespace surefoot {

/// A column of an input file. With no axis and no button, it is the tick or the facing.
struct InputColumn {
  std::string_view name;
  Vec3 Input::*vector = nullptr;
  double Vec3::*axis = nullptr;
  bool& (*button)(PlayerInput& input) = nullptr;
  /// Whether it is written even if no row uses it.
  bool is_always_written = false;
};

template <auto Member>
bool& named_button(PlayerInput& input) {
  return input.*Member;
}

template <std::size_t Index>
bool& numbered_button(PlayerInput& input) {
  return std::get<Index>(input.buttons);
}

/// In the order in which they are written.
inline constexpr std::array<InputColumn, 14 + own_button_count> input_columns{{
    {.name = "tick", .is_always_written = true},
    {.name = "move_x", .vector = &Input::move, .axis = &Vec3::x, .is_always_written = true},
    {.name = "move_y", .vector = &Input::move, .axis = &Vec3::y},
    {.name = "move_z", .vector = &Input::move, .axis = &Vec3::z, .is_always_written = true},
    {.name = "jump", .button = named_button<&Input::jump>, .is_always_written = true},
    {.name = "crouch", .button = named_button<&Input::crouch>, .is_always_written = true},
    {.name = "walk", .button = named_button<&Input::walk>},
    {.name = "sprint", .button = named_button<&Input::sprint>},
    {.name = "dash", .button = named_button<&Input::dash>},
    {.name = "use", .button = named_button<&PlayerInput::use>},
    {.name = "facing"},
    {.name = "aim_x", .vector = &Input::aim, .axis = &Vec3::x},
    {.name = "aim_y", .vector = &Input::aim, .axis = &Vec3::y},
    {.name = "aim_z", .vector = &Input::aim, .axis = &Vec3::z},
    {.name = "button0", .button = numbered_button<0>},
    {.name = "button1", .button = numbered_button<1>},
    {.name = "button2", .button = numbered_button<2>},
    {.name = "button3", .button = numbered_button<3>},
    {.name = "button4", .button = numbered_button<4>},
    {.name = "button5", .button = numbered_button<5>},
    {.name = "button6", .button = numbered_button<6>},
    {.name = "button7", .button = numbered_button<7>},
}};

inline constexpr const InputColumn* tick_column = input_columns.data();

}  // namespace surefoot
