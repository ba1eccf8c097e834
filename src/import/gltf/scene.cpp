#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <utility>

#include "collision/mesh/convex_hull.hpp"
#include "import/compact_vertices.hpp"
#include "import/convex_parts.hpp"
#include "import/gltf/nodes.hpp"
#include "import/gltf/rest_pose.hpp"
#include "import/kdop.hpp"
#include "import/naming_rules.hpp"
#include "import/read.hpp"
#include "io/errors.hpp"

namespace surefoot::import {
namespace {

// The transforms of a node's instances. A node without the extension has one, which changes nothing.
class Instances {
 public:
  Instances(const GltfNode& node, Accessors& accessors) {
    if (!node.instancing) return;
    const auto open = [&](const char* name, std::size_t width) {
      const JsonField reference = (*node.instancing)[name];
      return reference ? &accessors.open(reference, width) : nullptr;
    };
    translations_ = open("TRANSLATION", 3);
    rotations_ = open("ROTATION", 4);
    scales_ = open("SCALE", 3);
  }

  [[nodiscard]] Affine at(std::size_t instance) const {
    Transform transform;
    if (translations_ != nullptr) transform.position = translations_->vector(instance);
    if (scales_ != nullptr) transform.scale = scales_->vector(instance);
    if (rotations_ == nullptr) return Affine::from(transform);
    const Vec3 axis = rotations_->vector(instance);
    transform.rotation = {axis.x, axis.y, axis.z, rotations_->number(instance, 3)};
    return checked_affine(transform, rotations_->field());
  }

 private:
  const Accessor* translations_ = nullptr;
  const Accessor* rotations_ = nullptr;
  const Accessor* scales_ = nullptr;
};

// What a node takes from its ancestors.
struct InheritedState {
  Affine transform;
  // The nearest ancestor that has a name.
  SceneNames::Id ancestor = SceneNames::none;
  // Optimisers move a mesh to a new, nameless child of its node. Such a child takes its parent's name.
  SceneNames::Id owner = SceneNames::none;
  std::string_view owner_name;
  // That of `ancestor`, and of the compound trigger that the node is a part of.
  std::string_view last_name;
  std::string_view trigger_name;
  bool is_hidden = false;
  // Whether a collider or a trigger stands in for the meshes, wherever they are.
  bool is_replaced = false;
  bool is_in_solid_body = false;
  bool is_in_trigger_body = false;
};

bool is_body(const GltfNode& node) { return node.physics && node.physics->is_body; }

// Godot gives a mesh its collision as a child: a body at the mesh's own origin, which holds nothing but colliders.
bool is_body_of_parent(const GltfNode& node) {
  if (!is_body(node) || node.physics->is_trigger) return false;
  return node.has_colliders && !node.has_meshes && node.transform.offset == Vec3{};
}

// Walks the node tree, and copies each instance of every mesh and collider into model space.
class SceneFlattener {
 public:
  SceneFlattener(GltfContext& gltf, GltfMeshes& meshes) : gltf_(gltf), meshes_(meshes) {}

  Model place_all(const GltfNode& top) && {
    place(top, {});
    add_infinite_planes();
    model_.materials = std::move(gltf_.material_table).finish();
    names_.apply_rules(model_, gltf_.limits);
    if (ModelLook* look = gltf_.options.look) look->triangle_materials.resize(model_.triangles.size());
    return std::move(model_);
  }

 private:
  using GeometrySink = std::function<void(const Geometry&, const Affine&)>;

  struct PlacedCollider {
    const GltfNode* node = nullptr;
    Affine transform;
    std::string_view name;
  };

