#include "support/oracle_distances.hpp"

#include <algorithm>
#include <numbers>

namespace surefoot::oracle {
namespace {

Point along(const Segment& segment, double numerator, double denominator) {
  const double share = denominator == 0 ? 0 : std::clamp(numerator / denominator, 0.0, 1.0);
  return segment.a + (segment.b - segment.a) * share;
}

Point nearest(const Point& point, const Segment& segment) {
  const Point span = segment.b - segment.a;
  return along(segment, inner(point - segment.a, span), inner(span, span));
}

std::array<Segment, 3> edges_of(const Corners& t) { return {{{t[0], t[1]}, {t[1], t[2]}, {t[2], t[0]}}}; }

/// Infinite unless the point is over the triangle.
double distance_to_face(const Point& point, const Corners& t, const Point& normal) {
  const double area = inner(normal, normal);
  if (area == 0) return infinity;
  const double u = inner(outer(point - t[0], t[2] - t[0]), normal) / area;
  const double v = inner(outer(t[1] - t[0], point - t[0]), normal) / area;
  if (u < 0 || v < 0 || u + v > 1) return infinity;
  return norm(t[0] + (t[1] - t[0]) * u + (t[2] - t[0]) * v - point);
}

bool is_still(const Point& sweep) { return inner(sweep, sweep) == 0; }

}  // namespace

double distance(const Segment& first, const Segment& second) {
  const Point across = outer(first.b - first.a, second.b - second.a);
  const Point guess =
      along(first, inner(outer(second.a - first.a, second.b - second.a), across), inner(across, across));
  const Point on_second = nearest(guess, second);
  return norm(nearest(on_second, first) - on_second);
}

double distance(const Segment& segment, const Corners& triangle) {
  const Point normal = outer(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  const Point crossing = along(segment, inner(triangle[0] - segment.a, normal), inner(segment.b - segment.a, normal));
  double least = infinity;
  for (const Point& point : {segment.a, segment.b, crossing}) {
    least = std::min(least, distance_to_face(point, triangle, normal));
  }
  for (const Segment& edge : edges_of(triangle)) least = std::min(least, distance(segment, edge));
  return least;
}

double swept_distance(const Segment& segment, const Point& sweep, const Segment& other) {
  if (is_still(sweep)) return distance(segment, other);
  const auto& [a, b] = segment;
  return std::min(distance(other, Corners{a, b, b + sweep}), distance(other, Corners{a, b + sweep, a + sweep}));
}

double swept_distance(const Segment& segment, const Point& sweep, const Corners& triangle) {
  if (is_still(sweep)) return distance(segment, triangle);
  // Two flat shapes are nearest at the rim of one of them.
  const auto& [a, b] = segment;
  double least = infinity;
  for (const Segment& rim : {segment, {a + sweep, b + sweep}, {a, a + sweep}, {b, b + sweep}}) {
    least = std::min(least, distance(rim, triangle));
  }
  for (const Segment& edge : edges_of(triangle)) least = std::min(least, swept_distance(segment, sweep, edge));
  return least;
}

double share_of_sky(const Point& eye, const Corners& triangle) {
  const Point a = triangle[0] - eye;
  const Point b = triangle[1] - eye;
  const Point c = triangle[2] - eye;
  const double below =
      norm(a) * norm(b) * norm(c) + inner(a, b) * norm(c) + inner(b, c) * norm(a) + inner(c, a) * norm(b);
  return std::atan2(inner(a, outer(b, c)), below) / (2 * std::numbers::pi);
}

}  // namespace surefoot::oracle
