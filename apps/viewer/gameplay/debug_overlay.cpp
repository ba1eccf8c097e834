#include "viewer/gameplay/debug_overlay.hpp"

#include <algorithm>

#include "base/linear.hpp"
#include "level/shapes.hpp"
#include "viewer/scene/outlines.hpp"

namespace surefoot::viewer {
namespace {

constexpr Color hit_outline{1, 0.1F, 0.7F};

void show_debug_body(const DebugBody& body, RenderScene& scene) {
  LineCollector collector(scene.lines, std::nullopt, true);
  debug_draw({.bodies = {&body, 1}}, collector);
}

}  // namespace

void DebugOverlay::add(const Game& game, const TickResult& result) {
  ticks_.push_back({{result.legs.begin(), result.legs.end()},
                    {result.contacts.begin(), result.contacts.end()},
                    game.player().up,
                    game.player().grounded});
  if (static_cast<double>(ticks_.size()) > history_seconds * game.tick_rate()) ticks_.pop_front();
}

void DebugOverlay::show(const Game& game, const Overlays& overlays, RenderScene& scene) const {
  if (!overlays.path && !overlays.contacts && !overlays.probes) return;
  CharacterState then;
  for (std::size_t age = 0; age < ticks_.size(); ++age) {
    const TickRecord& tick = ticks_[ticks_.size() - 1 - age];
    then.up = tick.up;
    then.grounded = tick.grounded;
    DebugBody body{.settings = game.player_settings(), .state = then, .is_outlined = false};
    // An impact lasts one tick, which is too short to see, so it is drawn for half a second.
    std::vector<Contact> contacts;
    if (overlays.contacts && static_cast<double>(age) <= game.tick_rate() / 2) {
      std::ranges::copy_if(tick.contacts, std::back_inserter(contacts),
                           [&](const Contact& contact) { return age == 0 || contact.impact_speed > 0; });
    }
    body.contacts = contacts;
    if (overlays.path) body.legs = tick.legs;
    if (overlays.probes && age == 0) body.notes = game.notes();
    show_debug_body(body, scene);
  }
}

void show_player_shapes(const Game& game, const PlayerPose& pose, const std::optional<LevelHitShape>& hit_shape,
                        RenderScene& scene) {
  const CharacterState drawn{.position = pose.position, .up = pose.up, .forward = pose.forward, .height = pose.height};
  show_debug_body({game.player_settings(), drawn}, scene);
  if (!hit_shape) return;
  LineCollector collector(scene.lines, hit_outline, true);
  const Transform at_feet{pose.position, rotation_of(upright_frame({}, pose.up).axes())};
  debug_draw(level::capsule_of(*hit_shape, unit_y * (pose.height / 2)), at_feet, DebugKind::body, collector);
}

}  // namespace surefoot::viewer