  // Returns the bounds of the colliders at and below the node, except those of other bodies.
  // NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
  KDop place(const GltfNode& node, InheritedState state) {
    state.transform = state.transform * node.transform;
    state.is_hidden = state.is_hidden || node.is_hidden;
    if (!node.name.empty()) {
      state.ancestor = state.owner = add_name(node.name, state.ancestor, node);
      state.owner_name = state.last_name = node.name;
    }
    const std::size_t first_of_body = meshes_of_bodies_.size();
    KDop colliders;
    const bool has_own_shape = node.physics && place_physics(node, state, colliders);
    const std::size_t part = model_.parts.size();
    if (node.mesh && node.instance_count > 0) {
      add_mesh_part(node, state, has_own_shape);
      if (state.is_in_solid_body && !node.instancing) meshes_of_bodies_.push_back(part);
    }
    if (node.mesh) {
      state.owner = SceneNames::none;
      state.owner_name = {};
    } else if (has_own_shape) {
      state.is_replaced = true;
    }
    for (const GltfNode* child : node.children) {
      const KDop below = place(*child, state);
      if (!is_body(*child)) colliders.add(below);
      // One collider cannot stand in for many instances.
      if (node.mesh && !node.instancing && is_body_of_parent(*child)) replace_if_overlapped(part, below);
    }
    if (is_body(node)) {
      for (const std::size_t mesh : std::span(meshes_of_bodies_).subspan(first_of_body)) {
        replace_if_overlapped(mesh, colliders);
      }
      meshes_of_bodies_.resize(first_of_body);
    }
    return colliders;
  }

  [[nodiscard]] const KDop& kdop_of(std::size_t index) {
    const auto [entry, is_new] = kdops_.try_emplace(index);
    if (is_new) entry->second.add(model_, model_.parts[index]);
    return entry->second;
  }

  // A floor may share a body with a wall that stands on it or beside it, and must stay solid.
  void replace_if_overlapped(std::size_t mesh, KDop colliders) {
    KDop kdop = kdop_of(mesh);
    const double top = kdop.along(1).high;
    kdop.add_margin();
    const bool stand_on_it = colliders.along(1).low >= top - (kdop.along(1).high - top);
    colliders.add_margin();
    if (!stand_on_it && kdop.overlap_ratio(colliders) > 0) model_.parts[mesh].collides = false;
  }

  // Returns whether the node's own collider or trigger stands in for its mesh.
  bool place_physics(const GltfNode& node, InheritedState& state, KDop& colliders) {
    const auto& [starts_body, is_trigger, collider, trigger] = *node.physics;
    if (starts_body) {
      state.is_in_solid_body = node.has_colliders;
      state.is_replaced = is_trigger;
      state.is_in_trigger_body = is_trigger;
    }
    if (trigger) add_trigger(*trigger, node.trigger_meshes, state);
    // A trigger with no shape of its own gives its name to those below it.
    if (is_trigger && !trigger) state.trigger_name = state.last_name;
    if (!collider) return is_trigger;
    if (collider->follows_body && state.is_in_trigger_body) {
      add_trigger(*collider, node.collider_meshes, state);
      return true;
    }
    const PlacedCollider placed{&node, state.transform, state.owner_name};
    if (collider->is_infinite_in_x || collider->is_infinite_in_z) {
      infinite_planes_.push_back(placed);
    } else {
      add_collider_part(placed);
      colliders = kdop_of(model_.parts.size() - 1);
    }
    return true;
  }

  [[nodiscard]] SceneNames::Id add_name(std::string_view name, SceneNames::Id parent, const GltfNode& node) {
    gltf_.budget.spend(SceneNames::bytes_for(name), node.field.path());
    return names_.add_object({std::string(name)}, parent);
  }

  void add_mesh_part(const GltfNode& node, const InheritedState& state, bool has_own_shape) {
    const std::size_t part = model_.parts.size();
    if (state.owner != SceneNames::none) names_.add_part(state.owner, part);
    if (!node.mesh_name.empty()) names_.add_part(add_name(node.mesh_name, state.ancestor, node), part);
    const std::size_t first = model_.triangles.size();
    for_each_geometry(node, state.transform, [&](const Geometry& geometry, const Affine& transform) {
      append(geometry, transform, node.field);
    });
    add_part(node.mesh_name.empty() ? state.owner_name : node.mesh_name, first, node);
    // One collider cannot stand in for many instances.
    const bool is_unmatched = node.instancing && node.physics && node.physics->collider;
    model_.parts.back().collides = is_unmatched || !(state.is_replaced || has_own_shape);
    model_.parts.back().drawn = !state.is_hidden;
  }

