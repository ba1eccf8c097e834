#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace surefoot {

/// In the order in which they are written.
enum class InputColumn : std::uint8_t { tick, move_x, move_y, move_z, jump, crouch, walk, use, facing };

inline constexpr std::array<std::string_view, 9> input_column_names{"tick",   "move_x", "move_y", "move_z", "jump",
                                                                    "crouch", "walk",   "use",    "facing"};

constexpr std::string_view name_of(InputColumn column) { return input_column_names[static_cast<std::size_t>(column)]; }

}  // namespace surefoot
