#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "bench/course.hpp"
#include "scenes/hills.hpp"
#include "scenes/platforms.hpp"

namespace surefoot::bench {

/// What every library is given.
struct Subject {
  scenes::Scene scene;
  std::vector<scenes::Mover> movers;
  Company company = Company::ghosts;

  [[nodiscard]] bool has_terrain() const { return scene.solids.front().terrain.has_value(); }
};

/// Row after row.
[[nodiscard]] std::vector<float> heights_of(const Terrain& terrain);

/// A subject that is made only when it is measured, under the name that its figures get.
struct Recipe {
  /// It decides which measures are taken.
  enum class Kind : std::uint8_t { hills, terrain, model, boxes, steps_only };

  std::string name;
  Kind kind = Kind::model;
  std::function<Subject()> make;
};

/// The generated scenes, then each model under its file's name less the ending.
[[nodiscard]] Result<std::vector<Recipe>> list_recipes(std::span<const std::string> model_files,
                                                       std::size_t characters);

/// With the usual density of triangles and boxes.
[[nodiscard]] scenes::Hills hills_of_width(double width);
/// Fenced ground that grows with the crowd.
[[nodiscard]] Subject crowd_on_hills(std::size_t characters);
[[nodiscard]] Subject crowd_on_floor(std::size_t characters);

}  // namespace surefoot::bench
