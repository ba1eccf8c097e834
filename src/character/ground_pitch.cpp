#include <algorithm>

#include "base/heading.hpp"
#include "base/tolerances.hpp"
#include "character/settings.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

double ground_pitch(const World& world, const CharacterSettings& settings, const CharacterState& state) {
  if (!state.grounded || first_setting_error(settings) != nullptr) return 0;
  const Vec3& up = state.up;
  const Vec3 forward = leveled(state.forward, up);
  const BoxSettings box = settings.box_extents();
  const double steepest = sin_degrees(settings.max_slope) / cos_degrees(settings.max_slope);
  const double depth = settings.step_height + (box.front + box.back) * std::min(steepest, 1.0);
  // A little inside each end, so that a wall which the body touches is not taken for ground.
  const auto ground_at = [&](double ahead) -> std::optional<Vec3> {
    const Vec3 top = state.position + forward * (ahead * (1 - tolerance::touch_gap)) + up * (state.height / 2);
    const auto hit = world.cast_ray(top, up * -(state.height / 2 + depth), settings.filter);
    return hit && hit->fraction > 0 ? std::optional(hit->point) : std::nullopt;
  };
  const auto front = ground_at(box.front);
  const auto back = ground_at(-box.back);
  // With one end over a drop, the body lies along what holds it up.
  const Vec3& normal = state.ground.surface_normal;
  const double pitch = front && back ? atan2_degrees(dot(*front - *back, up), dot(*front - *back, forward))
                                     : atan2_degrees(-dot(normal, forward), dot(normal, up));
  return std::clamp(pitch, -settings.max_slope, settings.max_slope) + 0.0;  // The sum turns -0 into 0.
}

}  // namespace surefoot
