#pragma once

#include <algorithm>

#include "import/parse_error.hpp"
#include "surefoot/model_looks.hpp"

namespace surefoot::import {

/// Runs a step whose failure affects only how the model is drawn, and turns its error into a warning.
template <class Step>
void run_or_warn(ModelLook& look, const Step& step) {
  // A damaged file can have a fault on every line.
  constexpr std::size_t most_warnings = 20;
  try {
    step();
  } catch (const ParseError& thrown) {
    const bool is_new = std::count(look.warnings.begin(), look.warnings.end(), thrown.error.message) == 0;
    if (is_new && look.warnings.size() < most_warnings) look.warnings.emplace_back(thrown.error.message);
  }
}

inline float saturate(double number) { return static_cast<float>(std::clamp(number, 0.0, 1.0)); }

/// Clamps a texture coordinate. Long before this limit, a float cannot tell one pixel of a texture from the next.
inline float as_uv(double number) {
  return is_finite({number, 0, 0}) ? static_cast<float>(std::clamp(number, -1e9, 1e9)) : 0;
}

inline std::array<float, 3> as_normal(const Vec3& direction) {
  const Vec3 unit = is_finite(direction) ? normalized(direction) : Vec3{};
  return {static_cast<float>(unit.x), static_cast<float>(unit.y), static_cast<float>(unit.z)};
}

}  // namespace surefoot::import
