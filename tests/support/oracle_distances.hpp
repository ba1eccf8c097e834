#pragma once

#include <array>
#include <cmath>

#include "surefoot/math.hpp"

// The oracle's own arithmetic. It takes nothing from the library but the layout of Vec3, so they cannot share a fault.

namespace surefoot::oracle {

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  friend Point operator+(const Point& a, const Point& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point operator-(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Point operator*(const Point& a, double k) { return {a.x * k, a.y * k, a.z * k}; }
};

inline Point point_of(const Vec3& v) { return {v.x, v.y, v.z}; }
inline double inner(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Point outer(const Point& a, const Point& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double norm(const Point& a) { return std::sqrt(inner(a, a)); }

using Corners = std::array<Point, 3>;

struct Segment {
  Point a;
  Point b;
};

// Each is measured between two real points of the shapes, so on a degenerate shape rounding cannot invent a contact.
double distance(const Segment& first, const Segment& second);
double distance(const Segment& segment, const Corners& triangle);

/// From the parallelogram that `segment` covers as it moves by `sweep`.
double swept_distance(const Segment& segment, const Point& sweep, const Segment& other);
double swept_distance(const Segment& segment, const Point& sweep, const Corners& triangle);

/// The share of all directions from `eye` that the triangle covers. It is positive from behind.
double share_of_sky(const Point& eye, const Corners& triangle);

}  // namespace surefoot::oracle
