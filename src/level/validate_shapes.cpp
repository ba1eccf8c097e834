#include <algorithm>

#include "collision/mesh/solids.hpp"
#include "level/build.hpp"
#include "level/checks.hpp"
#include "level/files.hpp"
#include "surefoot/model.hpp"

namespace surefoot::level {
namespace {

MaybeError check_radius(double radius, const JsonPath& shape) {
  if (radius > 0 && radius <= max_magnitude) return std::nullopt;
  return ValidationError{shape.field("radius"),
                         "must be above 0 and at most 1e12, but is " + io::format_number(radius)};
}

MaybeError check_shape_kind(const BoxShape& box, const JsonPath& path) {
  if (box.size.x >= 0 && box.size.y >= 0 && box.size.z >= 0) return std::nullopt;
  return ValidationError{path.field("size"), "no edge can be negative"};
}

MaybeError check_shape_kind(const BoxesShape& set, const JsonPath& path) {
  if (set.boxes.empty()) return ValidationError{path.field("boxes"), "must hold at least one box"};
  return check_each(set.boxes, path.field("boxes"), check_shape);
}

MaybeError check_shape_kind(const SphereShape& sphere, const JsonPath& path) {
  return check_radius(sphere.radius, path);
}

MaybeError check_shape_kind(const CapsuleShape& capsule, const JsonPath& path) {
  if (auto error = check_radius(capsule.radius, path)) return error;
  if (capsule.height >= 2 * capsule.radius && capsule.height <= max_magnitude) return std::nullopt;
  return ValidationError{
      path.field("height"),
      "is the whole capsule, so it must be from twice the radius to 1e12, but is " + io::format_number(capsule.height)};
}

MaybeError check_shape_kind(const MeshShape& mesh, const JsonPath& path) {
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    if (!in_bounds(mesh.vertices[i])) return ValidationError{path.field("vertices").item(i), out_of_bounds};
  }
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const std::uint32_t index = *std::max_element(mesh.triangles[i].begin(), mesh.triangles[i].end());
    if (index < mesh.vertices.size()) continue;
    return ValidationError{path.field("triangles").item(i),
                           "there is no vertex " + std::to_string(index) + ": the mesh has " +
                               std::to_string(mesh.vertices.size()) + ", numbered from 0"};
  }
  return std::nullopt;
}

/// The generator's message begins with the name of the field.
template <class Kind>
MaybeError check_surface(const Result<SolidSurface>& surface, const Kind& kind, const JsonPath& path) {
  return surface ? std::nullopt : locate_error(surface.error(), kind, path);
}

MaybeError check_shape_kind(const CylinderShape& cylinder, const JsonPath& path) {
  return check_surface(cylinder_surface(cylinder.radius, cylinder.height), cylinder, path);
}

MaybeError check_shape_kind(const HullShape& hull, const JsonPath& path) {
  for (std::size_t i = 0; i < hull.points.size(); ++i) {
    if (!in_bounds(hull.points[i])) return ValidationError{path.field("points").item(i), out_of_bounds};
  }
  return check_surface(hull_surface(hull.points), hull, path);
}

MaybeError check_shape_kind(const RampShape& ramp, const JsonPath& path) {
  return check_surface(ramp_surface(ramp.size), ramp, path);
}

MaybeError check_shape_kind(const StairsShape& stairs, const JsonPath& path) {
  return first_of({check_surface(stairs_surface(stairs.size, 1), stairs, path),
                   check_count(stairs.steps, 1, Mesh::max_steps, path, "steps")});
}

MaybeError check_shape_kind(const ModelShape& model, const JsonPath& path) {
  if (model.file.find('\0') == std::string::npos && is_model_file(path_of(model.file))) return std::nullopt;
  return ValidationError{path.field("file"), "must name a .glb, .gltf or .obj file, but is " + io::quote(model.file)};
}

