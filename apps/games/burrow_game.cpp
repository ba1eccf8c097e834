#include "games/burrow_game.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "games/burrow_scene.hpp"
#include "viewer/scene/avatar.hpp"
#include "viewer/scene/mesh_geometry.hpp"
#include "viewer/scene/outlines.hpp"

namespace surefoot::games {

using namespace viewer;

namespace {

constexpr double burst_seconds = 0.45;
/// Jump is ignored for this long after the last life is lost, so that a late jump does not start the next run.
constexpr std::uint64_t ticks_before_restart = 64;

/// A particle burst from the player.
struct Burst {
  std::uint64_t tick = 0;
  Color color;
  double reach = 1;
};

class BurrowGame final : public Playable {
 public:
  explicit BurrowGame(std::uint64_t seed) : seed_(seed), run_(seed), burrow_scene_(run_) {}

  void gather(const Controls& controls) override {
    const bool is_pressed = controls.jump && !pad_.jump;
    pad_ = {controls.right, controls.jump};
    if (is_pressed && ticks_since_end_ >= ticks_before_restart) {
      restart();
    } else if (!is_autoplay_) {
      run_.latch.gather(pad_);
    }
  }

  void advance(double seconds) override {
    run_.advance(seconds, [this] { after_tick(); });
    if (is_autoplay_ && ticks_since_end_ >= ticks_before_restart) restart();
  }

  void step_once() override {
    run_.tick();
    after_tick();
  }

  void restart() override {
    run_ = burrow::Run(++seed_);
    run_.latch.gather({.steer = pad_.steer});
    keeps_notes_ = false;
    camera_ = {};
    camera_up_ = run_.hero.up;
    ticks_since_end_ = 0;
    bursts_.clear();
    path_.clear();
  }

  void set_autoplay(bool on) override {
    is_autoplay_ = on;
    run_.latch.gather(on ? autopilot(run_) : pad_);
  }

  void show(const CameraInput& /*turn*/, double seconds, double aspect, const Overlays& overlays,
            RenderScene& scene) override {
    // `keep_notes` clears the notes, so it is called only when the setting changes.
    if (std::exchange(keeps_notes_, overlays.probes) != overlays.probes) run_.scratch.keep_notes(overlays.probes);
    scene.focus = interpolate(run_.before, run_.hero.position, run_.clock.fraction());
    scene.up = normalized({-scene.focus.x, -scene.focus.y, 0});
    scene.body_height = run_.settings.height;
    scene.seconds = (static_cast<double>(run_.tally.ticks) + run_.clock.fraction()) * run_.clock.dt();
    aim_camera(seconds, aspect, scene);
    burrow_scene_.show(run_, scene);
    show_hero(scene);
    show_overlays(overlays, scene);
  }

  HudStatus take_status() override {
    const burrow::Tally& tally = run_.tally;
    const auto whole = [](double number) { return std::to_string(std::lround(number)); };
    HudStatus status{.score = tally.score,
                     .tick = tally.ticks,
                     .counters = {"Lives " + std::to_string(tally.lives), "Carrots " + std::to_string(tally.carrots),
                                  "Near misses " + std::to_string(tally.near_misses),
                                  whole(run_.hero.position.z) + " m at " + whole(run_.hero.velocity.z) + " m/s"},
                     .goal = "Steer round the rocks and jump the roots. A second jump is safe, but earns no near miss.",
                     .popups = std::exchange(popups_, {})};
    if (tally.lives == 0) {
      status.banner = "Game over: " + whole(tally.score) + " points, best " + whole(best_) + ". Jump to run again.";
    }
    return status;
  }

 private:
  void after_tick() {
    for (const SensorEvent& event : run_.events) {
      if (event.type == SensorEventType::pickup) {
        bursts_.push_back({run_.tally.ticks, srgb(0xffa030), 1});
      } else if (event.type == SensorEventType::near_miss) {
        bursts_.push_back({run_.tally.ticks, srgb(0xfff8c0), 2});
        popups_.push_back("Near miss +" + std::to_string(burrow::near_miss_points));
      } else {
        bursts_.push_back({run_.tally.ticks, srgb(0xff3028), 3});
        popups_.emplace_back("Ouch!");
      }
    }
    if (bursts_.size() > 6) bursts_.pop_front();
    path_.insert(path_.end(), run_.stepped.legs.begin(), run_.stepped.legs.end());
    while (path_.size() > 100) path_.pop_front();
    best_ = std::max(best_, run_.tally.score);
    if (run_.tally.lives == 0) ++ticks_since_end_;
    if (is_autoplay_) run_.latch.gather(autopilot(run_));
  }

