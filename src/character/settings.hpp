#pragma once

#include "surefoot/character_settings.hpp"

namespace surefoot {

/// What `validate` reports, or null. It does not allocate.
[[nodiscard]] const char* first_fault(const CharacterSettings& settings);

}  // namespace surefoot
