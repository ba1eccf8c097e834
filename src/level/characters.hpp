#pragma once

#include <string_view>

#include "character/settings_table.hpp"
#include "surefoot/level.hpp"

namespace surefoot::level {

/// False for a field that is only for the kind of controller that the character does not have.
[[nodiscard]] bool field_applies(const LevelCharacter& character, std::string_view field);

/// Gives the level a character if it has none.
void set_player_height(Level& level, double height);

}  // namespace surefoot::level
