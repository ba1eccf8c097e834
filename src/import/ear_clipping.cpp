#include "import/ear_clipping.hpp"

#include <algorithm>

#include "base/linear.hpp"

namespace surefoot::import {
namespace {

// Positive where the path from a through b to c bends left.
double turn(const auto& a, const auto& b, const auto& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool goes_on(const auto& a, const auto& b, const auto& c) {
  return (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) > 0;
}

bool coincide(const auto& a, const auto& b) { return a.x == b.x && a.y == b.y; }

Vec3 area_vector(std::span<const Vec3> vertices, std::span<const std::uint32_t> face) {
  const Vec3& origin = vertices[face[0]];
  Vec3 sum;
  for (std::size_t corner = 2; corner < face.size(); ++corner) {
    sum += cross(vertices[face[corner - 1]] - origin, vertices[face[corner]] - origin);
  }
  return sum;
}

int longest_axis(const Vec3& vector) {
  const Vec3 size = absolute(vector);
  if (size.x >= size.y && size.x >= size.z) return 0;
  return size.y >= size.z ? 1 : 2;
}

}  // namespace

bool EarClipper::split(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
                       std::vector<IndexedTriangle>& triangles) {
  if (face.size() == 3) {
    triangles.push_back({face[0], face[1], face[2]});
    return true;
  }
  project_to_plane(vertices, face);
  // Starting here cuts a convex quad from its first corner to its third, as other programs do when they draw it.
  std::size_t corner = 1;
  for (std::size_t left = face.size(); left >= 3; --left) {
    if (left > 3) corner = next_ear(corner);
    if (steps_ > max_steps_) return false;
    const Corner& ear = ring_[corner];
    triangles.push_back({face[ear.before], face[corner], face[ear.after]});
    unlink(corner);
    // Skipping a corner spreads the cuts round the ring. Taking the very next one would make a fan of slivers.
    corner = ring_[ear.after].after;
  }
  return true;
}

// Dropping an axis, unlike projecting along the normal, keeps straight lines exactly straight.
void EarClipper::project_to_plane(std::span<const Vec3> vertices, std::span<const std::uint32_t> face) {
  const Vec3 normal = area_vector(vertices, face);
  const int axis = longest_axis(normal);
  const double side = component(normal, axis) < 0 ? -1 : 1;
  const std::size_t count = face.size();
  ring_.clear();
  blockers_.clear();
  for (std::size_t corner = 0; corner < count; ++corner) {
    const Vec3& point = vertices[face[corner]];
    ring_.push_back({.x = component(point, (axis + 1) % 3),
                     .y = component(point, (axis + 2) % 3) * side,
                     .before = (corner + count - 1) % count,
                     .after = (corner + 1) % count});
  }
  for (std::size_t corner = 0; corner < count; ++corner) classify(corner);
}

void EarClipper::classify(std::size_t corner) {
  Corner& here = ring_[corner];
  here.blocks = turn(ring_[here.before], here, ring_[here.after]) <= 0;
  if (!here.blocks || here.listed) return;
  here.listed = true;
  blockers_.push_back(corner);
}

void EarClipper::unlink(std::size_t corner) {
  Corner& gone = ring_[corner];
  gone.blocks = false;
  ring_[gone.before].after = gone.after;
  ring_[gone.after].before = gone.before;
  classify(gone.before);
  classify(gone.after);
}

bool EarClipper::is_ear(std::size_t corner) {
  ++steps_;
  const Corner& b = ring_[corner];
  const Corner& a = ring_[b.before];
  const Corner& c = ring_[b.after];
  // A repeated corner or the tip of a spike covers nothing, so it can always go.
  if (b.blocks) return turn(a, b, c) == 0 && !goes_on(a, b, c);
  return std::none_of(blockers_.begin(), blockers_.end(), [&](std::size_t blocker) {
    ++steps_;
    const Corner& point = ring_[blocker];
    if (!point.blocks || turn(c, a, point) < 0 || turn(a, b, point) < 0 || turn(b, c, point) < 0) return false;
    // An outline that goes in to a hole and out again passes through the same points twice.
    return !coincide(point, a) && !coincide(point, b) && !coincide(point, c);
  });
}

// An outline that crosses itself may have no ear. Then any convex corner has to do, or else any corner.
std::size_t EarClipper::next_ear(std::size_t start) {
  std::size_t fallback = start;
  std::size_t corner = start;
  while (!is_ear(corner)) {
    if (!ring_[corner].blocks) fallback = corner;
    corner = ring_[corner].after;
    if (corner == start || steps_ > max_steps_) return fallback;
  }
  return corner;
}

}  // namespace surefoot::import
