#include <cstdint>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "objects.hpp"
#include "sized_structs.hpp"
#include "surefoot/model.hpp"
#include "values.hpp"

using namespace surefoot;
using namespace surefoot::c_api;

namespace {

MeshMaterials materials_from(const surefoot_mesh_materials* given, size_t triangle_count) {
  MeshMaterials materials;
  if (given == nullptr) return materials;
  for (const char* name : array_at(given->names, given->name_count, "names"))
    materials.names.emplace_back(&deref(name, "names"));
  const auto of_triangle = array_at(given->of_triangle, triangle_count, "of_triangle");
  materials.of_triangle.assign(of_triangle.begin(), of_triangle.end());
  return materials;
}

void require_mesh_counts(size_t vertex_count, size_t triangle_count) {
  require(triangle_count <= Mesh::max_triangles, "triangle_count", "must be at most 2^26", ErrorCode::over_limit);
  require(vertex_count <= 3 * Mesh::max_triangles, "vertex_count", "must be at most 3 * 2^26", ErrorCode::over_limit);
}

HookedVector<Vec3> points_from(const double* coordinates, size_t count) {
  const auto numbers = array_at(coordinates, 3 * count, "coordinates");
  HookedVector<Vec3> points(count);
  for (size_t at = 0; at < count; ++at) points[at] = {numbers[3 * at], numbers[3 * at + 1], numbers[3 * at + 2]};
  return points;
}

void create_mesh(const double* coordinates, size_t vertex_count, const uint32_t* indices, size_t triangle_count,
                 surefoot_mesh* mesh, const surefoot_mesh_materials* materials = nullptr) {
  require_mesh_counts(vertex_count, triangle_count);
  const HookedVector<Vec3> vertices = points_from(coordinates, vertex_count);
  const auto corners = array_at(indices, 3 * triangle_count, "indices");
  HookedVector<IndexedTriangle> triangles(triangle_count);
  for (size_t at = 0; at < corners.size(); ++at) triangles[at / 3][at % 3] = corners[at];
  create_handle(mesh, value_or_throw(Mesh::build(vertices, triangles, materials_from(materials, triangle_count))));
}

MeshBuffers buffers_from(const surefoot_mesh_buffers& given) {
  constexpr size_t max_stride = 4096;
  require_mesh_counts(given.vertex_count, given.triangle_count);
  require(given.index_size == 2 || given.index_size == 4, "index_size", "must be 2 or 4");
  require(given.stride <= max_stride, "stride", "must be at most 4096");
  MeshBuffers buffers{array_at(given.positions, given.vertex_count, "positions").data(), given.vertex_count,
                      given.stride};
  if (given.index_size == 2) {
    buffers.indices = array_at(static_cast<const uint16_t*>(given.indices), 3 * given.triangle_count, "indices");
  } else {
    buffers.indices = array_at(static_cast<const uint32_t*>(given.indices), 3 * given.triangle_count, "indices");
  }
  return buffers;
}

void load_mesh(const char* path, const FileSourcePtr& files, surefoot_mesh* handle) {
  const Model model = value_or_throw(load_model(path_from(path), files), SUREFOOT_ERROR_FILE);
  const Result<Mesh> mesh = collision_mesh(model);
  if (!mesh) fail(SUREFOOT_ERROR_FILE, path, mesh.error().message, mesh.error().code);
  create_handle(handle, *mesh, model);
}

template <class Triangles>
void list_triangles(const Triangles& surface, const OutputList<surefoot_triangle>& list, size_t capacity) {
  const auto convert = [](const Triangle& one) { return to_c(one); };
  list.fill(capacity > 0 ? surface.triangles() : std::vector<Triangle>(), surface.triangle_count(), convert);
}

Stroke stroke_from(const surefoot_stroke& stroke) {
  static_assert(SUREFOOT_BRUSH_FILL == static_cast<int>(Brush::fill));
  require(stroke.brush <= SUREFOOT_BRUSH_FILL, "brush", "is not a surefoot_brush");
  return {.brush = static_cast<Brush>(stroke.brush),
          .position = from_c(stroke.position, "position"),
          .end = stroke.has_end ? std::optional(from_c(stroke.end, "end")) : std::nullopt,
          .radius = number_from(stroke.radius, "radius"),
          .strength = number_from(stroke.strength, "strength"),
          .hardness = number_from(stroke.hardness, "hardness")};
}

}  // namespace

