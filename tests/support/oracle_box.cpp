#include "support/oracle_box.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace surefoot::oracle {
namespace {

using Coordinates = ClippingBox::Coordinates;

/// Whether anything is left of a polygon within a box about the origin.
bool reaches_into(std::vector<Coordinates> polygon, const Coordinates& half) {
  for (std::size_t plane = 0; plane < 6; ++plane) {
    const auto outside = [&](const Coordinates& p) {
      return (plane % 2 == 0 ? 1 : -1) * p[plane / 2] - half[plane / 2];
    };
    std::vector<Coordinates> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Coordinates& a = polygon[i];
      const Coordinates& b = polygon[(i + 1) % polygon.size()];
      if (outside(a) < 0) kept.push_back(a);
      if ((outside(a) < 0) == (outside(b) < 0)) continue;
      const double t = outside(a) / (outside(a) - outside(b));
      kept.push_back({a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t});
    }
    polygon = kept;
  }
  return !polygon.empty();
}

double distance_to(const Coordinates& a, const Coordinates& b, const Coordinates& half) {
  const auto at = [&](double t) {
    const auto out = [&](std::size_t i) { return std::max(std::abs(a[i] + (b[i] - a[i]) * t) - half[i], 0.0); };
    return length({out(0), out(1), out(2)});
  };
  double low = 0;
  double high = 1;
  for (int round = 0; round < 40; ++round) {
    const double third = (high - low) / 3;
    at(low + third) < at(high - third) ? high -= third : low += third;
  }
  return at(low);
}

bool is_past(const Coordinates& a, const Coordinates& b, const Coordinates& c, const Coordinates& half, double margin) {
  for (std::size_t i = 0; i < 3; ++i) {
    if (std::min({a[i], b[i], c[i]}) > half[i] + margin || std::max({a[i], b[i], c[i]}) < -half[i] - margin)
      return true;
  }
  return false;
}

}  // namespace

ClippingBox::ClippingBox(const Box& box, double inset)
    : middle_(box.center),
      axes_{rotate(box.rotation, {1, 0, 0}), rotate(box.rotation, {0, 1, 0}), rotate(box.rotation, {0, 0, 1})},
      half_{box.size.x / 2 - inset, box.size.y / 2 - inset, box.size.z / 2 - inset} {}

Coordinates ClippingBox::seen(const Vec3& point) const {
  return {dot(point - middle_, axes_[0]), dot(point - middle_, axes_[1]), dot(point - middle_, axes_[2])};
}

bool ClippingBox::touches(const Triangle& t) const {
  return !is_past(seen(t.a), seen(t.b), seen(t.c), half_, 0) && reaches_into({seen(t.a), seen(t.b), seen(t.c)}, half_);
}

bool ClippingBox::touches(const Capsule& c) const {
  return !is_past(seen(c.a), seen(c.b), seen(c.b), half_, c.radius) &&
         distance_to(seen(c.a), seen(c.b), half_) < c.radius;
}

}  // namespace surefoot::oracle
