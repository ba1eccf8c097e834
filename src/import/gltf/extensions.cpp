#include <algorithm>
#include <array>

#include "import/gltf/document.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

bool is_read(std::string_view extension) {
  constexpr std::array names{"EXT_mesh_gpu_instancing",
                             "EXT_meshopt_compression",
                             "KHR_collision_shapes",
                             "KHR_draco_mesh_compression",
                             "KHR_implicit_shapes",
                             "KHR_mesh_quantization",
                             "KHR_meshopt_compression",
                             "KHR_node_visibility",
                             "KHR_physics_rigid_bodies",
                             "KHR_rigid_bodies",
                             "OMI_collider",
                             "OMI_physics_body",
                             "OMI_physics_shape"};
  return std::find(names.begin(), names.end(), extension) != names.end();
}

// Extensions are named VENDOR_scope_feature, so the scope also tells about those that do not exist yet.
bool changes_no_geometry(std::string_view extension) {
  constexpr std::array scopes{
      // How things are drawn.
      "material", "texture_", "image_", "light", "technique", "packing_", "blend", "environment_", "displaymapping_",
      "camera", "lod", "gaussian_splatting", "primitive_outline", "mesh_primitive_edge_visibility",
      // What happens after loading.
      "animation_", "articulations", "audio", "interactivity", "node_selectability", "node_hoverability",
      "physics_joint", "physics_gravity", "vehicle_", "seat", "spawn_point", "link", "personality",
      // Data about the scene.
      "xmp", "stk_metadata", "structural_metadata", "feature_metadata", "mesh_features", "instance_features",
      "mesh_manifold", "single_root"};
  const std::string_view unprefixed = extension.substr(extension.find('_') + 1);
  return std::any_of(scopes.begin(), scopes.end(), [&](const char* scope) { return unprefixed.starts_with(scope); });
}

}  // namespace

void check_required_extensions(const JsonField& required) {
  for (std::size_t index = 0; index < required.size(); ++index) {
    const std::string_view extension = required.at(index).text();
    if (is_read(extension) || changes_no_geometry(extension)) continue;
    required.at(index).fail(
        io::unsupported("the extension " + io::quote(extension) +
                        " is required but not supported; export the model without it, or take it out of "
                        "extensionsRequired if it changes no geometry"));
  }
}

}  // namespace surefoot::import