  void add_collider_part(const PlacedCollider& placed) {
    const GltfNode& node = *placed.node;
    const GltfCollider& collider = *node.physics->collider;
    const std::size_t first = model_.triangles.size();
    const auto add = [&](const Geometry& geometry, const Affine& transform) {
      append(geometry, transform, node.field);
    };
    if (collider.shape != nullptr) {
      // A negative scale does not turn a cone over.
      Affine transform = placed.transform;
      if (node.field["scale"].numbers_or<3>({1, 1, 1})[1] < 0) transform.linear.y = -transform.linear.y;
      add(*collider.shape, transform);
    } else if (collider.is_convex) {
      add(hull_of(*node.collider_meshes, placed.transform, collider.field), {});
    } else {
      for_each_geometry_from(*node.collider_meshes, placed.transform, add);
    }
    add_part(placed.name, first, node);
    model_.parts.back().drawn = false;
  }

  // A plane with no end, and a shape with no size, hold nothing and are left out.
  void add_trigger(const GltfCollider& volume, const GltfNode* meshes, const InheritedState& state) {
    if (volume.is_infinite_in_x || volume.is_infinite_in_z) return;
    std::vector<Vec3> points;
    if (volume.shape == nullptr) {
      points = hull_of(*meshes, state.transform, volume.field).vertices;
    } else {
      for (const Vec3& vertex : volume.shape->vertices)
        points.push_back(placed_vertex(state.transform, vertex, volume.field));
    }
    const auto hull = Mesh::hull(points);
    if (!hull) return;
    const std::string_view name = state.trigger_name.empty() ? state.last_name : state.trigger_name;
    gltf_.budget.spend(name.size() + hull->memory_bytes(), volume.field.path());
    model_.triggers.push_back({std::string(name), *hull});
  }

  [[nodiscard]] Geometry hull_of(const GltfNode& meshes, const Affine& transform, const JsonField& collider) {
    std::vector<Vec3> points;
    // A hull has a material only if all that it wraps has the same one.
    std::uint16_t material = 0;
    for_each_geometry_from(meshes, transform, [&](const Geometry& geometry, const Affine& placement) {
      material = points.empty() || material == geometry.material_name ? geometry.material_name : std::uint16_t{0};
      for (const Vec3& vertex : geometry.vertices) points.push_back(placed_vertex(placement, vertex, collider));
    });
    const auto triangles = convex_hull(points, hull_steps_left_);
    if (!triangles) collider.fail(too_many_hull_steps(gltf_.limits));
    Geometry hull{.triangles = {triangles->begin(), triangles->end()}, .material_name = material};
    for (const std::uint32_t used : compact_vertices(hull.triangles, points.size()))
      hull.vertices.push_back(points[used]);
    return hull;
  }

  // An infinite plane becomes a rectangle that reaches well past the rest of the model.
  void add_infinite_planes() {
    if (infinite_planes_.empty()) return;
    // In metres, which are glTF's unit.
    constexpr double least_reach = 1000;
    Bounds rest;
    for (const Vec3& vertex : model_.vertices) rest = merged(rest, vertex);
    for (PlacedCollider plane : infinite_planes_) {
      const Bounds all = merged(rest, plane.transform.offset);
      const double reach = std::max(least_reach, 2 * length(all.high - all.low));
      const GltfCollider& collider = *plane.node->physics->collider;
      Matrix& axes = plane.transform.linear;
      if (collider.is_infinite_in_x) axes.x = normalized(axes.x) * (2 * reach);
      if (collider.is_infinite_in_z) axes.z = normalized(axes.z) * (2 * reach);
      add_collider_part(plane);
    }
  }

