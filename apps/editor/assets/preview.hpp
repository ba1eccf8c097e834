#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/result.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::editor {

struct ModelFacts {
  /// Why it cannot be used, if it is broken.
  std::optional<Error> error;
  /// What is left out of its look, such as a missing texture.
  std::vector<std::string> warnings;
  /// Both are of what is drawn.
  std::size_t triangles = 0;
  Vec3 size;
};

struct Preview {
  ModelFacts facts;
  /// The model as the game shows it, filling a square. It has no props if there is nothing to draw.
  viewer::RenderScene picture;
};

[[nodiscard]] Preview preview_of(const std::filesystem::path& file);

}  // namespace surefoot::editor
