#include "editor/tools/lane_handles.hpp"

#include <algorithm>

#include "level/lane_curve.hpp"

namespace surefoot::editor {
namespace {

/// In pixels.
constexpr double point_reach = 10;
constexpr double line_reach = 5;
constexpr viewer::Color lane_color{0.95F, 0.3F, 0.9F};

/// The middle line or an edge, with a place for each section. On the inside of a tight bend an edge would cross the
/// floor, and has none.
using LaneLine = std::vector<std::optional<Vec3>>;

bool is_on_floor_near(const level::LaneCurve& curve, std::size_t section, const Vec3& place) {
  constexpr std::size_t window = 3 * level::LaneCurve::sections_per_span;
  const std::size_t end = std::min(section + window, curve.sections().size() - 1);
  level::LanePlace nearest;
  for (std::size_t i = section - std::min(section, window); i < end; ++i) {
    if (const level::LanePlace other = curve.place_of(place, i); other.distance < nearest.distance) nearest = other;
  }
  return nearest.distance < 0.9 * curve.section_at(nearest.along).half_width;
}

/// `side` is -1 or 1 for an edge, and 0 for the middle. The line is lifted a little, to show above the floor.
LaneLine line_of(const ToolContext& context, const level::LaneCurve& curve, double side) {
  LaneLine line;
  for (const level::LaneSection& section : curve.sections()) {
    const Vec3 place = section.center + cross(curve.up(), section.forward) * (side * section.half_width) +
                       curve.up() * (context.character.height / 20);
    const bool is_shown = side == 0 || !is_on_floor_near(curve, line.size(), place);
    line.push_back(is_shown ? std::optional(place) : std::nullopt);
  }
  return line;
}

void show_line(const LaneLine& line, const viewer::Color& color, ToolOverlay& overlay) {
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    if (line[i] && line[i + 1]) overlay.depth_line(*line[i], *line[i + 1], color);
  }
}

bool is_hidden(const ToolContext& context, const Vec3& place, const ScreenPoint& pixel) {
  const auto solid = context.solid_at(pixel);
  const double margin = std::max(context.character.height / 2, 3 * line_reach * context.view.pixel_size_at(place));
  return solid && context.view.depth_of(solid->point) < context.view.depth_of(place) - margin;
}

/// Keeps the handle that is nearest to a pixel.
class LaneHandleSearch {
 public:
  LaneHandleSearch(const EditorCamera& view, const ScreenPoint& pixel, double reach)
      : view_(view), pixel_(pixel), least_(reach * view.density()) {}

  void try_point(const LaneHandle& handle) {
    const auto at = view_.pixel_of(handle.place);
    if (!at || pixels_between(*at, pixel_) >= least_) return;
    least_ = pixels_between(*at, pixel_);
    found = handle;
  }

  void try_line(LaneHandle::Kind kind, std::size_t lane, const LaneLine& line) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
      if (!line[i] || !line[i + 1]) continue;
      const auto from = view_.pixel_of(*line[i]);
      const auto to = view_.pixel_of(*line[i + 1]);
      if (!from || !to) continue;
      const ScreenPoint way = *to - *from;
      const ScreenPoint offset = pixel_ - *from;
      const double squared = way.x * way.x + way.y * way.y;
      const double share = squared > 0 ? std::clamp((offset.x * way.x + offset.y * way.y) / squared, 0.0, 1.0) : 0;
      try_point({kind, lane, (static_cast<double>(i) + share) / level::LaneCurve::sections_per_span,
                 *line[i] + (*line[i + 1] - *line[i]) * share});
    }
  }

  std::optional<LaneHandle> found;

 private:
  const EditorCamera& view_;
  ScreenPoint pixel_;
  double least_;
};

}  // namespace

std::optional<LaneHandle> lane_handle_at(const ToolContext& context, const ScreenPoint& pixel, bool is_lane_tool) {
  const std::vector<LevelLane>& lanes = context.level().lanes;
  LaneHandleSearch points(context.view, pixel, point_reach);
  LaneHandleSearch lines(context.view, pixel, line_reach);
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    for (std::size_t i = 0; i < lanes[lane].points.size(); ++i) {
      points.try_point({LaneHandle::Kind::point, lane, static_cast<double>(i), lanes[lane].points[i].position});
    }
    const level::LaneCurve curve(lanes[lane], context.level().up);
    for (const double side : {-1, 1}) lines.try_line(LaneHandle::Kind::edge, lane, line_of(context, curve, side));
    if (is_lane_tool) lines.try_line(LaneHandle::Kind::middle, lane, line_of(context, curve, 0));
  }
  if (points.found || !lines.found) return points.found;
  const bool is_offered = is_lane_tool || context.document.is_selected({ItemKind::lane, lines.found->lane}) ||
                          !is_hidden(context, lines.found->place, pixel);
  return is_offered ? lines.found : std::nullopt;
}

void show_lanes(const ToolContext& context, const std::optional<LaneHandle>& hovered, ToolOverlay& overlay) {
  const std::vector<LevelLane>& lanes = context.level().lanes;
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
    const level::LaneCurve curve(lanes[lane], context.level().up);
    const viewer::Color color = context.document.is_selected({ItemKind::lane, lane}) ? colors::selected : lane_color;
    const bool is_edge_hovered = hovered && hovered->lane == lane && hovered->kind == LaneHandle::Kind::edge;
    for (const double side : {-1, 1}) {
      show_line(line_of(context, curve, side), is_edge_hovered ? colors::highlighted : color, overlay);
    }
    show_line(line_of(context, curve, 0), faded(color, 0.45F), overlay);
    for (const LanePoint& point : lanes[lane].points) overlay.spot(point.position, color, 5);
  }
  if (hovered) overlay.spot(hovered->place, colors::highlighted, hovered->kind == LaneHandle::Kind::point ? 7 : 4);
}

}  // namespace surefoot::editor
