#include "editor/tools/gauges.hpp"

#include <algorithm>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/model/commands.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/selecting.hpp"
#include "editor/tools/tidy.hpp"

namespace surefoot::editor {
namespace {

using Laid = Gauges::Line;

// In heights of the hero.
constexpr double eye_height = 0.9;
/// A line of sight ends so far off a surface, or the surface would hide its own point.
constexpr double landmark_gap = 0.02;

constexpr double end_pixels = 5;

Vec3 eyes_of(const Workshop& shop, const Laid& sight) {
  return sight.ends[0] + shop.up_at(sight.ends[0]) * (eye_height * shop.hero.height);
}

std::optional<std::size_t> end_at(const View& view, const std::optional<Laid>& line, const Pixel& pixel) {
  for (std::size_t i = 0; line && i < 2; ++i) {
    const auto seen = view.pixel_of(line->ends[i]);
    if (seen && pixels_between(*seen, pixel) < 2.5 * end_pixels * view.density()) return i;
  }
  return std::nullopt;
}

class Laying final : public Drag {
 public:
  Laying(Workshop& shop, Tool tool, std::optional<Laid>& line, const Hand& hand)
      : shop_(shop),
        tool_(tool),
        line_(line),
        before_(line),
        press_(hand.place),
        held_(end_at(shop.view, line, hand.place)) {
    if (held_) {
      laid_ = *line;
    } else {
      laid_.ends.fill(shop.place_at(hand.place, shop.view.focus(), is_on_grid(hand)));
    }
  }

  void follow(const Hand& hand, double /*seconds*/) override {
    has_begun_ |= shop_.view.is_drag(press_, hand.place);
    if (!has_begun_) return;
    const std::size_t end = held_.value_or(1);
    if (tool_ == Tool::ruler && hand.shift) {
      move_upright(end, hand.place);
    } else if (tool_ == Tool::ruler || end == 0 || !aim_at(hand.place)) {
      laid_.ends[end] = shop_.place_at(hand.place, laid_.ends[1 - end], is_on_grid(hand));
    }
    line_ = laid_;
  }

  void finish() override {
    if (has_begun_ || held_) return;
    laid_.ends[0] = before_ ? before_->ends[0] : shop_.scene.spawn();
    line_ = tool_ == Tool::sight && aim_at(press_) ? std::optional(laid_) : std::nullopt;
  }

  void cancel() override { line_ = before_; }

 private:
  [[nodiscard]] bool is_on_grid(const Hand& hand) const { return shop_.settings.snapping.to_grid != hand.control; }

  void move_upright(std::size_t end, const Pixel& pixel) {
    const Vec3& base = laid_.ends[1 - end];
    const Vec3 up = shop_.up_at(base);
    if (const auto point = shop_.view.ray_through(pixel).on_plane(base, across(base - shop_.view.eye, up))) {
      laid_.ends[end] = base + up * tidy(dot(*point - base, up), shop_.hand_unit(base));
    }
  }

  /// Anything may be a landmark, such as a goal. Returns false if there is nothing at the pixel.
  bool aim_at(const Pixel& pixel) {
    const Ray ray = shop_.view.ray_through(pixel);
    const auto pick = shop_.scene.pick(ray.origin, ray.direction);
    laid_.landmark = 0;
    if (!pick) return false;
    laid_.ends[1] = pick->point + pick->normal * (landmark_gap * shop_.hero.height);
    if (pick->item.kind != ItemKind::object) return true;
    // The near side of a tower is as good as its far side, but the ground that the hero stands on may hide itself.
    const Bounds bounds = grown(shop_.scene.bounds_of(pick->item), splat(shop_.hero.radius));
    if (!contains(bounds, {laid_.ends[0], laid_.ends[0]}) && shop_.scene.terrain_of(pick->item.index) == nullptr) {
      laid_.landmark = shop_.document.object_stamps()[pick->item.index].identity;
    }
    return true;
  }

