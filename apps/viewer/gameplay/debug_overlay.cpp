#include "viewer/gameplay/debug_overlay.hpp"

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

void add_line(const Vec3& from, const Vec3& to, const Color& color, RenderScene& scene) {
  scene.lines.push_back({from, to, color, true});
}

/// A circular arc from `center + x` towards `center + y`.
void add_curve(const Vec3& center, const Vec3& x, const Vec3& y, int degrees, const Color& color, RenderScene& scene) {
  constexpr int stride = 15;
  const auto at = [&](int angle) { return center + x * cos_degrees(angle) + y * sin_degrees(angle); };
  for (int angle = 0; angle < degrees; angle += stride) add_line(at(angle), at(angle + stride), color, scene);
}

/// A ring at a point on a surface, and a line along the normal.
void add_normal_marker(const Vec3& point, const Vec3& normal, double size, const Color& color, RenderScene& scene) {
  const Vec3 across = normalized(cross(normal, std::abs(normal.y) < 0.9 ? Vec3{0, 1, 0} : Vec3{1, 0, 0})) * (size / 4);
  add_curve(point, across, cross(normal, across), 360, color, scene);
  add_line(point, point + normal * size, color, scene);
}

void add_upright_capsule(const PlayerPose& pose, const Vec3& center, double radius, double height, const Color& color,
                         RenderScene& scene) {
  const Vec3 left = cross(pose.up, pose.forward);
  const Vec3 middle = pose.position + left * center.x + pose.up * center.y + pose.forward * center.z;
  const Vec3 half_axis = pose.up * (height / 2 - radius);
  for (const double end : {-1.0, 1.0}) {
    const Vec3 hub = middle + half_axis * end;
    add_curve(hub, left * radius, pose.forward * radius, 360, color, scene);
    for (const Vec3& side : {left * radius, pose.forward * radius}) {
      add_curve(hub, side, pose.up * (radius * end), 180, color, scene);
      add_line(middle + side * end - half_axis, middle + side * end + half_axis, color, scene);
    }
  }
}

void add_probe_body(const PlayerPose& pose, const ProbeSettings& body, RenderScene& scene) {
  const Vec3 side = cross(pose.up, pose.forward) * body.half_width;
  const Vec3 front = pose.position + pose.forward * body.front;
  const Vec3 back = pose.position - pose.forward * body.back;
  const std::array<Vec3, 4> corners{front + side, front - side, back - side, back + side};
  const Vec3 rise = pose.up * pose.height;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Vec3& corner = corners[index];
    const Vec3& next = corners[(index + 1) % corners.size()];
    add_line(corner, next, body_outline, scene);
    add_line(corner + rise, next + rise, body_outline, scene);
    add_line(corner, corner + rise, body_outline, scene);
  }
}

void show_notes(const Game& game, RenderScene& scene) {
  for (const Note& note : game.notes()) {
    const Color& color = note.undone ? undone_sweep : note.hit ? blocked_sweep : free_sweep;
    add_line(note.from, note.to, color, scene);
    if (note.hit) add_normal_marker(note.hit->point, note.hit->normal, game.player_settings().height / 6, color, scene);
  }
}

}  // namespace

void DebugOverlay::add(const Game& game, const TickResult& result) {
  ticks_.push_back({{result.legs.begin(), result.legs.end()},
                    {result.contacts.begin(), result.contacts.end()},
                    game.player().up,
                    game.player().grounded});
  if (static_cast<double>(ticks_.size()) > history_seconds * game.tick_rate()) ticks_.pop_front();
}

void DebugOverlay::show_path(double height, RenderScene& scene) const {
  for (const TickRecord& tick : ticks_) {
    if (tick.legs.empty()) continue;
    const Color& color = tick.grounded ? on_the_ground : in_the_air;
    for (const Leg& leg : tick.legs) add_line(leg.from, leg.to, color, scene);
    add_line(tick.legs.back().to, tick.legs.back().to + tick.up * (height / 30), color, scene);
  }
}

// An impact lasts one tick, which is too short to see, so it is drawn for half a second.
void DebugOverlay::show_contacts(const Game& game, RenderScene& scene) const {
  const auto lingering = std::min(ticks_.size(), static_cast<std::size_t>(game.tick_rate() / 2) + 1);
  const CharacterSettings& settings = game.player_settings();
  for (std::size_t age = 0; age < lingering; ++age) {
    const TickRecord& tick = ticks_[ticks_.size() - 1 - age];
    for (const Contact& contact : tick.contacts) {
      if (age > 0 && contact.impact_speed == 0) continue;
      const bool is_floor = dot(contact.normal, tick.up) >= cos_degrees(settings.max_slope);
      add_normal_marker(contact.point, contact.normal, settings.height / 3,
                        is_floor ? standing_contact : blocking_contact, scene);
    }
  }
}

void DebugOverlay::show(const Game& game, const Overlays& overlays, RenderScene& scene) const {
  if (overlays.path) show_path(game.player_settings().height, scene);
  if (overlays.contacts) show_contacts(game, scene);
  if (overlays.probes && !ticks_.empty()) show_notes(game, scene);
}

void show_player_shapes(const Game& game, const PlayerPose& pose, const std::optional<LevelHitShape>& hit_shape,
                        RenderScene& scene) {
  const CharacterSettings& settings = game.player_settings();
  const Vec3 middle{0, pose.height / 2, 0};
  if (settings.probes) {
    add_probe_body(pose, *settings.probes, scene);
  } else {
    add_upright_capsule(pose, middle, settings.radius, pose.height, body_outline, scene);
  }
  if (!hit_shape) return;
  if (const auto* ball = std::get_if<SphereShape>(&*hit_shape)) {
    add_upright_capsule(pose, ball->center.value_or(middle), ball->radius, 2 * ball->radius, hit_outline, scene);
  } else {
    const auto& capsule = std::get<CapsuleShape>(*hit_shape);
    add_upright_capsule(pose, capsule.center.value_or(middle), capsule.radius, capsule.height, hit_outline, scene);
  }
}

}  // namespace surefoot::viewer
