#include "games/burrow_game.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "games/burrow_pilot.hpp"
#include "games/burrow_scene.hpp"
#include "viewer/scene/avatar.hpp"
#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::games {

using namespace viewer;

namespace {

constexpr double burst_seconds = 0.45;
/// After the last life, so that a jump which came too late does not start the next run.
constexpr std::uint64_t ticks_before_restart = 64;

/// Sparks that fly from the hero.
struct Burst {
  std::uint64_t tick = 0;
  Color color;
  double reach = 1;
};

class BurrowMode final : public Playable {
 public:
  explicit BurrowMode(std::uint64_t seed) : seed_(seed), run_(seed), scene_(run_) {}

  void gather(const Controls& controls) override {
    const bool is_pressed = controls.jump && !pad_.jump;
    pad_ = {controls.right, controls.jump};
    if (is_pressed && ticks_since_end_ >= ticks_before_restart) {
      restart();
    } else if (!plays_itself_) {
      run_.latch.gather(pad_);
    }
  }

  void advance(double seconds) override {
    run_.advance(seconds, [this] { note_tick(); });
    if (plays_itself_ && ticks_since_end_ >= ticks_before_restart) restart();
  }

  void step_once() override {
    run_.tick();
    note_tick();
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
    plays_itself_ = on;
    run_.latch.gather(on ? pilot(run_) : pad_);
  }

  void show(const CameraInput& /*turn*/, double seconds, double aspect, const Overlays& overlays,
            RenderScene& picture) override {
    // The call drops the notes that there are.
    if (std::exchange(keeps_notes_, overlays.probes) != overlays.probes) run_.scratch.keep_notes(overlays.probes);
    picture.focus = interpolate(run_.before, run_.hero.position, run_.clock.fraction());
    picture.up = normalized({-picture.focus.x, -picture.focus.y, 0});
    picture.body_height = run_.settings.height;
    picture.seconds = (static_cast<double>(run_.tally.ticks) + run_.clock.fraction()) * run_.clock.dt();
    aim_camera(seconds, aspect, picture);
    scene_.show(run_, picture);
    show_hero(picture);
    show_overlays(overlays, picture);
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
                     .flashes = std::exchange(flashes_, {})};
    if (tally.lives == 0) {
      status.banner = "Game over: " + whole(tally.score) + " points, best " + whole(best_) + ". Jump to run again.";
    }
    return status;
  }

 private:
  void note_tick() {
    for (const SensorEvent& event : run_.events) {
      if (event.type == SensorEventType::pickup) {
        bursts_.push_back({run_.tally.ticks, srgb(0xffa030), 1});
      } else if (event.type == SensorEventType::near_miss) {
        bursts_.push_back({run_.tally.ticks, srgb(0xfff8c0), 2});
        flashes_.push_back("Near miss +" + std::to_string(burrow::near_miss_points));
      } else {
        bursts_.push_back({run_.tally.ticks, srgb(0xff3028), 3});
        flashes_.emplace_back("Ouch!");
      }
    }
    if (bursts_.size() > 6) bursts_.pop_front();
    path_.insert(path_.end(), run_.stepped.legs.begin(), run_.stepped.legs.end());
    while (path_.size() > 100) path_.pop_front();
    best_ = std::max(best_, run_.tally.score);
    if (run_.tally.lives == 0) ++ticks_since_end_;
    if (plays_itself_) run_.latch.gather(pilot(run_));
  }

