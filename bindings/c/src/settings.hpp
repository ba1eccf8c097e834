#pragma once

#include "surefoot.h"
#include "surefoot/camera.hpp"
#include "surefoot/character.hpp"

// Conversions of settings between C and C++.

namespace surefoot::c_api {

[[nodiscard]] CharacterSettings settings_from(const surefoot_character_settings* settings);
[[nodiscard]] CameraSettings settings_from(const surefoot_camera_settings* settings);

void write(const CharacterSettings& settings, surefoot_character_settings* target);
void write(const CameraSettings& settings, surefoot_camera_settings* target);

}  // namespace surefoot::c_api
