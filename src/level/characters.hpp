#pragma once

#include <string_view>
#include <vector>

#include "character/settings_table.hpp"
#include "surefoot/level.hpp"

namespace surefoot::level {

/// False for a field that is only for the kind of controller that the character does not have.
[[nodiscard]] bool field_applies(const LevelCharacter& character, std::string_view field);
[[nodiscard]] SettingScope scope_of(std::string_view field);

/// The level's characters, or the default one if it states none.
[[nodiscard]] std::vector<LevelCharacter> characters_of(const Level& level);

/// Gives the level a character if it has none.
void set_player_height(Level& level, double height);

}  // namespace surefoot::level
