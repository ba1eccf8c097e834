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

/// What a node and all below it come to when placed.
struct Totals {
  std::uint64_t triangles = 0;
  std::uint64_t nodes = 0;
  std::size_t depth = 0;
};

struct Node {
  Field field;
  std::string_view name;
  /// Only for a node with no name of its own.
  std::string_view mesh_name;
  Affine transform;
  /// Only a mesh with triangles to import.
  std::optional<std::size_t> mesh;
  std::optional<std::size_t> skin;
  /// Of the mesh's morph targets: the node's own, or else the mesh's.
  std::optional<Field> weights;
  /// By KHR_node_visibility. It holds for the descendants too.
  bool is_hidden = false;
  /// Null for the many nodes that say nothing of physics.
  std::unique_ptr<NodePhysics> physics;
  /// The meshes of its collider, if that is made of meshes. This node's own transform is not to be applied.
  const Node* collider_meshes = nullptr;
  /// Whether it has a collider, or a descendant has one that belongs to no other body.
  bool has_colliders = false;
  /// Whether it or a descendant has a mesh.
  bool has_meshes = false;
  /// The attributes of EXT_mesh_gpu_instancing, if it has them.
  std::optional<Field> instancing;
  std::uint64_t instance_count = 1;
  /// Only those with triangles to import somewhere below.
  std::vector<const Node*> children;
  Totals totals;
};

/// The nodes of the scene to import, known to have no cycle and to be within the limits before any mesh is decoded.
class NodeTree {
 public:
  NodeTree(const Field& root, const Limits& limits, Meshes& meshes, const Accessors& accessors, Physics& physics,
           ByteBudget& budget);

  /// The scene itself, as a node with no name.
  [[nodiscard]] const Node& top() const { return top_; }

 private:
  enum class Progress : std::uint8_t { unseen, open, done };
  /// A node is read apart for each. As a collider's geometry it has only meshes, whatever its name and its physics.
  enum Use : std::uint8_t { in_scene, as_collider };

  struct Entry {
    std::unique_ptr<Node> node;
    Progress progress = Progress::unseen;
  };

  void add_scene(const Field& root);
  void add_parentless_nodes();
  void add_bare_meshes();
  void add_children(Node& parent, const Field& references, std::size_t depth, Use use);
  void adopt(Node& parent, const Node& child) const;
  void add_totals(Node& parent, const Totals& added) const;
  [[nodiscard]] const Node& visit(std::size_t index, const Field& reference, std::size_t depth, Use use);
  [[nodiscard]] const Node& bare_mesh(std::size_t mesh, Use use);
  void read_mesh(Node& node, std::size_t mesh, Use use);
  void read_physics(Node& node, std::size_t depth);
  void read_instancing(Node& node) const;

  Field list_;
  Field skins_;
  Limits limits_;
  Meshes& meshes_;
  const Accessors& accessors_;
  Physics& physics_;
  ByteBudget& budget_;
  std::vector<std::array<Entry, 2>> entries_;
  std::vector<std::unique_ptr<Node>> bare_meshes_;
  Node top_;
};

/// From a node's space to its parent's.
[[nodiscard]] Affine transform_of(const Field& node);

/// For each of a document's nodes, the last one that has it as a child.
[[nodiscard]] std::vector<std::optional<std::size_t>> parents_of(const Field& nodes);

/// A transform whose rotation is known not to be zero, or else a refusal at `place`.
[[nodiscard]] Affine checked_affine(const Transform& transform, const Field& place);

}  // namespace surefoot::import
