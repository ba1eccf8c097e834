#include "checker/format.hpp"
#include "checker/surface_gaps.hpp"

namespace surefoot::checker {
namespace {

void check_pickup(CheckContext& context, ObjectIndex index, Findings& findings) {
  const LevelObject& object = context.level().objects[index];
  if (role_of(object) != Role::pickup || !look_changes_shape(object)) return;
  const auto shapes = object_shapes(context, index, findings);
  const SurfaceGaps gaps = shapes ? find_overhang(context, index, shapes->visual, shapes->collision) : SurfaceGaps{};
  if (gaps.points.empty()) return;
  Finding& finding = findings.emplace_back(gaps.finding(context, index));
  finding.cause = "It is drawn up to " + format_length(gaps.widest, context.height()) +
                  " beyond where it is taken, so the player can touch it and get nothing.";
  finding.remedy = R"(Grow its "shape" to hold all of its "look", or draw it smaller.)";
}

}  // namespace

const RuleDefinition pickup_hitbox_rule{.info = {"pickup_hitbox", "a pickup that is smaller than it looks"},
                                        .on_object = check_pickup};

}  // namespace surefoot::checker
