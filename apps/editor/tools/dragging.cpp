#include "editor/tools/dragging.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/cargo.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/selecting.hpp"
#include "editor/tools/tidy.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"

namespace surefoot::editor {
namespace {

/// What the three kinds of drag share: the wait for the pointer to move, and the number that may be typed.
class HandleDrag : public Drag {
 public:
  HandleDrag(Workshop& shop, const Handles& handles, const Grip& grip, const Hand& hand)
      : shop_(shop),
        handles_(handles),
        cargo_(shop, handles.pivot),
        view_(shop.view),
        press_(hand.place),
        grip_(grip),
        hand_(hand) {}

  void follow(const Hand& hand, double /*seconds*/) final {
    hand_ = hand;
    has_begun_ |= shop_.view.is_drag(press_, hand.place);
    if (has_begun_) carry();
  }

  void finish() final {
    // The handles must not keep a click from what is behind them, but one that is only touched should stay.
    if (!has_begun_ && (hand_.shift || hand_.control || grip_.kind == Grip::Kind::free)) select_by_click(shop_, hand_);
  }

  bool type(char letter) final {
    constexpr std::size_t most_letters = 16;
    if (const std::size_t axis = std::string_view("xyzXYZ").find(letter); axis != std::string_view::npos) {
      grip_ = {Grip::Kind::axis, static_cast<int>(axis % 3)};
    } else if (letter == '\b') {
      if (!typed_.empty()) typed_.pop_back();
    } else if (letter == '-') {
      typed_ = typed_.starts_with('-') ? typed_.substr(1) : '-' + typed_;
    } else if (letter == '.' || letter == ',') {
      if (typed_.find('.') == std::string::npos) typed_ += '.';
    } else if (letter >= '0' && letter <= '9') {
      if (typed_.size() < most_letters) typed_ += letter;
    } else {
      return false;
    }
    has_begun_ = true;
    carry();
    return true;
  }

  void show(Overlay& overlay) const final {
    Handles now = handles_;
    now.pivot += carriage_.offset;
    show_handles(shop_.view, now, grip_, has_begun_, overlay);
    if (!has_begun_) return;
    show_guides(overlay);
    overlay.label(now.pivot, typed_.empty() ? amount() : typed_ + "_", 2);
  }

  [[nodiscard]] std::string hint() const final {
    if (!typed_.empty())
      return step_name() + " by " + typed_ + "_  Enter ends, X, Y or Z chooses the axis, Esc cancels.";
    return step_name() + " by " + amount() + ". Type a number, or X, Y or Z. Ctrl switches snapping, Esc cancels.";
  }

 protected:
  /// Nothing if the pointer is where it means nothing, which leaves things where they are.
  virtual std::optional<Carriage> wanted(const std::optional<double>& typed) = 0;
  [[nodiscard]] virtual std::string amount() const = 0;
  virtual void show_guides(Overlay& overlay) const {
    if (grip_.kind != Grip::Kind::axis) return;
    const Vec3 reach = axis() * (100 * length(pivot() - shop_.view.eye));
    overlay.deep_line(pivot() - reach, pivot() + reach, color_of_axis(grip_.axis));
  }

  [[nodiscard]] Workshop& shop() const { return shop_; }
  [[nodiscard]] const Cargo& cargo() const { return cargo_; }
  [[nodiscard]] const Carriage& carriage() const { return carriage_; }
  [[nodiscard]] const Grip& grip() const { return grip_; }
  [[nodiscard]] const Vec3& pivot() const { return handles_.pivot; }
  [[nodiscard]] const std::array<Vec3, 3>& axes() const { return handles_.axes; }
  [[nodiscard]] const Vec3& axis() const { return handles_.axes[grip_.axis]; }
  /// The view and the pointer as they were at the press.
  [[nodiscard]] const View& first_view() const { return view_; }
  [[nodiscard]] const Pixel& press() const { return press_; }
  [[nodiscard]] const Pixel& pointer() const { return hand_.place; }
  [[nodiscard]] bool snaps(bool is_set) const { return is_set != hand_.control; }

  /// How many pixels the pointer has gone the way that a direction points on the screen.
  [[nodiscard]] double pixels_along(const Vec3& direction) const {
    const Pixel way = *view_.pixel_of(pivot() + direction * view_.pixel_size_at(pivot())) - *view_.pixel_of(pivot());
    const Pixel gone = pointer() - press_;
    const double size = pixels_between(way, {});
    return size > 0 ? (gone.x * way.x + gone.y * way.y) / size : 0;
  }

 private:
  void carry() {
    const auto next = wanted(io::parse_number(typed_));
    if (!next) return;
    if (next->offset == tried_.offset && next->turn == tried_.turn && next->stretch == tried_.stretch) return;
    tried_ = *next;
    if (shop_.apply(step_name(), cargo_.edits_for(*next))) carriage_ = *next;
  }

