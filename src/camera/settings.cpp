#include "base/tolerances.hpp"
#include "surefoot/camera.hpp"

namespace surefoot {
namespace {

/// False for a value that is not a number.
bool within(double value, double low, double high = tolerance::largest_coordinate) {
  return value >= low && value <= high;
}

}  // namespace

CameraSettings CameraSettings::for_height(double height) {
  CameraSettings settings;
  const double scale = height / CameraTarget{}.height;
  for (double* size : {&settings.distance, &settings.near_distance, &settings.max_lag}) *size *= scale;
  return settings;
}

CameraSettings CameraSettings::first_person(double height) {
  CameraSettings settings = for_height(height);
  settings.distance = 0;
  settings.pivot_share = 0.9;
  settings.min_pitch = -89;
  settings.max_pitch = 89;
  settings.rise_time = 0.1;
  settings.smooths_only_steps = true;
  return settings;
}

std::optional<Error> validate(const CameraSettings& settings) {
  if (!within(settings.distance, 0)) return Error{"distance: must be finite and not negative"};
  if (!within(settings.pivot_share, 0.1, 0.9)) return Error{"pivot_share: must be from 0.1 to 0.9"};
  if (!within(settings.min_pitch, -90, 90)) return Error{"min_pitch: must be from -90 to 90 degrees"};
  if (!within(settings.max_pitch, settings.min_pitch, 90)) {
    return Error{"max_pitch: must be from min_pitch to 90 degrees"};
  }
  if (!within(settings.field_of_view, 1, 170)) return Error{"field_of_view: must be from 1 to 170 degrees"};
  if (!within(settings.aspect, 0.01, 100)) return Error{"aspect: must be from 0.01 to 100"};
  if (!within(settings.near_distance, tolerance::smallest_size)) {
    return Error{"near_distance: must be a length from 1e-12 to 1e15"};
  }
  if (!within(settings.ease_out_time, 0)) return Error{"ease_out_time: must be finite and not negative"};
  if (!within(settings.rise_time, 0)) return Error{"rise_time: must be finite and not negative"};
  if (!within(settings.max_lag, 0)) return Error{"max_lag: must be finite and not negative"};
  if (!within(settings.thin_size, 0)) return Error{"thin_size: must be finite and not negative"};
  return std::nullopt;
}

}  // namespace surefoot
