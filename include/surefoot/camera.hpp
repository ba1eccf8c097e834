#pragma once

#include <array>
#include <optional>

#include "surefoot/math.hpp"
#include "surefoot/result.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

/// A third-person camera on a boom, or spring arm. Start from `for_height` and change what you need. Lengths are in the
/// world's unit, times in seconds and angles in degrees. The defaults suit a body 1.8 tall.
struct CameraSettings {
  /// Lengths in proportion to the height, so that a body of any size fills the same share of the screen.
  [[nodiscard]] static CameraSettings for_height(double height);
  /// The same for an eye in the body's head.
  [[nodiscard]] static CameraSettings first_person(double height);

  /// The boom's whole length. A length from 0.
  double distance = 4.5;
  /// Where the boom is hinged, as a share of the body's height now. From 0.1 to 0.9.
  double pivot_share = 0.8;
  /// The limits of `CameraState::pitch`. Degrees, with -90 <= `min_pitch` <= `max_pitch` <= 90.
  double min_pitch = -60;
  double max_pitch = 80;

  /// From the bottom of the picture to the top. Degrees, from 1 to 170.
  double field_of_view = 60;
  /// The picture's width over its height. From 0.01 to 100.
  double aspect = 16.0 / 9;
  /// From the eye to the near plane. A length above 0.
  double near_distance = 0.09;

  /// The time in which the boom regains 63% of the length that it lacks. From 0, which means at once.
  double ease_out_time = 0.4;
  /// The same for the pivot, as it follows the body up and down. It smooths stairs, landings and crouching.
  /// In a fast climb or fall it is shortened, so as to stay within `max_lag`.
  double rise_time = 0.15;
  /// How far the pivot may trail above or below its place. A length from 0.
  double max_lag = 0.72;

  /// The objects that the near plane stays out of. If the body has an object of its own, ignore it here.
  Filter filter;
  /// Objects on any of these layers are thin: they may come between the eye and the body.
  Layers thin_layers = 0;
  /// So is an object that is narrower than this along two of its own axes, as a post is and a wall is not. A length
  /// from 0.
  double thin_size = 0;
  /// Smooths only `CameraTarget::stepped` and crouching, and follows jumps, slopes and lifts exactly.
  bool smooths_only_steps = false;
};

/// The first setting that is out of its range, as in "aspect: must be from 0.01 to 100".
[[nodiscard]] std::optional<Error> validate(const CameraSettings& settings);

/// The body as it is drawn in this frame.
struct CameraTarget {
  /// Its lowest point.
  Vec3 position;
  Vec3 up{0, 1, 0};
  /// Its height now. A length above 0.
  double height = 1.8;
  /// The share of the last tick at which the frame is drawn, as from `Clock::fraction`. Moving solids are met where
  /// they are then. It is clamped to the range from 0 to 1.
  double fraction = 1;
  /// `CharacterState::stepped`, interpolated as the position is. Only `smooths_only_steps` reads it.
  double stepped = 0;
};

/// How far the player turns the camera in this frame, in degrees.
struct CameraInput {
  /// Right-handed about the up direction, which is to the left.
  double yaw = 0;
  /// Added to `CameraState::pitch`.
  double pitch = 0;
};

/// All that a camera carries from one frame to the next.
struct CameraState {
  /// The way that the camera faces, across the up direction. It tips with that direction, and may be set at any time.
  Vec3 heading{0, 0, 1};
  /// How far it looks down, in degrees.
  double pitch = 15;

  /// The camera's private state. Do not rely on its fields.
  struct Memory {
    /// Where the pivot belonged in the last frame, and how far below that each stage of its smoothing was.
    Vec3 anchor;
    std::array<double, 3> lags{};
    /// The pivot's height above the feet, plus the body's steps, in the last frame.
    double stepped_height = 0;
    /// The body's smoothed speed along the up direction, and the recent peak of its size.
    double rise_speed = 0;
    double peak_rise_speed = 0;
    /// Zero before the first frame.
    Vec3 up;
    double length = 0;
    /// The solid under the body, the anchor in that solid's frame, and the body's smoothed velocity over it.
    ObjectId ground;
    Vec3 anchor_on_ground;
    Vec3 ground_velocity;
    /// The smoothed rate at which the up direction changes.
    Vec3 tip_rate;
    /// By how much the way ahead asked the boom to shorten, and how far short of that each stage of smoothing was.
    double shortening = 0;
    std::array<double, 3> shortening_lags{};

    friend constexpr bool operator==(const Memory&, const Memory&) = default;
  } memory;

  friend constexpr bool operator==(const CameraState&, const CameraState&) = default;
};

/// Makes the next frame start afresh, with no easing from the last. Call it after a teleport.
inline void cut(CameraState& state) { state.memory = {}; }

/// What to draw a frame with.
struct CameraView {
  Vec3 eye;
  /// The picture's axes, of length 1.
  Vec3 forward;
  Vec3 right;
  Vec3 up;
  /// Use this in the projection. It is less than the setting only in a gap too narrow for the near plane.
  double near_distance = 0;
  /// From the eye to the pivot. Fade the body out when this is small.
  double distance = 0;
  /// True if the body is so deep in a solid that no free place was found for the eye.
  bool buried = false;

  friend constexpr bool operator==(const CameraView&, const CameraView&) = default;
};

/// Moves the camera on by a frame of `seconds`. A negative time counts as 0. It allocates only for an error, which
/// changes nothing.
Result<CameraView> follow(const World& world, const CameraSettings& settings, CameraState& state,
                          const CameraTarget& target, const CameraInput& input, double seconds);

}  // namespace surefoot
