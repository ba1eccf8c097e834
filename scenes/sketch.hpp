#pragma once

#include <string>

#include "scenes/view.hpp"
#include "surefoot/level.hpp"

namespace surefoot::scenes {

/// Builds a level in code, for a hero 1.8 tall who starts at the origin, runs 4 a second and jumps 0.9. A reference to
/// an object lasts until the next is added.
class Sketch {
 public:
  Sketch();

  LevelObject& box(const Vec3& low, const Vec3& high, std::string name = {});
  LevelObject& ball(const Vec3& center, double radius, Role role, std::string name = {});
  /// A square floor whose top is at 0.
  LevelObject& floor(double half_width);
  /// A goal at the middle of a hero who stands at `feet`.
  LevelObject& goal(const Vec3& feet);
  /// Walls too high to jump, round a space 4 wide that runs along +X from -2, with a floor as far as 4.
  void corridor(double length);

  [[nodiscard]] LevelCharacter& hero() { return level.characters[0]; }

  Level level;
};

/// The same level at another size, turn and place. Its characters are capsules, and its up direction is +Y.
[[nodiscard]] Level seen_in(const View& view, Level level);

}  // namespace surefoot::scenes
