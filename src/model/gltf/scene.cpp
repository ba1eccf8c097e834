#include <utility>

#include "model/gltf/nodes.hpp"
#include "model/looks.hpp"
#include "model/names.hpp"
#include "model/read.hpp"

namespace surefoot::models {
namespace {

// The transforms of a node's instances. A node without the extension has one, which changes nothing.
class Instances {
 public:
  Instances(const Node& node, Accessors& accessors) {
    if (!node.instancing) return;
    const auto open = [&](const char* name, std::size_t width) {
      const Field reference = (*node.instancing)[name];
      return reference ? &accessors.open(reference, width) : nullptr;
    };
    moves_ = open("TRANSLATION", 3);
    turns_ = open("ROTATION", 4);
    scales_ = open("SCALE", 3);
  }

  [[nodiscard]] Affine at(std::size_t instance) const {
    Transform transform;
    if (moves_ != nullptr) transform.position = moves_->vector(instance);
    if (scales_ != nullptr) transform.scale = scales_->vector(instance);
    if (turns_ == nullptr) return Affine::from(transform);
    const Vec3 axis = turns_->vector(instance);
    transform.rotation = {axis.x, axis.y, axis.z, turns_->number(instance, 3)};
    return checked_affine(transform, turns_->field());
  }

 private:
  const Accessor* moves_ = nullptr;
  const Accessor* turns_ = nullptr;
  const Accessor* scales_ = nullptr;
};

// Copies every mesh to each of its places.
class Placer {
 public:
  Placer(Meshes& meshes, Accessors& accessors, ByteBudget& budget, ModelLook* look)
      : meshes_(meshes), accessors_(accessors), budget_(budget), look_(look) {}

  Model place_all(const Node& top) && {
    place(top, {}, {});
    apply_name_rules(model_.parts, owners_);
    return std::move(model_);
  }

 private:
  // Optimisers move a mesh to a new, nameless child of its node. Such a child answers to its parent's name.
  // NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
  void place(const Node& node, const Affine& parent, std::string_view parent_name) {
    const Affine transform = parent * node.transform;
    const std::string_view owner = node.name.empty() ? parent_name : node.name;
    if (node.mesh && node.instance_count > 0) add_part(node, meshes_.primitives(*node.mesh), transform, owner);
    for (const Node* child : node.children) place(*child, transform, node.mesh ? std::string_view() : owner);
  }

  void add_part(const Node& node, const std::vector<Geometry>& primitives, const Affine& transform,
                std::string_view owner) {
    const std::string_view name = node.mesh_name.empty() ? owner : node.mesh_name;
    budget_.spend(name.size() + owner.size(), node.field.path());
    const std::size_t first = model_.triangles.size();
    const Instances instances(node, accessors_);
    for (std::size_t instance = 0; instance < node.instance_count; ++instance) {
      const Affine placed = transform * instances.at(instance);
      for (const Geometry& primitive : primitives) append(primitive, placed, node.field);
    }
    model_.parts.push_back({std::string(name), first, model_.triangles.size() - first});
    owners_.emplace_back(owner);
  }

  void append(const Geometry& geometry, const Affine& transform, const Field& node) {
    const auto base = static_cast<std::uint32_t>(model_.vertices.size());
    for (const Vec3& vertex : geometry.vertices) {
      model_.vertices.push_back(transform * vertex);
      if (!is_finite(model_.vertices.back())) node.refuse("its transform takes a vertex beyond the range of numbers");
    }
    const bool mirrors = transform.mirrors();
    for (const auto& [a, b, c] : geometry.triangles) {
      model_.triangles.push_back({base + a, base + (mirrors ? c : b), base + (mirrors ? b : c)});
    }
    if (look_ != nullptr) append_look(geometry, transform);
  }

  void append_look(const Geometry& geometry, const Affine& transform) {
    look_->triangle_materials.insert(look_->triangle_materials.end(), geometry.triangles.size(), geometry.material);
    const auto& [x, y, z] = transform.linear;
    const Matrix for_normals{cross(y, z), cross(z, x), cross(x, y)};
    const double side = transform.mirrors() ? -1 : 1;
    for (ModelShade shade : geometry.shades) {
      shade.normal = as_normal(for_normals * Vec3{shade.normal[0], shade.normal[1], shade.normal[2]} * side);
      look_->shades.push_back(shade);
    }
  }

  Meshes& meshes_;
  Accessors& accessors_;
  ByteBudget& budget_;
  ModelLook* look_;
  Model model_;
  std::vector<std::string> owners_;
};

}  // namespace

Model read_gltf(std::string_view bytes, const ReadOptions& options) {
  const Document document = open_document(bytes);
  const Field root = document.root();
  ByteBudget budget(options.limits);
  Buffers buffers(document, options, budget);
  Accessors accessors(root, buffers, budget);
  std::optional<Materials> materials;
  if (options.look != nullptr) materials.emplace(root, buffers, options, budget);
  Meshes meshes(root, options.limits, buffers, accessors, budget, materials ? &*materials : nullptr);
  const NodeTree tree(root, options.limits, meshes, accessors, budget);
  return Placer(meshes, accessors, budget, options.look).place_all(tree.top());
}

}  // namespace surefoot::models
