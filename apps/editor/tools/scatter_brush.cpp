#include "editor/tools/scatter_brush.hpp"

#include <algorithm>

#include "base/linear.hpp"
#include "editor/model/commands.hpp"
#include "editor/model/references.hpp"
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

/// Whether two patches are the same but for where they grow.
bool is_same_plant(const LevelScatter& a, const LevelScatter& b) {
  const auto plant = [](const LevelScatter& patch) {
    return std::tie(patch.density, patch.min_size, patch.max_size, patch.max_slope, patch.lean, patch.look);
  };
  return plant(a) == plant(b);
}

/// The name by which a patch can refer to a solid. If that has none, an edit is added that gives it one.
std::string name_for_patch(const Level& level, std::size_t object, std::vector<Edit>& edits) {
  if (!level.objects[object].name.empty()) return level.objects[object].name;
  LevelObject named = level.objects[object];
  named.name = UniqueNames(level.objects).take(type_name_of(level, {ItemKind::object, object}));
  edits.emplace_back(Splice<LevelObject>{object, 1, {named}});
  return named.name;
}

struct SolidDab {
  std::size_t object = 0;
  LevelDab dab;
};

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
    std::vector<SolidDab> dabs;
    for (int i = 1; i <= parts; ++i) extend_stroke(between(from, pointer_, 1.0 * i / parts), shortest_dab, dabs);
    add_dabs(dabs);
  }

  void finish() override {
    std::vector<SolidDab> dabs;
    extend_stroke(pointer_, shortest_dab / 8, dabs);
    add_dabs(dabs);
  }

  void show(ToolOverlay& overlay) const override { show_brush_ring(context_, pointer_, erases_, overlay); }
  [[nodiscard]] std::string undo_name() const override { return erases_ ? "Erase scatter" : "Scatter"; }

 private:
  void extend_stroke(const ScreenPoint& pixel, double shortest, std::vector<SolidDab>& dabs) {
    const auto pick = context_.solid_at(pixel);
    if (!pick) return;
    const Vec3 place = round_to_unit(pick->point, radius_ / 50);
    const double radii_moved = last_ ? length(place - *last_) / radius_ : infinity;
    if (radii_moved < shortest) return;
    const auto erase = erases_ ? std::optional(true) : std::nullopt;
    dabs.push_back({pick->item.index, radii_moved > longest_dab ? LevelDab{place, {}, radius_, erase}
                                                                : LevelDab{*last_, place, radius_, erase}});
    last_ = place;
  }

  void add_dabs(const std::vector<SolidDab>& dabs) {
    if (dabs.empty()) return;
    if (context_.level().scatter.empty() && !erases_) {
      if (const auto error = add_empty_grass(context_.document)) context_.reject(error->message);
    }
    if (!patch_) patch_ = active_patch(context_.document);
    for (auto next = dabs.begin(); patch_ && next != dabs.end();) {
      const std::size_t object = next->object;
      std::vector<LevelDab> run;
      for (; next != dabs.end() && next->object == object; ++next) run.push_back(next->dab);
      const std::size_t patch = patch_for(object);
      context_.apply(undo_name(),
                     {SpliceDabs{patch, {context_.level().scatter[patch].dabs.size(), 0, std::move(run)}}});
    }
  }

  /// A painted patch grows on one solid, so that it does not spread to what is built there later. A stroke that begins
  /// on another solid, or crosses to another terrain, paints a patch of the same plant there.
  std::size_t patch_for(std::size_t object) {
    const Level& level = context_.level();
    const LevelScatter& chosen = level.scatter[*patch_];
    const bool is_first = std::exchange(is_first_dab_, false);
    const bool is_unplaced = !chosen.on && chosen.dabs.empty() && !chosen.everywhere.value_or(true);
    const bool may_switch = is_first || std::holds_alternative<TerrainShape>(level.objects[object].shape);
    if (!may_switch || (!chosen.on && !is_unplaced) || level.objects[object].motion) return *patch_;
    if (chosen.on == level.objects[object].name) return *patch_;
    const auto sibling = std::ranges::find_if(level.scatter, [&](const LevelScatter& patch) {
      return patch.on == level.objects[object].name && is_same_plant(patch, chosen);
    });
    if (sibling != level.scatter.end() && !is_unplaced) return *(patch_ = sibling - level.scatter.begin());
    if (!erases_) place_patch(object, is_unplaced);
    return *patch_;
  }

  /// Puts the chosen patch, or else an empty copy of it, on a solid.
  void place_patch(std::size_t object, bool is_unplaced) {
    const Level& level = context_.level();
    std::vector<Edit> edits;
    LevelScatter patch = level.scatter[*patch_];
    patch.on = name_for_patch(level, object, edits);
    if (!is_unplaced) {
      patch.name = UniqueNames(level.scatter).take(patch.name);
      patch.everywhere = false;
      patch.dabs.clear();
    }
    const std::size_t index = is_unplaced ? *patch_ : level.scatter.size();
    edits.emplace_back(Splice<LevelScatter>{index, is_unplaced ? 1U : 0U, {std::move(patch)}});
    if (context_.apply(undo_name(), std::move(edits))) patch_ = index;
  }

  ToolContext& context_;
  double radius_;
  bool erases_;
  ScreenPoint pointer_;
  std::optional<Vec3> last_;
  std::optional<std::size_t> patch_;
  bool is_first_dab_ = true;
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

std::optional<Error> add_grass_at(ToolContext& context, const Vec3& place) {
  const Vec3 up = context.up_at(place);
  const double margin = context.character.height / 10;
  const auto ground = context.scene.pick_solid(place + up * margin, -up);
  const Level& level = context.level();
  context.document.begin_transaction("Add grass");
  auto error = add(context.document, Prefab::grass, place);
  if (!error && ground && ground->distance <= 2 * margin && !level.objects[ground->item.index].motion) {
    std::vector<Edit> edits;
    LevelScatter patch = level.scatter.back();
    patch.on = name_for_patch(level, ground->item.index, edits);
    edits.emplace_back(Splice<LevelScatter>{level.scatter.size() - 1, 1, {std::move(patch)}});
    error = context.document.apply("", std::move(edits));
  }
  context.document.commit_transaction();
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
