#include "bench/subjects.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "scenes/builders.hpp"
#include "scenes/building.hpp"
#include "surefoot/model.hpp"

namespace surefoot::bench {
namespace {

/// In square metres. A runner then meets another about once a second.
constexpr double room_for_each = 4;

/// The parts that collide, as one mesh.
Result<scenes::Scene> load_scene(const std::string& file) {
  Result<Model> model = load_model(file);
  if (!model) return model.error();
  scenes::TriangleList list{std::move(model->vertices)};
  for (const ModelPart& part : model->parts) {
    const auto run = std::span(model->triangles).subspan(part.first_triangle, part.triangle_count);
    if (part.collides) list.triangles.insert(list.triangles.end(), run.begin(), run.end());
  }
  // A scene is trusted from here on.
  const Result<Mesh> mesh = Mesh::build(list.vertices, list.triangles);
  if (!mesh) return Error{file + ": " + mesh.error().message};
  if (mesh->triangle_count() == 0) return Error{file + ": no triangle collides"};
  return scenes::Scene{{{std::move(list)}}};
}

double crowd_width(std::size_t characters) {
  return std::ceil(std::sqrt(room_for_each * static_cast<double>(std::max<std::size_t>(characters, 16))));
}

/// Nobody may leave a crowd's ground, since a respawn could put one body into another.
Subject fenced(scenes::Scene ground, double width) {
  const double half = width / 2;
  for (const double side : {-half - 1, half}) {
    ground += scenes::block({side, -8, -half}, {side + 1, 12, half});
    ground += scenes::block({-half, -8, side}, {half, 12, side + 1});
  }
  return {.scene = std::move(ground), .company = Company::blocking};
}

Subject among_movers() {
  scenes::Platforms made = scenes::platforms();
  return {std::move(made.scene), std::move(made.movers)};
}

}  // namespace

std::vector<float> heights_of(const Terrain& terrain) {
  const TerrainGrid grid = terrain.grid();
  std::vector<float> heights;
  for (std::uint32_t row = 0; row < grid.rows; ++row) {
    for (std::uint32_t column = 0; column < grid.columns; ++column) heights.push_back(terrain.sample(column, row));
  }
  return heights;
}

scenes::Hills hills_of_width(double width) {
  const scenes::Hills usual;
  const double scale = width / (usual.cells * usual.cell_size);
  return {.cells = static_cast<int>(usual.cells * scale), .boxes = static_cast<int>(usual.boxes * scale * scale)};
}

Subject crowd_on_hills(std::size_t characters) {
  return fenced(scenes::hills(hills_of_width(crowd_width(characters))), crowd_width(characters));
}

Subject crowd_on_floor(std::size_t characters) {
  return fenced(scenes::flat_ground(crowd_width(characters) / 2), crowd_width(characters));
}

Result<std::vector<Recipe>> list_recipes(std::span<const std::string> model_files, std::size_t characters) {
  using Kind = Recipe::Kind;
  std::vector<Recipe> recipes{
      {"hills-mesh", Kind::hills, [] { return Subject{scenes::hills()}; }},
      // Jolt's height field is at its best with a power of two of samples.
      {"hills-terrain", Kind::terrain, [] { return Subject{scenes::terrain_hills({.cells = 511})}; }},
      {"building", Kind::boxes, [] { return Subject{scenes::building()}; }},
      {"movers", Kind::steps_only, among_movers},
      {"crowd", Kind::steps_only, [characters] { return crowd_on_hills(characters); }},
      {"crowd-floor", Kind::steps_only, [characters] { return crowd_on_floor(characters); }}};
  for (const std::string& file : model_files) {
    Result<scenes::Scene> scene = load_scene(file);
    if (!scene) return scene.error();
    recipes.push_back({std::filesystem::path(file).stem().string(), Kind::model,
                       [loaded = std::make_shared<scenes::Scene>(std::move(*scene))] { return Subject{*loaded}; }});
  }
  return recipes;
}

}  // namespace surefoot::bench