  // Visits each primitive of the node's own mesh, posed, at each instance.
  void for_each_geometry(const GltfNode& node, const Affine& transform, const GeometrySink& sink) {
    const std::vector<GltfPrimitive>& primitives = meshes_.primitives(*node.mesh, node.skin.has_value());
    std::vector<std::optional<Geometry>> posed;
    for (const GltfPrimitive& primitive : primitives) posed.push_back(rest_pose_.posed(primitive, node));
    const Instances instances(node, gltf_.accessors);
    for (std::size_t instance = 0; instance < node.instance_count; ++instance) {
      const Affine copy = instances.at(instance);
      const Affine placed = transform * copy;
      for (std::size_t i = 0; i < primitives.size(); ++i) {
        sink(posed[i] ? *posed[i] : primitives[i].geometry, primitives[i].influences.empty() ? placed : copy);
      }
    }
  }

  // Visits its descendants' meshes too.
  // NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
  void for_each_geometry_from(const GltfNode& node, const Affine& transform, const GeometrySink& sink) {
    if (node.mesh && node.instance_count > 0) for_each_geometry(node, transform, sink);
    for (const GltfNode* child : node.children) for_each_geometry_from(*child, transform * child->transform, sink);
  }

  void add_part(std::string_view name, std::size_t first_triangle, const GltfNode& node) {
    gltf_.budget.spend(name.size(), node.field.path());
    model_.parts.push_back({std::string(name), first_triangle, model_.triangles.size() - first_triangle});
  }

  [[nodiscard]] static Vec3 placed_vertex(const Affine& transform, const Vec3& vertex, const JsonField& location) {
    const Vec3 placed = transform * vertex;
    if (!is_finite(placed)) location.fail("its transform takes a vertex beyond the range of numbers");
    return placed;
  }

  void append(const Geometry& geometry, const Affine& transform, const JsonField& node) {
    // A hull can have more triangles than the mesh that was counted for it.
    if (model_.triangles.size() + geometry.triangles.size() > gltf_.limits.triangles) {
      node.fail(too_many("triangles", gltf_.limits.triangles));
    }
    const auto base = static_cast<std::uint32_t>(model_.vertices.size());
    for (const Vec3& vertex : geometry.vertices) model_.vertices.push_back(placed_vertex(transform, vertex, node));
    const bool mirrors = transform.mirrors();
    for (const auto& [a, b, c] : geometry.triangles) {
      model_.triangles.push_back({base + a, base + (mirrors ? c : b), base + (mirrors ? b : c)});
    }
    gltf_.material_table.add_triangles(geometry.triangles.size(), geometry.material_name);
    ModelLook* look = gltf_.options.look;
    if (look == nullptr) return;
    look->triangle_materials.insert(look->triangle_materials.end(), geometry.triangles.size(), geometry.material);
    for (ModelShade shade : geometry.shades) {
      shade.normal = transform.normal_for(shade.normal);
      look->shades.push_back(shade);
    }
    // A collider's shape has none.
    look->shades.resize(model_.vertices.size());
  }

  GltfContext& gltf_;
  GltfMeshes& meshes_;
  RestPose rest_pose_{gltf_};
  std::uint64_t hull_steps_left_ = gltf_.limits.hull_steps;
  Model model_;
  SceneNames names_;
  std::vector<PlacedCollider> infinite_planes_;
  // The parts that the colliders of the bodies now being placed may stand in for.
  std::vector<std::size_t> meshes_of_bodies_;
  // The bounds of the parts, by index, computed when first needed.
  std::map<std::size_t, KDop> kdops_;
};

}  // namespace

Model read_gltf(std::string_view bytes, const ImportOptions& options) {
  GltfContext gltf{options, open_document(bytes)};
  GltfMeshes meshes(gltf);
  const NodeTree tree(gltf, meshes);
  return SceneFlattener(gltf, meshes).place_all(tree.top());
}

}  // namespace surefoot::import
