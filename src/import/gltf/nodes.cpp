#include "import/gltf/nodes.hpp"

#include <algorithm>

#include "import/naming_rules.hpp"
#include "io/errors.hpp"

namespace surefoot::import {
namespace {

Affine from_matrix(const JsonField& matrix) {
  const std::array<double, 16> cells = matrix.numbers_or<16>({});
  const auto column = [&](std::size_t first) { return Vec3{cells[first], cells[first + 1], cells[first + 2]}; };
  // Matrices that were inverted in 32-bit floats have a last row that is only nearly right.
  constexpr double rounding = 1e-4;
  if (largest(absolute(Vec3{cells[3], cells[7], cells[11]})) > rounding || std::abs(cells[15] - 1) > rounding) {
    matrix.fail("must be listed column by column, with a last row of 0, 0, 0, 1");
  }
  return {{column(0), column(4), column(8)}, column(12)};
}

Error too_deep(const ImportLimits& limits) {
  return io::over_limit("nodes are nested deeper than the limit of " + std::to_string(limits.node_depth));
}

}  // namespace

Affine transform_of(const JsonField& node) {
  const auto translation = node["translation"].numbers_or<3>({0, 0, 0});
  const auto rotation = node["rotation"].numbers_or<4>({0, 0, 0, 1});
  const auto scale = node["scale"].numbers_or<3>({1, 1, 1});
  if (const JsonField matrix = node["matrix"]) return from_matrix(matrix);
  return checked_affine({{translation[0], translation[1], translation[2]},
                         {rotation[0], rotation[1], rotation[2], rotation[3]},
                         {scale[0], scale[1], scale[2]}},
                        node["rotation"]);
}

std::vector<std::optional<std::size_t>> parents_of(const JsonField& nodes) {
  std::vector<std::optional<std::size_t>> parents(nodes.size());
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const JsonField children = nodes.at(index)["children"];
    for (std::size_t child = 0; child < children.size(); ++child) parents[children.at(child).index_in(nodes)] = index;
  }
  return parents;
}

Affine checked_affine(const Transform& transform, const JsonField& location) {
  if (transform.rotation == Rotation{0, 0, 0, 0}) location.fail("a rotation must not be all zeros");
  return Affine::from(transform);
}

NodeTree::NodeTree(GltfContext& gltf, GltfMeshes& meshes)
    : gltf_(gltf), meshes_(meshes), list_(gltf.root["nodes"]), physics_(gltf.root), top_{.field = list_} {
  if (list_.size() > gltf.limits.nodes) list_.fail(too_many("nodes", gltf.limits.nodes));
  entries_.resize(list_.size());
  if (const JsonField scenes = gltf.root["scenes"]; scenes.size() > 0) {
    top_.field = scenes.at(gltf.root["scene"] ? gltf.root["scene"].index_in(scenes) : 0);
    add_children(top_, top_.field["nodes"], 1, in_scene);
  } else if (list_.size() > 0) {
    // With no scene, the roots are the parentless nodes. All are visited, because a cycle has no such node.
    const std::vector<std::optional<std::size_t>> parents = parents_of(list_);
    for (std::size_t index = 0; index < list_.size(); ++index) {
      const GltfNode& node = visit(index, list_, 1, in_scene);
      if (!parents[index]) add_child(top_, node);
    }
  } else {
    top_.field = meshes.list();
    for (std::size_t mesh = 0; mesh < meshes.list().size(); ++mesh) add_child(top_, bare_mesh(mesh, in_scene));
  }
}

