#include "import/gltf/physics.hpp"

#include <algorithm>

#include "base/tolerances.hpp"
#include "import/gltf/primitive_shapes.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

// OMI writes -1 for none.
bool holds_index(const JsonField& reference) { return reference && reference.number() != -1; }

double length_or(const JsonField& field, double otherwise) {
  const double length = field ? field.number() : otherwise;
  if (length < 0 || length > tolerance::largest_coordinate) {
    field.fail("must be from 0 to 1e15, not " + io::format_number(length));
  }
  return length;
}

Vec3 size_of_box(const JsonField& box) {
  // The first draft of OMI_collider gave half sizes.
  const bool is_halved = !box["size"] && box["extents"];
  const JsonField size = box[is_halved ? "extents" : "size"];
  (void)size.numbers_or<3>({});
  return Vec3{length_or(size.at(0), 1), length_or(size.at(1), 1), length_or(size.at(2), 1)} * (is_halved ? 2 : 1);
}

// The two families differ in their defaults, and OMI's drafts in what a capsule's height is.
Geometry round_geometry(const JsonField& shape, std::string_view type, const JsonField& sizes) {
  const bool is_omi = shape.path().find("OMI_") != std::string::npos;
  const double radius = length_or(sizes["radius"], is_omi || type == "sphere" ? 0.5 : 0.25);
  if (type == "sphere") return capsule_geometry(0, radius, radius);
  const double bottom = length_or(sizes["radiusBottom"], radius);
  const double top = length_or(sizes["radiusTop"], radius);
  if (type == "cylinder") return cylinder_geometry(length_or(sizes["height"], is_omi ? 2 : 0.5), bottom, top);
  const bool height_has_caps = is_omi && (sizes["radius"] || shape.path().find("OMI_collider") != std::string::npos);
  if (!height_has_caps) return capsule_geometry(length_or(sizes["height"], is_omi ? 1 : 0.5), bottom, top);
  return capsule_geometry(std::max(length_or(sizes["height"], 2) - bottom - top, 0.0), bottom, top);
}

Geometry geometry_of(const JsonField& shape, std::string_view type, const JsonField& sizes) {
  if (type == "box") return box_geometry(size_of_box(sizes));
  if (type == "plane") return box_geometry({length_or(sizes["sizeX"], 1), 0, length_or(sizes["sizeZ"], 1)});
  if (type == "sphere" || type == "capsule" || type == "cylinder") return round_geometry(shape, type, sizes);
  shape["type"].fail(
      io::unsupported(io::quote(type) + " is not a known shape; use a box, sphere, capsule, cylinder, plane or mesh"));
}

// Early drafts put the sizes beside the type, and later ones in an object that is named for it.
JsonField sizes_of(const JsonField& shape) {
  const JsonField nested = shape[shape["type"].text()];
  return nested.is_object() ? nested : shape;
}

}  // namespace

NodePhysics Physics::of(const JsonField& node) {
  NodePhysics physics;
  const JsonField extensions = node["extensions"];
  if (!extensions) return physics;
  for (const char* name : {"KHR_physics_rigid_bodies", "KHR_rigid_bodies"}) {
    // A file may describe its physics in several extensions at once.
    if (const JsonField extension = extensions[name]) {
      read_khronos(extension, physics);
      return physics;
    }
  }
  read_omi_body(extensions["OMI_physics_body"], physics);
  if (physics.collider) return physics;
  if (const JsonField index = extensions["OMI_physics_shape"]["shape"]; holds_index(index)) {
    read_early_omi_shape(listed_shape(index, {"OMI_physics_shape"}), physics);
  } else if (const JsonField collider = extensions["OMI_collider"]; collider["type"]) {
    read_early_omi_shape(collider, physics);
  } else if (holds_index(collider["collider"])) {
    const JsonField list = root_["extensions"]["OMI_collider"]["colliders"];
    read_early_omi_shape(list.at(collider["collider"].index_in(list)), physics);
  }
  return physics;
}

