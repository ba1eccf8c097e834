#include "viewer/gameplay/footprints.hpp"

#include <algorithm>
#include <array>
#include <variant>

namespace surefoot::viewer {
namespace {

constexpr Color on_the_ground{0.1F, 0.9F, 1};
constexpr Color in_the_air{1, 0.85F, 0.1F};
constexpr Color standing_contact{0.15F, 1, 0.2F};
constexpr Color blocking_contact{1, 0.12F, 0.08F};
constexpr Color free_sweep{0.85F, 0.85F, 0.85F};
constexpr Color undone_sweep{0.45F, 0.3F, 1};
constexpr Color blocked_sweep{1, 0.35F, 0.02F};
constexpr Color body_outline{0.1F, 0.9F, 1};
constexpr Color hit_outline{1, 0.1F, 0.7F};

void add_stroke(const Vec3& from, const Vec3& to, const Color& color, RenderScene& picture) {
  picture.lines.push_back({from, to, color, true});
}

/// From `center + x` round towards `center + y`.
void add_curve(const Vec3& center, const Vec3& x, const Vec3& y, int degrees, const Color& color,
               RenderScene& picture) {
  constexpr int stride = 15;
  const auto at = [&](int angle) { return center + x * cos_degrees(angle) + y * sin_degrees(angle); };
  for (int angle = 0; angle < degrees; angle += stride) add_stroke(at(angle), at(angle + stride), color, picture);
}

/// A ring on a surface, and its normal.
void add_pin(const Vec3& point, const Vec3& normal, double size, const Color& color, RenderScene& picture) {
  const Vec3 across = normalized(cross(normal, std::abs(normal.y) < 0.9 ? Vec3{0, 1, 0} : Vec3{1, 0, 0})) * (size / 4);
  add_curve(point, across, cross(normal, across), 360, color, picture);
  add_stroke(point, point + normal * size, color, picture);
}

void add_upright_capsule(const PlayerPose& pose, const Vec3& center, double radius, double height, const Color& color,
                         RenderScene& picture) {
  const Vec3 left = cross(pose.up, pose.forward);
  const Vec3 middle = pose.position + left * center.x + pose.up * center.y + pose.forward * center.z;
  const Vec3 half_axis = pose.up * (height / 2 - radius);
  for (const double end : {-1.0, 1.0}) {
    const Vec3 hub = middle + half_axis * end;
    add_curve(hub, left * radius, pose.forward * radius, 360, color, picture);
    for (const Vec3& side : {left * radius, pose.forward * radius}) {
      add_curve(hub, side, pose.up * (radius * end), 180, color, picture);
      add_stroke(middle + side * end - half_axis, middle + side * end + half_axis, color, picture);
    }
  }
}

void add_probe_body(const PlayerPose& pose, const ProbeSettings& body, RenderScene& picture) {
  const Vec3 side = cross(pose.up, pose.forward) * body.half_width;
  const Vec3 front = pose.position + pose.forward * body.front;
  const Vec3 back = pose.position - pose.forward * body.back;
  const std::array<Vec3, 4> corners{front + side, front - side, back - side, back + side};
  const Vec3 rise = pose.up * pose.height;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Vec3& corner = corners[index];
    const Vec3& next = corners[(index + 1) % corners.size()];
    add_stroke(corner, next, body_outline, picture);
    add_stroke(corner + rise, next + rise, body_outline, picture);
    add_stroke(corner, corner + rise, body_outline, picture);
  }
}

void show_notes(const Game& game, RenderScene& picture) {
  for (const Note& note : game.notes()) {
    const Color& color = note.undone ? undone_sweep : note.hit ? blocked_sweep : free_sweep;
    add_stroke(note.from, note.to, color, picture);
    if (note.hit) add_pin(note.hit->point, note.hit->normal, game.player_settings().height / 6, color, picture);
  }
}

}  // namespace

void Footprints::add(const Game& game, const TickResult& result) {
  ticks_.push_back({{result.legs.begin(), result.legs.end()},
                    {result.contacts.begin(), result.contacts.end()},
                    game.player().up,
                    game.player().grounded});
  if (static_cast<double>(ticks_.size()) > memory * game.tick_rate()) ticks_.pop_front();
}

void Footprints::show_path(double height, RenderScene& picture) const {
  for (const Tick& tick : ticks_) {
    if (tick.legs.empty()) continue;
    const Color& color = tick.grounded ? on_the_ground : in_the_air;
    for (const Leg& leg : tick.legs) add_stroke(leg.from, leg.to, color, picture);
    add_stroke(tick.legs.back().to, tick.legs.back().to + tick.up * (height / 30), color, picture);
  }
}

// A bump lasts one tick, which is too short to see, so it stays for half a second.
void Footprints::show_contacts(const Game& game, RenderScene& picture) const {
  const auto lingering = std::min(ticks_.size(), static_cast<std::size_t>(game.tick_rate() / 2) + 1);
  const CharacterSettings& settings = game.player_settings();
  for (std::size_t age = 0; age < lingering; ++age) {
    const Tick& tick = ticks_[ticks_.size() - 1 - age];
    for (const Contact& contact : tick.contacts) {
      if (age > 0 && contact.impact_speed == 0) continue;
      const bool is_floor = dot(contact.normal, tick.up) >= cos_degrees(settings.max_slope);
      add_pin(contact.point, contact.normal, settings.height / 3, is_floor ? standing_contact : blocking_contact,
              picture);
    }
  }
}

void Footprints::show(const Game& game, const Overlays& overlays, RenderScene& picture) const {
  if (overlays.path) show_path(game.player_settings().height, picture);
  if (overlays.contacts) show_contacts(game, picture);
  if (overlays.probes && !ticks_.empty()) show_notes(game, picture);
}

void show_player_shapes(const Game& game, const PlayerPose& pose, const std::optional<LevelHitShape>& hit_shape,
                        RenderScene& picture) {
  const CharacterSettings& settings = game.player_settings();
  const Vec3 middle{0, pose.height / 2, 0};
  if (settings.probes) {
    add_probe_body(pose, *settings.probes, picture);
  } else {
    add_upright_capsule(pose, middle, settings.radius, pose.height, body_outline, picture);
  }
  if (!hit_shape) return;
  if (const auto* ball = std::get_if<SphereShape>(&*hit_shape)) {
    add_upright_capsule(pose, ball->center.value_or(middle), ball->radius, 2 * ball->radius, hit_outline, picture);
  } else {
    const auto& capsule = std::get<CapsuleShape>(*hit_shape);
    add_upright_capsule(pose, capsule.center.value_or(middle), capsule.radius, capsule.height, hit_outline, picture);
  }
}

}  // namespace surefoot::viewer
