#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "import/gltf/nodes.hpp"

namespace surefoot::import {

/// Gives meshes the shape that they have before any animation plays: morph targets at their default weights, and then
/// the skin at its joints' own transforms. Faults in normals are only warnings.
class RestPose {
 public:
  explicit RestPose(GltfContext& gltf) : gltf_(gltf), nodes_(gltf.root["nodes"]) {}

  /// Nothing if the stored shape is the right one. A primitive with influences comes out in the model's space, since
  /// the format says that only its joints place it.
  [[nodiscard]] std::optional<Geometry> posed(const GltfPrimitive& primitive, const GltfNode& node);

 private:
  void add_target(const GltfPrimitive& primitive, const JsonField& target, double weight, Geometry& geometry);
  void apply_skin(const GltfPrimitive& primitive, std::size_t skin, Geometry& geometry);
  [[nodiscard]] const std::vector<Affine>& joint_matrices(std::size_t skin);
  [[nodiscard]] const Affine& global_transform(std::size_t node, std::size_t depth);

  GltfContext& gltf_;
  JsonField nodes_;
  /// Empty until a skin is met.
  std::vector<std::optional<std::size_t>> parents_;
  std::map<std::size_t, Affine> global_transforms_;
  std::map<std::size_t, std::vector<Affine>> joint_matrices_;
};

}  // namespace surefoot::import
