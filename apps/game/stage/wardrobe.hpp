#pragma once

#include <map>
#include <string>
#include <vector>

#include "stage/sketch.hpp"
#include "surefoot/level.hpp"

namespace surefoot::game {

/// What is to be drawn: a look, and the defaults for what it leaves out.
struct Outfit {
  /// Null for only the look's parts.
  const LevelShape* shape = nullptr;
  const LevelLook& look;
  /// Its scale becomes part of the meshes. The rest only tells a terrain its slopes.
  Transform transform;
  /// White leaves a model to have green floors and tan walls.
  Color color;
  double glow = 0;
  /// Whether what has no color gets squares.
  bool has_squares = false;
  /// The shape as the game has built it already, if it is a terrain.
  const Terrain* terrain = nullptr;
};

/// Meshes, and what they are still to be scaled by.
struct Drawing {
  Meshes meshes;
  Vec3 scale{1, 1, 1};
};

/// Makes the meshes of a level's looks. Those that are alike share them.
class Wardrobe {
 public:
  Wardrobe(const Level& level, double body_height, std::vector<std::string>& warnings)
      : level_(level), body_height_(body_height), warnings_(warnings) {}

  [[nodiscard]] Drawing drawing_of(const Outfit& outfit);

 private:
  [[nodiscard]] Sketch main_sketch(const Outfit& outfit, const Vec3& scale, double square);
  [[nodiscard]] Sketch whole_sketch(const Outfit& outfit, const Vec3& scale, const Vec3& later_scale);
  [[nodiscard]] Sketch shape_sketch(const LevelShape& shape, const Vec3& scale, const Outfit& outfit);
  [[nodiscard]] Sketch model_sketch(const ModelShape& model);
  [[nodiscard]] Sketch terrain_sketch(const LevelShape& shape, const Outfit& outfit);

  const Level& level_;
  double body_height_;
  std::vector<std::string>& warnings_;
  std::shared_ptr<const Image> squares_ = squares_texture();
  std::map<std::string, Sketch> models_;
  std::map<std::string, Meshes> made_;
};

}  // namespace surefoot::game
