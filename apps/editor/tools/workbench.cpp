#include "editor/tools/workbench.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/dragging.hpp"
#include "editor/tools/gauges.hpp"
#include "editor/tools/navigation.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/scattering.hpp"
#include "editor/tools/sculpting.hpp"
#include "editor/tools/selecting.hpp"
#include "editor/tools/tidy.hpp"

namespace surefoot::editor {
namespace {

/// A frame that took longer, as after a pause, flies and sculpts no further.
constexpr double longest_moment = 0.25;
/// What a notch of the wheel multiplies a setting by.
constexpr double notch_factor = 1.15;

bool selects(Tool tool) { return tool == Tool::move || tool == Tool::turn || tool == Tool::scale; }
bool brushes(Tool tool) { return tool == Tool::sculpt || tool == Tool::scatter; }

}  // namespace

struct Workbench::Data {
  Workshop shop;
  Tool tool = Tool::move;
  Navigation navigation;
  Gauges gauges;
  StandIn stand_in;
  Hand hand;
  /// Where the pointer last was in the view.
  std::optional<Pixel> pointer;

  std::unique_ptr<Drag> drag;
  /// The drag's, or 0 if it edits nothing.
  std::uint64_t gesture = 0;
  /// The document's, when the tools last worked on it.
  std::uint64_t revision = 0;

  void catch_up() {
    const Document& document = shop.document;
    // A drag knows the level as it was, so it cannot go on once anything else has changed that.
    if (gesture != 0 && (document.gesture() != gesture || document.revision() != revision)) end_drag();
    shop.scene.follow(document);
    const std::uint64_t before = std::exchange(revision, document.revision());
    if (before == revision) return;
    const double old_height = std::exchange(shop.hero, settings_of(player_character(shop.level()))).height;
    if (before != 0 && old_height == shop.hero.height) return;
    shop.settings.snapping.grid_step = round_figure(shop.hero.height / 4);
    shop.settings.brush.radius = with_digits(shop.hero.height * 5 / 3, 2);
  }

  [[nodiscard]] bool is_pointing() const { return hand.is_over_view && !drag && !navigation.is_steering(); }

  /// The handle that a press would take. The point of a path comes before any but the one in the middle.
  [[nodiscard]] std::optional<Grip> grip_of(const Handles& handles) const {
    const auto grip = grip_at(shop.view, handles, hand.place);
    const bool gives_way = tool == Tool::move && grip && grip->kind != Grip::Kind::free;
    return gives_way && waypoint_at(shop, hand.place) ? std::nullopt : grip;
  }

  [[nodiscard]] std::unique_ptr<Drag> drag_for_press() {
    if (tool == Tool::sculpt) return begin_sculpting(shop, hand);
    if (tool == Tool::scatter) return begin_scattering(shop, hand);
    if (!selects(tool)) return gauges.begin(shop, tool, hand);
    const auto handles = handles_of(shop, tool);
    if (const auto grip = handles ? grip_of(*handles) : std::nullopt)
      return begin_dragging(shop, *handles, *grip, hand);
    const auto waypoint =
        tool == Tool::move && !hand.shift && !hand.control ? waypoint_at(shop, hand.place) : std::nullopt;
    if (!waypoint) return begin_selecting(shop, hand);
    if (!shop.document.is_selected(*waypoint)) shop.document.select({*waypoint});
    return begin_dragging(shop, *handles_of(shop, tool), {}, hand);
  }

  void begin_drag() {
    drag = drag_for_press();
    if (!drag || drag->step_name().empty()) return;
    shop.document.begin_gesture(drag->step_name());
    gesture = shop.document.gesture();
  }

  void end_drag() {
    if (gesture != 0 && shop.document.gesture() == gesture) shop.document.end_gesture();
    drag.reset();
    gesture = 0;
    shop.scene.follow(shop.document);
  }

  void finish_drag() {
    if (drag) drag->finish();
    end_drag();
  }

  /// Notes that what has changed in the level is the drag's own work.
  void own_edits() {
    if (drag) revision = shop.document.revision();
  }

  void turn_wheel() {
    ToolSettings& settings = shop.settings;
    const auto turn = [&](double& value, double least, double most) {
      value = with_digits(std::clamp(value * std::pow(notch_factor, hand.wheel), least, most), 3);
    };
    if (navigation.is_steering() && hand.right) {
      turn(settings.fly_speed, 1 / most_fly_speed, most_fly_speed);
    } else if (brushes(tool) && hand.control) {
      turn(settings.brush.radius, least_brush_radius * shop.hero.height, most_brush_radius * shop.hero.height);
    } else if (tool == Tool::sculpt && hand.shift) {
      turn(settings.brush.strength, least_brush_strength, 1);
    } else {
      zoom(shop, hand.place, hand.wheel);
    }
  }

