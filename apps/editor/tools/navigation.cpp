#include "editor/tools/navigation.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"

namespace surefoot::editor {
namespace {

constexpr double degrees_per_pixel = 0.25;
/// What a notch of the wheel leaves of the way to what is under the pointer.
constexpr double zoom_share = 0.82;

double size_of_level(const Workshop& shop) {
  const Bounds bounds = shop.scene.bounds();
  return std::max(bounds.empty() ? 0 : length(bounds.high - bounds.low), 20 * shop.hero.height);
}

/// The solid at a pixel, or else the point there that is as far away as the focus.
Vec3 anchor_at(const Workshop& shop, const Pixel& pixel) {
  const auto pick = shop.solid_at(pixel);
  return pick && pick->distance > 0 ? pick->point : shop.view.ray_through(pixel).at(shop.view.distance);
}

/// Its speed goes by the room round the eye, so that it both crosses a level and creeps up to a stair.
void fly(Workshop& shop, const Hand& hand, double seconds) {
  View& view = shop.view;
  const double body = shop.hero.height;
  const double most_room = size_of_level(shop);
  const auto nearest = shop.scene.world().closest_point(view.eye, most_room);
  const double room = nearest ? std::max(nearest->distance, 0.0) : std::min(view.distance, most_room);
  const double speed = (2.5 * body + room) * shop.settings.fly_speed * (hand.shift ? 4 : 1);
  const Vec3 way = view.right() * hand.fly.x + view.vertical() * hand.fly.y + view.forward() * hand.fly.z;
  view.eye += way * (speed * seconds / std::max(1.0, length(way)));
  view.distance = std::lerp(view.distance, 3 * body + 2 * room, 1 - std::exp(-3 * seconds));
  // Round a planet the ground stays below.
  const Vec3 vertical = normalized(view.vertical() + shop.up_at(view.eye) * (3 * seconds));
  view.aim(vertical, view.heading(), view.pitch());
}

}  // namespace

void Navigation::follow(Workshop& shop, const Hand& before, const Hand& hand, double seconds, bool may_start) {
  if (button_ != nullptr) {
    steer(shop.view, hand.place - before.place, hand.shift);
    if (!(hand.*button_)) button_ = nullptr;
  } else if (may_start && hand.is_over_view) {
    start(shop, before, hand);
  }
  if (hand.fly != Vec3{} && seconds > 0) fly(shop, hand, seconds);
}

void Navigation::start(const Workshop& shop, const Hand& before, const Hand& hand) {
  if (hand.left && !before.left && hand.alt) button_ = &Hand::left;
  if (hand.middle && !before.middle) button_ = &Hand::middle;
  if (hand.right && !before.right) button_ = &Hand::right;
  if (button_ != nullptr) anchor_ = anchor_at(shop, hand.place);
}

void Navigation::steer(View& view, const Pixel& way, bool pans) {
  if (way.x == 0 && way.y == 0) return;
  const double rate = degrees_per_pixel / view.density();
  if (button_ == &Hand::right) {
    view.turn_about(view.eye, way.x * rate, way.y * rate);
  } else if (pans) {
    view.eye += (view.up() * way.y - view.right() * way.x) * view.pixel_size_at(anchor_);
  } else {
    view.turn_about(anchor_, way.x * rate, way.y * rate);
  }
}

void zoom(Workshop& shop, const Pixel& pixel, double notches) {
  View& view = shop.view;
  const Vec3 anchor = anchor_at(shop, pixel);
  const double distance = length(anchor - view.eye);
  const double least = std::min(distance, shop.hero.height / 4);
  const double most = std::max(distance, 20 * size_of_level(shop));
  view.distance = std::clamp(distance * std::pow(zoom_share, notches), least, most);
  view.eye += view.ray_through(pixel).direction * (distance - view.distance);
}

void frame(Workshop& shop, const Bounds& bounds) {
  if (bounds.empty()) return;
  View& view = shop.view;
  const Vec3 center = center_of(bounds);
  view.aim(shop.up_at(center), view.heading(), view.pitch());
  // A small thing is seen with some of what is round it.
  const double radius = length(half_size_of(bounds));
  view.distance = view.distance_to_fit(radius + shop.hero.height / 2);
  view.eye = center - view.forward() * view.distance;
}

void look_from_open_side(Workshop& shop, const Vec3& place, double bodies) {
  const double body = shop.hero.height;
  const double wanted = bodies * body;
  const Vec3 up = shop.up_at(place);
  const Vec3 target = place + up * (body / 2);
  const Vec3 heading = shop.view.heading();
  View trial = shop.view;
  double best = -1;
  for (const double pitch : {28, 8, 60}) {
    for (const double turn : {0, 45, -45, 90, -90, 135, -135, 180}) {
      trial.aim(up, rotate(Rotation::about(up, turn), heading), pitch);
      const auto hit = shop.scene.world().cast(Sphere{target, body / 8}, trial.forward() * -wanted);
      const double room = wanted * (hit ? hit->fraction : 1);
      if (room <= best) continue;
      best = room;
      // From within a solid no side is open, and the place is best seen from outside.
      trial.distance = room > body / 4 ? room : wanted;
      trial.eye = target - trial.forward() * trial.distance;
      shop.view = trial;
      if (!hit) return;
    }
  }
}

}  // namespace surefoot::editor
