#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/result.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::editor {

struct ModelInfo {
  /// Why it cannot be used, if it is broken.
  std::optional<Error> error;
  /// What is left out of its look, such as a missing texture.
  std::vector<std::string> warnings;
  /// Both are of what is drawn.
  std::size_t triangles = 0;
  Vec3 size;
};

struct ModelPreview {
  ModelInfo info;
  /// The model as the game shows it, filling a square. It has no props if there is nothing to draw.
  viewer::RenderScene render_scene;
};

[[nodiscard]] ModelPreview preview_of(const std::filesystem::path& file);

}  // namespace surefoot::editor