const GltfNode& NodeTree::bare_mesh(std::size_t mesh, Use use) {
  GltfNode node{.field = meshes_.list().at(mesh), .totals = {.nodes = 1}};
  read_mesh(node, mesh, use);
  return *bare_meshes_.emplace_back(std::make_unique<GltfNode>(std::move(node)));
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
void NodeTree::add_children(GltfNode& parent, const JsonField& references, std::size_t depth, Use use) {
  for (std::size_t child = 0; child < references.size(); ++child) {
    const JsonField reference = references.at(child);
    add_child(parent, visit(reference.index_in(list_), reference, depth, use));
  }
}

void NodeTree::add_child(GltfNode& parent, const GltfNode& child) const {
  if (child.totals.triangles == 0) return;
  add_totals(parent, child.totals);
  parent.children.push_back(&child);
  if (child.has_meshes) parent.has_meshes = true;
  if (child.has_colliders && !(child.physics && child.physics->is_body)) parent.has_colliders = true;
}

void NodeTree::add_totals(GltfNode& parent, const SubtreeTotals& added) const {
  SubtreeTotals& totals = parent.totals;
  totals.triangles += added.triangles;
  totals.nodes += added.nodes;
  totals.depth = std::max(totals.depth, added.depth + 1);
  if (totals.triangles > gltf_.limits.triangles) parent.field.fail(too_many("triangles", gltf_.limits.triangles));
  if (totals.nodes > gltf_.limits.nodes) parent.field.fail(too_many("placed nodes", gltf_.limits.nodes));
  if (totals.depth > gltf_.limits.node_depth) parent.field.fail(too_deep(gltf_.limits));
}

// The format allows a node only one parent, but some exporters share nodes. Each is still read once, so a few that
// multiply into billions are found out at once.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
const GltfNode& NodeTree::visit(std::size_t index, const JsonField& reference, std::size_t depth, Use use) {
  Entry& entry = entries_[index][use];
  if (entry.is_done) return *entry.node;
  if (entry.node) reference.fail("node " + std::to_string(index) + " is its own ancestor: the nodes form a cycle");
  if (depth > gltf_.limits.node_depth) reference.fail(too_deep(gltf_.limits));
  entry.node = std::make_unique<GltfNode>(GltfNode{.field = list_.at(index), .totals = {.nodes = 1}});
  GltfNode& node = *entry.node;
  node.name = node.field["name"].text_or("");
  if (use == as_collider || !is_excluded(node.name)) {
    node.transform = transform_of(node.field);
    const JsonField visible = node.field["extensions"]["KHR_node_visibility"]["visible"];
    node.is_hidden = visible && !visible.flag();
    if (const JsonField mesh = node.field["mesh"]) read_mesh(node, mesh.index_in(meshes_.list()), use);
    if (use == in_scene) read_physics(node, depth);
    add_children(node, node.field["children"], depth + 1, use);
  }
  entry.is_done = true;
  return node;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
void NodeTree::read_physics(GltfNode& node, std::size_t depth) {
  NodePhysics physics = physics_.of(node.field);
  if (!physics.is_body && !physics.is_trigger && !physics.collider) return;
  node.physics = std::make_unique<NodePhysics>(std::move(physics));
  if (node.physics->trigger) node.trigger_meshes = read_volume(node, *node.physics->trigger, depth);
  if (!node.physics->collider) return;
  node.has_colliders = true;
  node.collider_meshes = read_volume(node, *node.physics->collider, depth);
  if (node.collider_meshes != nullptr && node.collider_meshes->totals.triangles == 0) {
    node.physics->collider->field.fail("the collider's mesh has no triangles");
  }
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
const GltfNode* NodeTree::read_volume(GltfNode& node, const GltfCollider& collider, std::size_t depth) {
  if (collider.shape != nullptr) {
    add_totals(node, {.triangles = collider.shape->triangles.size()});
    return nullptr;
  }
  const GltfNode& meshes = collider.mesh
                               ? bare_mesh(collider.mesh->index_in(meshes_.list()), as_collider)
                               : visit(collider.node->index_in(list_), *collider.node, depth + 1, as_collider);
  add_totals(node, meshes.totals);
  return &meshes;
}

void NodeTree::read_mesh(GltfNode& node, std::size_t mesh, Use use) {
  const JsonField description = meshes_.list().at(mesh);
  if (node.name.empty() && use == in_scene) {
    const JsonField name = description["name"];
    node.mesh_name = name.text_or("");
    gltf_.budget.spend(node.mesh_name.size(), name.path());
    if (is_excluded(node.mesh_name)) return;
  }
  const std::uint64_t triangles = meshes_.triangle_count(mesh);
  if (triangles == 0) return;
  read_instancing(node);
  if (node.instance_count > gltf_.limits.triangles / triangles) {
    node.field.fail(io::over_limit(std::to_string(node.instance_count) + " instances make " +
                                   too_many("triangles", gltf_.limits.triangles).message));
  }
  node.mesh = mesh;
  node.has_meshes = true;
  if (const JsonField skin = node.field["skin"]) node.skin = skin.index_in(gltf_.root["skins"]);
  if (const JsonField weights = node.field["weights"] ? node.field["weights"] : description["weights"])
    node.weights = weights;
  node.totals.triangles = triangles * node.instance_count;
}

void NodeTree::read_instancing(GltfNode& node) const {
  const JsonField attributes = node.field["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
  for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    const JsonField reference = attributes[name];
    if (!reference) continue;
    const std::uint64_t count = gltf_.accessors.describe(reference)["count"].whole();
    if (node.instancing && count != node.instance_count) {
      reference.fail("has " + std::to_string(count) + " instances, but the attribute before it has " +
                     std::to_string(node.instance_count));
    }
    node.instancing = attributes;
    node.instance_count = count;
  }
}

}  // namespace surefoot::import
