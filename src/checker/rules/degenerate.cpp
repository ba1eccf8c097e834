#include <utility>

#include "checker/rule.hpp"
#include "checker/words.hpp"
#include "io/text.hpp"

namespace surefoot::checker {
namespace {

constexpr std::size_t most_degenerate_spots = 256;

void report_degenerate(const Subject& subject, ObjectIndex index, const Mesh& mesh, const Dropped& dropped,
                       Findings& findings) {
  const LevelObject& object = subject.level().objects[index];
  const Transform transform = transform_of(object);
  Finding finding = subject.about(index);
  finding.position = transform_point(transform, dropped.middles.empty() ? Vec3{} : dropped.middles.front());
  const std::size_t stride = dropped.middles.size() / most_degenerate_spots + 1;
  for (std::size_t i = stride; i < dropped.middles.size(); i += stride) {
    finding.spots.push_back(transform_point(transform, dropped.middles[i]));
  }
  const bool is_one = mesh.dropped_count() == 1;
  finding.cause = "It has " + counted(mesh.dropped_count(), "triangle") + " with no area, which " +
                  (is_one ? "does" : "do") + " not collide.";
  const std::string first = is_one ? " That is" : " The first is";
  if (std::holds_alternative<MeshShape>(object.shape)) {
    finding.cause += first + " triangles[" + std::to_string(dropped.first) + "].";
    finding.remedy = "Give each triangle three corners that are not in one line, or take it out.";
  } else {
    if (!dropped.part.empty()) finding.cause += first + " in the part " + io::quote(dropped.part) + '.';
    finding.remedy = "In the modelling tool, merge vertices by distance and dissolve degenerate faces.";
  }
  findings.push_back(std::move(finding));
}

void check_mesh(Subject& subject, ObjectIndex index, Findings& findings) {
  const Object* solid = subject.solid_of(index);
  const Mesh* mesh = solid != nullptr ? std::get_if<Mesh>(&solid->shape) : nullptr;
  if (mesh == nullptr || mesh->dropped_count() == 0) return;
  const LevelShape& shape = subject.level().objects[index].shape;
  if (const auto* listed = std::get_if<MeshShape>(&shape)) {
    report_degenerate(subject, index, *mesh, dropped_from(*listed, *mesh), findings);
  } else if (const auto* model = std::get_if<ModelShape>(&shape)) {
    report_degenerate(subject, index, *mesh, subject.figures().dropped_from(*model, *mesh), findings);
  }
}

}  // namespace

const Rule degenerate_rule{.about = {"degenerate", "triangles with no area"}, .of_object = check_mesh};

}  // namespace surefoot::checker
