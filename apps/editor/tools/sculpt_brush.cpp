#include "editor/tools/sculpt_brush.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/linear.hpp"
#include "editor/scene/terrain_replay.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/stroke_writer.hpp"

namespace surefoot::editor {
namespace {

// Lengths here are in brush radii, and heights are for a strength of 1. This spacing makes an even ridge.
constexpr double dab_spacing = 0.25;
constexpr double dab_height = 0.1;
constexpr double rise_per_second = 0.6;
/// A pointer that moves less than this counts as held still.
constexpr double still_distance = 0.06;
/// Seconds that the pointer must rest before the brush repeats, so that every short click has the same effect.
constexpr double repeat_delay = 0.12;
/// A few milliseconds of work. The remaining dabs of a faster stroke wait for the next update.
constexpr double max_cells_per_update = 150'000;

Brush brush_for(Brush selected, bool is_reversed) {
  if (!is_reversed) return selected;
  if (selected == Brush::raise) return Brush::lower;
  if (selected == Brush::lower) return Brush::raise;
  return selected == Brush::cut ? Brush::fill : selected;
}

bool changes_holes(Brush brush) { return brush == Brush::cut || brush == Brush::fill; }
bool adds_height(Brush brush) { return brush == Brush::raise || brush == Brush::lower; }

/// One dab with the brush's settings, and no position yet.
LevelStroke dab_for(const BrushSettings& settings, Brush brush, const TerrainSampler& terrain) {
  const double radius = std::max(settings.radius, terrain.spacing() / terrain.local_width(1));
  LevelStroke dab{.brush = brush, .radius = round_to_digits(terrain.local_width(radius), 3)};
  if (changes_holes(brush)) return dab;
  const bool levels = brush == Brush::flatten || brush == Brush::ramp;
  dab.hardness = round_to_unit(levels ? settings.level_hardness : settings.hardness, 0.01);
  if (brush == Brush::ramp) return dab;
  const double height = terrain.local_height(radius * dab_height);
  dab.strength = round_to_digits(settings.strength * (adds_height(brush) ? height : 1), 3);
  return dab;
}

/// `center` and the dab are in the space of `terrain`.
void show_brush(const ToolContext& context, const TerrainSampler& terrain, const LevelStroke& dab, const Vec3& center,
                ToolOverlay& overlay) {
  const std::vector<TerrainSampler> terrains = all_terrains(context);
  const auto on_ground = [&](const Vec3& point) {
    for (const TerrainSampler& other : terrains) {
      const Vec3 there = other.to_local(terrain.to_world(point));
      if (terrain.is_hole(point) && !other.is_hole(there)) return other.to_world(other.ground_at(there));
    }
    return terrain.to_world(terrain.ground_at(point));
  };
  const bool takes_away = dab.brush == Brush::lower || dab.brush == Brush::cut;
  const viewer::Color color = takes_away ? colors::bad : colors::highlighted;
  const auto show_ring = [&](double radius, const viewer::Color& ring_color) {
    std::vector<Vec3> points = circle_points(center, {radius, 0, 0}, {0, 0, radius});
    for (Vec3& point : points) point = on_ground(point);
    overlay.depth_line(points, ring_color);
  };
  show_ring(dab.radius, color);
  if (dab.hardness) show_ring(dab.radius * *dab.hardness, faded(color, 0.5F));
  overlay.spot(on_ground(center), color, 2.5);
}

/// The pointer is cast against the terrain as it was at the press. Otherwise a growing hill would move the brush.
class TerrainDrag : public ToolDrag {
 public:
  TerrainDrag(ToolContext& context, const TerrainHit& start, Brush brush)
      : context(context),
        terrain(start.terrain),
        first_dab(dab_for(context.settings.brush, brush, terrain)),
        writer_(context, start, brush) {
    first_dab.position = rounded(start.point);
  }

  [[nodiscard]] std::string undo_name() const final {
    constexpr std::array names{"Raise", "Lower", "Smooth", "Flatten", "Ramp", "Cut a hole", "Fill a hole"};
    return names[static_cast<std::size_t>(first_dab.brush)];
  }

