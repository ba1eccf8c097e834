#include "burrow.hpp"

#include <algorithm>
#include <cmath>

namespace burrow {

using namespace surefoot;

namespace {

/// More than can be in sight at once, so the oldest is always behind the hero.
constexpr SensorId sensor_count = 256;

Mesh tunnel_piece() {
  constexpr std::uint32_t sides = 40;
  constexpr std::uint32_t rings = 24;
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;
  for (std::uint32_t ring = 0; ring <= rings; ++ring) {
    for (std::uint32_t side = 0; side < sides; ++side) {
      vertices.push_back(point_at(piece_length * ring / rings, 360 * (side + 0.5) / sides, 0));
      if (ring == rings) continue;
      const std::uint32_t here = ring * sides + side;
      const std::uint32_t next = ring * sides + (side + 1) % sides;
      triangles.push_back({here, here + sides, next});
      triangles.push_back({next, here + sides, next + sides});
    }
  }
  return Mesh::build(vertices, triangles).value();
}

Sensor carrot(const Vec3& position) { return {SensorRole::pickup, Sphere{.radius = 0.7}, {position}}; }

Sensor rock(double depth, double angle, double radius) {
  return {SensorRole::hazard, Sphere{.radius = radius}, {point_at(depth, angle, radius / 2)}, 0.5};
}

Sensor root(double depth, double angle, double span) {
  const Arc arc{.tunnel_radius = tunnel_radius, .span = span, .tube = 0.3, .clearance = root_height};
  return {SensorRole::hazard, arc, {{0, 0, depth}, Rotation::about({0, 0, 1}, angle)}, jump_height + 0.1 - root_height};
}

}  // namespace

double speed_at(double depth) { return std::min(12 + depth / 90, top_speed); }

Vec3 point_at(double depth, double angle, double height) {
  return {(tunnel_radius - height) * sin_degrees(angle), (height - tunnel_radius) * cos_degrees(angle), depth};
}

double angle_of(const Vec3& point) { return atan2_degrees(point.x, -point.y); }

Run::Run(std::uint64_t seed)
    : settings{.height = 1.2,
               .run_up_time = 0.25,
               .air_control = 1,
               .gravity = 30,
               .jump_height = jump_height,
               .jump_cut = 1},
      random_(seed) {
  tunnel = world.add(tunnel_piece(), {{0, 0, -piece_length / 4}}).value();
  hero = place(world, settings, point_at(0, 0, 0));
  before = hero.position;

  for (SensorId id = 0; id < sensor_count; ++id) sensors.add(carrot({0, 0, -sight})).value();
  memory.fit(sensors);
  rows.push_back({.depth = 20});
  while (rows.back().depth < sight) lay_row();
}

void Run::advance(double seconds, const std::function<void()>& after_tick) {
  for (int due = clock.advance(seconds); due > 0; --due) {
    tick();
    if (after_tick) after_tick();
  }
}

void Run::tick() {
  ++tally.ticks;
  grace = std::max(grace - clock.dt(), 0.0);
  move(latch.take());

  // Sensors are judged along the whole path of the step, so nothing is missed at any speed.
  events.clear();
  sweep_.start(sensors, memory, travel_of(settings, hero, stepped));
  while (const auto event = sweep_.next()) judge(*event);

  // The one piece of tunnel keeps up with the hero, and what is behind is laid again ahead.
  const double depth = hero.position.z;
  const double half = piece_length / 2;
  world.set_transform(tunnel, {{0, 0, (std::floor(depth / half) - 0.5) * half}});
  while (rows.back().depth < depth + sight) lay_row();
  if (rows.front().depth + 1.5 < depth) rows.pop_front();
}

void Run::move(const Pad& pad) {
  // Up is towards the axis. Gravity, the ground and the jump all follow it.
  const Vec3 ahead{0, 0, 1};
  const double rise = dot(hero.velocity, hero.up);
  const double drift = dot(hero.velocity, cross(ahead, hero.up));
  hero.up = normalized({-hero.position.x, -hero.position.y, 0});
  // The velocity turns too, or the wall would curve up to meet a sideways jump.
  if (!hero.grounded) hero.velocity = ahead * hero.velocity.z + hero.up * rise + cross(ahead, hero.up) * drift;
  const Vec3 wanted =
      ahead * speed_at(hero.position.z) + cross(ahead, hero.up) * (side_speed * std::clamp(pad.steer, -1.0, 1.0));
  settings.run_speed = length(wanted);

  // `air_jumps` would do, but the score needs to know of a second jump, so the game counts it itself.
  if (hero.grounded) has_jumped_twice = false;
  const bool is_pressed = pad.jump && !was_jump_down_;
  const double take_off = std::sqrt(2 * settings.gravity * jump_height);
  // A press just before landing is meant as the next jump, and the library remembers it.
  const bool is_landing = rise < -0.8 * take_off;
  if (is_pressed && !hero.grounded && !has_jumped_twice && !is_landing && tally.lives > 0) {
    jump(hero, jump_height);
    has_jumped_twice = true;
  }
  was_jump_down_ = pad.jump;

  before = hero.position;
  const Input input = tally.lives > 0 ? Input{.move = normalized(wanted), .jump = pad.jump} : Input{};
  stepped = step(world, settings, hero, input, clock.dt(), scratch);
}

void Run::judge(const SensorEvent& event) {
  if (tally.lives == 0) return;
  if (event.type == SensorEventType::pickup) {
    ++tally.carrots;
    tally.score += carrot_points;
  } else if (event.type == SensorEventType::near_miss && grace == 0 && !has_jumped_twice) {
    ++tally.near_misses;
    tally.score += near_miss_points;
  } else if (event.type == SensorEventType::hit && grace == 0) {
    --tally.lives;
    grace = 1.5;
    memory.set_on(event.sensor, false);  // It is smashed.
  } else {
    return;
  }
  events.push_back(event);
}

void Run::lay_row() {
  const Row last = rows.back();
  const double speed = speed_at(last.depth);
  const double hardness = speed / top_speed;
  // Rows are over a second apart, in which the hero can steer 100 degrees, or jump and land.
  const Row row{.depth = last.depth + speed * (1.6 - 0.55 * hardness),
                .lane = last.lane + random(-65, 65) * hardness,
                .has_root = random(0, 1) < (last.has_root ? 0.25 : 0.55)};
  rows.push_back(row);

  for (const double share : {0.4, 0.52, 0.64, 0.76}) {
    const double angle = last.lane + (row.lane - last.lane) * std::min(share / 0.7, 1.0);
    lay(carrot(point_at(last.depth + (row.depth - last.depth) * share, angle, 0.7)));
  }
  if (row.has_root) {
    lay(root(row.depth, row.lane, std::min(random(100, 520) * hardness + 40, 360.0)));
    lay(carrot(point_at(row.depth, row.lane, jump_height + 0.6)));
    return;
  }
  for (int place = 1; place < 12; ++place) {
    const bool is_beside_lane = place == 1 || place == 11;
    if (!is_beside_lane && random(0, 1) > 0.3 + 0.6 * hardness) continue;
    const double depth = row.depth + random(-0.5, 0.5);
    lay(rock(depth, row.lane + 30 * place, random(0.75, 1.15)));
  }
}

void Run::lay(const Sensor& sensor) {
  sensors.replace(next_sensor_, sensor);
  memory.forget(next_sensor_);
  next_sensor_ = (next_sensor_ + 1) % sensor_count;
}

// The standard fixes the engine's numbers, but not those of its distributions.
double Run::random(double low, double high) {
  return low + (high - low) * static_cast<double>(random_() >> 11) * 0x1p-53;
}

}  // namespace burrow
