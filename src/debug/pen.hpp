#pragma once

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "surefoot/debug_draw.hpp"

namespace surefoot {

/// Draws in one kind.
struct DebugPen {
  DebugRenderer& renderer;
  DebugKind kind;

  void line(const Vec3& from, const Vec3& to) const { renderer.line(from, to, kind); }

  void quad(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) const {
    if (a != b && b != c) renderer.triangle({a, b, c}, kind);
    if (c != d && d != a) renderer.triangle({a, c, d}, kind);
  }

  /// Visits the chords of a circular arc of `degrees` about the origin, whose midpoint is `middle`.
  template <class Visit>
  static void for_each_chord(const Vec3& middle, const Vec3& side, double degrees, const Visit& visit) {
    const int steps = std::max(1, static_cast<int>(degrees / 12));
    // Thousands may be drawn in a frame, so each point is rotated from the last, which avoids trigonometry.
    const double cosine = cos_degrees(degrees / steps);
    const double sine = sin_degrees(degrees / steps);
    double along = cos_degrees(degrees / 2);
    double across = -sin_degrees(degrees / 2);
    for (int step = 0; step < steps; ++step) {
      const Vec3 from = middle * along + side * across;
      across = across * cosine + std::exchange(along, along * cosine - across * sine) * sine;
      visit(from, middle * along + side * across);
    }
  }

  void curve(const Vec3& center, const Vec3& middle, const Vec3& side, double degrees) const {
    for_each_chord(middle, side, degrees, [&](const Vec3& from, const Vec3& to) { line(center + from, center + to); });
  }
};

/// The region within the largest coordinate, so that arithmetic on it stays finite.
inline Bounds clamped_region(const Bounds& region) {
  const Vec3 limit = splat(2 * tolerance::largest_coordinate);
  return {greater(region.low, -limit), lesser(region.high, limit)};
}

}  // namespace surefoot