 protected:
  /// Those that this drag has added.
  [[nodiscard]] const std::vector<LevelStroke>& strokes() const { return writer_.strokes(); }
  [[nodiscard]] std::size_t count() const { return strokes().size(); }

  /// The point under a pixel, on any terrain that the drag can reach, in the space of the one that it began on.
  [[nodiscard]] std::optional<Vec3> point_at(const ScreenPoint& pixel) const {
    const auto hit = pick_terrain(writer_.terrains(), context.view.ray_through(pixel), changes_holes(first_dab.brush));
    if (!hit) return std::nullopt;
    return hit->terrain.object == terrain.object ? hit->point : terrain.to_local(hit->terrain.to_world(hit->point));
  }
  [[nodiscard]] bool can_reach(std::size_t object) const {
    return std::ranges::find(writer_.terrains(), object, &TerrainSampler::object) != writer_.terrains().end();
  }

  [[nodiscard]] Vec3 rounded(const Vec3& point) const {
    const double unit = std::min(first_dab.radius / 50, terrain.spacing() / 4);
    return {round_to_unit(point.x, unit), round_to_unit(point.y, terrain.local_height(context.fine_unit())),
            round_to_unit(point.z, unit)};
  }

  /// Appends strokes, in place of the last `replaced`.
  void add_strokes(std::vector<LevelStroke> more, std::size_t replaced = 0) {
    writer_.add(undo_name(), std::move(more), replaced);
  }

  void show_brush_at(const Vec3& point, ToolOverlay& overlay) const {
    if (const auto now = sampler_of(context, terrain.object)) show_brush(context, *now, first_dab, point, overlay);
  }

  ToolContext& context;
  const TerrainSampler terrain;
  /// The dab at the press.
  LevelStroke first_dab;

 private:
  StrokeWriter writer_;
};

class SculptDrag final : public TerrainDrag {
 public:
  SculptDrag(ToolContext& context, const TerrainHit& start, Brush brush)
      : TerrainDrag(context, start, brush), pointer_(first_dab.position), last_(pointer_) {}

  void update(const InputState& input, double seconds) override {
    if (count() == 0) add_strokes({dab_at(last_)});
    const auto point = point_at(input.pointer);
    if (point) pointer_ = rounded(*point);
    const double cells = square(2 * first_dab.radius / terrain.spacing() + shared_tile_side);
    if (stroke_to_pointer(1 + static_cast<std::size_t>(max_cells_per_update / cells))) {
      held_seconds_ = 0;
    } else if (point && seconds > 0) {
      hold_still(seconds);
    }
  }

  void finish() override { stroke_to_pointer(std::numeric_limits<std::size_t>::max()); }
  void show(ToolOverlay& overlay) const override { show_brush_at(pointer_, overlay); }

 private:
  /// How far the last dab is behind the pointer, in brush radii.
  [[nodiscard]] double lag() const { return length(horizontal(pointer_ - last_)) / first_dab.radius; }

  [[nodiscard]] LevelStroke dab_at(const Vec3& point) const {
    LevelStroke dab = first_dab;
    // Only flattening uses the height, and it keeps the height of the press.
    dab.position = rounded({point.x, dab.brush == Brush::flatten ? dab.position.y : 0, point.z});
    return dab;
  }

  /// Adds at most `most` dabs on the way to the pointer, and returns whether it added any.
  bool stroke_to_pointer(std::size_t most) {
    std::vector<LevelStroke> dabs;
    while (lag() >= dab_spacing && dabs.size() < most) {
      if (changes_holes(first_dab.brush)) {
        dabs.push_back(dab_at(last_));
        dabs.back().end = dab_at(pointer_).position;
        last_ = pointer_;
      } else {
        last_ += (pointer_ - last_) * (dab_spacing / lag());
        dabs.push_back(dab_at(last_));
      }
    }
    if (dabs.empty()) return false;
    add_strokes(std::move(dabs));
    return true;
  }

