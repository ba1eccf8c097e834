#include "editor/tools/scatter_brush.hpp"

#include <algorithm>

#include "base/linear.hpp"
#include "editor/model/commands.hpp"
#include "editor/model/rounding.hpp"
#include "editor/tools/overlay.hpp"

namespace surefoot::editor {
namespace {

// In brush radii: how far the pointer must move before the next dab.
constexpr double shortest_dab = 0.5;
/// If the hit point jumps further than this, as over the brow of a hill, the gap is not painted.
constexpr double longest_dab = 3;

bool erases(const ToolContext& context, const InputState& input) {
  return context.settings.brush.erases != input.shift;
}

void show_brush_ring(const ToolContext& context, const ScreenPoint& pixel, bool is_erasing, ToolOverlay& overlay) {
  const auto pick = context.solid_at(pixel);
  if (!pick) return;
  const double radius = context.settings.brush.radius;
  const Vec3& normal = pick->normal;
  const Matrix axes = upright_frame({}, normal).axes();
  std::vector<Vec3> points = circle_points(pick->point, axes.x * radius, axes.z * radius);
  for (Vec3& point : points) {
    const auto ground = context.scene.world().cast_ray(point + normal * (radius / 2), normal * -radius);
    // A dab is a sphere, so it reaches less far over ground that falls away.
    if (ground && ground->fraction > 0) point = pick->point + normalized(ground->point - pick->point) * radius;
  }
  const viewer::Color color = is_erasing ? colors::bad : colors::highlighted;
  overlay.depth_line(points, color);
  overlay.spot(pick->point, color, 2.5);
}

class ScatterDrag final : public ToolDrag {
 public:
  ScatterDrag(ToolContext& context, const InputState& input)
      : context_(context),
        radius_(round_to_digits(context.settings.brush.radius, 3)),
        erases_(erases(context, input)),
        pointer_(input.pointer) {}

  void update(const InputState& input, double /*seconds*/) override {
    // Subdivide the pointer's movement, so that a quick stroke follows the ground as closely as a slow one.
    constexpr double max_parts = 16;
    const ScreenPoint from = std::exchange(pointer_, input.pointer);
    const double part = last_ ? shortest_dab * radius_ / context_.view.pixel_size_at(*last_) : 0;
    const auto parts = static_cast<int>(std::min(1 + pixels_between(from, pointer_) / std::max(part, 1.0), max_parts));
    std::vector<LevelDab> dabs;
    for (int i = 1; i <= parts; ++i) extend_stroke(between(from, pointer_, 1.0 * i / parts), shortest_dab, dabs);
    add_dabs(std::move(dabs));
  }

  void finish() override {
    std::vector<LevelDab> dabs;
    extend_stroke(pointer_, shortest_dab / 8, dabs);
    add_dabs(std::move(dabs));
  }

  void show(ToolOverlay& overlay) const override { show_brush_ring(context_, pointer_, erases_, overlay); }
  [[nodiscard]] std::string undo_name() const override { return erases_ ? "Erase scatter" : "Scatter"; }

 private:
  void extend_stroke(const ScreenPoint& pixel, double shortest, std::vector<LevelDab>& dabs) {
    const auto pick = context_.solid_at(pixel);
    if (!pick) return;
    const Vec3 place = round_to_unit(pick->point, radius_ / 50);
    const double radii_moved = last_ ? length(place - *last_) / radius_ : infinity;
    if (radii_moved < shortest) return;
    const auto erase = erases_ ? std::optional(true) : std::nullopt;
    dabs.push_back(radii_moved > longest_dab ? LevelDab{place, {}, radius_, erase}
                                             : LevelDab{*last_, place, radius_, erase});
    last_ = place;
  }

  void add_dabs(std::vector<LevelDab> dabs) {
    if (dabs.empty()) return;
    if (context_.level().scatter.empty() && !erases_) {
      if (const auto error = add_empty_grass(context_.document)) context_.reject(error->message);
    }
    const auto patch = active_patch(context_.document);
    if (!patch) return;
    context_.apply(undo_name(),
                   {SpliceDabs{*patch, {context_.level().scatter[*patch].dabs.size(), 0, std::move(dabs)}}});
  }

  ToolContext& context_;
  double radius_;
  bool erases_;
  ScreenPoint pointer_;
  std::optional<Vec3> last_;
};

}  // namespace

std::optional<std::size_t> active_patch(const EditorDocument& document) {
  const std::size_t count = document.level().scatter.size();
  std::optional<std::size_t> patch = count > 0 ? std::optional(count - 1) : std::nullopt;
  for (const Item& item : document.selection()) {
    if (item.kind == ItemKind::scatter) patch = item.index;
  }
  return patch;
}

std::optional<Error> add_empty_grass(EditorDocument& document) {
  const bool owns_transaction = !document.is_in_transaction();
  if (owns_transaction) document.begin_transaction("Add grass");
  const std::size_t patch = document.level().scatter.size();
  auto error = add(document, Prefab::grass, {});
  if (!error) error = document.apply("", {SpliceDabs{patch, {0, document.level().scatter[patch].dabs.size(), {}}}});
  if (owns_transaction) document.commit_transaction();
  return error;
}

std::unique_ptr<ToolDrag> begin_scatter_drag(ToolContext& context, const InputState& input) {
  return std::make_unique<ScatterDrag>(context, input);
}

void show_scatter_brush(const ToolContext& context, const InputState& input, ToolOverlay& overlay) {
  show_brush_ring(context, input.pointer, erases(context, input), overlay);
}

std::string scatter_hint(const ToolContext& context) {
  const auto patch = active_patch(context.document);
  const std::string name = patch ? name_of(context.level(), Item{ItemKind::scatter, *patch}) : "grass";
  return context.settings.brush.erases ? "Drag to erase " + name + ". Shift paints it."
                                       : "Drag to paint " + name + ". Shift erases it.";
}

}  // namespace surefoot::editor
