#include "editor/tools/jump_gauge.hpp"

#include <algorithm>
#include <utility>

#include "base/heading.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/snapping.hpp"

namespace surefoot::editor {
namespace {

/// More would leave the view, and take too long to simulate each time that the pointer moves.
constexpr int most_air_jumps = 8;

/// Each adds to the one before. Air jumps that go farthest wait until the feet are back at `landing_height`.
std::vector<JumpPlan> plans_for(const CharacterSettings& character, double landing_height) {
  JumpPlan plan;
  std::vector<JumpPlan> plans{plan};
  if (character.sprint_speed > 0) {
    plan.sprints = true;
    plans.push_back(plan);
  }
  if (character.air_jumps > 0) {
    plan.air_jumps = std::min(character.air_jumps, most_air_jumps);
    plans.push_back(plan);
    plan.air_jump_height = landing_height;
    plans.push_back(plan);
  }
  if (character.dash) {
    plan.dashes = true;
    plans.push_back(plan);
  }
  return plans;
}

std::string abilities_in(const JumpPlan& plan) {
  std::string text;
  const auto add = [&](const std::string& ability) { text += (text.empty() ? "" : " + ") + ability; };
  const std::string jump = plan.air_jump_height == infinity ? "air jump" : "late air jump";
  if (plan.sprints) add("sprint");
  if (plan.air_jumps > 0) add(plan.air_jumps == 1 ? jump : std::to_string(plan.air_jumps) + ' ' + jump + 's');
  if (plan.dashes) add("dash");
  return text;
}

/// The label for the end of a jump, and whether the jump succeeds.
std::pair<std::string, bool> describe_landing(const ToolContext& context, const JumpArc& jump,
                                              const std::optional<Vec3>& target) {
  if (!target) return {describe_end(context, jump), jump.end != ArcEnd::falls};
  const double body = context.character.height;
  const Vec3 up = context.up_at(jump.path.front());
  // It is enough to pass over the target, since a jump can be cut short.
  const Vec3 ahead = across(*target - jump.path.front(), up);
  const auto gets_there = [&](const Vec3& feet) {
    return dot(feet - *target, ahead) > -context.character.radius && dot(feet - *target, up) > -body / 50;
  };
  const bool is_good = std::ranges::any_of(jump.path, gets_there);
  if (jump.end == ArcEnd::falls) return {is_good ? "gets there if it is cut short" : "falls", is_good};
  if (jump.end != ArcEnd::lands) {
    // A mantle ends at the edge, from where the body walks on.
    const bool is_up = jump.end == ArcEnd::mantles && length(jump.path.back() - *target) < body;
    return {describe_end(context, jump), is_good || is_up};
  }
  const double spare = dot(jump.path.back() - *target, ahead);
  if (is_good)
    return {spare > 0 ? "gets there with " + format_units(spare, body) + " to spare" : "just gets there", true};
  return {spare < 0 ? format_units(-spare, body) + " short" : "too low", false};
}

/// Marks the highest ledge that the body can catch from the top of a jump.
void show_mantle(const ToolContext& context, const JumpArc& jump, ToolOverlay& overlay) {
  const CharacterSettings& character = context.character;
  const Vec3 up = context.up_at(jump.apex);
  const Vec3 ledge = jump.apex + up * character.mantle_height;
  overlay.depth_line(jump.apex, ledge, colors::path);
  overlay.ring(ledge, up, character.radius, colors::path);
  overlay.label(ledge, "mantle: a ledge " +
                           format_units(rise_of(context, jump) + character.mantle_height, character.height) + " high");
}

}  // namespace

JumpGauge::JumpGauge(const ToolContext& context, const CharacterState& body, const std::optional<Vec3>& target)
    : target_(target) {
  const double landing_height = target ? std::max(dot(*target - body.position, body.up), 0.0) : 0;
  for (const JumpPlan& plan : plans_for(context.character, landing_height)) {
    JumpArc arc = running_jump(context, body, plan);
    // A jump may end before it has used its last ability.
    if (jumps_.empty() || arc.path != jumps_.back().arc.path) jumps_.push_back({abilities_in(plan), std::move(arc)});
  }
}

void JumpGauge::show(const ToolContext& context, ToolOverlay& overlay) const {
  const JumpArc* highest = nullptr;
  for (const auto& [abilities, arc] : jumps_) {
    const auto [text, is_good] = describe_landing(context, arc, target_);
    const viewer::Color color = is_good ? colors::good : colors::bad;
    if (highest == nullptr || rise_of(context, arc) > rise_of(context, *highest) + context.character.height / 10) {
      highest = &arc;
      show_rise(context, arc, color, overlay);
    }
    const std::string prefix = abilities.empty() ? "" : abilities + ": ";
    show_arc(context, arc, color, prefix + text, overlay);
  }
  // A jump that has caught a ledge stopped short of its top, and shows the mantle itself.
  if (highest != nullptr && highest->end != ArcEnd::mantles && context.character.mantle_height > 0) {
    show_mantle(context, *highest, overlay);
  }
}

}  // namespace surefoot::editor