surefoot_status surefoot_mesh_create(const float* coordinates, size_t vertex_count, const uint32_t* indices,
                                     size_t triangle_count, surefoot_mesh* mesh) {
  return guarded(__func__, [&] {
    require_mesh_counts(vertex_count, triangle_count);
    const MeshBuffers buffers{.positions = array_at(coordinates, 3 * vertex_count, "coordinates").data(),
                              .vertex_count = vertex_count,
                              .indices = array_at(indices, 3 * triangle_count, "indices")};
    create_handle(mesh, value_or_throw(Mesh::from_buffers(buffers)));
  });
}

surefoot_status surefoot_mesh_create_from_doubles(const double* coordinates, size_t vertex_count,
                                                  const uint32_t* indices, size_t triangle_count, surefoot_mesh* mesh) {
  return guarded(__func__, [&] { create_mesh(coordinates, vertex_count, indices, triangle_count, mesh); });
}

surefoot_status surefoot_mesh_create_with_materials(const double* coordinates, size_t vertex_count,
                                                    const uint32_t* indices, size_t triangle_count,
                                                    const surefoot_mesh_materials* materials, surefoot_mesh* mesh) {
  return guarded(__func__, [&] {
    create_mesh(coordinates, vertex_count, indices, triangle_count, mesh, &deref(materials, "materials"));
  });
}

surefoot_status surefoot_mesh_create_from_buffers(const surefoot_mesh_buffers* buffers,
                                                  const surefoot_mesh_materials* materials, surefoot_mesh* mesh) {
  return guarded(__func__, [&] {
    const surefoot_mesh_buffers given = read_sized(buffers, "buffers");
    const MeshBuffers checked = buffers_from(given);
    const MeshOptions options{given.clockwise, given.solid};
    create_handle(
        mesh, value_or_throw(Mesh::from_buffers(checked, materials_from(materials, given.triangle_count), options)));
  });
}

surefoot_status surefoot_mesh_create_hull(const double* coordinates, size_t point_count, surefoot_mesh* mesh) {
  return guarded(__func__, [&] {
    require(point_count <= Mesh::max_hull_points, "point_count", "must be at most 2^20", ErrorCode::over_limit);
    create_handle(mesh, value_or_throw(Mesh::hull(points_from(coordinates, point_count))));
  });
}

surefoot_status surefoot_mesh_create_cylinder(double radius, double height, surefoot_mesh* mesh) {
  return guarded(__func__, [&] { create_handle(mesh, value_or_throw(Mesh::cylinder(radius, height))); });
}

surefoot_status surefoot_mesh_create_ramp(surefoot_vec3 size, surefoot_mesh* mesh) {
  return guarded(__func__, [&] { create_handle(mesh, value_or_throw(Mesh::ramp(from_c(size, "size")))); });
}

surefoot_status surefoot_mesh_create_stairs(surefoot_vec3 size, uint32_t steps, surefoot_mesh* mesh) {
  return guarded(__func__, [&] { create_handle(mesh, value_or_throw(Mesh::stairs(from_c(size, "size"), steps))); });
}

surefoot_status surefoot_mesh_load(const char* path, surefoot_mesh* mesh) {
  return guarded(__func__, [&] { load_mesh(path, nullptr, mesh); });
}

surefoot_status surefoot_mesh_load_from(surefoot_files files, const char* path, surefoot_mesh* mesh) {
  return guarded(__func__, [&] { load_mesh(path, lookup(files).source, mesh); });
}