MaybeError check_shape_kind(const ArcShape& arc, const JsonPath& path) {
  constexpr double whole_circle = 360;
  if (arc.span <= 0 || arc.span > whole_circle) {
    return ValidationError{path.field("span"),
                           "must be above 0 and at most 360 degrees, but is " + io::format_number(arc.span)};
  }
  return first_of({check_positive(arc.tunnel_radius, path, "tunnel_radius"), check_not_negative(arc.tube, path, "tube"),
                   check_not_negative(arc.clearance, path, "clearance")});
}

MaybeError check_heights(const TerrainShape& terrain, const std::vector<double>& heights, const JsonPath& path) {
  if (const auto wanted = static_cast<std::size_t>(terrain.columns * terrain.rows); heights.size() != wanted) {
    return ValidationError{path, "must hold columns x rows = " + std::to_string(wanted) + " numbers, but holds " +
                                     std::to_string(heights.size())};
  }
  const auto wrong = std::find_if(heights.begin(), heights.end(), [](double height) { return !in_bounds(height); });
  if (wrong == heights.end()) return std::nullopt;
  return ValidationError{path.item(wrong - heights.begin()), out_of_bounds};
}

MaybeError check_noise(const TerrainShape& terrain, const LevelNoise& noise, const JsonPath& path) {
  constexpr std::int64_t max_seed = 0xffffffff;
  if (auto error = check_numbers(noise, path)) return error;
  if (auto error = check_count(noise.seed.value_or(0), 0, max_seed, path, "seed")) return error;
  return locate_error(validate(grid_of(terrain), noise_of(noise)), noise, path);
}

MaybeError check_image(const LevelHeightImage& image, const JsonPath& path) {
  if (image.file.empty() || image.file.find('\0') != std::string::npos) {
    return ValidationError{path.field("file"), "must name a PNG or RAW file, but is " + io::quote(image.file)};
  }
  if (!in_bounds(image.low.value_or(0))) return ValidationError{path.field("low"), out_of_bounds};
  if (!in_bounds(image.high)) return ValidationError{path.field("high"), out_of_bounds};
  return std::nullopt;
}

MaybeError check_base(const TerrainShape& terrain, const JsonPath& path) {
  if ((terrain.heights && terrain.noise) || (terrain.image && (terrain.heights || terrain.noise))) {
    return ValidationError{path.field(terrain.image ? "image" : "noise"),
                           R"(a terrain has only one base: "heights", "noise" or "image")"};
  }
  if (terrain.heights) return check_heights(terrain, *terrain.heights, path.field("heights"));
  if (terrain.noise) return check_noise(terrain, *terrain.noise, path.field("noise"));
  if (terrain.image) return check_image(*terrain.image, path.field("image"));
  return std::nullopt;
}

MaybeError check_hole(const TerrainShape& terrain, const LevelHole& hole, const JsonPath& path) {
  if (auto error = check_count(hole.column, 0, terrain.columns - 2, path, "column")) return error;
  if (auto error = check_count(hole.row, 0, terrain.rows - 2, path, "row")) return error;
  return first_of({check_count(hole.columns.value_or(1), 1, terrain.columns - 1 - hole.column, path, "columns"),
                   check_count(hole.rows.value_or(1), 1, terrain.rows - 1 - hole.row, path, "rows")});
}

MaybeError check_shape_kind(const TerrainShape& terrain, const JsonPath& path) {
  if (auto error = locate_error(validate(grid_of(terrain)), terrain, path)) return error;
  if (auto error = check_base(terrain, path)) return error;
  const auto check = [&](const LevelHole& hole, const JsonPath& at) { return check_hole(terrain, hole, at); };
  if (auto error = check_each(terrain.holes, path.field("holes"), check)) return error;
  return check_each(terrain.strokes, path.field("strokes"), check_stroke);
}

}  // namespace

MaybeError check_stroke(const LevelStroke& stroke, const JsonPath& path) {
  return first_of({check_numbers(stroke, path), locate_error(validate(stroke_of(stroke)), stroke, path)});
}

MaybeError check_shape(const LevelShape& shape, const JsonPath& path) {
  const auto check = [&](const auto& kind) {
    const MaybeError error = check_numbers(kind, path);
    return error ? error : check_shape_kind(kind, path);
  };
  return std::visit(check, shape);
}

}  // namespace surefoot::level
