#include "editor/tools/sculpting.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/linear.hpp"
#include "editor/tools/land.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/tidy.hpp"

namespace surefoot::editor {
namespace {

// Lengths here are shares of the brush's radius, and heights are for a strength of 1.
/// Close enough for a ridge to be even.
constexpr double dab_spacing = 0.25;
constexpr double dab_height = 0.1;
constexpr double rise_in_a_second = 0.6;
/// A pointer that strays no further counts as held still.
constexpr double still_distance = 0.06;
/// The seconds for which the pointer must linger before the brush goes on by itself, so that all clicks do the same.
constexpr double linger_seconds = 0.12;
/// A few milliseconds of work. The dabs of a faster stroke wait for the next moment.
constexpr double most_cells_in_a_moment = 150'000;

Brush brush_for(SculptBrush chosen, bool is_reversed) {
  switch (chosen) {
    case SculptBrush::raise:
    case SculptBrush::lower:
      return (chosen == SculptBrush::raise) != is_reversed ? Brush::raise : Brush::lower;
    case SculptBrush::smooth:
      return Brush::smooth;
    case SculptBrush::flatten:
      return Brush::flatten;
    case SculptBrush::ramp:
      return Brush::ramp;
    default:
      return is_reversed ? Brush::fill : Brush::cut;
  }
}

bool changes_holes(Brush brush) { return brush == Brush::cut || brush == Brush::fill; }
bool adds_height(Brush brush) { return brush == Brush::raise || brush == Brush::lower; }

/// One touch of the brush, apart from its place.
LevelStroke dab_for(const BrushSettings& settings, Brush brush, const Land& land) {
  const double radius = std::max(settings.radius, land.spacing() / land.own_width(1));
  LevelStroke dab{.brush = brush, .radius = with_digits(land.own_width(radius), 3)};
  if (changes_holes(brush)) return dab;
  const bool levels = brush == Brush::flatten || brush == Brush::ramp;
  dab.hardness = tidy(levels ? settings.level_hardness : settings.hardness, 0.01);
  if (brush == Brush::ramp) return dab;
  const double height = land.own_height(radius * dab_height);
  dab.strength = with_digits(settings.strength * (adds_height(brush) ? height : 1), 3);
  return dab;
}

void show_brush(const Land& land, const LevelStroke& dab, const Vec3& place, Overlay& overlay) {
  const bool takes_away = dab.brush == Brush::lower || dab.brush == Brush::cut;
  const viewer::Color color = takes_away ? ink::bad : ink::lit;
  const auto show_ring = [&](double radius, const viewer::Color& ring_color) {
    std::vector<Vec3> points = circle_points(place, {radius, 0, 0}, {0, 0, radius});
    for (Vec3& point : points) point = land.to_world(land.ground_at(point));
    overlay.deep_line(points, ring_color);
  };
  show_ring(dab.radius, color);
  if (dab.hardness) show_ring(dab.radius * *dab.hardness, faded(color, 0.5F));
  overlay.spot(land.to_world(land.ground_at(place)), color, 2.5);
}

/// The pointer goes over the terrain as it was at the press, or a hill would carry the brush towards the eye.
class TerrainDrag : public Drag {
 public:
  TerrainDrag(Workshop& shop, const LandSpot& start, Brush brush)
      : shop_(shop), land_(start.land), dab_(dab_for(shop.settings.brush, brush, land_)), first_(strokes().size()) {
    dab_.position = rounded(start.place);
  }

  [[nodiscard]] std::string step_name() const final {
    constexpr std::array names{"Raise", "Lower", "Smooth", "Flatten", "Ramp", "Cut a hole", "Fill a hole"};
    return names[static_cast<std::size_t>(dab_.brush)];
  }

 protected:
  [[nodiscard]] Workshop& shop() const { return shop_; }
  [[nodiscard]] const Land& land() const { return land_; }
  /// At the place of the press.
  [[nodiscard]] const LevelStroke& first_dab() const { return dab_; }
  [[nodiscard]] const std::vector<LevelStroke>& strokes() const {
    return std::get<TerrainShape>(shop_.level().objects[land_.object()].shape).strokes;
  }
  /// How many of them this drag has laid.
  [[nodiscard]] std::size_t count() const { return strokes().size() - first_; }

  [[nodiscard]] Vec3 rounded(const Vec3& place) const {
    const double unit = std::min(dab_.radius / 50, land_.spacing() / 4);
    return {tidy(place.x, unit), tidy(place.y, land_.own_height(shop_.fine_unit())), tidy(place.z, unit)};
  }

  /// In the place of the last few.
  void lay(std::vector<LevelStroke> more, std::size_t replaced = 0) {
    shop_.apply(step_name(), {SpliceStrokes{land_.object(), {strokes().size() - replaced, replaced, std::move(more)}}});
  }

  void show_brush_at(const Vec3& place, Overlay& overlay) const {
    if (const auto now = land_of(shop_, land_.object())) show_brush(*now, dab_, place, overlay);
  }

 private:
  Workshop& shop_;
  Land land_;
  LevelStroke dab_;
  std::size_t first_;
};

class Sculpting final : public TerrainDrag {
 public:
  Sculpting(Workshop& shop, const LandSpot& start, Brush brush)
      : TerrainDrag(shop, start, brush), pointer_(first_dab().position), last_(pointer_) {}

  void follow(const Hand& hand, double seconds) override {
    if (count() == 0) lay({dab_at(last_)});
    const auto place = land().along(shop().view.ray_through(hand.place));
    if (place) pointer_ = rounded(*place);
    // A terrain copies whole tiles, so even a small dab costs as much as one of them.
    constexpr double tile_side = 64;
    const double cells = square(2 * first_dab().radius / land().spacing() + tile_side);
    if (catch_up(1 + static_cast<std::size_t>(most_cells_in_a_moment / cells))) {
      lingered_ = 0;
    } else if (place && seconds > 0) {
      linger(seconds);
    }
  }