void Physics::read_khronos(const JsonField& extension, NodePhysics& physics) {
  physics.is_body = static_cast<bool>(extension["motion"]);
  physics.is_trigger = static_cast<bool>(extension["trigger"]);
  physics.trigger = khronos_geometry(extension["trigger"]);
  const JsonField collider = extension["collider"];
  physics.collider = khronos_geometry(collider);
  if (collider && !physics.collider) {
    (collider["geometry"] ? collider["geometry"] : collider).fail("must name a shape, a mesh or a node");
  }
}

std::optional<GltfCollider> Physics::khronos_geometry(const JsonField& owner) {
  const JsonField geometry = owner["geometry"] ? owner["geometry"] : owner;
  std::optional<GltfCollider> found;
  if (const JsonField shape = geometry["shape"]) {
    found = collider_of(listed_shape(shape, {"KHR_implicit_shapes", "KHR_collision_shapes"}));
  } else if (const JsonField mesh = geometry["mesh"]) {
    found = GltfCollider{.field = geometry, .mesh = mesh};
  } else if (const JsonField node = geometry["node"]) {
    found = GltfCollider{.field = geometry, .node = node};
  }
  if (found && geometry["convexHull"].flag()) found->is_convex = true;
  return found;
}

void Physics::read_omi_body(const JsonField& extension, NodePhysics& physics) {
  const JsonField type = extension["motion"] ? extension["motion"]["type"] : extension["type"];
  // A collider with no shape gathers those of its descendants.
  const JsonField shape = extension["collider"]["shape"];
  physics.is_body = extension["motion"] || type || (extension["collider"] && !holds_index(shape));
  physics.is_trigger = extension["trigger"] || type.text_or("") == "trigger";
  if (const JsonField volume = extension["trigger"]["shape"]; holds_index(volume)) {
    physics.trigger = collider_of(listed_shape(volume, {"OMI_physics_shape", "KHR_implicit_shapes"}));
  }
  if (!holds_index(shape)) return;
  physics.collider = collider_of(listed_shape(shape, {"OMI_physics_shape", "KHR_implicit_shapes"}));
}

void Physics::read_early_omi_shape(const JsonField& shape, NodePhysics& physics) {
  const JsonField stated = shape["isTrigger"] ? shape["isTrigger"] : sizes_of(shape)["isTrigger"];
  if (stated ? stated.flag() : physics.is_trigger) {
    physics.is_trigger = true;
    physics.trigger = collider_of(shape);
    return;
  }
  physics.collider = collider_of(shape);
  physics.collider->follows_body = !stated;
}

// From the first of the extensions that the document has.
JsonField Physics::listed_shape(const JsonField& reference, std::initializer_list<const char*> extensions) const {
  const auto list_of = [&](const char* extension) { return root_["extensions"][extension]["shapes"]; };
  const auto* found = std::find_if(extensions.begin(), extensions.end(),
                                   [&](const char* extension) { return static_cast<bool>(list_of(extension)); });
  const JsonField list = list_of(found != extensions.end() ? *found : *extensions.begin());
  return list.at(reference.index_in(list));
}

GltfCollider Physics::collider_of(const JsonField& shape) {
  const std::string_view type = shape["type"].text();
  const JsonField sizes = sizes_of(shape);
  if (type == "convex" || type == "hull") return {.field = shape, .mesh = sizes["mesh"], .is_convex = true};
  if (type == "trimesh" || type == "mesh") {
    return {.field = shape, .mesh = sizes["mesh"], .is_convex = sizes["convexHull"].flag()};
  }
  auto known = shapes_.find(shape.path());
  if (known == shapes_.end()) known = shapes_.emplace(shape.path(), geometry_of(shape, type, sizes)).first;
  return {.field = shape,
          .shape = &known->second,
          .is_infinite_in_x = type == "plane" && !sizes["sizeX"],
          .is_infinite_in_z = type == "plane" && !sizes["sizeZ"]};
}

}  // namespace surefoot::import
