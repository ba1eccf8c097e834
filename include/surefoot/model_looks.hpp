#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/file_source.hpp"
#include "surefoot/model.hpp"
#include "surefoot/result.hpp"

// What it takes to draw a model. Colors are in linear light. Fields may be added at the end of each type.

namespace surefoot {

struct ModelImage {
  /// For messages.
  std::string name;
  /// As in its file, such as a PNG, a JPEG or a WebP.
  std::string bytes;
};

struct ModelMaterial {
  std::string name;
  /// Red, green, blue and alpha, each from 0 to 1.
  std::array<float, 4> color{1, 1, 1, 1};
  /// A place in `ModelLook::images`. It multiplies the color.
  std::optional<std::size_t> image;
  /// What has less alpha than this is not drawn.
  float alpha_cut_off = 0;
  /// Whether it is meant to be seen through, by its alpha.
  bool blends = false;
  /// Whether its colors hold their light already.
  bool unlit = false;
};

/// What a vertex has besides its position.
struct ModelShade {
  /// Of length 1, or zero where the file gives none.
  std::array<float, 3> normal{};
  /// From the top left of the material's image, with the texture's transform applied.
  std::array<float, 2> uv{};
  /// It multiplies the material's.
  std::array<float, 3> color{1, 1, 1};
};

struct ModelLook {
  /// The same parts and triangles as `load_model` gives, though an OBJ's vertices are split where their shades differ.
  Model model;
  /// One for each vertex.
  std::vector<ModelShade> shades;
  /// A place in `materials` for each triangle.
  std::vector<std::uint32_t> triangle_materials;
  /// The first is plain white, for triangles that have none.
  std::vector<ModelMaterial> materials{1};
  std::vector<ModelImage> images;
  /// What was left out, such as a missing texture. Each names the file, the place and the cause.
  std::vector<std::string> warnings;
};

/// Refuses what `load_model` refuses. A fault in what is only drawn is a warning.
[[nodiscard]] Result<ModelLook> load_model_look(const std::filesystem::path& file, const FileSourcePtr& files = {});

}  // namespace surefoot