  void show_tool(Overlay& overlay) const {
    const auto handles = drag && gesture != 0 ? std::nullopt : handles_of(shop, tool);
    const auto lit = handles && is_pointing() ? grip_of(*handles) : std::nullopt;
    const bool may_choose = selects(tool) && is_pointing() && !lit;
    show_selection(shop, may_choose ? item_at(shop, hand.place) : std::nullopt, overlay);
    if (handles) show_handles(shop.view, *handles, lit, false, overlay);
    if (tool == Tool::sculpt && is_pointing()) show_sculpt_brush(shop, hand, overlay);
    if (tool == Tool::scatter && is_pointing()) show_scatter_brush(shop, hand, overlay);
  }

  /// Triangles are outlined only round one place, which the pointer chooses.
  void show_hit_shapes(std::vector<viewer::Line>& lines) const {
    const auto pick = pointer ? shop.solid_at(*pointer) : std::nullopt;
    viewer::RenderScene shapes;
    shapes.focus = pick ? pick->point : shop.view.focus();
    shop.scene.show_hit_shapes(shapes);
    lines.insert(lines.end(), shapes.lines.begin(), shapes.lines.end());
  }

  /// All that has labels.
  void show_readings(Overlay& overlay) {
    if (drag) drag->show(overlay);
    gauges.show(shop, overlay);
    const AidSettings& aids = shop.settings.aids;
    const bool jumps = aids.jump && !gauges.is_laid(Tool::ruler);
    const auto ground = is_pointing() && (aids.figure || jumps) ? shop.solid_at(hand.place) : std::nullopt;
    if (!ground) return;
    stand_in.stand(shop, ground->point, jumps ? shop.view.right() : -shop.view.heading());
    stand_in.show_figure(shop, overlay);
    if (aids.figure) stand_in.show_measures(shop, overlay);
    if (jumps) stand_in.show_jump(shop, std::nullopt, overlay);
  }

  void set_view_of(viewer::RenderScene& picture) const {
    picture.view = shop.view.camera(shop.hero.height);
    picture.field_of_view = View::field_of_view;
    picture.focus = shop.view.focus();
    picture.up = shop.view.vertical();
    picture.body_height = shop.hero.height;
  }

  /// A level that is seen whole from outside must not be lost in its own fog.
  void thin_fog(viewer::Atmosphere& air) const {
    constexpr double clearness = 5;
    const double gap = length(gaps_between(shop.scene.bounds(), {shop.view.eye, shop.view.eye}));
    air.fog_distance = shop.settings.aids.fog ? std::max(air.fog_distance, clearness * gap) : infinity;
  }

