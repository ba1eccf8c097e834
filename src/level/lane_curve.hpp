#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "surefoot/level.hpp"

// The geometry of a lane, in world space. Saved levels hold only its points, so this must never change by a bit.

namespace surefoot::level {

/// A cross-section of a lane's floor.
struct LaneSection {
  Vec3 center;
  /// Level, and of length 1.
  Vec3 forward;
  double half_width = 0;
  /// The floor that leads here is this much lower.
  double ledge = 0;

  friend bool operator==(const LaneSection&, const LaneSection&) = default;
};

/// A lane's banks, beside a floor of some width.
struct LaneBanks {
  std::optional<double> width;
  double height = 0;

  /// Over this distance from the floor's edge the ground blends from the floor into the bank.
  [[nodiscard]] double slope_width(double half_width) const { return width.value_or(half_width); }
  /// A raised bank then stays level for half its height, and falls away over twice its height.
  [[nodiscard]] double crest_width() const { return height / 2; }
  [[nodiscard]] double back_width() const { return 2 * height; }
  /// How far from the lane's middle the ground may change.
  [[nodiscard]] double reach(double half_width) const {
    return half_width + slope_width(half_width) + crest_width() + back_width();
  }

  friend bool operator==(const LaneBanks&, const LaneBanks&) = default;
};

/// Where a point is, seen from the nearest part of a lane's middle line.
struct LanePlace {
  /// 0 is the lane's first point, 1 its second, and so on.
  double along = 0;
  double distance = infinity;
  /// Above the floor.
  double height = 0;
};

/// A Catmull-Rom curve through a lane's points, as a polyline. Heights go straight from point to point, and widths
/// ease.
class LaneCurve {
 public:
  static constexpr std::size_t sections_per_span = 12;

  /// The lane must be valid.
  LaneCurve(const LevelLane& lane, const std::optional<LevelUp>& up);

  /// The level's up direction at the lane's first point.
  [[nodiscard]] const Vec3& up() const { return up_; }
  [[nodiscard]] std::span<const LaneSection> sections() const { return sections_; }
  [[nodiscard]] const LaneBanks& banks() const { return banks_; }
  /// That of the widest section.
  [[nodiscard]] double reach() const { return banks_.reach(max_half_width_); }
  /// Of the middle line, grown by `reach`.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// The share of the width that scatter keeps off.
  [[nodiscard]] double bare() const { return bare_; }

  /// Where the floor that starts at a section ends, which is below the next section if that has a ledge.
  [[nodiscard]] Vec3 end_of(std::size_t section) const;
  [[nodiscard]] LaneSection section_at(double along) const;
  [[nodiscard]] LanePlace place_of(const Vec3& point) const;
  /// The same, for the straight piece that starts at a section.
  [[nodiscard]] LanePlace place_of(const Vec3& point, std::size_t section) const;

 private:
  Vec3 up_;
  std::vector<LaneSection> sections_;
  LaneBanks banks_;
  double bare_;
  double max_half_width_ = 0;
  Bounds bounds_;
};

[[nodiscard]] std::vector<LaneCurve> curves_of(const Level& level);

/// The smoothstep of a share, which is clamped to the range from 0 to 1.
[[nodiscard]] inline double eased(double share) {
  const double clamped = std::clamp(share, 0.0, 1.0);
  return clamped * clamped * (3 - 2 * clamped);
}

/// What is left of two lists without the start and the end that they share.
template <class Item>
std::pair<std::span<const Item>, std::span<const Item>> differing(std::span<const Item> a, std::span<const Item> b) {
  const auto head = std::ranges::mismatch(a, b).in1 - a.begin();
  a = a.subspan(head);
  b = b.subspan(head);
  const auto tail = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
  return {a.first(a.size() - tail), b.first(b.size() - tail)};
}

}  // namespace surefoot::level
