#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "import/gltf/field.hpp"
#include "import/gltf/geometry.hpp"

// KHR_physics_rigid_bodies and OMI_physics_body, with their shapes and their earlier drafts, brought to one form.

namespace surefoot::import {

/// A solid shape in its node's space. Its triangles are those of exactly one of `shape`, `mesh` and `node`.
struct Collider {
  /// For messages.
  Field field;
  const Geometry* shape = nullptr;
  /// These hold an index. A node stands for its mesh and for those of its descendants.
  std::optional<Field> mesh;
  std::optional<Field> node;
  /// Whether it is the convex hull of the meshes.
  bool is_convex = false;
  /// A plane has no end along an axis for which it gives no size. There `shape` has a size of 1.
  bool is_endless_in_x = false;
  bool is_endless_in_z = false;
  /// In OMI's early drafts, a shape that does not say is a trigger if its body is one.
  bool follows_body = false;
};

struct NodePhysics {
  /// Whether it owns the colliders and the meshes below it.
  bool is_body = false;
  bool is_trigger = false;
  std::optional<Collider> collider;
};

/// Reads what nodes say of physics. Each shape is made once, however many nodes use it.
class Physics {
 public:
  explicit Physics(Field root) : root_(std::move(root)) {}

  [[nodiscard]] NodePhysics of(const Field& node);

 private:
  void read_khronos(const Field& extension, NodePhysics& physics);
  void read_omi_body(const Field& extension, NodePhysics& physics);
  void read_early_omi_shape(const Field& shape, NodePhysics& physics);
  [[nodiscard]] Field listed_shape(const Field& reference, std::initializer_list<const char*> extensions) const;
  [[nodiscard]] Collider collider_of(const Field& shape);

  Field root_;
  /// By their paths.
  std::map<std::string, Geometry> shapes_;
};

}  // namespace surefoot::import