  void aim_camera(double seconds, double aspect, RenderScene& scene) {
    // The camera's roll lags the player's a little, which makes steering visible. Speed widens the field of view.
    camera_up_ = normalized(interpolate(scene.up, camera_up_, std::exp(-seconds / 0.09)));
    scene.field_of_view = 47 + 0.5 * burrow::speed_at(scene.focus.z);
    const CameraSettings settings{.distance = 4.8,
                                  .field_of_view = scene.field_of_view,
                                  .aspect = std::clamp(aspect, 0.01, 100.0),
                                  .rise_time = 0};
    camera_.heading = {0, 0, 1};
    camera_.pitch = 7;
    // The camera follows less than half of a jump's height, so the way ahead stays in view.
    const Vec3 ground = burrow::point_at(scene.focus.z, burrow::angle_of(scene.focus), 0);
    const CameraTarget target{interpolate(ground, scene.focus, 0.45), camera_up_, 2.4};
    if (const auto view = follow(run_.world, settings, camera_, target, {}, seconds)) scene.view = *view;
  }

  void show_hero(RenderScene& scene) {
    const Vec3 velocity = run_.hero.velocity;
    AvatarPose pose{.full_height = run_.settings.height, .velocity = velocity, .grounded = run_.hero.grounded};
    pose.pose.position = scene.focus;
    pose.pose.up = scene.up;
    pose.pose.forward = normalized(velocity - scene.up * dot(velocity, scene.up) + Vec3{0, 0, 1});
    pose.pose.height = run_.hero.height;
    const bool is_blinking = std::fmod(run_.grace, 0.25) > 0.125;
    const double elapsed = std::max(scene.seconds - std::exchange(last_shown_, scene.seconds), 0.0);
    avatar_.show(run_.world, pose, elapsed, is_blinking ? Color{1, 0.2F, 0.15F} : Color{}, scene);

    for (const Burst& burst : bursts_) {
      const double age = (scene.seconds - static_cast<double>(burst.tick) * run_.clock.dt()) / burst_seconds;
      for (int spark = 0; age < 1 && spark < 10; ++spark) {
        const double angle = 36.0 * spark + 50.0 * static_cast<double>(burst.tick);
        const Vec3 way{cos_degrees(angle), sin_degrees(angle), 0.6 * sin_degrees(3 * angle)};
        const Vec3 position = scene.focus + scene.up * 0.7 + way * (burst.reach * std::sqrt(age));
        scene.instances.push_back(
            {spark_, {{position, Rotation::about(way, 300 * age), Vec3{1, 1, 1} * (1 - age)}, burst.color}});
      }
    }
  }

  void show_overlays(const Overlays& overlays, RenderScene& scene) const {
    if (overlays.hit_shapes) show_hit_shapes(run_, scene);
    if (overlays.slopes) scene.slope_limit = run_.settings.max_slope;
    const std::vector<Leg> path(path_.begin(), path_.end());
    DebugBody body{.settings = run_.settings, .state = run_.hero, .is_outlined = false};
    if (overlays.path) body.legs = path;
    if (overlays.contacts) body.contacts = run_.stepped.contacts;
    if (overlays.probes) body.notes = run_.scratch.notes();
    LineCollector collector(scene.lines, std::nullopt, true);
    debug_draw({.bodies = {&body, 1}}, collector);
  }

  std::uint64_t seed_;
  burrow::Run run_;
  burrow::Pad pad_;
  bool is_autoplay_ = false;
  bool keeps_notes_ = false;
  std::uint64_t ticks_since_end_ = 0;
  int best_ = 0;
  std::vector<std::string> popups_;

  BurrowScene burrow_scene_;
  Avatar avatar_{LevelCharacter{.look = {.figure = FigureKind::rabbit}}};
  std::shared_ptr<const RenderMesh> spark_ = mesh_of(box_geometry({0.13, 0.13, 0.13}), {.glow = 1});
  CameraState camera_;
  Vec3 camera_up_{0, 1, 0};
  double last_shown_ = 0;
  std::deque<Burst> bursts_;
  std::deque<Leg> path_;
};

}  // namespace

burrow::Pad autopilot(const burrow::Run& run) {
  const Vec3& position = run.hero.position;
  const burrow::Row& row = run.rows.front();
  const double to_the_left = std::remainder(row.lane - burrow::angle_of(position), 360.0);
  const double seconds_away = (row.depth - position.z) / burrow::speed_at(position.z);
  const double seconds_to_peak = std::sqrt(2 * burrow::jump_height / run.settings.gravity);
  return {.steer = std::clamp(-to_the_left / 16, -1.0, 1.0),
          .jump = row.has_root && seconds_away > 0 && seconds_away < seconds_to_peak};
}

std::unique_ptr<Playable> make_burrow(std::uint64_t seed) { return std::make_unique<BurrowGame>(seed); }

}  // namespace surefoot::games
