#include "editor/tools/stroke_writer.hpp"

#include <algorithm>

#include "level/lane_curve.hpp"

namespace surefoot::editor {
namespace {

/// The lane whose floor is nearest to a point, among those that shape the ground there.
std::optional<std::size_t> lane_under(const Level& level, const TerrainHit& hit) {
  if (!std::get<TerrainShape>(level.objects[hit.terrain.object].shape).lanes.value_or(true)) return std::nullopt;
  const std::vector<level::LaneCurve> curves = level::curves_of(level);
  std::optional<std::size_t> found;
  double least_gap = infinity;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const level::LanePlace place = curves[i].place_of(hit.terrain.to_world(hit.point));
    const double half_width = curves[i].section_at(place.along).half_width;
    const double gap = place.distance - half_width;
    if (!hit.terrain.pose.faces(curves[i].up()) || place.distance >= curves[i].banks().reach(half_width)) continue;
    if (gap < least_gap) found = i, least_gap = gap;
  }
  return found;
}

LevelStroke rounded_stroke(LevelStroke stroke, double unit) {
  stroke.position = round_to_unit(stroke.position, unit);
  if (stroke.end) stroke.end = round_to_unit(*stroke.end, unit);
  stroke.radius = round_to_digits(stroke.radius, 6);
  if (stroke.strength) stroke.strength = round_to_digits(*stroke.strength, 6);
  return stroke;
}

}  // namespace

StrokeWriter::StrokeWriter(ToolContext& context, const TerrainHit& start, Brush brush)
    : context_(context), seams_(context) {
  if (brush != Brush::cut && brush != Brush::fill) lane_ = lane_under(context.level(), start);
  for (const std::size_t object : seams_.joined_to(start.terrain.object)) {
    terrains_.push_back(*std::ranges::find(seams_.terrains(), object, &TerrainSampler::object));
  }
  sources_.resize(terrains_.size());
}

bool StrokeWriter::reaches(const LevelStroke& in_world, const Vec3& point) const {
  const Vec3 up = terrains_.front().pose.axis();
  const auto level_part = [&](const Vec3& vector) { return vector - up * dot(vector, up); };
  const Vec3 line = level_part(in_world.end.value_or(in_world.position) - in_world.position);
  const Vec3 offset = level_part(point - in_world.position);
  const double share = line == Vec3{} ? 0 : std::clamp(dot(offset, line) / dot(line, line), 0.0, 1.0);
  return length(offset - line * share) <= in_world.radius;
}

Edit StrokeWriter::lane_edit(const std::vector<LevelStroke>& more, std::size_t replaced) const {
  LevelLane lane = context_.level().lanes[*lane_];
  lane.strokes.resize(lane.strokes.size() - replaced);
  for (const LevelStroke& stroke : more) {
    lane.strokes.push_back(rounded_stroke(terrains_.front().pose.to_world(stroke), context_.fine_unit()));
  }
  return Splice<LevelLane>{*lane_, 1, {std::move(lane)}};
}

Edit StrokeWriter::terrain_edit(std::size_t terrain, const std::vector<LevelStroke>& more, std::size_t kept,
                                std::vector<std::size_t>& sources) const {
  const TerrainSampler& target = terrains_[terrain];
  const std::size_t removed = std::erase_if(sources, [&](std::size_t source) { return source >= kept; });
  std::vector<LevelStroke> own;
  for (std::size_t i = 0; i < more.size(); ++i) {
    const LevelStroke in_world = terrains_.front().pose.to_world(more[i]);
    const Vec3 middle = target.to_local(in_world.position);
    // The first terrain's holes count as part of it, so that they can be filled.
    const bool is_over_it = terrain == 0 ? horizontal(gaps_between(target.terrain.bounds(), {middle, middle})) == Vec3{}
                                         : !target.is_hole(middle);
    if (!is_over_it && terrains_.size() > 1 &&
        !seams_.has_seam_within(target.object, [&](const Vec3& point) { return reaches(in_world, point); })) {
      continue;
    }
    own.push_back(terrain == 0
                      ? more[i]
                      : rounded_stroke(target.pose.to_local(in_world), target.local_width(context_.fine_unit())));
    sources.push_back(kept + i);
  }
  const std::size_t count = std::get<TerrainShape>(context_.level().objects[target.object].shape).strokes.size();
  return SpliceStrokes{target.object, {count - removed, removed, std::move(own)}};
}

void StrokeWriter::add(const std::string& undo_name, std::vector<LevelStroke> more, std::size_t replaced) {
  std::vector<LevelStroke> in_world;
  in_world.reserve(more.size());
  for (const LevelStroke& stroke : more) in_world.push_back(terrains_.front().pose.to_world(stroke));
  std::vector<Edit> edits = seams_.stitching_for(context_.level(), [&](const Vec3& point) {
    return std::ranges::any_of(in_world, [&](const LevelStroke& stroke) { return reaches(stroke, point); });
  });
  const std::size_t kept = strokes_.size() - replaced;
  std::vector<std::vector<std::size_t>> sources = sources_;
  if (lane_) edits.push_back(lane_edit(more, replaced));
  for (std::size_t i = 0; !lane_ && i < terrains_.size(); ++i) edits.push_back(terrain_edit(i, more, kept, sources[i]));
  if (!context_.apply(undo_name, std::move(edits))) return;
  sources_ = std::move(sources);
  strokes_.resize(kept);
  std::ranges::move(more, std::back_inserter(strokes_));
}

}  // namespace surefoot::editor