  Workshop& shop_;
  Handles handles_;
  Cargo cargo_;
  View view_;
  Pixel press_;
  Grip grip_;
  Hand hand_;
  bool has_begun_ = false;
  std::string typed_;
  Carriage carriage_;
  Carriage tried_;
};

class Moving final : public HandleDrag {
 public:
  Moving(Workshop& shop, const Handles& handles, const Grip& grip, const Hand& hand)
      : HandleDrag(shop, handles, grip, hand), lead_(lead_of_selection(shop)) {
    if (grip.kind != Grip::Kind::free) return;
    extent_ = cargo().extent({});
    own_extent_ = cargo().extent(lead_.rotation);
  }

  [[nodiscard]] std::string step_name() const override { return "Move"; }

 private:
  [[nodiscard]] bool has_world_axes() const { return axes() == Handles{}.axes; }
  [[nodiscard]] bool is_on_grid() const { return snaps(shop().settings.snapping.to_grid); }

  std::optional<Carriage> wanted(const std::optional<double>& typed) override {
    if (typed && grip().kind == Grip::Kind::axis) return Carriage{exact(axis() * *typed)};
    std::optional<Carriage> result;
    if (grip().kind == Grip::Kind::free && shop().settings.snapping.to_surfaces && cargo().stands())
      result = onto_surface();
    if (!result) result = along_handle();
    if (!typed) return result;
    // With no one axis, the number is how far to go the way that the pointer shows.
    const Vec3 way = result ? normalized(result->offset) : Vec3{};
    return Carriage{exact((way != Vec3{} ? way : axes()[grip().frees(0) ? 0 : 1]) * *typed)};
  }

  /// Along one of the world's axes a length keeps every digit that it was given.
  [[nodiscard]] Vec3 exact(const Vec3& way) const {
    return largest(absolute(way)) == length(way) ? way : tidy(way, shop().fine_unit());
  }

  [[nodiscard]] std::optional<Carriage> along_handle() const {
    Vec3 normal = first_view().forward();
    if (grip().kind == Grip::Kind::plane) normal = axis();
    if (grip().kind == Grip::Kind::axis) normal = across(pivot() - first_view().eye, axis());
    const auto from = first_view().ray_through(press()).on_plane(pivot(), normal);
    const auto to = shop().view.ray_through(pointer()).on_plane(pivot(), normal);
    if (!from || !to) return std::nullopt;
    Vec3 offset;
    for (int i = 0; i < 3; ++i) {
      if (!grip().frees(i)) continue;
      const double way = dot(*to - *from, axes()[i]);
      // The grid is the world's. Along other axes only the way gone can be a multiple of it.
      const double start = has_world_axes() ? component(lead_.position, i) : 0;
      offset += axes()[i] * (is_on_grid() ? snapped(start + way, shop().settings.snapping.grid_step) - start
                                          : tidy(way, shop().hand_unit(pivot())));
    }
    return Carriage{has_world_axes() ? offset : tidy(offset, shop().fine_unit())};
  }

  [[nodiscard]] std::optional<Carriage> onto_surface() const {
    const Counts is_other = [&](std::size_t object) { return !cargo().holds(object); };
    const auto pick = shop().solid_at(pointer(), is_other);
    if (!pick) return std::nullopt;
    const Pick spot = shop().settled(*pick, is_on_grid(), is_other);
    Carriage result;
    Vec3 lift = spot.normal * -own_extent_.low.y;
    if (shop().settings.snapping.aligns) {
      const Vec3 own_up = rotate(lead_.rotation, unit_y);
      const Vec3 hinge = cross(own_up, spot.normal);
      const double angle = atan2_degrees(length(hinge), dot(own_up, spot.normal));
      result.turn = Rotation::about(hinge != Vec3{} ? hinge : rotate(lead_.rotation, {1, 0, 0}), angle);
    } else {
      // On a slope the middle of its base is on the ground, since it would seem to hover if it stood on one edge.
      constexpr double steepest_floor = 60;
      const Vec3 out =
          shop().slope_of(spot.normal, spot.point) < steepest_floor ? shop().up_at(spot.point) : spot.normal;
      lift = out * (dot(half_size_of(extent_), absolute(out)) - dot(center_of(extent_), out));
    }
    result.offset = spot.point + tidy(lift, shop().fine_unit()) - pivot();
    return result;
  }

  [[nodiscard]] std::string amount() const override {
    const Vec3& offset = carriage().offset;
    const double body = shop().hero.height;
    if (grip().kind == Grip::Kind::axis) return in_units(dot(offset, axis()), body);
    return io::format_rounded(offset, body) + " units";
  }

  void show_guides(Overlay& overlay) const override {
    HandleDrag::show_guides(overlay);
    overlay.line(pivot(), pivot() + carriage().offset, ink::plain);
    overlay.spot(pivot(), ink::plain, 3);
    const double step = shop().settings.snapping.grid_step;
    const Vec3 middle = lead_.position + carriage().offset;
    if (!is_on_grid() || step < 5 * shop().view.pixel_size_at(middle)) return;
    // The lines of the grid round the item, on the plane of the drag or else as level as may be.
    int flat = grip().kind == Grip::Kind::plane ? grip().axis : 1;
    if (grip() == Grip{Grip::Kind::axis, 1}) flat = std::abs(dot(shop().view.forward(), axes()[0])) > 0.7 ? 0 : 2;
    const Vec3 x = axes()[(flat + 1) % 3] * step;
    const Vec3 y = axes()[(flat + 2) % 3] * step;
    constexpr int reach = 8;
    for (int i = 1 - reach; i < reach; ++i) {
      const double half = std::sqrt(reach * reach - i * i);
      overlay.deep_line(middle + x * i - y * half, middle + x * i + y * half, faded(ink::plain, 0.35F));
      overlay.deep_line(middle + y * i - x * half, middle + y * i + x * half, faded(ink::plain, 0.35F));
    }
  }

