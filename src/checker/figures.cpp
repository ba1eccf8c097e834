#include "checker/figures.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "collision/mesh/mesh_data.hpp"
#include "level/files.hpp"
#include "surefoot/model.hpp"

namespace surefoot::checker {

struct OpenModel {
  Result<Model> model;
  std::shared_ptr<const Figure> figure;
  std::optional<Dropped> dropped;
};

namespace {

bool is_split(const ModelPart& part) { return part.collides != part.drawn; }

void append(std::vector<Triangle>& triangles, const Model& model, const ModelPart& part) {
  for (const auto& [a, b, c] : std::span(model.triangles).subspan(part.first_triangle, part.triangle_count)) {
    triangles.push_back({model.vertices[a], model.vertices[b], model.vertices[c]});
  }
}

void add_piece(Figure& figure, const ModelPart& part, const std::vector<Triangle>& triangles) {
  const auto mesh = mesh_of(triangles);
  if (mesh && mesh->triangle_count() > 0) figure.push_back({part.name, *mesh, part.collides, part.drawn});
}

Figure pieces_of(const Model& model) {
  Figure figure;
  std::vector<Triangle> usual;
  for (const ModelPart& part : model.parts) {
    std::vector<Triangle> own;
    if (part.collides || part.drawn) append(is_split(part) ? own : usual, model, part);
    add_piece(figure, part, own);
  }
  add_piece(figure, {}, usual);
  return figure;
}

Result<Figure> pieces_of(const LevelShape& shape, Level alone) {
  Figure figure;
  if (const auto* arc = std::get_if<ArcShape>(&shape)) {
    add_piece(figure, {}, triangles_of(*arc));
    return figure;
  }
  alone.objects = {{.shape = shape}};
  const auto built = build_world(alone);
  if (!built) {
    // The place that the error names is in a level of one object, so only its cause is of use.
    const std::string& message = built.error().message;
    constexpr std::string_view place = "objects[0]: ";
    const std::size_t start = message.find(place);
    return Error{start == std::string::npos ? message : message.substr(start + place.size())};
  }
  for (const ObjectId id : built->world.objects()) figure.push_back({.shape = built->world.find(id)->shape});
  return figure;
}

std::vector<bool> kept_by(const Mesh& mesh) {
  std::vector<bool> kept(mesh.triangle_count() + mesh.dropped_count());
  mesh.data().for_each_triangle([&](const MeshLeaf& leaf, std::size_t index) { kept[leaf.source(index)] = true; });
  return kept;
}

void note(Dropped& dropped, const std::vector<Vec3>& vertices, const IndexedTriangle& corners, std::size_t index) {
  if (dropped.middles.empty()) dropped.first = index;
  dropped.middles.push_back((vertices[corners[0]] + vertices[corners[1]] + vertices[corners[2]]) / 3);
}

Dropped dropped_among(const Model& model, const std::vector<bool>& kept) {
  Dropped dropped;
  std::size_t index = 0;
  for (const ModelPart& part : model.parts) {
    for (std::size_t i = 0; part.collides && i < part.triangle_count && index < kept.size(); ++i) {
      if (kept[index++]) continue;
      if (dropped.middles.empty()) dropped.part = part.name;
      note(dropped, model.vertices, model.triangles[part.first_triangle + i], i);
    }
  }
  return dropped;
}

}  // namespace

Dropped dropped_from(const MeshShape& shape, const Mesh& mesh) {
  Dropped dropped;
  const std::vector<bool> kept = kept_by(mesh);
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (!kept[i]) note(dropped, shape.vertices, shape.triangles[i], i);
  }
  return dropped;
}

Figures::Figures(const Level& level) : home_{.file = level.file} {}

OpenModel& Figures::open(const ModelShape& shape) {
  std::shared_ptr<OpenModel>& known = models_[shape.file];
  if (!known) known = std::make_shared<OpenModel>(OpenModel{load_model(level::file_of(shape.file, home_))});
  return *known;
}

Result<std::shared_ptr<const Figure>> Figures::figure_of(const LevelShape& shape) {
  if (const auto* named = std::get_if<ModelShape>(&shape)) {
    OpenModel& opened = open(*named);
    if (!opened.model) return opened.model.error();
    if (!opened.figure) opened.figure = std::make_shared<const Figure>(pieces_of(*opened.model));
    return opened.figure;
  }
  auto figure = pieces_of(shape, home_);
  if (!figure) return figure.error();
  return std::make_shared<const Figure>(std::move(*figure));
}

bool Figures::has_split_parts(const LevelShape& shape) {
  const auto* named = std::get_if<ModelShape>(&shape);
  if (named == nullptr) return false;
  const Result<Model>& model = open(*named).model;
  return model && std::any_of(model->parts.begin(), model->parts.end(), is_split);
}

const Dropped& Figures::dropped_from(const ModelShape& shape, const Mesh& mesh) {
  OpenModel& opened = open(shape);
  if (!opened.dropped) opened.dropped = opened.model ? dropped_among(*opened.model, kept_by(mesh)) : Dropped{};
  return *opened.dropped;
}

}  // namespace surefoot::checker
