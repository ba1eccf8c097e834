#include "editor/tools/launch_preview.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

#include "base/linear.hpp"
#include "editor/tools/overlay.hpp"

namespace surefoot::editor {
namespace {

/// With more items selected, the flights would crowd the view and slow a drag.
constexpr std::size_t most_selected_for_flights = 8;

/// The middle of the pad's top if it is a solid, and otherwise of its base.
Vec3 take_off_from(const ToolContext& context, std::size_t pad) {
  const Bounds bounds = context.scene.bounds_of({ItemKind::object, pad});
  const Vec3 up = context.up_at(center_of(bounds));
  const Vec3 half = up * dot(half_size_of(bounds), absolute(up));
  return center_of(bounds) + (role_of(context.level().objects[pad]) == Role::solid ? half : -half);
}

/// One for each rule that launches the player at an object, if the rule or the object is selected.
std::vector<JumpArc> selected_flights(const ToolContext& context) {
  const Level& level = context.level();
  std::vector<JumpArc> flights;
  for (const Item& item : context.document.selection()) {
    for (std::size_t i = 0; i < level.rules.size(); ++i) {
      const LevelRule& rule = level.rules[i];
      if (!rule.launch || !rule.object) continue;
      const bool is_its_pad = item.kind == ItemKind::object && level.objects[item.index].name == *rule.object;
      if (!is_its_pad && item != Item{ItemKind::rule, i}) continue;
      const auto pad = std::ranges::find(level.objects, *rule.object, &LevelObject::name) - level.objects.begin();
      flights.push_back(launched_flight(context, take_off_from(context, static_cast<std::size_t>(pad)), *rule.launch));
    }
  }
  return flights;
}

}  // namespace

void LaunchPreview::show(const ToolContext& context, ToolOverlay& overlay) {
  const std::span<const Item> selection = context.document.selection();
  if (selection.size() > most_selected_for_flights) return;
  if (revision_ != context.document.revision() || !std::ranges::equal(selection, selection_)) {
    revision_ = context.document.revision();
    selection_.assign(selection.begin(), selection.end());
    flights_ = selected_flights(context);
  }
  for (const JumpArc& flight : flights_) {
    const viewer::Color color = flight.end == ArcEnd::falls ? colors::bad : colors::good;
    show_rise(context, flight, color, overlay);
    show_arc(context, flight, color, "launch: " + describe_end(context, flight), overlay);
  }
}

}  // namespace surefoot::editor
