#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/level_shapes.hpp"
#include "surefoot/math.hpp"

// How a level is drawn. Nothing here changes how it plays. See level.hpp.

namespace surefoot {

/// In sRGB. The document writes it as "#rrggbb".
struct LevelColor {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend bool operator==(const LevelColor&, const LevelColor&) = default;
};

/// The color of terrain that is at least `from` degrees steep.
struct LevelSlopeColor {
  double from = 0;
  LevelColor color;

  friend bool operator==(const LevelSlopeColor&, const LevelSlopeColor&) = default;
};

/// A further shape of a look, placed in the look's space.
struct LevelPart {
  LevelShape shape;
  std::optional<Vec3> position;
  std::optional<Vec3> rotation;
  /// It may differ between the axes for any shape.
  std::optional<Vec3> scale;
  /// From 0: the width of the shape's top as a share of what it would be. The bottom keeps its own.
  std::optional<double> taper;
  /// Without them, the look's.
  std::optional<LevelColor> color;
  std::optional<double> glow;

  friend bool operator==(const LevelPart&, const LevelPart&) = default;
};

/// How an object is drawn.
struct LevelLook {
  /// Is drawn in place of the object's shape.
  std::optional<LevelShape> shape;
  /// On top of the object's scale.
  std::optional<Vec3> scale;
  std::optional<bool> visible;
  /// It multiplies a model's own colors.
  std::optional<LevelColor> color;
  /// From 0 to 1: how much it shows without light.
  std::optional<double> glow;
  /// From 0 to 1: how far its top leans in a wind of strength 1, as a share of its height.
  std::optional<double> sway;
  /// For terrain, from the flattest to the steepest.
  std::vector<LevelSlopeColor> slopes;
  /// Are drawn as well as the shape.
  std::vector<LevelPart> parts;

  friend bool operator==(const LevelLook&, const LevelLook&) = default;
};

/// More kinds may be added at the end.
enum class FigureKind : std::uint8_t { biped, rabbit, mount };

struct LevelCharacterLook {
  std::optional<FigureKind> figure;
  /// Of the clothes or the coat.
  std::optional<LevelColor> color;
  /// Of the cap and scarf, or of the rider's clothes.
  std::optional<LevelColor> accent;
  /// Of the face and hands.
  std::optional<LevelColor> skin;

  friend bool operator==(const LevelCharacterLook&, const LevelCharacterLook&) = default;
};

struct LevelLight {
  /// Towards the sun.
  std::optional<Vec3> direction;
  std::optional<LevelColor> sun;
  /// The light in the shade.
  std::optional<LevelColor> ambient;
  std::optional<LevelColor> sky;
  std::optional<LevelColor> horizon;
  std::optional<bool> shadows;

  friend bool operator==(const LevelLight&, const LevelLight&) = default;
};

struct LevelFog {
  /// Where it hides half of what is behind it.
  std::optional<double> distance;
  /// Without it, the horizon's.
  std::optional<LevelColor> color;

  friend bool operator==(const LevelFog&, const LevelFog&) = default;
};

struct LevelWind {
  /// Where it blows to.
  std::optional<Vec3> direction;
  /// From 0 to 10, where 1 is a good breeze.
  std::optional<double> strength;

  friend bool operator==(const LevelWind&, const LevelWind&) = default;
};

/// One touch of a brush: all that is within `radius` of a point of the world, or of the line from it to `end`.
struct LevelDab {
  Vec3 position;
  std::optional<Vec3> end;
  double radius = 0;
  std::optional<bool> erase;

  friend bool operator==(const LevelDab&, const LevelDab&) = default;
};

/// Copies of one look, strewn over solids that do not move. They collide with nothing.
struct LevelScatter {
  std::string name;
  /// The name of the solid that they stand on. Without it, any.
  std::optional<std::string> on;
  std::optional<std::int64_t> seed;
  /// How many there are on a square of side 1.
  double density = 0;
  /// What each copy is scaled by lies between these. A tuft of grass is 1 high before it is scaled.
  std::optional<double> min_size;
  std::optional<double> max_size;
  /// The steepest ground that they stand on, in degrees.
  std::optional<double> max_slope;
  /// From 0 to 1: whether they stand upright, or at right angles to the ground.
  std::optional<double> lean;
  /// Without a shape or parts, grass.
  std::optional<LevelLook> look;
  /// Whether they are wherever no dab says otherwise. Without it, true.
  std::optional<bool> everywhere;
  /// The last that holds a place decides whether it is covered. A dab moves no copy outside it.
  std::vector<LevelDab> dabs;

  friend bool operator==(const LevelScatter&, const LevelScatter&) = default;
};

}  // namespace surefoot
