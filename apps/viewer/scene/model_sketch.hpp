#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "viewer/scene/sketch.hpp"
#include "surefoot/mesh.hpp"
#include "surefoot/result.hpp"

namespace surefoot::viewer {

[[nodiscard]] Sketch sketch_of(std::span<const Vec3> vertices, std::span<const IndexedTriangle> triangles);

/// The parts of a model that are drawn, with a layer for each material.
[[nodiscard]] Result<Sketch> load_sketch(const std::filesystem::path& file, std::vector<std::string>& warnings);

}  // namespace surefoot::viewer
