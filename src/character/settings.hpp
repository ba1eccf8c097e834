#pragma once

#include "surefoot/character_settings.hpp"

namespace surefoot {

/// The message that `validate` reports, or null. It does not allocate, so every step can call it.
[[nodiscard]] const char* first_setting_error(const CharacterSettings& settings);

}  // namespace surefoot
