#include "base/linear.hpp"
#include "checker/rule.hpp"
#include "checker/words.hpp"

namespace surefoot::checker {
namespace {

/// In body lengths. Even one room is longer.
constexpr double least_size = 1.5;

void check_size(Subject& subject, Findings& findings) {
  const World& world = subject.game().world();
  Bounds bounds;
  for (const ObjectId id : world.objects()) {
    bounds = merged(bounds, bounds_of(world.find(id)->shape, world.find(id)->transform));
  }
  subject.effort += world.size();
  if (bounds.empty()) return;
  const double size = largest(bounds.high - bounds.low);
  if (size >= least_size * subject.height()) return;
  findings.push_back(
      {.subject = "the level",
       .position = center_of(bounds),
       .cause = "All its solids together are " + length_words(size, subject.height()) + " across, and the body is " +
                rounded(subject.height()) + " tall.",
       .remedy = "They may be in different units. Scale the level, or give the player its true height."});
}

}  // namespace

const Rule level_scale_rule{.about = {"level_scale", "a level that is hardly larger than the body"},
                            .of_level = check_size};

}  // namespace surefoot::checker
