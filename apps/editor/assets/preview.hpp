#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/result.hpp"
#include "viewer/scene/render_scene.hpp"

// Loads a model to get its statistics and its thumbnail scene.

namespace surefoot::editor {

struct ModelInfo {
  /// Set if the model cannot be loaded.
  std::optional<Error> error;
  /// Problems with its look, such as a missing texture.
  std::vector<std::string> warnings;
  /// Both describe the render mesh, not the collision mesh.
  std::size_t triangles = 0;
  Vec3 size;
  /// The render mesh's AABB. Empty if there is nothing to draw.
  Bounds bounds;
};

struct ModelPreview {
  ModelInfo info;
  /// The model as the game draws it, framed in a square. Empty if there is nothing to draw.
  viewer::RenderScene render_scene;
};

[[nodiscard]] ModelPreview preview_of(const std::filesystem::path& file);

}  // namespace surefoot::editor
