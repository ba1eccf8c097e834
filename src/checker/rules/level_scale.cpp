#include "base/linear.hpp"
#include "checker/format.hpp"
#include "checker/rule.hpp"

namespace surefoot::checker {
namespace {

/// In body lengths. Even one room is longer.
constexpr double least_size = 1.5;

void check_size(CheckContext& context, Findings& findings) {
  const World& world = context.game().world();
  const Bounds bounds = world_bounds(world);
  context.work_done += world.size();
  if (bounds.empty()) return;
  const double size = largest(bounds.high - bounds.low);
  if (size >= least_size * context.height()) return;
  findings.push_back(
      {.subject = "the level",
       .position = center_of(bounds),
       .cause = "All its solids together are " + format_length(size, context.height()) + " across, and the body is " +
                format_brief(context.height()) + " tall.",
       .remedy = "They may be in different units. Scale the level, or give the player its true height."});
}

}  // namespace

const RuleDefinition level_scale_rule{.info = {"level_scale", "a level that is hardly larger than the body"},
                                      .on_level = check_size};

}  // namespace surefoot::checker
