#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "model/gltf/affine.hpp"
#include "model/gltf/meshes.hpp"

namespace surefoot::models {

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
  NodeTree(const Field& root, const Limits& limits, Meshes& meshes, const Accessors& accessors, ByteBudget& budget);

  /// The scene itself, as a node with no name.
  [[nodiscard]] const Node& top() const { return top_; }

 private:
  enum class Progress : std::uint8_t { unseen, open, done };

  void add_scene(const Field& root);
  void add_parentless_nodes();
  void add_bare_meshes();
  void add_children(Node& parent, const Field& references, std::size_t depth);
  void adopt(Node& parent, const Node& child) const;
  [[nodiscard]] const Node& visit(std::size_t index, const Field& reference, std::size_t depth);
  void read_mesh(Node& node, std::size_t mesh);
  void read_instancing(Node& node) const;

  Field list_;
  Limits limits_;
  Meshes& meshes_;
  const Accessors& accessors_;
  ByteBudget& budget_;
  std::vector<std::unique_ptr<Node>> nodes_;
  std::vector<Progress> progress_;
  Node top_;
};

/// A transform whose rotation is known not to be zero, or else a refusal at `place`.
[[nodiscard]] Affine checked_affine(const Transform& transform, const Field& place);

}  // namespace surefoot::models
