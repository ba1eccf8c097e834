#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "import/gltf/affine.hpp"
#include "import/gltf/meshes.hpp"
#include "import/gltf/physics.hpp"

namespace surefoot::import {

/// The size of a node and its descendants, with every instance counted.
struct SubtreeTotals {
  std::uint64_t triangles = 0;
  std::uint64_t nodes = 0;
  std::size_t depth = 0;
};

struct GltfNode {
  JsonField field;
  std::string_view name;
  /// Only for a node with no name of its own.
  std::string_view mesh_name;
  Affine transform;
  /// Only a mesh with triangles to import.
  std::optional<std::size_t> mesh;
  std::optional<std::size_t> skin;
  /// Of the mesh's morph targets: the node's own, or else the mesh's.
  std::optional<JsonField> weights;
  /// By KHR_node_visibility. It holds for the descendants too.
  bool is_hidden = false;
  /// Null for the many nodes with no physics extension.
  std::unique_ptr<NodePhysics> physics;
  /// The meshes of its collider, if that is made of meshes. This node's own transform is not to be applied.
  const GltfNode* collider_meshes = nullptr;
  /// The same for its trigger.
  const GltfNode* trigger_meshes = nullptr;
  /// Whether it has a collider, or a descendant has one that belongs to no other body.
  bool has_colliders = false;
  /// Whether it or a descendant has a mesh.
  bool has_meshes = false;
  /// The attributes of EXT_mesh_gpu_instancing, if it has them.
  std::optional<JsonField> instancing;
  std::uint64_t instance_count = 1;
  /// Only those with triangles to import somewhere below.
  std::vector<const GltfNode*> children;
  SubtreeTotals totals;
};

/// The nodes of the scene to import, known to have no cycle and to be within the limits before any mesh is decoded.
class NodeTree {
 public:
  NodeTree(GltfContext& gltf, GltfMeshes& meshes);

  /// The scene itself, as a node with no name.
  [[nodiscard]] const GltfNode& top() const { return top_; }

 private:
  /// A node is read once for each use. As a collider's geometry only its meshes count, and not its name or its physics.
  enum Use : std::uint8_t { in_scene, as_collider };

  struct Entry {
    /// Null until the node is first visited.
    std::unique_ptr<GltfNode> node;
    bool is_done = false;
  };

  void add_children(GltfNode& parent, const JsonField& references, std::size_t depth, Use use);
  void add_child(GltfNode& parent, const GltfNode& child) const;
  void add_totals(GltfNode& parent, const SubtreeTotals& added) const;
  [[nodiscard]] const GltfNode& visit(std::size_t index, const JsonField& reference, std::size_t depth, Use use);
  [[nodiscard]] const GltfNode& bare_mesh(std::size_t mesh, Use use);
  void read_mesh(GltfNode& node, std::size_t mesh, Use use);
  /// Counts a collider or a trigger in the node's totals. Returns its meshes, or null for a shape.
  const GltfNode* read_volume(GltfNode& node, const GltfCollider& collider, std::size_t depth);
  void read_physics(GltfNode& node, std::size_t depth);
  void read_instancing(GltfNode& node) const;

  GltfContext& gltf_;
  GltfMeshes& meshes_;
  JsonField list_;
  Physics physics_;
  std::vector<std::array<Entry, 2>> entries_;
  std::vector<std::unique_ptr<GltfNode>> bare_meshes_;
  GltfNode top_;
};

/// From a node's space to its parent's.
[[nodiscard]] Affine transform_of(const JsonField& node);

/// For each of a document's nodes, the last one that has it as a child.
[[nodiscard]] std::vector<std::optional<std::size_t>> parents_of(const JsonField& nodes);

/// A transform whose rotation is known not to be zero, or else a `ParseError` at `location`.
[[nodiscard]] Affine checked_affine(const Transform& transform, const JsonField& location);

}  // namespace surefoot::import
