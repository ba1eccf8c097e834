#include <algorithm>
#include <cmath>

#include "level/checks.hpp"
#include "level/files.hpp"
#include "level/terrains.hpp"
#include "surefoot/model.hpp"

namespace surefoot::level {
namespace {

Found check_radius(double radius, const JsonPath& shape) {
  if (radius > 0 && radius <= max_magnitude) return std::nullopt;
  return ValidationError{shape.field("radius"),
                         "must be above 0 and at most 1e12, but is " + io::format_number(radius)};
}

Found check_kind(const BoxShape& box, const JsonPath& place) {
  if (box.size.x >= 0 && box.size.y >= 0 && box.size.z >= 0) return std::nullopt;
  return ValidationError{place.field("size"), "no edge can be negative"};
}

Found check_kind(const BoxesShape& set, const JsonPath& place) {
  if (set.boxes.empty()) return ValidationError{place.field("boxes"), "must hold at least one box"};
  for (std::size_t i = 0; i < set.boxes.size(); ++i) {
    const JsonPath at = place.field("boxes").item(i);
    if (auto found = first_of({check_numbers(set.boxes[i], at), check_kind(set.boxes[i], at)})) return found;
  }
  return std::nullopt;
}

Found check_kind(const SphereShape& sphere, const JsonPath& place) { return check_radius(sphere.radius, place); }

Found check_kind(const CapsuleShape& capsule, const JsonPath& place) {
  if (auto found = check_radius(capsule.radius, place)) return found;
  if (capsule.height >= 2 * capsule.radius && capsule.height <= max_magnitude) return std::nullopt;
  return ValidationError{
      place.field("height"),
      "is the whole capsule, so it must be from twice the radius to 1e12, but is " + io::format_number(capsule.height)};
}

Found check_kind(const MeshShape& mesh, const JsonPath& place) {
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    if (!in_bounds(mesh.vertices[i])) return ValidationError{place.field("vertices").item(i), out_of_bounds};
  }
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const std::uint32_t index = *std::max_element(mesh.triangles[i].begin(), mesh.triangles[i].end());
    if (index < mesh.vertices.size()) continue;
    return ValidationError{place.field("triangles").item(i),
                           "there is no vertex " + std::to_string(index) + ": the mesh has " +
                               std::to_string(mesh.vertices.size()) + ", numbered from 0"};
  }
  return std::nullopt;
}

Found check_kind(const ModelShape& model, const JsonPath& place) {
  if (model.file.find('\0') == std::string::npos && is_model_file(path_of(model.file))) return std::nullopt;
  return ValidationError{place.field("file"), "must name a .glb, .gltf or .obj file, but is " + io::quote(model.file)};
}

Found check_kind(const ArcShape& arc, const JsonPath& place) {
  constexpr double whole_circle = 360;
  if (arc.span <= 0 || arc.span > whole_circle) {
    return ValidationError{place.field("span"),
                           "must be above 0 and at most 360 degrees, but is " + io::format_number(arc.span)};
  }
  return first_of({check_above_zero(arc.tunnel_radius, place, "tunnel_radius"),
                   check_from_zero(arc.tube, place, "tube"), check_from_zero(arc.clearance, place, "clearance")});
}

Found check_heights(const TerrainShape& terrain, const std::vector<double>& heights, const JsonPath& place) {
  if (const auto wanted = static_cast<std::size_t>(terrain.columns * terrain.rows); heights.size() != wanted) {
    return ValidationError{place, "must hold columns x rows = " + std::to_string(wanted) + " numbers, but holds " +
                                      std::to_string(heights.size())};
  }
  const auto wrong = std::find_if(heights.begin(), heights.end(), [](double height) { return !in_bounds(height); });
  if (wrong == heights.end()) return std::nullopt;
  return ValidationError{place.item(wrong - heights.begin()), out_of_bounds};
}

Found check_noise(const TerrainShape& terrain, const LevelNoise& noise, const JsonPath& place) {
  constexpr std::int64_t greatest_seed = 0xffffffff;
  if (auto found = check_numbers(noise, place)) return found;
  if (auto found = check_count(noise.seed.value_or(0), 0, greatest_seed, place, "seed")) return found;
  return blame(validate(grid_of(terrain), noise_of(noise)), noise, place);
}

Found check_image(const LevelHeightImage& image, const JsonPath& place) {
  if (image.file.empty() || image.file.find('\0') != std::string::npos) {
    return ValidationError{place.field("file"), "must name a PNG or RAW file, but is " + io::quote(image.file)};
  }
  if (!in_bounds(image.low.value_or(0))) return ValidationError{place.field("low"), out_of_bounds};
  if (!in_bounds(image.high)) return ValidationError{place.field("high"), out_of_bounds};
  return std::nullopt;
}

Found check_base(const TerrainShape& terrain, const JsonPath& place) {
  if ((terrain.heights && terrain.noise) || (terrain.image && (terrain.heights || terrain.noise))) {
    return ValidationError{place.field(terrain.image ? "image" : "noise"),
                           R"(a terrain has only one base: "heights", "noise" or "image")"};
  }
  if (terrain.heights) return check_heights(terrain, *terrain.heights, place.field("heights"));
  if (terrain.noise) return check_noise(terrain, *terrain.noise, place.field("noise"));
  if (terrain.image) return check_image(*terrain.image, place.field("image"));
  return std::nullopt;
}

Found check_hole(const TerrainShape& terrain, const LevelHole& hole, const JsonPath& place) {
  if (auto found = check_count(hole.column, 0, terrain.columns - 2, place, "column")) return found;
  if (auto found = check_count(hole.row, 0, terrain.rows - 2, place, "row")) return found;
  return first_of({check_count(hole.columns.value_or(1), 1, terrain.columns - 1 - hole.column, place, "columns"),
                   check_count(hole.rows.value_or(1), 1, terrain.rows - 1 - hole.row, place, "rows")});
}

Found check_kind(const TerrainShape& terrain, const JsonPath& place) {
  if (auto found = blame(validate(grid_of(terrain)), terrain, place)) return found;
  if (auto found = check_base(terrain, place)) return found;
  for (std::size_t i = 0; i < terrain.holes.size(); ++i) {
    if (auto found = check_hole(terrain, terrain.holes[i], place.field("holes").item(i))) return found;
  }
  for (std::size_t i = 0; i < terrain.strokes.size(); ++i) {
    // There may be many thousands, so a place is spelt out only for the one that is wrong.
    if (check_stroke(terrain.strokes[i], {})) return check_stroke(terrain.strokes[i], place.field("strokes").item(i));
  }
  return std::nullopt;
}

}  // namespace

Found check_stroke(const LevelStroke& stroke, const JsonPath& place) {
  return first_of({check_numbers(stroke, place), blame(validate(stroke_of(stroke)), stroke, place)});
}

Found check_shape(const LevelShape& shape, const JsonPath& place) {
  const auto check = [&](const auto& kind) {
    const Found found = check_numbers(kind, place);
    return found ? found : check_kind(kind, place);
  };
  return std::visit(check, shape);
}

}  // namespace surefoot::level
