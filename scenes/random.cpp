#include "scenes/random.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::scenes {

int Random::below(int count) { return static_cast<int>(bits() % static_cast<std::uint64_t>(count)); }

bool Random::chance(double probability) { return between(0, 1) < probability; }

double Random::between(double low, double high) { return low + (high - low) * rng_.share(); }

double Random::magnitude(double low, double high) {
  int doublings = 1;
  while (std::ldexp(low, doublings) < high) ++doublings;
  const double start = std::ldexp(low, below(doublings));
  return between(start, std::min(2 * start, high));
}

Vec3 Random::point(double half) { return {between(-half, half), between(-half, half), between(-half, half)}; }

Vec3 Random::direction() {
  while (true) {
    const Vec3 candidate = point(1);
    const double size = length(candidate);
    if (size > 0.1 && size <= 1) return candidate / size;
  }
}

Rotation Random::rotation() {
  const Vec3 axis = direction();
  return Rotation::about(axis, between(-180, 180));
}

}  // namespace surefoot::scenes