  void aim_camera(double seconds, double aspect, RenderScene& picture) {
    // The roll trails the hero's a little, so that steering is seen as well as felt. Speed widens the view.
    camera_up_ = normalized(interpolate(picture.up, camera_up_, std::exp(-seconds / 0.09)));
    picture.field_of_view = 47 + 0.5 * burrow::speed_at(picture.focus.z);
    const CameraSettings settings{.distance = 4.8,
                                  .field_of_view = picture.field_of_view,
                                  .aspect = std::clamp(aspect, 0.01, 100.0),
                                  .rise_time = 0};
    camera_.heading = {0, 0, 1};
    camera_.pitch = 7;
    // It follows less than half of a jump, so the way ahead stays in view.
    const Vec3 ground = burrow::point_at(picture.focus.z, burrow::angle_of(picture.focus), 0);
    const CameraTarget target{interpolate(ground, picture.focus, 0.45), camera_up_, 2.4};
    if (const auto view = follow(run_.world, settings, camera_, target, {}, seconds)) picture.view = *view;
  }

  void show_hero(RenderScene& picture) {
    const Vec3 velocity = run_.hero.velocity;
    AvatarPose pose{.full_height = run_.settings.height, .velocity = velocity, .grounded = run_.hero.grounded};
    pose.pose.position = picture.focus;
    pose.pose.up = picture.up;
    pose.pose.forward = normalized(velocity - picture.up * dot(velocity, picture.up) + Vec3{0, 0, 1});
    pose.pose.height = run_.hero.height;
    const bool is_blinking = std::fmod(run_.grace, 0.25) > 0.125;
    const double elapsed = std::max(picture.seconds - std::exchange(last_shown_, picture.seconds), 0.0);
    figure_.show(run_.world, pose, elapsed, is_blinking ? Color{1, 0.2F, 0.15F} : Color{}, picture);

    for (const Burst& burst : bursts_) {
      const double age = (picture.seconds - static_cast<double>(burst.tick) * run_.clock.dt()) / burst_seconds;
      for (int spark = 0; age < 1 && spark < 10; ++spark) {
        const double angle = 36.0 * spark + 50.0 * static_cast<double>(burst.tick);
        const Vec3 way{cos_degrees(angle), sin_degrees(angle), 0.6 * sin_degrees(3 * angle)};
        const Vec3 position = picture.focus + picture.up * 0.7 + way * (burst.reach * std::sqrt(age));
        picture.instances.push_back(
            {spark_, {{position, Rotation::about(way, 300 * age), Vec3{1, 1, 1} * (1 - age)}, burst.color}});
      }
    }
  }

  void show_overlays(const Overlays& overlays, RenderScene& picture) const {
    if (overlays.hit_shapes) show_hit_shapes(run_, picture);
    if (overlays.slopes) picture.slope_limit = run_.settings.max_slope;
    if (overlays.path) {
      for (const Leg& leg : path_) picture.lines.push_back({leg.from, leg.to, srgb(0xffffff), true});
    }
    if (overlays.contacts) {
      for (const Contact& contact : run_.stepped.contacts) {
        picture.lines.push_back({contact.point, contact.point + contact.normal * 0.6, srgb(0xff40ff), true});
      }
    }
    if (overlays.probes) {
      for (const Note& note : run_.scratch.notes()) {
        picture.lines.push_back({note.from, note.to, srgb(note.hit ? 0xff8030 : 0x40ff70), true});
      }
    }
  }

  std::uint64_t seed_;
  burrow::Run run_;
  burrow::Pad pad_;
  bool plays_itself_ = false;
  bool keeps_notes_ = false;
  std::uint64_t ticks_since_end_ = 0;
  int best_ = 0;
  std::vector<std::string> flashes_;

  BurrowScene scene_;
  Avatar figure_{LevelCharacter{.look = {.figure = FigureKind::rabbit}}};
  std::shared_ptr<const RenderMesh> spark_ = mesh_of(box_geometry({0.13, 0.13, 0.13}), {.glow = 1});
  CameraState camera_;
  Vec3 camera_up_{0, 1, 0};
  double last_shown_ = 0;
  std::deque<Burst> bursts_;
  std::deque<Leg> path_;
};

}  // namespace

std::unique_ptr<Playable> make_burrow(std::uint64_t seed) { return std::make_unique<BurrowMode>(seed); }

}  // namespace surefoot::games