  Transform lead_;
  Bounds extent_;
  Bounds own_extent_;
};

class Turning final : public HandleDrag {
 public:
  using HandleDrag::HandleDrag;

  [[nodiscard]] std::string step_name() const override { return "Turn"; }

 private:
  [[nodiscard]] Vec3 to_eye() const { return normalized(first_view().eye - pivot()); }
  [[nodiscard]] Vec3 hinge() const { return grip().kind == Grip::Kind::free ? to_eye() : axis(); }
  /// A ring that is seen from the side is pushed along like a wheel, since the pointer cannot go round it.
  [[nodiscard]] bool is_edge_on() const { return std::abs(dot(hinge(), to_eye())) < 0.3; }

  [[nodiscard]] Vec3 spoke_under(const Ray& ray) const {
    const auto point = is_edge_on() ? std::nullopt : ray.on_plane(pivot(), hinge());
    return leveled(point ? *point - pivot() : (is_edge_on() ? to_eye() : ray.direction), hinge());
  }

  [[nodiscard]] double pointed_angle() const {
    if (is_edge_on())
      return pixels_along(cross(hinge(), to_eye())) / handle_pixels(first_view()) * 180 / std::numbers::pi;
    const Vec3 from = spoke_under(first_view().ray_through(press()));
    const Vec3 to = spoke_under(shop().view.ray_through(pointer()));
    return atan2_degrees(dot(cross(from, to), hinge()), dot(from, to));
  }

  std::optional<Carriage> wanted(const std::optional<double>& typed) override {
    const Snapping& snapping = shop().settings.snapping;
    pointed_ += std::remainder(pointed_angle() - pointed_, 360);
    angle_ = typed.value_or(snapped(pointed_, snaps(snapping.to_angles) ? snapping.angle_step : 0.5));
    return Carriage{.turn = Rotation::about(hinge(), angle_)};
  }

  [[nodiscard]] std::string amount() const override { return in_degrees(angle_); }

  void show_guides(Overlay& overlay) const override {
    HandleDrag::show_guides(overlay);
    const double radius = handle_pixels(shop().view) * shop().view.pixel_size_at(pivot());
    const Vec3 spoke = spoke_under(first_view().ray_through(press())) * radius;
    overlay.line(pivot(), pivot() + spoke, ink::plain);
    overlay.line(pivot(), pivot() + rotate(carriage().turn, spoke), ink::lit);
  }

  double pointed_ = 0;
  double angle_ = 0;
};

class Scaling final : public HandleDrag {
 public:
  using HandleDrag::HandleDrag;

  [[nodiscard]] std::string step_name() const override { return "Scale"; }

 private:
  [[nodiscard]] double pointed_factor() const {
    const View& view = first_view();
    if (grip().kind == Grip::Kind::free) return std::exp2(pixels_along(view.right() + view.up()) / handle_pixels(view));
    // The spot that was pressed stays under the pointer.
    const Pixel arm = press() - *view.pixel_of(pivot());
    const Vec3 outward =
        grip().kind == Grip::Kind::axis ? axis() : normalized(view.right() * arm.x - view.up() * arm.y);
    return 1 + pixels_along(outward) / std::max(pixels_between(arm, {}), handle_pixels(view) / 4);
  }

  std::optional<Carriage> wanted(const std::optional<double>& typed) override {
    const Snapping& snapping = shop().settings.snapping;
    const double step = snaps(snapping.to_scales) && snapping.scale_step > 0 ? snapping.scale_step : 0.01;
    factor_ = typed.value_or(std::max(1 + snapped(pointed_factor() - 1, step), std::min(step, 1.0)));
    // A zero is typed on the way to a half.
    if (factor_ == 0) factor_ = 1;
    const auto along = [&](int i) { return grip().frees(i) ? factor_ : 1; };
    return Carriage{.stretch = {along(0), along(1), along(2)}, .axes = axes()};
  }

  [[nodiscard]] std::string amount() const override { return "×" + io::format_rounded(factor_, 1); }

  double factor_ = 1;
};

}  // namespace

std::unique_ptr<Drag> begin_dragging(Workshop& shop, const Handles& handles, const Grip& grip, const Hand& hand) {
  if (handles.tool == Tool::move) return std::make_unique<Moving>(shop, handles, grip, hand);
  if (handles.tool == Tool::turn) return std::make_unique<Turning>(shop, handles, grip, hand);
  return std::make_unique<Scaling>(shop, handles, grip, hand);
}

}  // namespace surefoot::editor
