#pragma once

#include <array>
#include <string_view>

#include "surefoot/game.hpp"

namespace surefoot {

/// A column of an input file. With no member pointer, it is the tick or the facing.
struct InputColumn {
  std::string_view name;
  double Vec3::*axis = nullptr;
  bool PlayerInput::*button = nullptr;
  /// Whether it is written even if no row uses it.
  bool is_always_written = false;
};

/// In the order in which they are written.
inline constexpr std::array<InputColumn, 9> input_columns{{
    {.name = "tick", .is_always_written = true},
    {.name = "move_x", .axis = &Vec3::x, .is_always_written = true},
    {.name = "move_y", .axis = &Vec3::y},
    {.name = "move_z", .axis = &Vec3::z, .is_always_written = true},
    {.name = "jump", .button = &PlayerInput::jump, .is_always_written = true},
    {.name = "crouch", .button = &PlayerInput::crouch, .is_always_written = true},
    {.name = "walk", .button = &PlayerInput::walk},
    {.name = "use", .button = &PlayerInput::use},
    {.name = "facing"},
}};

inline constexpr const InputColumn* tick_column = input_columns.data();

}  // namespace surefoot
