#include "import/gltf/rest_pose.hpp"

#include <span>
#include <utility>

#include "import/looks.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

// Looking a number up in the document takes about as long as unpacking this many bytes.
constexpr std::uint64_t bytes_for_a_lookup = 256;

Affine matrix_at(const Accessor& matrices, std::size_t element) {
  const auto cell = [&](std::size_t index) { return matrices.number(element, index); };
  const auto column = [&](std::size_t first) { return Vec3{cell(first), cell(first + 1), cell(first + 2)}; };
  return {{column(0), column(4), column(8)}, column(12)};
}

// Quantised weights add up to only about 1, which would shift a mesh that is far from the origin. So they are rescaled.
Affine blend(std::span<const Influence> influences, std::span<const Affine> joints, const JsonField& primitive) {
  const auto joint_of = [&](const Influence& influence) -> const Affine& {
    if (influence.joint < 0 || influence.joint >= static_cast<double>(joints.size())) {
      primitive.fail("joint " + io::format_number(influence.joint) + " is out of range: its skin has " +
                     std::to_string(joints.size()));
    }
    return joints[static_cast<std::size_t>(influence.joint)];
  };
  double total = 0;
  for (const Influence& influence : influences) total += influence.weight;
  if (total == 0) return joint_of(influences.front());
  Affine sum{{{}, {}, {}}, {}};
  for (const Influence& influence : influences) {
    if (influence.weight == 0) continue;
    const Affine& joint = joint_of(influence);
    const double share = influence.weight / total;
    sum.linear.x += joint.linear.x * share;
    sum.linear.y += joint.linear.y * share;
    sum.linear.z += joint.linear.z * share;
    sum.offset += joint.offset * share;
  }
  return sum;
}

}  // namespace

std::optional<Geometry> RestPose::posed(const GltfPrimitive& primitive, const GltfNode& node) {
  std::optional<Geometry> geometry;
  if (node.weights) {
    const JsonField targets = primitive.field["targets"];
    const std::size_t count = std::min(targets.size(), node.weights->size());
    gltf_.budget.spend(count * bytes_for_a_lookup, node.weights->path());
    for (std::size_t target = 0; target < count; ++target) {
      const double weight = node.weights->at(target).number();
      if (weight == 0) continue;
      if (!geometry) geometry = primitive.geometry;
      add_target(primitive, targets.at(target), weight, *geometry);
    }
  }
  if (node.skin && !primitive.influences.empty()) {
    if (!geometry) geometry = primitive.geometry;
    apply_skin(primitive, *node.skin, *geometry);
  }
  return geometry;
}

// Normals are not normalized here, since `Affine::normal_for` does that later.
void RestPose::add_target(const GltfPrimitive& primitive, const JsonField& target, double weight, Geometry& geometry) {
  const auto read = [&](const JsonField& reference) {
    gltf_.budget.spend(geometry.vertices.size() * sizeof(Vec3), target.path());
    return reference ? gltf_.accessors.read(reference, primitive.stored_vertices) : std::vector<AttributeValue>();
  };
  const std::vector<AttributeValue> moves = read(target["POSITION"]);
  for (std::size_t vertex = 0; vertex < moves.size(); ++vertex) {
    geometry.vertices[vertex] += vector_of(moves[vertex]) * weight;
  }
  if (gltf_.options.look == nullptr || !primitive.field["attributes"]["NORMAL"]) return;
  run_or_warn(*gltf_.options.look, [&] {
    const std::vector<AttributeValue> changes = read(target["NORMAL"]);
    for (std::size_t vertex = 0; vertex < changes.size(); ++vertex) {
      std::array<float, 3>& normal = geometry.shades[vertex].normal;
      for (std::size_t axis = 0; axis < 3; ++axis) normal[axis] += as_uv(changes[vertex][axis] * weight);
    }
  });
}

void RestPose::apply_skin(const GltfPrimitive& primitive, std::size_t skin, Geometry& geometry) {
  const std::vector<Affine>& joints = joint_matrices(skin);
  gltf_.budget.spend(primitive.influences.size() * sizeof(Influence), primitive.field.path());
  const std::size_t each = primitive.influences.size() / geometry.vertices.size();
  std::vector<bool> is_mirrored(geometry.vertices.size());
  for (std::size_t vertex = 0; vertex < geometry.vertices.size(); ++vertex) {
    const Affine matrix = blend(std::span(primitive.influences).subspan(vertex * each, each), joints, primitive.field);
    geometry.vertices[vertex] = matrix * geometry.vertices[vertex];
    is_mirrored[vertex] = matrix.mirrors();
    if (!geometry.shades.empty()) geometry.shades[vertex].normal = matrix.normal_for(geometry.shades[vertex].normal);
  }
  for (IndexedTriangle& triangle : geometry.triangles) {
    if (is_mirrored[triangle[0]]) std::swap(triangle[1], triangle[2]);
  }
}

const std::vector<Affine>& RestPose::joint_matrices(std::size_t skin) {
  if (const auto known = joint_matrices_.find(skin); known != joint_matrices_.end()) return known->second;
  const JsonField joints = gltf_.root["skins"].at(skin)["joints"];
  const JsonField reference = gltf_.root["skins"].at(skin)["inverseBindMatrices"];
  const Accessor* inverse_binds = reference ? &gltf_.accessors.open(reference, 16) : nullptr;
  if (inverse_binds != nullptr && inverse_binds->count() < joints.size()) {
    reference.fail("has fewer matrices than the skin's " + std::to_string(joints.size()) + " joints");
  }
  if (parents_.empty()) parents_ = parents_of(nodes_);
  std::vector<Affine> matrices;
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    const Affine& pose = global_transform(joints.at(joint).index_in(nodes_), 1);
    matrices.push_back(inverse_binds != nullptr ? pose * matrix_at(*inverse_binds, joint) : pose);
  }
  return joint_matrices_[skin] = std::move(matrices);
}

// A joint may be outside the scene or under a -noimp node, so the scene's own tree is of no use here.
// NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
const Affine& RestPose::global_transform(std::size_t node, std::size_t depth) {
  if (const auto known = global_transforms_.find(node); known != global_transforms_.end()) return known->second;
  if (depth > gltf_.limits.node_depth) {
    nodes_.at(node).fail(
        io::over_limit("the ancestors of a joint form a cycle, or are nested deeper than the limit of " +
                       std::to_string(gltf_.limits.node_depth)));
  }
  const Affine parent = parents_[node] ? global_transform(*parents_[node], depth + 1) : Affine{};
  const Affine transform = parent * transform_of(nodes_.at(node));
  return global_transforms_[node] = transform;
}

}  // namespace surefoot::import
