#include "character/random_episode.hpp"

namespace surefoot::tests {
namespace {

constexpr int episode_ticks = 400;
constexpr double room_half_width = 8;

Scene random_ground(Random& random) {
  const double steepness = random.between(20, 80);
  const int cells = 4 << random.below(4);
  switch (random.below(5)) {
    case 0:
      return rough_ground(random, cells, room_half_width, steepness / 4 / cells);
    case 1:
      return flat_ground() +
             stairs({static_cast<StairKind>(random.below(3)), random.between(0.05, 0.4), random.between(0.1, 0.5)});
    case 2:
      return gully(steepness);
    case 3:
      return tiled_ground(static_cast<Tiling>(2 + random.below(3))) + ramp(steepness);
    default:
      return flat_ground();
  }
}

/// The room has walls with no thickness, and keeps a fast body among the clutter.
Scene random_scene(Random& random, bool on_terrain) {
  Scene scene = on_terrain ? random_terrain(random, 32, room_half_width, 2) : random_ground(random);
  scene += clutter(random, 5 + random.below(70), room_half_width);
  return scene +
         inside_out(mesh_block({-room_half_width, -1, -room_half_width}, {room_half_width, 9, room_half_width}));
}

View random_view(Random& random) {
  View view{.name = "random", .scale = random.magnitude(1.0 / 60, 50.0 / 3)};
  if (random.chance(0.7)) view.rotation = Rotation::about({0, 1, 0}, random.between(0, 360));
  if (random.chance(0.2)) view.rotation = random.rotation();
  if (random.chance(0.4)) view.offset = random.direction() * 140'000;
  return view;
}

/// Sometimes an end of the range, where bugs are most likely.
double from_range(Random& random, double low, double high) {
  if (random.chance(0.1)) return random.chance(0.5) ? low : high;
  return random.between(low, high);
}

CharacterSettings random_settings(Random& random) {
  CharacterSettings settings = nimble;
  if (random.chance(0.7)) {
    settings.radius = from_range(random, 0.1, 0.9);
    settings.step_height = from_range(random, 0, 0.9);
    settings.max_slope = from_range(random, 5, 89);
  }
  settings.crouch_height = from_range(random, 2 * settings.radius, 1.8);
  settings.gravity = random.between(5, 60);
  settings.jump_height = random.between(0.5, 3);
  if (random.chance(0.4)) {
    settings.run_up_time = random.between(0, 0.3);
    settings.air_control = from_range(random, 0, 1);
  }
  return settings;
}

Start random_start(Random& random, const Scene& scene) {
  Start start{.rate = random.chance(0.3) ? 20 : random.between(20, 240),
              .speed = random.chance(0.6) ? random.between(1, 10) : random.magnitude(0.1, 3000),
              .settings = random_settings(random)};
  if (random.chance(0.03)) start = {.rate = 20, .speed = 3000, .settings = start.settings};
  const oracle::Oracle oracle(scene);
  const double girth = start.settings.radius;
  while (true) {
    start.at = {random.between(-6, 6), random.between(0, 7), random.between(-6, 6)};
    const Capsule body{start.at + Vec3{0, girth, 0}, start.at + Vec3{0, 1.8 - girth, 0}, girth};
    if (oracle.gap(body, {}, 1) > girth / 16 && !oracle.contains(body.a)) return start;
  }
}

/// Boxes, balls, poles and meshes, then a plate that is wider than the room.
void add_moving_solids(Random& random, Script& script) {
  script.moving_solids = 2 + random.below(8);
  for (std::size_t i = 1; i < script.moving_solids; ++i) {
    const Vec3 place{random.between(-6, 6), random.between(0, 3), random.between(-6, 6)};
    script.scene.solids.push_back(random_solid(random, place, random.magnitude(0.5, 6)));
  }
  script.scene.solids.push_back({Box{.size = {0, 900, 900}}, {.position = {-room_half_width - 1, 0, 0}}});
}

Vec3 random_vector(Random& random, double shortest, double longest) {
  const Vec3 direction = random.direction();
  return direction * random.magnitude(shortest, longest);
}

Input random_input(Random& random) {
  Input input = random.chance(0.1) ? idle : heading(random.between(0, 360));
  input.jump = random.chance(0.25);
  input.crouch = random.chance(0.1);
  return input;
}

/// Each moving solid heads for the body or for some place in the room, now and then very fast.
Action::Drive random_drive(Random& random, const Script& script, const Player& player) {
  const std::size_t plate = script.scene.solids.size() - 1;
  const std::size_t solid = plate + 1 - script.moving_solids + random.below(static_cast<int>(script.moving_solids));
  const Vec3 target = random.chance(0.5) ? player.now().position : random.point(room_half_width);
  Vec3 way = target - player.pose(solid).position;
  if (solid == plate) way = {way.x, 0, 0};
  const double speed = random.chance(0.1) ? random.magnitude(10, 300) : random.magnitude(0.3, 10);
  const bool spins = solid != plate && random.chance(0.5);
  return {solid, normalized(way) * speed, spins ? random_vector(random, 5, 2000) : Vec3{}};
}

}  // namespace

Script random_script(Random& random, bool on_terrain, bool among_moving_solids) {
  Script script{.scene = random_scene(random, on_terrain)};
  if (among_moving_solids) add_moving_solids(random, script);
  script.start = random_start(random, script.scene);
  script.view = random_view(random);
  return script;
}

void play_randomly(Random& random, Script& script, Episode& episode) {
  Input input;
  for (int tick = 0; tick < episode_ticks && episode.is_clean(); ++tick) {
    if (random.chance(0.06)) input = random_input(random);
    Action& action = script.actions.emplace_back(Action{input});
    if (random.chance(0.003)) action.launch = random_vector(random, 1, 3000);
    if (script.moving_solids > 0) {
      if (random.chance(0.15)) action.drive = random_drive(random, script, episode.player());
    } else if (random.chance(0.02)) {
      action.shift = random_vector(random, 0.01, 150);
    }
    episode.play(action);
  }
  episode.finish();
}

}  // namespace surefoot::tests
