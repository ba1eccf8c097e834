#include "editor/tools/wire_tool.hpp"

#include <utility>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/model/wiring.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/select_tool.hpp"

namespace surefoot::editor {
namespace {

constexpr viewer::Color wire_color{0.9F, 0.1F, 0.85F};
constexpr double wire_pick_pixels = 6;
constexpr double arrowhead_pixels = 12;

Vec3 wire_end_at(const ToolContext& context, std::size_t object) {
  return center_of(context.scene.bounds_of({ItemKind::object, object}));
}

std::optional<std::size_t> object_at(const ToolContext& context, const ScreenPoint& pixel) {
  const auto item = item_at(context, pixel);
  const bool is_of_object = item && (item->kind == ItemKind::object || item->kind == ItemKind::waypoint);
  return is_of_object ? std::optional(item->index) : std::nullopt;
}

std::optional<std::size_t> wire_source_at(const ToolContext& context, const ScreenPoint& pixel) {
  const auto object = object_at(context, pixel);
  return object && wire_event_of(context.level().objects[*object]) ? object : std::nullopt;
}

/// An orthographic view shows the edges of a door under its lintel, so there a wire can end on what is covered.
std::optional<std::size_t> wire_target_at(const ToolContext& context, const ScreenPoint& pixel) {
  const auto moves = [&](std::size_t object) {
    return context.level().objects[object].motion && context.can_edit({ItemKind::object, object});
  };
  const auto object = object_at(context, pixel);
  if (!context.view.is_orthographic() || (object && moves(*object))) return object;
  const auto covered = context.solid_at(pixel, moves);
  return covered ? covered->item.index : object;
}

std::vector<Wire> shown_wires(const ToolContext& context) {
  std::vector<Wire> wires = wires_of(context.level());
  const auto is_hidden = [&](std::size_t object) {
    return context.scene.visibility().is_hidden(context.document, {ItemKind::object, object});
  };
  std::erase_if(wires, [&](const Wire& wire) { return is_hidden(wire.source) || is_hidden(wire.target); });
  return wires;
}

std::optional<std::size_t> rule_at(const ToolContext& context, const ScreenPoint& pixel) {
  std::optional<std::size_t> best;
  double least = wire_pick_pixels * context.view.density();
  for (const Wire& wire : shown_wires(context)) {
    const double distance =
        context.view.pixels_to_segment(pixel, wire_end_at(context, wire.source), wire_end_at(context, wire.target));
    if (distance >= least) continue;
    least = distance;
    best = wire.rule;
  }
  return best;
}

void show_arrow(const Vec3& from, const Vec3& to, const viewer::Color& color, ToolOverlay& overlay) {
  const EditorCamera& view = overlay.view;
  const Vec3 toward_eye = view.toward_eye(to);
  const Vec3 back = across(from - to, toward_eye) * (arrowhead_pixels * view.density() * view.pixel_size_at(to));
  overlay.line(from, to, color);
  for (const double side : {-0.45, 0.45}) overlay.line(to, to + back + cross(back, toward_eye) * side, color);
}

class WireDrag final : public ToolDrag {
 public:
  WireDrag(ToolContext& context, const InputState& input)
      : context_(context), source_(wire_source_at(context, input.pointer)), press_(input.pointer), input_(input) {}

  void update(const InputState& input, double /*seconds*/) override {
    input_ = input;
    has_begun_ |= context_.view.is_drag(press_, input.pointer);
    target_ = has_begun_ ? wire_target_at(context_, input.pointer) : std::nullopt;
  }

  void finish() override {
    if (!has_begun_) return select();
    Result<Wiring> made = wiring();
    if (!made) return context_.reject(made.error().message);
    if (!context_.apply(undo_name(), std::move(made->edits))) return;
    context_.document.select({{ItemKind::rule, context_.level().rules.size() - 1}});
    context_.notices.push_back("New rule: " + made->summary);
  }

  void show(ToolOverlay& overlay) const override {
    if (!has_begun_ || !source_) return;
    const Vec3 from = wire_end_at(context_, *source_);
    const Result<Wiring> made = wiring();
    const Vec3 to = made ? wire_end_at(context_, *target_) : context_.place_at(input_.pointer, from, false);
    show_arrow(from, to, made ? colors::good : colors::plain, overlay);
    if (!made) return;
    context_.scene.show_outline({ItemKind::object, *target_}, colors::good, overlay.render_scene);
    overlay.label((from + to) / 2, made->summary);
  }

  [[nodiscard]] std::string hint() const override {
    return "Release on a door to open it, or on a platform to start it. Shift closes or stops it, Esc cancels.";
  }
  [[nodiscard]] std::string undo_name() const override { return "Wire"; }

 private:
  [[nodiscard]] Result<Wiring> wiring() const {
    if (!source_) return Error{"a wire starts at a switch, a trigger or a pickup"};
    return wire(context_.level(), *source_, target_.value_or(*source_), input_.shift);
  }

  void select() {
    const auto rule = rule_at(context_, input_.pointer);
    rule ? context_.document.select({{ItemKind::rule, *rule}}) : select_by_click(context_, input_);
  }

  ToolContext& context_;
  const std::optional<std::size_t> source_;
  std::optional<std::size_t> target_;
  const ScreenPoint press_;
  InputState input_;
  bool has_begun_ = false;
};

}  // namespace

std::unique_ptr<ToolDrag> begin_wire_drag(ToolContext& context, const InputState& input) {
  return std::make_unique<WireDrag>(context, input);
}

void show_wires(const ToolContext& context, bool shows_all, ToolOverlay& overlay) {
  const EditorDocument& document = context.document;
  for (const Wire& wire : shown_wires(context)) {
    const bool is_selected = document.is_selected({ItemKind::rule, wire.rule});
    const bool is_related =
        document.is_selected({ItemKind::object, wire.source}) || document.is_selected({ItemKind::object, wire.target});
    if (!shows_all && !is_selected && !is_related) continue;
    const Vec3 from = wire_end_at(context, wire.source);
    const Vec3 to = wire_end_at(context, wire.target);
    show_arrow(from, to, is_selected ? colors::selected : faded(wire_color, is_related ? 1 : 0.7F), overlay);
    if (document.selection().size() == 1 && (is_selected || is_related))
      overlay.label((from + to) / 2, name_of(context.level().rules[wire.rule]));
  }
}

void show_wire_cursor(const ToolContext& context, const InputState& input, ToolOverlay& overlay) {
  if (const auto source = wire_source_at(context, input.pointer))
    context.scene.show_outline({ItemKind::object, *source}, wire_color, overlay.render_scene);
}

}  // namespace surefoot::editor
