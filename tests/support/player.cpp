#include "support/player.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::tests {
namespace {

CharacterSettings settings_of(const Start& start) {
  CharacterSettings settings = start.settings;
  settings.run_speed = start.speed;
  return settings;
}

double greatest(const std::vector<Tick>& ticks, auto measure) {
  double most = -infinity;
  for (const Tick& tick : ticks) most = std::max(most, measure(tick.position));
  return most;
}

double greatest_of_strides(const std::vector<Tick>& ticks, auto measure) {
  double most = 0;
  for (std::size_t i = 1; i < ticks.size(); ++i)
    most = std::max(most, measure(ticks[i].position - ticks[i - 1].position));
  return most;
}

}  // namespace

Input heading(double degrees) { return {.move = {cos_degrees(degrees), 0, sin_degrees(degrees)}}; }

double level_length(const Vec3& vector) { return std::hypot(vector.x, vector.z); }

double Stretch::highest() const {
  return greatest(ticks, [](const Vec3& position) { return position.y; });
}

double Stretch::lowest() const {
  return -greatest(ticks, [](const Vec3& position) { return -position.y; });
}

double Stretch::wander() const {
  return greatest(ticks, [this](const Vec3& position) { return length(position - ticks.front().position); });
}

double Stretch::longest_stride() const { return greatest_of_strides(ticks, level_length); }

double Stretch::stride_error(const Vec3& stride) const {
  return greatest_of_strides(ticks, [&](const Vec3& made) { return length(made - stride); }) / length(stride);
}

int Stretch::ticks_in_air() const {
  return static_cast<int>(
      std::count_if(ticks.begin() + 1, ticks.end(), [](const Tick& tick) { return !tick.grounded; }));
}

int Stretch::count(EventType type) const {
  return static_cast<int>(
      std::count_if(ticks.begin() + 1, ticks.end(), [type](const Tick& tick) { return tick.has(type); }));
}

Player::Player(const View& view, const Scene& scene, const Start& start)
    : view_(view),
      solids_(scene.solids),
      world_(build_world(view.of(scene))),
      settings_(view.of(settings_of(start))),
      dt_(1 / start.rate),
      referee_(scene, world_.objects(), settings_of(start)),
      state_(place(world_, settings_, view.point(start.at), view.direction({0, 1, 0}))),
      now_(seen({})) {
  const std::string fault = referee_.fault_at_rest(now_);
  faulted_ = !fault.empty();
  if (faulted_) ADD_FAILURE() << "as placed at " << now_.position << ": " << fault;
}

const Tick& Player::tick(const Input& input) {
  move_solids();
  Input turned = input;
  turned.move = view_.direction(input.move);
  turned.aim = view_.direction(input.aim);
  return judge(step(world_, settings_, state_, turned, dt_, scratch_));
}

Stretch Player::hold(double seconds, const Input& input) {
  Stretch stretch{{now_}};
  for (long i = std::max(1L, std::lround(seconds / dt_)); i > 0; --i) stretch.ticks.push_back(tick(input));
  return stretch;
}

Stretch Player::hold_until_grounded(bool grounded, const Input& input) {
  Stretch stretch{{now_}};
  for (long i = std::lround(5 / dt_); i > 0 && now_.grounded != grounded; --i) stretch.ticks.push_back(tick(input));
  EXPECT_EQ(now_.grounded, grounded) << "after five seconds, at " << now_.position;
  return stretch;
}

Stretch Player::shift(const Vec3& displacement, int ticks) {
  Stretch stretch{{now_}};
  for (int i = 0; i < ticks; ++i) {
    move_solids();
    stretch.ticks.push_back(judge(move(world_, settings_, state_, view_.vector(displacement), dt_, scratch_)));
  }
  return stretch;
}

Stretch Player::request(double seconds, DriveRequest asked) {
  asked.velocity = view_.vector(asked.velocity);
  asked.gravity *= view_.scale;
  if (asked.height) *asked.height *= view_.scale;
  Stretch stretch{{now_}};
  for (long i = std::max(1L, std::lround(seconds / dt_)); i > 0; --i) {
    move_solids();
    stretch.ticks.push_back(judge(surefoot::drive(world_, settings_, state_, asked, dt_, scratch_)));
  }
  return stretch;
}

