#include <utility>

#include "base/linear.hpp"
#include "checker/gaps.hpp"
#include "checker/words.hpp"
#include "io/text.hpp"

namespace surefoot::checker {
namespace {

/// In body heights: half the usual radius. It lets a ramp stand for a flight of stairs.
constexpr double margin = 1.0 / 12;
/// In body heights: how far from a face the room in front of it begins.
constexpr double lift = margin / 16;

struct Solid {
  Subject& subject;
  ObjectIndex index;
  const Sides& sides;
};

/// Whether `test(stage, point)` holds at any stage of the movers, with the point carried along by its solid.
template <class Test>
bool at_any_stage(const Solid& solid, const SurfacePoint& point, const Test& test) {
  const MoverStages& stages = solid.subject.mover_stages();
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    if (test(stage, stages.carried(solid.index, point, stage))) return true;
  }
  return false;
}

/// Whether there is ever room beside a face, as there is not where two hulls meet or one rests on the floor.
bool can_be_touched(const Solid& solid, const SurfacePoint& point) {
  const double height = solid.subject.height();
  const auto has_room = [&](const Vec3& way) {
    const Vec3 beside = point.position + way * (lift * height);
    const auto is_clear = [&](std::size_t stage, const SurfacePoint& now) {
      return !solid.subject.mover_stages().ray_hits(stage, now.position, now.normal * (margin * height));
    };
    return !solid.sides.felt.holds(beside) && at_any_stage(solid, {beside, way}, is_clear);
  };
  return has_room(point.normal) || has_room(-point.normal);
}

/// Whether a standing body could ever be at a point. The crown of a tree needs no collision, and its trunk is no
/// ground.
bool is_near_ground(const Solid& solid, const SurfacePoint& point) {
  Subject& subject = solid.subject;
  return at_any_stage(solid, point, [&](std::size_t stage, const SurfacePoint& now) {
    const Frame frame = upright_frame(now.position, subject.up_at(now.position));
    const Vec3 down = frame.vector_to_world(unit_y * -subject.height());
    int over_ground = 0;
    for (const Vec3& way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
      over_ground += subject.mover_stages().ray_hits(stage, frame.to_world(way * (subject.height() / 3)), down) ? 1 : 0;
    }
    return over_ground >= 3;
  });
}

template <class Test>
Gaps gaps_of(const Solid& solid, const Side& side, const Piece& piece, const Side& other, const Test& matters) {
  return find_gaps(solid.subject, solid.index, side, piece, other, margin * solid.subject.height(), matters);
}

Finding finding_for(const Solid& solid, const Piece& piece, const Gaps& gaps) {
  Finding finding = gaps.finding(solid.subject, solid.index);
  if (!piece.name.empty()) finding.subject = "the part " + io::quote(piece.name) + " of " + finding.subject;
  return finding;
}

void find_unseen_collision(const Solid& solid, bool has_look, Findings& findings) {
  const auto matters = [&](const SurfacePoint& point) { return can_be_touched(solid, point); };
  for (const Piece* piece : solid.sides.felt.pieces()) {
    if (piece->drawn && !has_look) continue;
    const Gaps gaps = gaps_of(solid, solid.sides.felt, *piece, solid.sides.seen, matters);
    if (gaps.points.empty()) continue;
    Finding finding = finding_for(solid, *piece, gaps);
    finding.cause = "Its collision stands up to " + length_words(gaps.widest, solid.subject.height()) +
                    " off what is drawn, so the player " +
                    (solid.sides.seen.holds(gaps.points.front()) ? "sinks into it." : "is stopped by thin air.");
    finding.remedy = R"(Fit the collision to what is drawn. If it is an unseen wall, mark it as "intended".)";
    findings.push_back(std::move(finding));
  }
}

void find_unfelt_drawing(const Solid& solid, bool has_look, Findings& findings) {
  const auto matters = [&](const SurfacePoint& point) {
    return !solid.sides.felt.holds(point.position) && is_near_ground(solid, point);
  };
  for (const Piece* piece : solid.sides.seen.pieces()) {
    if (piece->collides && !has_look) continue;
    const Gaps gaps = gaps_of(solid, solid.sides.seen, *piece, solid.sides.felt, matters);
    if (gaps.points.empty()) continue;
    Finding finding = finding_for(solid, *piece, gaps);
    finding.cause = "It is drawn up to " + length_words(gaps.widest, solid.subject.height()) +
                    " beyond its collision, so the player passes through it.";
    finding.remedy = "Extend the collision to cover what is drawn.";
    findings.push_back(std::move(finding));
  }
}

void check_solid(Subject& subject, ObjectIndex index, Findings& findings) {
  const LevelObject& object = subject.level().objects[index];
  if (role_of(object) != Role::solid) return;
  const bool has_look = has_other_look(object);
  if (!has_look && !subject.figures().has_split_parts(object.shape)) return;
  const auto sides = sides_of(subject, index, findings);
  if (!sides) return;
  const Solid solid{subject, index, *sides};
  const std::size_t before = findings.size();
  find_unseen_collision(solid, has_look, findings);
  // A shifted collision has both faults, and one cause.
  if (findings.size() == before) find_unfelt_drawing(solid, has_look, findings);
}

}  // namespace

const Rule collision_mesh_rule{.about = {"collision_mesh", "collision that stands off what is drawn"},
                               .of_object = check_solid};

}  // namespace surefoot::checker
