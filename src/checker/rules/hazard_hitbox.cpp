#include <algorithm>

#include "base/linear.hpp"
#include "checker/format.hpp"
#include "checker/surface_gaps.hpp"
#include "level/shapes.hpp"

namespace surefoot::checker {
namespace {

/// In body heights. Arms and clothes are drawn beyond the capsule, so a hit shape may be too.
constexpr double limb_margin = 1.0 / 6;

double reach_beyond_body(const LevelHitShape& shape, const CharacterSettings& settings) {
  const Capsule hit_shape = level::capsule_of(shape, {0, settings.height / 2, 0});
  const CharacterState upright{.height = settings.height};
  if (settings.has_box_body()) {
    const Bounds box = bounds_of(box_of(settings, upright));
    const Bounds hit = bounds_of(hit_shape);
    return largest(greater(box.low - hit.low, hit.high - box.high));
  }
  const Capsule body = body_of(settings, upright);
  const auto off_axis = [&](const Vec3& end) { return length(end - closest_point(end, Capsule{body.a, body.b, 0})); };
  return std::max(off_axis(hit_shape.a), off_axis(hit_shape.b)) + hit_shape.radius - body.radius;
}

void check_hit_shapes(CheckContext& context, Findings& findings) {
  const auto is_hazard = [](const LevelObject& object) { return role_of(object) == Role::hazard; };
  if (std::none_of(context.level().objects.begin(), context.level().objects.end(), is_hazard)) return;
  for (const LevelCharacter& character : context.level().characters) {
    const CharacterSettings settings = settings_of(character);
    const double beyond = character.hit_shape ? reach_beyond_body(*character.hit_shape, settings) : 0;
    if (beyond <= limb_margin * settings.height) continue;
    Finding& finding = findings.emplace_back(context.new_finding(character));
    finding.cause = R"(Its "hit_shape" reaches )" + format_length(beyond, settings.height) +
                    " beyond its body, so hazards hit it without touching.";
    finding.remedy = R"(Make the "hit_shape" no larger than the body, or leave it out.)";
  }
}

void check_hazard(CheckContext& context, ObjectIndex index, Findings& findings) {
  const LevelObject& object = context.level().objects[index];
  if (role_of(object) != Role::hazard || !look_changes_shape(object)) return;
  const auto shapes = object_shapes(context, index, findings);
  const SurfaceGaps gaps = shapes ? find_overhang(context, index, shapes->collision, shapes->visual) : SurfaceGaps{};
  if (gaps.points.empty()) return;
  Finding& finding = findings.emplace_back(gaps.finding(context, index));
  finding.cause = "It hits up to " + format_length(gaps.widest, context.height()) + " beyond what is drawn.";
  finding.remedy = R"(Shrink its "shape" to lie within its "look", or draw it larger.)";
}

}  // namespace

const RuleDefinition hazard_hitbox_rule{.info = {"hazard_hitbox", "a hazard that hits beyond what is drawn"},
                                        .on_level = check_hit_shapes,
                                        .on_object = check_hazard};

}  // namespace surefoot::checker