  Workshop& shop_;
  Tool tool_;
  std::optional<Laid>& line_;
  std::optional<Laid> before_;
  Pixel press_;
  std::optional<std::size_t> held_;
  Laid laid_;
  bool has_begun_ = false;
};

void show_body_marks(const Workshop& shop, const Vec3& from, const Vec3& to, Overlay& overlay) {
  constexpr double most_marks = 200;
  const View& view = shop.view;
  const Vec3 way = normalized(to - from);
  const double count = length(to - from) / shop.hero.height;
  for (int i = 1; i < count && count <= most_marks; ++i) {
    const Vec3 mark = from + way * (i * shop.hero.height);
    const double pixel = view.pixel_size_at(mark) * view.density();
    const Vec3 side = normalized(cross(way, mark - view.eye)) * (5 * pixel);
    if (shop.hero.height > 8 * pixel) overlay.line(mark - side, mark + side, ink::lit);
  }
}

void show_ruler(const Workshop& shop, const Laid& ruler, Overlay& overlay) {
  const auto& [from, to] = ruler.ends;
  const double body = shop.hero.height;
  const double size = length(to - from);
  overlay.line(from, to, ink::lit);
  show_body_marks(shop, from, to, overlay);
  for (const Vec3& end : ruler.ends) overlay.spot(end, ink::lit, end_pixels);
  overlay.label((from + to) / 2, in_units(size, body) + ", " + in_bodies(size, body), 2);

  const Vec3 up = shop.up_at(from);
  const double rise = dot(to - from, up);
  const double run = length(to - from - up * rise);
  if (std::min(std::abs(rise), run) < body / 100) return;
  const Vec3 corner = rise > 0 ? to - up * rise : from + up * rise;
  for (const Vec3& end : ruler.ends) overlay.deep_line(end, corner, faded(ink::lit, 0.5F));
  overlay.label((from + to) / 2,
                in_units(run, body) + " across, " + in_units(std::abs(rise), body) + (rise > 0 ? " up, " : " down, ") +
                    in_degrees(atan2_degrees(std::abs(rise), run)),
                3);
}

/// The first object along a ray that is drawn and is not seen through.
std::optional<Pick> first_seen(const Workshop& shop, const Ray& ray) {
  constexpr int most_passed = 64;
  double gone = 0;
  for (int passed = 0; passed < most_passed; ++passed) {
    std::optional<Pick> pick = shop.scene.pick(ray.at(gone), ray.direction);
    if (!pick) break;
    pick->distance += gone;
    if (pick->item.kind == ItemKind::object && !is_see_through(shop.level(), pick->item)) return pick;
    gone = pick->distance + shop.fine_unit();
  }
  return std::nullopt;
}

void show_sight(const Workshop& shop, const Laid& sight, Overlay& overlay) {
  const Vec3 eyes = eyes_of(shop, sight);
  const Vec3& target = sight.ends[1];
  const double distance = length(target - eyes);
  if (distance == 0) return;
  const auto cover = first_seen(shop, {eyes, (target - eyes) / distance});
  const bool is_hidden = cover && cover->distance < distance &&
                         shop.document.object_stamps()[cover->item.index].identity != sight.landmark;
  overlay.spot(sight.ends[0], ink::plain, end_pixels);
  overlay.spot(target, is_hidden ? ink::bad : ink::good, end_pixels);
  overlay.deep_line(eyes, is_hidden ? cover->point : target, ink::good);
  if (!is_hidden) {
    overlay.label(target, "in sight from " + in_units(distance, shop.hero.height));
    return;
  }
  overlay.deep_line(cover->point, target, ink::bad);
  overlay.spot(cover->point, ink::bad, 3);
  overlay.label(target, "hidden by " + name_of(shop.level(), cover->item));
}

}  // namespace

std::unique_ptr<Drag> Gauges::begin(Workshop& shop, Tool tool, const Hand& hand) {
  return std::make_unique<Laying>(shop, tool, tool == Tool::ruler ? ruler_ : sight_, hand);
}

void Gauges::look_along_sight(Workshop& shop) const {
  if (!sight_) return;
  View& view = shop.view;
  view.eye = eyes_of(shop, *sight_);
  const Vec3 way = sight_->ends[1] - view.eye;
  view.aim(shop.up_at(sight_->ends[0]), normalized(way), shop.slope_of(way, sight_->ends[0]) - 90);
  view.distance = std::max(length(way), shop.hero.height);
}

void Gauges::show(const Workshop& shop, Overlay& overlay) {
  if (ruler_) show_ruler(shop, *ruler_, overlay);
  if (ruler_ && shop.settings.aids.jump) {
    jumper_.stand(shop, ruler_->ends[0], normalized(ruler_->ends[1] - ruler_->ends[0]));
    jumper_.show_figure(shop, overlay);
    jumper_.show_jump(shop, ruler_->ends[1], overlay);
  }
  if (!sight_) return;
  show_sight(shop, *sight_, overlay);
  // It would be in the way of its own view, and the player's figure is at the start already.
  if (length(shop.view.eye - eyes_of(shop, *sight_)) < shop.hero.height || sight_->ends[0] == shop.scene.spawn())
    return;
  watcher_.stand(shop, sight_->ends[0], normalized(sight_->ends[1] - sight_->ends[0]));
  watcher_.show_figure(shop, overlay);
}

}  // namespace surefoot::editor