  void hold_still(double seconds) {
    held_seconds_ += seconds;
    const Brush brush = first_dab.brush;
    const bool is_still = lag() <= still_distance;
    if (held_seconds_ < repeat_delay || count() == 0 || (is_still && changes_holes(brush))) return;
    if (is_still && adds_height(brush)) {
      // Strengthen the last stroke instead of adding more, so that a hill stays one line in the file.
      LevelStroke dab = strokes().back();
      const double rise = *first_dab.strength * (rise_per_second / dab_height) * seconds;
      dab.strength = round_to_digits(*dab.strength + rise, 5);
      add_strokes({dab}, 1);
      return;
    }
    last_ = pointer_;
    held_seconds_ = 0;
    add_strokes({dab_at(last_)});
  }

  Vec3 pointer_;
  Vec3 last_;
  double held_seconds_ = 0;
};

class RampDrag final : public TerrainDrag {
 public:
  RampDrag(ToolContext& context, const TerrainHit& start, const ScreenPoint& press)
      : TerrainDrag(context, start, Brush::ramp) {
    ramp_.position = place_at(press).value_or(ramp_.position);
  }

  void update(const InputState& input, double /*seconds*/) override {
    const auto point = place_at(input.pointer);
    if (!point || point == ramp_.end) return;
    const bool is_long = length(horizontal(*point - ramp_.position)) >= terrain.spacing();
    ramp_.end = is_long ? point : std::nullopt;
    if (is_long || count() > 0) add_strokes(is_long ? std::vector{ramp_} : std::vector<LevelStroke>{}, count());
  }

  void show(ToolOverlay& overlay) const override {
    show_brush_at(ramp_.position, overlay);
    if (!ramp_.end) return;
    show_brush_at(*ramp_.end, overlay);
    const Vec3 from = terrain.to_world(ramp_.position);
    const Vec3 to = terrain.to_world(*ramp_.end);
    const double slope = std::abs(90 - context.slope_of(to - from, from));
    const bool is_walked = slope <= context.character.max_slope;
    overlay.line(from, to, is_walked ? colors::good : colors::bad);
    overlay.label((from + to) / 2, format_degrees(slope) + (is_walked ? "" : ", too steep to walk"));
  }

 private:
  /// A ramp may end on any solid, such as a bridge.
  [[nodiscard]] std::optional<Vec3> place_at(const ScreenPoint& pixel) const {
    std::optional<Vec3> point = point_at(pixel);
    const auto other = context.solid_at(pixel, [&](std::size_t object) { return !can_reach(object); });
    if (other && (!point || other->distance < length(terrain.to_world(*point) - context.view.eye))) {
      point = terrain.to_local(other->point);
    }
    return point ? std::optional(rounded(*point)) : std::nullopt;
  }

  LevelStroke ramp_ = first_dab;
};

}  // namespace

std::unique_ptr<ToolDrag> begin_sculpt_drag(ToolContext& context, const InputState& input) {
  const Brush brush = brush_for(context.settings.brush.sculpt, input.shift);
  const auto spot = pick_terrain(all_terrains(context), context.view.ray_through(input.pointer), changes_holes(brush));
  if (!spot) {
    context.reject("There is no terrain under the pointer to sculpt.");
    return nullptr;
  }
  if (brush == Brush::ramp) return std::make_unique<RampDrag>(context, *spot, input.pointer);
  return std::make_unique<SculptDrag>(context, *spot, brush);
}

void show_sculpt_brush(const ToolContext& context, const InputState& input, ToolOverlay& overlay) {
  const Brush brush = brush_for(context.settings.brush.sculpt, input.shift);
  if (const auto spot =
          pick_terrain(all_terrains(context), context.view.ray_through(input.pointer), changes_holes(brush))) {
    show_brush(context, spot->terrain, dab_for(context.settings.brush, brush, spot->terrain), spot->point, overlay);
  }
}

std::string sculpt_hint(Brush brush) {
  constexpr std::array hints{"Hold or drag to raise the ground. Shift lowers it.",
                             "Hold or drag to lower the ground. Shift raises it.",
                             "Hold or drag to smooth the ground.",
                             "Drag to level the ground to the height at which you press.",
                             "Drag from one end of a ramp to the other.",
                             "Drag to cut a hole. Shift fills it again."};
  return hints[static_cast<std::size_t>(brush)];
}

}  // namespace surefoot::editor