void Player::launch(const Vec3& velocity) {
  state_.velocity = view_.vector(velocity);
  now_.velocity = velocity;
}

void Player::drive(std::size_t solid, const Vec3& velocity, const Vec3& spin) {
  std::erase_if(drives_, [solid](const Drive& drive) { return drive.solid == solid; });
  drives_.push_back({solid, velocity, spin});
}

void Player::make_one_way(std::size_t solid) {
  world_.set_options(object(solid), {.one_way = true});
  referee_.let_through(solid);
}

void Player::set_surface(std::size_t solid, Surface surface) {
  surface.velocity = view_.vector(surface.velocity);
  EXPECT_TRUE(world_.set_options(object(solid), {.surface = surface}));
}

void Player::add_volume(Volume kind, const Box& box, std::size_t on) {
  const Transform& pose = solids_[on].transform;
  const Rotation back = inverse(pose.rotation);
  const Box local{box.size, rotate(back, box.center - pose.position), back * box.rotation};
  volumes_.emplace_back(world_.add_volume(kind, local, in_view({pose.position, pose.rotation})).value(), on);
}

Transform Player::in_view(const Transform& pose) const {
  return {view_.point(pose.position), view_.rotation * pose.rotation, pose.scale * view_.scale};
}

void Player::move_solids() {
  world_.next_tick();
  for (const auto& [solid, velocity, spin] : drives_) {
    Transform& pose = solids_[solid].transform;
    const Transform from = pose;
    pose.position += velocity * dt_;
    pose.rotation = Rotation::about(spin, length(spin) * dt_) * pose.rotation;
    const auto error = world_.set_movement(object(solid), {in_view(from), in_view(pose), view_.direction(spin * dt_)});
    if (error) ADD_FAILURE() << error->message;
    for (const auto& [volume, on] : volumes_) {
      const Movement movement{in_view({from.position, from.rotation}), in_view({pose.position, pose.rotation}),
                              view_.direction(spin * dt_)};
      if (on == solid && world_.set_movement(volume, movement)) ADD_FAILURE() << "a volume could not be moved";
    }
    referee_.move(solid, solids_[solid]);
  }
}

Tick Player::seen(const StepResult& result) const {
  Tick tick{state_,
            result.status,
            {result.events.begin(), result.events.end()},
            {result.contacts.begin(), result.contacts.end()},
            {result.legs.begin(), result.legs.end()},
            result.turn};
  tick.position = view_.point_back(state_.position);
  tick.velocity = view_.vector_back(state_.velocity);
  tick.height /= view_.scale;
  tick.ground_velocity = view_.vector_back(state_.ground_velocity);
  tick.wall.normal = view_.direction_back(state_.wall.normal);
  tick.step_rise /= view_.scale;
  tick.stepped /= view_.scale;
  for (Event& event : tick.events) event.speed /= view_.scale;
  if (tick.grounded) {
    tick.ground.point = view_.point_back(state_.ground.point);
    tick.ground.normal = view_.direction_back(state_.ground.normal);
    tick.ground.surface_normal = view_.direction_back(state_.ground.surface_normal);
    tick.ground.foot_drop /= view_.scale;
  }
  for (Contact& contact : tick.contacts) {
    contact.point = view_.point_back(contact.point);
    contact.normal = view_.direction_back(contact.normal);
    contact.impact_speed /= view_.scale;
  }
  for (Leg& leg : tick.legs) {
    leg = {view_.point_back(leg.from), view_.point_back(leg.to), leg.begin, leg.end, view_.vector_back(leg.bulge)};
  }
  if (result.crouched_height) tick.crouched_height = *result.crouched_height / view_.scale;
  return tick;
}

const Tick& Player::judge(const StepResult& result) {
  Tick next = seen(result);
  ++ticks_played_;
  if (const std::string fault = faulted_ ? "" : referee_.fault(now_, next); !fault.empty()) {
    faulted_ = true;
    ADD_FAILURE() << "tick " << ticks_played_ << ", from " << now_.position << " to " << next.position << ": " << fault
                  << next;
  }
  return now_ = std::move(next);
}

}  // namespace surefoot::tests