  [[nodiscard]] std::string tool_hint() const {
    switch (tool) {
      case Tool::sculpt:
        return sculpt_hint(shop.settings.brush.sculpt) + " Ctrl+wheel sizes the brush.";
      case Tool::scatter:
        return scatter_hint(shop) + " Ctrl+wheel sizes the brush.";
      case Tool::ruler:
        return "Drag to measure, with Shift straight up. Drag an end to move it, or click to put the ruler away.";
      case Tool::sight:
        return "Drag from where the hero stands to a landmark, or click a landmark. Drag an end to move it.";
      default:
        break;
    }
    if (!handles_of(shop, tool)) {
      return "Click or drag to select. Right button looks, WASD flies, middle button orbits, wheel zooms.";
    }
    if (tool == Tool::move) return "Drag an arrow, a square or the middle to move. Type a number as you drag.";
    return tool == Tool::turn ? "Drag a ring to turn. Type the degrees as you drag."
                              : "Drag a handle to scale, or the middle to scale evenly. Type a factor as you drag.";
  }
};

Workbench::Workbench(Document& document, Scene& scene) : data_(std::make_unique<Data>(Data{{document, scene}})) {
  data_->catch_up();
  // From behind the player and a little to one side, so that no handle is seen end on.
  constexpr double aside = 30;
  const Vec3 up = data_->shop.up_at(scene.spawn());
  data_->shop.view.aim(up, forward_for(scene.spawn_facing() + aside, up), 0);
  look_from_open_side(data_->shop, scene.spawn(), 10);
}

Workbench::~Workbench() = default;

void Workbench::set_size(double width, double height) {
  data_->shop.view.width = std::max(width, 1.0);
  data_->shop.view.height = std::max(height, 1.0);
}

void Workbench::take(const Hand& hand, double seconds) {
  Data& data = *data_;
  data.catch_up();
  seconds = std::min(seconds, longest_moment);
  const Hand before = std::exchange(data.hand, hand);
  if (hand.is_over_view) data.pointer = hand.place;
  data.navigation.follow(data.shop, before, hand, seconds, !data.drag);
  if (hand.wheel != 0 && hand.is_over_view) data.turn_wheel();
  if (hand.left && !before.left && data.is_pointing()) {
    data.begin_drag();
    seconds = 0;
  }
  if (!data.drag) return;
  data.drag->follow(hand, seconds);
  if (!hand.left) data.finish_drag();
  data.own_edits();
}

bool Workbench::cancel() {
  Data& data = *data_;
  data.catch_up();
  if (!data.drag) return false;
  data.drag->cancel();
  if (data.gesture != 0) data.shop.document.cancel_gesture();
  data.end_drag();
  return true;
}

bool Workbench::type(char letter) {
  Data& data = *data_;
  data.catch_up();
  if (!data.drag) return false;
  if (letter == '\n') data.finish_drag();
  const bool is_wanted = !data.drag || data.drag->type(letter);
  data.own_edits();
  return is_wanted;
}

Tool Workbench::tool() const { return data_->tool; }

void Workbench::choose(Tool tool) {
  if (tool == data_->tool) return;
  data_->catch_up();
  data_->finish_drag();
  data_->tool = tool;
}

ToolSettings& Workbench::settings() {
  data_->catch_up();
  return data_->shop.settings;
}

bool Workbench::is_laid(Tool tool) const { return data_->gauges.is_laid(tool); }
void Workbench::put_away(Tool tool) { data_->gauges.put_away(tool); }

void Workbench::look_along_sight() {
  data_->catch_up();
  data_->gauges.look_along_sight(data_->shop);
}

void Workbench::frame_selection() {
  data_->catch_up();
  const Bounds bounds = bounds_of_selection(data_->shop);
  frame(data_->shop, bounds.empty() ? data_->shop.scene.bounds() : bounds);
}

void Workbench::look_at(const Vec3& place) {
  data_->catch_up();
  look_from_open_side(data_->shop, place, 7);
}

std::optional<Vec3> Workbench::ground_under_pointer() const {
  data_->catch_up();
  const auto pick = data_->pointer ? data_->shop.solid_at(*data_->pointer) : std::nullopt;
  return pick ? std::optional(pick->point) : std::nullopt;
}

Vec3 Workbench::place_for(const Pixel& pixel) const {
  data_->catch_up();
  const Workshop& shop = data_->shop;
  return shop.place_at(pixel, shop.view.focus(), shop.settings.snapping.to_grid);
}

std::optional<Pixel> Workbench::pixel_of(const Vec3& point) const { return data_->shop.view.pixel_of(point); }

void Workbench::show(viewer::RenderScene& picture) const {
  Data& data = *data_;
  data.catch_up();
  const Workshop& shop = data.shop;
  data.set_view_of(picture);
  if (shop.settings.aids.slopes) picture.slope_limit = shop.hero.max_slope;
  shop.scene.show(picture);
  data.thin_fog(picture.atmosphere);
  if (shop.settings.aids.hit_shapes) data.show_hit_shapes(picture.lines);
  Overlay overlay(shop.view, picture, false);
  data.show_tool(overlay);
  data.show_readings(overlay);
}

std::vector<Label> Workbench::labels() const {
  data_->catch_up();
  viewer::RenderScene unseen;
  Overlay overlay(data_->shop.view, unseen, true);
  data_->show_readings(overlay);
  return std::move(overlay.labels());
}

std::string Workbench::hint() const {
  data_->catch_up();
  if (data_->navigation.is_steering()) {
    return data_->hand.right ? "WASD flies, Q and E go down and up, Shift hurries, and the wheel sets the speed."
                             : "Drag to orbit, or with Shift to pan.";
  }
  const std::string own = data_->drag ? data_->drag->hint() : "";
  return own.empty() ? data_->tool_hint() : own;
}

std::vector<std::string> Workbench::take_refusals() { return std::exchange(data_->shop.refusals, {}); }

}  // namespace surefoot::editor
