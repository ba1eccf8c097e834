#include "editor/model/openings.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/linear.hpp"
#include "editor/model/blocks.hpp"
#include "editor/model/character_scale.hpp"
#include "editor/model/references.hpp"

namespace surefoot::editor {
namespace {

/// In character heights. Walls with a narrower gap between them count as back to back.
constexpr double max_wall_gap = 0.1;

/// The size of the space that two boxes share. It is negative on an axis where they are apart.
Vec3 overlap_of(const Bounds& a, const Bounds& b) { return lesser(a.high, b.high) - greater(a.low, b.low); }

/// Whether a box is at most half as thick along an axis as it is wide and tall.
bool is_wall_like(const Bounds& box, int axis) {
  const Vec3 size = box.high - box.low;
  return 2 * component(size, axis) <= std::min(component(size, (axis + 1) % 3), component(size, (axis + 2) % 3));
}

struct WallPiece {
  std::size_t object = 0;
  /// In the opening's frame.
  Bounds bounds;
};

/// The boxes of walls that the opening would meet if it had no end.
std::vector<WallPiece> pieces_in_line(const Level& level, const Opening& opening,
                                      const std::function<bool(std::size_t)>& may_cut) {
  const double tolerance = contact_tolerance(level);
  std::vector<WallPiece> pieces;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const LevelObject& object = level.objects[i];
    if (object.motion || !can_be_cut(object) || !may_cut(i)) continue;
    const Transform frame = frame_of(object);
    const auto whole = reframed(*block_bounds(object), frame, opening.frame);
    if (!whole) continue;
    for (const Bounds& box : boxes_of(object)) {
      const Bounds piece = *reframed(box, frame, opening.frame);
      Vec3 overlap = overlap_of(piece, opening.bounds);
      coordinate(overlap, opening.axis) = infinity;
      const bool is_wall = is_wall_like(*whole, opening.axis) || is_wall_like(piece, opening.axis);
      if (is_wall && smallest(overlap) > tolerance) pieces.push_back({i, piece});
    }
  }
  return pieces;
}

/// Adds what is left of a box. The vertical axis is split last, so that a doorway has two whole jambs and a lintel.
void subtract_box(Bounds box, const Bounds& hole, double tolerance, std::vector<Bounds>& remains) {
  if (smallest(overlap_of(box, hole)) <= tolerance) return remains.push_back(box);
  for (const int axis : {0, 2, 1}) {
    if (const double low = component(hole.low, axis); low > component(box.low, axis) + tolerance) {
      coordinate(remains.emplace_back(box).high, axis) = low;
      coordinate(box.low, axis) = low;
    }
    if (const double high = component(hole.high, axis); high < component(box.high, axis) - tolerance) {
      coordinate(remains.emplace_back(box).low, axis) = high;
      coordinate(box.high, axis) = high;
    }
  }
}

}  // namespace

bool can_be_cut(const LevelObject& object) {
  const bool has_boxes =
      std::holds_alternative<BoxShape>(object.shape) || std::holds_alternative<BoxesShape>(object.shape);
  return has_boxes && role_of(object) == Role::solid && block_bounds(object);
}

Opening through_adjoining_walls(const Level& level, Opening opening,
                                const std::function<bool(std::size_t object)>& may_cut) {
  const double gap = max_wall_gap * player_height(level);
  const int axis = opening.axis;
  std::vector<WallPiece> pieces = pieces_in_line(level, opening, may_cut);
  const auto adjoins = [&](const WallPiece& piece) {
    return component(overlap_of(piece.bounds, opening.bounds), axis) > -gap;
  };
  for (auto next = std::ranges::find_if(pieces, adjoins); next != pieces.end();
       next = std::ranges::find_if(pieces, adjoins)) {
    const Bounds both = merged(opening.bounds, next->bounds);
    coordinate(opening.bounds.low, axis) = component(both.low, axis);
    coordinate(opening.bounds.high, axis) = component(both.high, axis);
    if (std::ranges::find(opening.walls, next->object) == opening.walls.end()) opening.walls.push_back(next->object);
    pieces.erase(next);
  }
  return opening;
}

Result<std::vector<Edit>> cut_edits(const Level& level, const Opening& opening) {
  std::vector<std::size_t> walls = opening.walls;
  std::ranges::sort(walls, std::greater{});
  const double tolerance = contact_tolerance(level);
  std::vector<Edit> edits;
  for (const std::size_t index : walls) {
    LevelObject wall = level.objects[index];
    const auto hole = reframed(opening.bounds, opening.frame, frame_of(wall));
    if (!hole) continue;
    const std::vector<Bounds> boxes = boxes_of(wall);
    std::vector<Bounds> remains;
    for (const Bounds& box : boxes) subtract_box(box, *hole, tolerance, remains);
    if (remains == boxes) continue;
    if (remains.empty()) return Error{"nothing would be left of " + name_of(level, Item{ItemKind::object, index})};
    set_boxes(wall, remains, finest_unit(level));
    edits.emplace_back(Splice<LevelObject>{index, 1, {std::move(wall)}});
  }
  return edits;
}

std::vector<Edit> door_edits(const Level& level, const Opening& opening) {
  const LevelObject& wall = level.objects[opening.walls.front()];
  const double unit = finest_unit(level);
  Vec3 size = opening.bounds.high - opening.bounds.low;
  double& thickness = coordinate(size, opening.axis);
  thickness = std::min(thickness / 2, CharacterScale(level)(0.15));
  const int sideways = opening.axis == 0 ? 2 : 0;
  const Vec3 slide = rotate(opening.frame.rotation, axis_vector(sideways) * component(size, sideways));
  LevelObject door{.name = UniqueNames(level.objects).take("door"),
                   .shape = BoxShape{round_to_unit(size, unit)},
                   .position = round_to_unit(transform_point(opening.frame, center_of(opening.bounds)), unit),
                   .rotation = wall.rotation,
                   .motion = SlideMotion{round_to_unit(slide, unit), 1}};
  door.group = wall.group;
  const LevelRule rule{.on = GameEventType::use, .object = door.name, .open = door.name};
  return {Splice<LevelObject>{level.objects.size(), 0, {door}}, Splice<LevelRule>{level.rules.size(), 0, {rule}}};
}

}  // namespace surefoot::editor
