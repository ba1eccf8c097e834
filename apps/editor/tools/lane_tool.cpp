#include "editor/tools/lane_tool.hpp"

#include <algorithm>
#include <cmath>

#include "editor/model/references.hpp"
#include "editor/tools/lane_carry.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/terrain_sampler.hpp"

namespace surefoot::editor {
namespace {

/// An edge that is taken within this share of the way from a point widens only that point.
constexpr double point_share = 0.2;

constexpr const char* reshape_hint = "Release to keep the lane's new shape. Ctrl switches the grid, Esc cancels.";

std::optional<std::size_t> selected_lane(const EditorDocument& document) {
  const std::span<const Item> selection = document.selection();
  const bool is_lane = selection.size() == 1 && selection.front().kind == ItemKind::lane;
  return is_lane ? std::optional(selection.front().index) : std::nullopt;
}

/// Labels each of the two stretches at a point that is too steep for the player.
void show_slopes(const ToolContext& context, const LevelLane& lane, std::size_t point, ToolOverlay& overlay) {
  for (std::size_t to = std::max<std::size_t>(point, 1); to <= point + 1 && to < lane.points.size(); ++to) {
    const Vec3& from = lane.points[to - 1].position;
    const Vec3 end = lane.points[to].position - context.up_at(from) * lane.points[to].ledge.value_or(0);
    const double slope = std::abs(90 - context.slope_of(end - from, from));
    if (end == from || slope <= context.character.max_slope) continue;
    overlay.line(from, end, colors::bad);
    overlay.label((from + end) / 2, format_degrees(slope) + ", too steep to walk");
  }
}

/// Reshapes a lane, and carries what stands along it. Until the pointer has moved it changes nothing.
class LaneReshapeDrag : public ToolDrag {
 public:
  LaneReshapeDrag(ToolContext& context, const LaneHandle& handle, const InputState& input)
      : context(context),
        handle(handle),
        press(input.pointer),
        original(context.level().lanes[handle.lane]),
        curve(original, context.level().up),
        carry_(context, handle.lane) {
    context.document.select({{ItemKind::lane, handle.lane}});
  }

  void update(const InputState& input, double /*seconds*/) final {
    has_moved_ = has_moved_ || context.view.is_drag(press, input.pointer);
    LevelLane lane = original;
    if (!has_moved_ || !reshape(lane, input) || lane.points == now().points) return;
    context.apply(undo_name(), carry_.edits_for(std::move(lane)));
  }

  [[nodiscard]] std::string hint() const final { return reshape_hint; }

  void finish() final {
    if (now().points == original.points) return;
    context.apply(undo_name(), carry_.final_edits_for(now()));
  }

 protected:
  /// Returns false if the pointer is nowhere that it can follow.
  virtual bool reshape(LevelLane& lane, const InputState& input) = 0;

  [[nodiscard]] const LevelLane& now() const { return context.level().lanes[handle.lane]; }
  /// How far the pointer has moved on the plane through the handle.
  [[nodiscard]] std::optional<Vec3> pointer_move(const ScreenPoint& pointer, const Vec3& normal) const {
    const auto from = context.view.ray_through(press).on_plane(handle.place, normal);
    const auto to = context.view.ray_through(pointer).on_plane(handle.place, normal);
    return from && to ? std::optional(*to - *from) : std::nullopt;
  }
  [[nodiscard]] double step_for(const InputState& input) const {
    const Snapping& snapping = context.settings.snapping;
    return snapping.to_grid != input.control ? snapping.grid_step : 0;
  }

  ToolContext& context;
  const LaneHandle handle;
  const ScreenPoint press;
  const LevelLane original;
  const level::LaneCurve curve;

 private:
  LaneCarry carry_;
  bool has_moved_ = false;
};

class LanePointDrag final : public LaneReshapeDrag {
 public:
  LanePointDrag(ToolContext& context, const LaneHandle& handle, const InputState& input)
      : LaneReshapeDrag(context, handle, input), raises_(input.shift) {}

  [[nodiscard]] std::string undo_name() const override {
    return raises_ ? "Raise a lane's point" : "Move a lane's point";
  }
  void show(ToolOverlay& overlay) const override {
    const Vec3& at = now().points[handle.point()].position;
    overlay.line(handle.place, at, colors::highlighted);
    overlay.label(at, format_units(length(at - handle.place), context.character.height));
    show_slopes(context, now(), handle.point(), overlay);
  }

 private:
  bool reshape(LevelLane& lane, const InputState& input) override {
    const Vec3& up = curve.up();
    // Seen from the side the level plane is edge on, so the point then moves across the view. In the front and side
    // views it also follows the pointer up and down.
    const bool is_level = !raises_ && std::abs(dot(context.view.ray_through(press).direction, up)) > 0.05;
    const auto move = pointer_move(input.pointer, is_level ? up : context.view.forward());
    if (!move) return false;
    const Vec3 rise = up * dot(*move, up);
    Vec3 delta = raises_ ? rise : *move;
    if (!raises_ && (is_level || !context.view.is_orthographic())) delta -= rise;
    const double step = step_for(input);
    delta = {snapped(delta.x, step), snapped(delta.y, step), snapped(delta.z, step)};
    Vec3& position = lane.points[handle.point()].position;
    position =
        rounded_sum(position, round_to_unit(delta, context.pointer_unit(handle.place)), finest_unit(context.level()));
    return true;
  }

