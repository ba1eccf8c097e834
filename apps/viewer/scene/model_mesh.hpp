#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "surefoot/file_source.hpp"
#include "surefoot/mesh.hpp"
#include "surefoot/result.hpp"
#include "viewer/scene/mesh_builder.hpp"

namespace surefoot::viewer {

[[nodiscard]] MeshBuilder builder_of(std::span<const Vec3> vertices, std::span<const IndexedTriangle> triangles);

/// Loads the visible parts of a model, with a submesh for each material.
[[nodiscard]] Result<MeshBuilder> load_model_mesh(const std::filesystem::path& file, std::vector<std::string>& warnings,
                                                  const FileSourcePtr& files);

}  // namespace surefoot::viewer
