#include "checker/format.hpp"
#include "checker/rule.hpp"
#include "game/inspection.hpp"
#include "io/text.hpp"

namespace surefoot::checker {
namespace {

constexpr std::size_t most_degenerate_spots = 256;

void report_degenerate(const CheckContext& context, ObjectIndex index, const Mesh& mesh,
                       const DroppedTriangles& dropped, Findings& findings) {
  const LevelObject& object = context.level().objects[index];
  const Transform transform = transform_of(object);
  Finding& finding = findings.emplace_back(context.new_finding(index));
  finding.position = transform_point(transform, dropped.centroids.empty() ? Vec3{} : dropped.centroids.front());
  const std::size_t stride = dropped.centroids.size() / most_degenerate_spots + 1;
  for (std::size_t i = stride; i < dropped.centroids.size(); i += stride) {
    finding.spots.push_back(transform_point(transform, dropped.centroids[i]));
  }
  const bool is_one = mesh.dropped_count() == 1;
  finding.cause = "It has " + format_count(mesh.dropped_count(), "triangle") + " with no area, which " +
                  (is_one ? "does" : "do") + " not collide.";
  const std::string first = is_one ? " That is" : " The first is";
  if (std::holds_alternative<MeshShape>(object.shape)) {
    finding.cause += first + " triangles[" + std::to_string(dropped.first) + "].";
    finding.remedy = "Give each triangle three corners that are not in one line, or take it out.";
  } else {
    if (!dropped.part.empty()) finding.cause += first + " in the part " + io::quote(dropped.part) + '.';
    finding.remedy = "In the modelling tool, merge vertices by distance and dissolve degenerate faces.";
  }
}

void check_mesh(CheckContext& context, ObjectIndex index, Findings& findings) {
  const std::vector<ObjectId>& solids = game::object_info(context.game(), index).solids;
  const Mesh* mesh = solids.empty() ? nullptr : std::get_if<Mesh>(&context.game().world().find(solids[0])->shape);
  if (mesh == nullptr || mesh->dropped_count() == 0) return;
  const LevelShape& shape = context.level().objects[index].shape;
  if (const auto* listed = std::get_if<MeshShape>(&shape)) {
    report_degenerate(context, index, *mesh, dropped_triangles(*listed, *mesh), findings);
  } else if (const auto* model = std::get_if<ModelShape>(&shape)) {
    report_degenerate(context, index, *mesh, context.shape_cache().dropped_triangles(*model, *mesh), findings);
  }
}

}  // namespace

const RuleDefinition degenerate_rule{.info = {"degenerate", "triangles with no area"}, .on_object = check_mesh};

}  // namespace surefoot::checker
