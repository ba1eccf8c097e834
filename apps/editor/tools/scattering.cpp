#include "editor/tools/scattering.hpp"

#include <algorithm>

#include "base/linear.hpp"
#include "editor/model/commands.hpp"
#include "editor/tools/overlay.hpp"
#include "editor/tools/tidy.hpp"

namespace surefoot::editor {
namespace {

// In radii of the brush.
/// The pointer goes so far before a dab is laid.
constexpr double shortest_dab = 0.5;
/// Where the ground under the pointer leaps further, as past the brow of a hill, what lies between is left alone.
constexpr double longest_dab = 3;

bool erases(const Workshop& shop, const Hand& hand) { return shop.settings.brush.erases != hand.shift; }

void show_reach(const Workshop& shop, const Pixel& pixel, bool is_erasing, Overlay& overlay) {
  const auto pick = shop.solid_at(pixel);
  if (!pick) return;
  const double radius = shop.settings.brush.radius;
  const Vec3& normal = pick->normal;
  const Matrix axes = upright_frame({}, normal).axes();
  std::vector<Vec3> points = circle_points(pick->point, axes.x * radius, axes.z * radius);
  for (Vec3& point : points) {
    const auto ground = shop.scene.world().cast_ray(point + normal * (radius / 2), normal * -radius);
    // A dab is a ball, so it reaches less far over ground that falls away.
    if (ground && ground->fraction > 0) point = pick->point + normalized(ground->point - pick->point) * radius;
  }
  const viewer::Color color = is_erasing ? ink::bad : ink::lit;
  overlay.deep_line(points, color);
  overlay.spot(pick->point, color, 2.5);
}

class Scattering final : public Drag {
 public:
  Scattering(Workshop& shop, const Hand& hand)
      : shop_(shop),
        radius_(with_digits(shop.settings.brush.radius, 3)),
        erases_(erases(shop, hand)),
        pointer_(hand.place) {}

  void follow(const Hand& hand, double /*seconds*/) override {
    // A quick stroke follows the ground as closely as a slow one.
    constexpr double most_parts = 16;
    const Pixel from = std::exchange(pointer_, hand.place);
    const double part = last_ ? shortest_dab * radius_ / shop_.view.pixel_size_at(*last_) : 0;
    const auto parts = static_cast<int>(std::min(1 + pixels_between(from, pointer_) / std::max(part, 1.0), most_parts));
    std::vector<LevelDab> dabs;
    for (int i = 1; i <= parts; ++i) reach(between(from, pointer_, 1.0 * i / parts), shortest_dab, dabs);
    lay(std::move(dabs));
  }

  void finish() override {
    std::vector<LevelDab> dabs;
    reach(pointer_, shortest_dab / 8, dabs);
    lay(std::move(dabs));
  }

  void show(Overlay& overlay) const override { show_reach(shop_, pointer_, erases_, overlay); }
  [[nodiscard]] std::string step_name() const override { return erases_ ? "Erase scatter" : "Scatter"; }

 private:
  void reach(const Pixel& pixel, double shortest, std::vector<LevelDab>& dabs) {
    const auto pick = shop_.solid_at(pixel);
    if (!pick) return;
    const Vec3 place = tidy(pick->point, radius_ / 50);
    const double gone = last_ ? length(place - *last_) / radius_ : infinity;
    if (gone < shortest) return;
    const auto erase = erases_ ? std::optional(true) : std::nullopt;
    dabs.push_back(gone > longest_dab ? LevelDab{place, {}, radius_, erase} : LevelDab{*last_, place, radius_, erase});
    last_ = place;
  }

  void lay(std::vector<LevelDab> dabs) {
    if (dabs.empty()) return;
    if (shop_.level().scatter.empty() && !erases_) {
      if (const auto error = add_bare_grass(shop_.document)) shop_.refuse(error->message);
    }
    const auto patch = brushed_patch(shop_.document);
    if (!patch) return;
    shop_.apply(step_name(), {SpliceDabs{*patch, {shop_.level().scatter[*patch].dabs.size(), 0, std::move(dabs)}}});
  }

  Workshop& shop_;
  double radius_;
  bool erases_;
  Pixel pointer_;
  std::optional<Vec3> last_;
};

}  // namespace

std::optional<std::size_t> brushed_patch(const Document& document) {
  const std::size_t count = document.level().scatter.size();
  std::optional<std::size_t> patch = count > 0 ? std::optional(count - 1) : std::nullopt;
  for (const Item& item : document.selection()) {
    if (item.kind == ItemKind::scatter) patch = item.index;
  }
  return patch;
}

std::optional<Error> add_bare_grass(Document& document) {
  const bool is_a_step = !document.is_in_gesture();
  if (is_a_step) document.begin_gesture("Add grass");
  const std::size_t patch = document.level().scatter.size();
  auto error = add(document, Piece::grass, {});
  if (!error) error = document.apply("", {SpliceDabs{patch, {0, document.level().scatter[patch].dabs.size(), {}}}});
  if (is_a_step) document.end_gesture();
  return error;
}

std::unique_ptr<Drag> begin_scattering(Workshop& shop, const Hand& hand) {
  return std::make_unique<Scattering>(shop, hand);
}

void show_scatter_brush(const Workshop& shop, const Hand& hand, Overlay& overlay) {
  show_reach(shop, hand.place, erases(shop, hand), overlay);
}

std::string scatter_hint(const Workshop& shop) {
  const auto patch = brushed_patch(shop.document);
  const std::string name = patch ? name_of(shop.level(), Item{ItemKind::scatter, *patch}) : "grass";
  return shop.settings.brush.erases ? "Drag to erase " + name + ". Shift strews it."
                                    : "Drag to strew " + name + ". Shift erases it.";
}

}  // namespace surefoot::editor