  void finish() override { catch_up(std::numeric_limits<std::size_t>::max()); }
  void show(Overlay& overlay) const override { show_brush_at(pointer_, overlay); }

 private:
  /// In radii.
  [[nodiscard]] double lag() const { return length(horizontal(pointer_ - last_)) / first_dab().radius; }

  [[nodiscard]] LevelStroke dab_at(const Vec3& place) const {
    LevelStroke dab = first_dab();
    // Only flattening heeds the height, and keeps to that of the press.
    dab.position = rounded({place.x, dab.brush == Brush::flatten ? dab.position.y : 0, place.z});
    return dab;
  }

  /// Lays dabs on the way to the pointer, and returns whether there was room for any.
  bool catch_up(std::size_t most) {
    std::vector<LevelStroke> dabs;
    while (lag() >= dab_spacing && dabs.size() < most) {
      if (changes_holes(first_dab().brush)) {
        dabs.push_back(dab_at(last_));
        dabs.back().end = dab_at(pointer_).position;
        last_ = pointer_;
      } else {
        last_ += (pointer_ - last_) * (dab_spacing / lag());
        dabs.push_back(dab_at(last_));
      }
    }
    if (dabs.empty()) return false;
    lay(std::move(dabs));
    return true;
  }

  void linger(double seconds) {
    lingered_ += seconds;
    const Brush brush = first_dab().brush;
    const bool is_still = lag() <= still_distance;
    if (lingered_ < linger_seconds || count() == 0 || (is_still && changes_holes(brush))) return;
    if (is_still && adds_height(brush)) {
      // A hill is one line of the level, however long it takes to grow.
      LevelStroke dab = strokes().back();
      const double rise = *first_dab().strength * (rise_in_a_second / dab_height) * seconds;
      dab.strength = with_digits(*dab.strength + rise, 5);
      lay({dab}, 1);
      return;
    }
    last_ = pointer_;
    lingered_ = 0;
    lay({dab_at(last_)});
  }

  Vec3 pointer_;
  Vec3 last_;
  double lingered_ = 0;
};

class Ramping final : public TerrainDrag {
 public:
  Ramping(Workshop& shop, const LandSpot& start, const Pixel& press) : TerrainDrag(shop, start, Brush::ramp) {
    ramp_.position = place_at(press).value_or(ramp_.position);
  }

  void follow(const Hand& hand, double /*seconds*/) override {
    const auto place = place_at(hand.place);
    if (!place || place == ramp_.end) return;
    const bool is_long = length(horizontal(*place - ramp_.position)) >= land().spacing();
    ramp_.end = is_long ? place : std::nullopt;
    if (is_long || count() > 0) lay(is_long ? std::vector{ramp_} : std::vector<LevelStroke>{}, count());
  }

  void show(Overlay& overlay) const override {
    show_brush_at(ramp_.position, overlay);
    if (!ramp_.end) return;
    show_brush_at(*ramp_.end, overlay);
    const Vec3 from = land().to_world(ramp_.position);
    const Vec3 to = land().to_world(*ramp_.end);
    const double slope = std::abs(90 - shop().slope_of(to - from, from));
    const bool is_walked = slope <= shop().hero.max_slope;
    overlay.line(from, to, is_walked ? ink::good : ink::bad);
    overlay.label((from + to) / 2, in_degrees(slope) + (is_walked ? "" : ", too steep to walk"));
  }

 private:
  /// A ramp may lead up to any solid, such as a bridge.
  [[nodiscard]] std::optional<Vec3> place_at(const Pixel& pixel) const {
    std::optional<Vec3> place = land().along(shop().view.ray_through(pixel));
    const auto other = shop().solid_at(pixel, [&](std::size_t object) { return object != land().object(); });
    if (other && (!place || other->distance < length(land().to_world(*place) - shop().view.eye))) {
      place = land().to_own(other->point);
    }
    return place ? std::optional(rounded(*place)) : std::nullopt;
  }

  LevelStroke ramp_ = first_dab();
};

}  // namespace

std::unique_ptr<Drag> begin_sculpting(Workshop& shop, const Hand& hand) {
  const Brush brush = brush_for(shop.settings.brush.sculpt, hand.shift);
  const auto spot = land_at(shop, hand.place, changes_holes(brush));
  if (!spot) {
    shop.refuse("There is no terrain under the pointer to sculpt.");
    return nullptr;
  }
  if (brush == Brush::ramp) return std::make_unique<Ramping>(shop, *spot, hand.place);
  return std::make_unique<Sculpting>(shop, *spot, brush);
}

void show_sculpt_brush(const Workshop& shop, const Hand& hand, Overlay& overlay) {
  const Brush brush = brush_for(shop.settings.brush.sculpt, hand.shift);
  if (const auto spot = land_at(shop, hand.place, changes_holes(brush))) {
    show_brush(spot->land, dab_for(shop.settings.brush, brush, spot->land), spot->place, overlay);
  }
}

std::string sculpt_hint(SculptBrush brush) {
  constexpr std::array hints{"Hold or drag to raise the ground. Shift lowers it.",
                             "Hold or drag to lower the ground. Shift raises it.",
                             "Hold or drag to smooth the ground.",
                             "Drag to level the ground to the height at which you press.",
                             "Drag from one end of a ramp to the other.",
                             "Drag to cut a hole. Shift fills it again."};
  return hints[static_cast<std::size_t>(brush)];
}

}  // namespace surefoot::editor
