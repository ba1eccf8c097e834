#include "bench/subjects.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>

#include "scenes/building.hpp"
#include "scenes/hills.hpp"
#include "surefoot/model.hpp"

namespace surefoot::bench {
namespace {

struct Recipe {
  std::string name;
  std::function<Result<scenes::Scene>()> make;
};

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

Error unknown_scene(const std::string& name, std::span<const Recipe> recipes) {
  std::string message = "no scene is named '" + name + "'. There are:";
  for (const Recipe& recipe : recipes) message.append(" ").append(recipe.name);
  return {message};
}

}  // namespace

Result<std::vector<Subject>> choose_subjects(std::span<const std::string> model_files,
                                             std::span<const std::string> only) {
  std::vector<Recipe> recipes{{"hills-mesh", [] { return scenes::hills(); }},
                              {"building", [] { return scenes::building(); }}};
  for (const std::string& file : model_files) {
    recipes.push_back({std::filesystem::path(file).stem().string(), [file] { return load_scene(file); }});
  }
  for (const std::string& name : only) {
    if (std::ranges::count(recipes, name, &Recipe::name) == 0) return unknown_scene(name, recipes);
  }

  std::vector<Subject> subjects;
  for (const Recipe& recipe : recipes) {
    if (!only.empty() && std::ranges::count(only, recipe.name) == 0) continue;
    Result<scenes::Scene> scene = recipe.make();
    if (!scene) return scene.error();
    subjects.push_back({recipe.name, std::move(*scene)});
  }
  return subjects;
}

}  // namespace surefoot::bench