  bool raises_;
};

class LaneEdgeDrag final : public LaneReshapeDrag {
 public:
  using LaneReshapeDrag::LaneReshapeDrag;

  [[nodiscard]] std::string undo_name() const override { return "Widen a lane"; }
  void show(ToolOverlay& overlay) const override {
    const level::LaneSection section = level::LaneCurve(now(), context.level().up).section_at(handle.along);
    const Vec3 half = cross(curve.up(), section.forward) * section.half_width;
    const double height = context.character.height;
    overlay.line(section.center - half, section.center + half, colors::highlighted);
    overlay.label(section.center,
                  format_units(2 * section.half_width, height) + ", " + format_bodies(2 * section.half_width, height));
  }

 private:
  bool reshape(LevelLane& lane, const InputState& input) override {
    const auto move = pointer_move(input.pointer, curve.up());
    if (!move) return false;
    const level::LaneSection section = curve.section_at(handle.along);
    const Vec3 side = cross(curve.up(), section.forward);
    const double outward = dot(*move, side) * (dot(handle.place - section.center, side) < 0 ? -1 : 1);
    const double width =
        round_to_unit(snapped(2 * (section.half_width + outward), step_for(input)), context.pointer_unit(handle.place));
    const double factor = std::max(width, context.character.radius) / (2 * section.half_width);
    for (std::size_t i = 0; i < lane.points.size(); ++i) {
      if (!input.shift && std::abs(static_cast<double>(i) - handle.along) >= 1 - point_share) continue;
      lane.points[i].width = round_to_digits(lane.points[i].width * factor, 4);
    }
    return true;
  }
};

/// Adds a point to a lane, or makes a lane of two, and keeps that point on the ground under the pointer.
class LaneDrawDrag final : public ToolDrag {
 public:
  /// `point` is the one of `lane` that follows the pointer. `index` may be just past the end of the level's lanes.
  LaneDrawDrag(ToolContext& context, std::size_t index, LevelLane lane, std::size_t point)
      : context_(context),
        terrains_(all_terrains(context)),
        index_(index),
        lane_(std::move(lane)),
        point_(point),
        is_new_(index == context.level().lanes.size()) {}

  [[nodiscard]] std::string undo_name() const override { return is_new_ ? "Draw a lane" : "Lengthen a lane"; }
  [[nodiscard]] std::string hint() const override { return "Release where the lane should end. Esc cancels."; }

  void update(const InputState& input, double /*seconds*/) override {
    const auto place = ground_under(context_, terrains_, input);
    const Vec3& neighbour = lane_.points[point_ == 0 ? 1 : point_ - 1].position;
    if (!place || length(*place - neighbour) < context_.character.radius) return;
    lane_.points[point_].position = *place;
    if (!context_.apply(undo_name(), {Splice<LevelLane>{index_, is_drawn() ? 1U : 0U, {lane_}}})) return;
    context_.document.select({{ItemKind::lane, index_}});
  }

  void finish() override {
    if (!is_drawn()) context_.reject("Drag along the ground to draw a lane.");
  }

  void show(ToolOverlay& overlay) const override {
    if (is_drawn()) show_slopes(context_, context_.level().lanes[index_], point_, overlay);
  }

  /// The terrains are as they were before the drag, or the lane would move the ground that it follows.
  static std::optional<Vec3> ground_under(const ToolContext& context, std::span<const TerrainSampler> terrains,
                                          const InputState& input) {
    const auto hit = pick_terrain(terrains, context.view.ray_through(input.pointer), false);
    if (!hit) return std::nullopt;
    const Vec3 place = hit->terrain.to_world(hit->point);
    return round_to_unit(place, context.pointer_unit(place));
  }

 private:
  [[nodiscard]] bool is_drawn() const { return index_ < context_.level().lanes.size(); }

  ToolContext& context_;
  std::vector<TerrainSampler> terrains_;
  std::size_t index_;
  LevelLane lane_;
  std::size_t point_;
  bool is_new_;
};

/// Inserts a point on the middle line, and then drags it.
class LaneInsertDrag final : public ToolDrag {
 public:
  LaneInsertDrag(ToolContext& context, const LaneHandle& handle) : context_(context), handle_(handle) {}

  [[nodiscard]] std::string undo_name() const override { return "Add a point to a lane"; }
  [[nodiscard]] std::string hint() const override { return reshape_hint; }

  void update(const InputState& input, double seconds) override {
    if (!std::exchange(has_begun_, true)) insert(input);
    if (drag_) drag_->update(input, seconds);
  }
  void finish() override {
    if (drag_) drag_->finish();
  }
  void show(ToolOverlay& overlay) const override {
    if (drag_) drag_->show(overlay);
  }

