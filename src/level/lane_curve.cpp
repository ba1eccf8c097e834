#include "level/lane_curve.hpp"

#include "base/linear.hpp"

namespace surefoot::level {
namespace {

Vec3 level_part(const Vec3& vector, const Vec3& up) { return vector - up * dot(vector, up); }

/// The curve's direction at each point: halfway between those of the chords that meet there.
std::vector<Vec3> tangents_of(std::span<const LanePoint> points, const Vec3& up) {
  const auto chord = [&](std::size_t from) {
    return normalized(level_part(points[from + 1].position - points[from].position, up));
  };
  std::vector<Vec3> tangents;
  for (std::size_t i = 0; i < points.size(); ++i) {
    tangents.push_back(normalized((i > 0 ? chord(i - 1) : Vec3{}) + (i + 1 < points.size() ? chord(i) : Vec3{})));
  }
  return tangents;
}

}  // namespace

LaneCurve::LaneCurve(const LevelLane& lane, const std::optional<LevelUp>& up)
    : up_(up_at(up.value_or(FixedUp{}), lane.points.front().position)),
      banks_{lane.bank_width, lane.bank_height.value_or(0)},
      bare_(lane.bare.value_or(1)) {
  if (up_ == Vec3{}) up_ = unit_y;
  const std::vector<Vec3> tangents = tangents_of(lane.points, up_);
  for (std::size_t i = 0; i + 1 < lane.points.size(); ++i) {
    const LanePoint& from = lane.points[i];
    const LanePoint& to = lane.points[i + 1];
    const Vec3 line = to.position - up_ * to.ledge.value_or(0) - from.position;
    const Vec3 chord = level_part(line, up_);
    // A cubic Hermite curve, written as its offset from the straight line.
    const Vec3 leaving = tangents[i] * length(chord) - chord;
    const Vec3 arriving = tangents[i + 1] * length(chord) - chord;
    for (std::size_t part = 0; part < sections_per_span; ++part) {
      const double s = static_cast<double>(part) / sections_per_span;
      const Vec3 offset = (leaving * (1 - s) - arriving * s) * (s * (1 - s));
      const Vec3 heading = chord + leaving * ((1 - s) * (1 - 3 * s)) + arriving * (s * (3 * s - 2));
      sections_.push_back({from.position + line * s + offset, normalized(heading),
                           (from.width + (to.width - from.width) * eased(s)) / 2,
                           part == 0 && i > 0 ? from.ledge.value_or(0) : 0});
    }
  }
  const LanePoint& last = lane.points.back();
  sections_.push_back({last.position, tangents.back(), last.width / 2, last.ledge.value_or(0)});

  for (const LaneSection& section : sections_) {
    max_half_width_ = std::max(max_half_width_, section.half_width);
    bounds_ = merged(merged(bounds_, section.center), section.center - up_ * section.ledge);
  }
  bounds_ = grown(bounds_, splat(reach()));
}

Vec3 LaneCurve::end_of(std::size_t section) const {
  return sections_[section + 1].center - up_ * sections_[section + 1].ledge;
}

LaneSection LaneCurve::section_at(double along) const {
  const double place = std::clamp(along * sections_per_span, 0.0, static_cast<double>(sections_.size() - 1));
  const std::size_t index = std::min(static_cast<std::size_t>(place), sections_.size() - 2);
  const double share = place - static_cast<double>(index);
  const LaneSection& from = sections_[index];
  const LaneSection& to = sections_[index + 1];
  return {from.center + (end_of(index) - from.center) * share,
          normalized(from.forward + (to.forward - from.forward) * share),
          from.half_width + (to.half_width - from.half_width) * share};
}

LanePlace LaneCurve::place_of(const Vec3& point, std::size_t section) const {
  const Vec3 line = end_of(section) - sections_[section].center;
  const Vec3 chord = level_part(line, up_);
  const Vec3 offset = point - sections_[section].center;
  const double share = chord == Vec3{} ? 0 : std::clamp(dot(offset, chord) / length_squared(chord), 0.0, 1.0);
  const Vec3 apart = offset - line * share;
  return {(static_cast<double>(section) + share) / sections_per_span, length(level_part(apart, up_)), dot(apart, up_)};
}

LanePlace LaneCurve::place_of(const Vec3& point) const {
  LanePlace nearest;
  for (std::size_t section = 0; section + 1 < sections_.size(); ++section) {
    if (const LanePlace place = place_of(point, section); place.distance <= nearest.distance) nearest = place;
  }
  return nearest;
}

std::vector<LaneCurve> curves_of(const Level& level) {
  std::vector<LaneCurve> curves;
  curves.reserve(level.lanes.size());
  for (const LevelLane& lane : level.lanes) curves.emplace_back(lane, level.up);
  return curves;
}

}  // namespace surefoot::level
