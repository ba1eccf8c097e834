#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "import/gltf/nodes.hpp"

namespace surefoot::import {

/// Gives meshes the shape that they have before any animation plays: morph targets at their default weights, and then
/// the skin at its joints' own transforms.
class RestPose {
 public:
  /// Faults in normals are warnings of `look`, which may be null.
  RestPose(const JsonField& root, const ImportLimits& limits, Accessors& accessors, ByteBudget& budget, ModelLook* look)
      : nodes_(root["nodes"]),
        skins_(root["skins"]),
        limits_(limits),
        accessors_(accessors),
        budget_(budget),
        look_(look) {}

  /// Nothing if the stored shape is the right one. A primitive with influences comes out in the model's space, since
  /// the format says that only its joints place it.
  [[nodiscard]] std::optional<Geometry> posed(const GltfPrimitive& primitive, const GltfNode& node);

 private:
  void add_target(const GltfPrimitive& primitive, const JsonField& target, double weight, Geometry& geometry);
  void apply_skin(const GltfPrimitive& primitive, std::size_t skin, Geometry& geometry);
  [[nodiscard]] const std::vector<Affine>& joint_matrices(std::size_t skin);
  [[nodiscard]] const Affine& global_transform(std::size_t node, std::size_t depth);

  JsonField nodes_;
  JsonField skins_;
  ImportLimits limits_;
  Accessors& accessors_;
  ByteBudget& budget_;
  ModelLook* look_;
  /// Empty until a skin is met.
  std::vector<std::optional<std::size_t>> parents_;
  std::map<std::size_t, Affine> global_transforms_;
  std::map<std::size_t, std::vector<Affine>> joint_matrices_;
};

}  // namespace surefoot::import