 private:
  void insert(const InputState& input) {
    LevelLane lane = context_.level().lanes[handle_.lane];
    const level::LaneSection section = level::LaneCurve(lane, context_.level().up).section_at(handle_.along);
    const std::size_t index = std::min(static_cast<std::size_t>(handle_.along) + 1, lane.points.size() - 1);
    const LanePoint point{round_to_unit(section.center, context_.pointer_unit(section.center)),
                          round_to_digits(2 * section.half_width, 3)};
    lane.points.insert(lane.points.begin() + static_cast<std::ptrdiff_t>(index), point);
    if (!context_.apply(undo_name(), {Splice<LevelLane>{handle_.lane, 1, {std::move(lane)}}})) return;
    drag_.emplace(context_,
                  LaneHandle{LaneHandle::Kind::point, handle_.lane, static_cast<double>(index), point.position}, input);
  }

  ToolContext& context_;
  LaneHandle handle_;
  bool has_begun_ = false;
  std::optional<LanePointDrag> drag_;
};

void remove_point(ToolContext& context, const LaneHandle& handle) {
  const std::string name = "Remove a point from a lane";
  LevelLane lane = context.level().lanes[handle.lane];
  if (lane.points.size() == 2)
    return context.reject("A lane needs two points. Select it and press Delete to remove it.");
  const bool is_end = handle.point() == 0 || handle.point() + 1 == lane.points.size();
  lane.points.erase(lane.points.begin() + static_cast<std::ptrdiff_t>(handle.point()));
  // What stood along an end that goes stays where it is.
  if (is_end) return void(context.apply(name, {Splice<LevelLane>{handle.lane, 1, {std::move(lane)}}}));
  const LaneCarry carry(context, handle.lane);
  const LaneCarry::AlongMap joined = [&](double along) {
    return along - std::clamp(along - handle.along + 1, 0.0, 2.0) / 2;
  };
  context.document.begin_transaction(name);
  if (context.apply(name, carry.edits_for(lane, joined))) context.apply(name, carry.final_edits_for(lane, joined));
  context.document.commit_transaction();
}

std::unique_ptr<ToolDrag> begin_drawing(ToolContext& context, const InputState& input) {
  const auto place = LaneDrawDrag::ground_under(context, all_terrains(context), input);
  if (!place) {
    context.reject("There is no terrain under the pointer to draw a lane on.");
    return nullptr;
  }
  const Level& level = context.level();
  const auto index = selected_lane(context.document);
  if (!index) {
    const LanePoint point{*place, CharacterScale(level)(4)};
    const LevelLane lane{.name = UniqueNames(level.lanes).take("lane"), .points = {point, point}};
    return std::make_unique<LaneDrawDrag>(context, level.lanes.size(), lane, 1);
  }
  LevelLane lane = level.lanes[*index];
  const bool is_at_start = length(*place - lane.points.front().position) < length(*place - lane.points.back().position);
  const LanePoint point{*place, (is_at_start ? lane.points.front() : lane.points.back()).width};
  const std::size_t at = is_at_start ? 0 : lane.points.size();
  lane.points.insert(lane.points.begin() + static_cast<std::ptrdiff_t>(at), point);
  return std::make_unique<LaneDrawDrag>(context, *index, std::move(lane), at);
}

}  // namespace

std::unique_ptr<ToolDrag> begin_lane_handle_drag(ToolContext& context, const LaneHandle& handle,
                                                 const InputState& input) {
  if (handle.kind == LaneHandle::Kind::point) return std::make_unique<LanePointDrag>(context, handle, input);
  if (handle.kind == LaneHandle::Kind::edge) return std::make_unique<LaneEdgeDrag>(context, handle, input);
  return std::make_unique<LaneInsertDrag>(context, handle);
}

std::unique_ptr<ToolDrag> begin_lane_drag(ToolContext& context, const InputState& input) {
  const auto handle = lane_handle_at(context, input.pointer, true);
  if (!handle) return begin_drawing(context, input);
  if (handle->kind != LaneHandle::Kind::point || !input.control) return begin_lane_handle_drag(context, *handle, input);
  remove_point(context, *handle);
  return nullptr;
}

std::string lane_hint(const ToolContext& context, const std::optional<LaneHandle>& hovered) {
  if (!hovered) {
    return selected_lane(context.document)
               ? "Click the ground to lengthen the lane. Ctrl+click removes a point, and Esc ends the lane."
               : "Drag along the ground to draw a lane, or take a point or an edge of one.";
  }
  if (hovered->kind == LaneHandle::Kind::point)
    return "Drag to move the bend, with all that stands along it. Shift raises it.";
  return hovered->kind == LaneHandle::Kind::edge ? "Drag to widen this stretch, or with Shift the whole lane."
                                                 : "Drag to add a point.";
}

}  // namespace surefoot::editor
