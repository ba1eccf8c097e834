#include "editor/model/block_set.hpp"

#include <algorithm>
#include <functional>

#include "base/linear.hpp"
#include "editor/model/blocks.hpp"
#include "editor/model/character_scale.hpp"

namespace surefoot::editor {
namespace {

/// A set is copied in every frame in which its handles show.
constexpr std::size_t max_set_size = 256;

double extent_along(const Bounds& box, int axis) { return component(box.high - box.low, axis); }

/// How far a box lies behind a face of a box that holds it.
double gap_to_face(const Bounds& inner, const Bounds& outer, const BoxFace& face) {
  return face.side * (plane_of(outer, face) - plane_of(inner, face));
}

}  // namespace

double plane_of(const Bounds& box, const BoxFace& face) {
  return component(face.side > 0 ? box.high : box.low, face.axis);
}

std::optional<BlockSet> BlockSet::of_selection(const EditorDocument& document) {
  const std::span<const Item> items = document.selection();
  if (items.size() > max_set_size) return std::nullopt;
  BlockSet set;
  for (std::size_t i = items.size(); i-- > 0;) {
    if (items[i].kind != ItemKind::object) continue;
    const LevelObject& object = document.level().objects[items[i].index];
    const auto own = block_bounds(object);
    if (!own) continue;
    if (set.members_.empty()) set.frame_ = frame_of(object);
    const auto bounds = reframed(*own, frame_of(object), set.frame_);
    if (!bounds) continue;
    set.members_.push_back({items[i].index, object, *bounds});
    set.bounds_ = merged(set.bounds_, *bounds);
  }
  if (set.members_.empty()) return std::nullopt;
  std::ranges::sort(set.members_, std::greater{}, &Member::index);
  return set;
}

double BlockSet::end_thickness(const BoxFace& face, double tolerance) const {
  double thickness = 0;
  for (const Member& member : members_) {
    const double extent = extent_along(member.bounds, face.axis);
    const bool is_thin = extent < extent_along(bounds_, face.axis) / 2 &&
                         extent < smallest(member.bounds.high - member.bounds.low) + tolerance;
    if (is_thin && gap_to_face(member.bounds, bounds_, face) < tolerance) thickness = std::max(thickness, extent);
  }
  return thickness;
}

std::vector<Edit> BlockSet::edits_for(const Level& level, const BoxFace& face, double distance, double min_size) const {
  const double tolerance = contact_tolerance(level);
  const double reach = end_thickness(face, tolerance) + tolerance;
  const auto stretches = [&](const Member& member) {
    return gap_to_face(member.bounds, bounds_, face) + extent_along(member.bounds, face.axis) > reach ||
           members_.size() == 1;
  };
  const auto follows = [&](const Member& member) {
    // A door in a side wall stays with its opening, even if that touches the end wall.
    const bool is_side_door = member.object.motion && stretches(member);
    return gap_to_face(member.bounds, bounds_, face) < (is_side_door ? tolerance : reach);
  };
  for (const Member& member : members_) {
    if (!follows(member) || !stretches(member)) continue;
    distance = std::max(distance, std::min(0.0, min_size - extent_along(member.bounds, face.axis)));
  }

  const double unit = finest_unit(level);
  const Vec3 shift = axis_vector(face.axis) * (face.side * round_to_unit(distance, unit));
  std::vector<Edit> edits;
  for (const Member& member : members_) {
    if (!follows(member)) continue;
    LevelObject object = member.object;
    if (shift != Vec3{} && stretches(member)) {
      Bounds bounds = member.bounds;
      (face.side > 0 ? bounds.high : bounds.low) += shift;
      object = resized(level, object, reframed(bounds, frame_, frame_of(object)).value_or(bounds));
    } else if (shift != Vec3{}) {
      const Vec3 offset = round_to_unit(rotate(frame_.rotation, shift), unit);
      object.position = rounded_sum(object.position.value_or(Vec3{}), offset, unit);
    }
    edits.emplace_back(Splice<LevelObject>{member.index, 1, {std::move(object)}});
  }
  return edits;
}

}  // namespace surefoot::editor