surefoot_status surefoot_mesh_list_files(surefoot_files files, const char* path, char* paths, size_t capacity,
                                         size_t* length) {
  return guarded(__func__, [&] {
    const auto listed = value_or_throw(list_model_files(path_from(path), lookup(files).source), SUREFOOT_ERROR_FILE);
    write_paths(listed, paths, capacity, length);
  });
}

surefoot_status surefoot_mesh_destroy(surefoot_mesh mesh) {
  return guarded(__func__, [&] { destroy(mesh); });
}

surefoot_status surefoot_mesh_get_triangles(surefoot_mesh mesh, surefoot_triangle* triangles, size_t capacity,
                                            size_t* count) {
  return guarded(__func__, [&] {
    list_triangles(lookup(mesh).mesh, {triangles, capacity, count, "triangles"}, capacity);
  });
}

surefoot_status surefoot_mesh_get_triangle(surefoot_mesh mesh, uint32_t index, surefoot_triangle* triangle,
                                           bool* found) {
  return guarded(__func__, [&] { write_triangle(lookup(mesh).mesh.triangle(index), triangle, found); });
}

surefoot_status surefoot_mesh_get_material(surefoot_mesh mesh, uint32_t index, char* name, size_t capacity,
                                           size_t* length) {
  return guarded(__func__, [&] { write_text(lookup(mesh).mesh.material(index), name, capacity, length); });
}

surefoot_status surefoot_mesh_get_trigger_count(surefoot_mesh mesh, uint32_t* count) {
  return guarded(__func__, [&] { deref(count, "count") = static_cast<uint32_t>(lookup(mesh).triggers.size()); });
}

surefoot_status surefoot_mesh_get_trigger_name(surefoot_mesh mesh, uint32_t index, char* name, size_t capacity,
                                               size_t* length) {
  return guarded(__func__, [&] { write_text(lookup(mesh).trigger_at(index).name, name, capacity, length); });
}

surefoot_status surefoot_mesh_create_from_trigger(surefoot_mesh mesh, uint32_t index, surefoot_mesh* hull) {
  return guarded(__func__, [&] {
    surefoot_mesh& made = deref(hull, "hull");
    made = make_handle<surefoot_mesh>(lookup(mesh).trigger_at(index).hull);
  });
}

surefoot_status surefoot_terrain_create(uint32_t columns, uint32_t rows, double spacing, const float* heights,
                                        surefoot_terrain* terrain) {
  return guarded(__func__, [&] {
    const TerrainGrid grid{columns, rows, spacing};
    throw_if_error(validate(grid));
    const auto samples = array_at(heights, size_t{columns} * rows, "heights");
    create_handle(terrain, value_or_throw(Terrain::from_heights(grid, samples)));
  });
}

surefoot_status surefoot_terrain_destroy(surefoot_terrain terrain) {
  return guarded(__func__, [&] { destroy(terrain); });
}

surefoot_status surefoot_terrain_apply(surefoot_terrain terrain, const surefoot_stroke* stroke) {
  return guarded(__func__, [&] {
    value_or_throw(lookup_mutable(terrain).terrain.apply(stroke_from(read_sized(stroke, "stroke"))));
  });
}

surefoot_status surefoot_terrain_get_triangles(surefoot_terrain terrain, surefoot_triangle* triangles, size_t capacity,
                                               size_t* count) {
  return guarded(__func__, [&] {
    list_triangles(lookup(terrain).terrain, {triangles, capacity, count, "triangles"}, capacity);
  });
}

surefoot_status surefoot_terrain_get_triangle(surefoot_terrain terrain, uint32_t index, surefoot_triangle* triangle,
                                              bool* found) {
  return guarded(__func__, [&] { write_triangle(lookup(terrain).terrain.triangle(index), triangle, found); });
}
