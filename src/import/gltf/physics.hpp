#pragma once

#include <map>
#include <optional>
#include <string>

#include "import/gltf/geometry.hpp"
#include "import/gltf/json_field.hpp"

// KHR_physics_rigid_bodies and OMI_physics_body, with their shapes and their earlier drafts, brought to one form.

namespace surefoot::import {

/// A solid shape in its node's space. Its triangles are those of exactly one of `shape`, `mesh` and `node`.
struct GltfCollider {
  /// For messages.
  JsonField field;
  const Geometry* shape = nullptr;
  /// These hold an index. A node stands for its mesh and for those of its descendants.
  std::optional<JsonField> mesh;
  std::optional<JsonField> node;
  /// Whether it is the convex hull of the meshes.
  bool is_convex = false;
  /// A plane has no end along an axis for which it gives no size. There `shape` has a size of 1.
  bool is_infinite_in_x = false;
  bool is_infinite_in_z = false;
  /// In OMI's early drafts, a shape without `isTrigger` is a trigger if its body is one.
  bool follows_body = false;
};

struct NodePhysics {
  /// Whether it owns the colliders and the meshes below it.
  bool is_body = false;
  bool is_trigger = false;
  std::optional<GltfCollider> collider;
  /// The shape of its trigger, unless that only gathers those of other nodes.
  std::optional<GltfCollider> trigger;
};

/// Reads the nodes' physics extensions. Each shape is made once, however many nodes use it.
class Physics {
 public:
  explicit Physics(JsonField root) : root_(std::move(root)) {}

  [[nodiscard]] NodePhysics of(const JsonField& node);

 private:
  void read_khronos(const JsonField& extension, NodePhysics& physics);
  void read_omi_body(const JsonField& extension, NodePhysics& physics);
  void read_early_omi_shape(const JsonField& shape, NodePhysics& physics);
  [[nodiscard]] JsonField listed_shape(const JsonField& reference, std::initializer_list<const char*> extensions) const;
  [[nodiscard]] std::optional<GltfCollider> khronos_geometry(const JsonField& owner);
  [[nodiscard]] GltfCollider collider_of(const JsonField& shape);

  JsonField root_;
  /// Keyed by JSON path.
  std::map<std::string, Geometry> shapes_;
};

}  // namespace surefoot::import
