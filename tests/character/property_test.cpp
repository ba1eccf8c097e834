// Random bodies in random geometry. The referee rules out overlap and crossing; the checks here rule out stalls.
//
// SUREFOOT_PROPERTY_STEPS sets how many steps are played, and SUREFOOT_PROPERTY_SEED the first seed. To repeat one
// failure, give its seed and 1 step.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>

#include "support/player.hpp"

namespace surefoot::tests {
namespace {

constexpr int episode_ticks = 400;
constexpr double room_half_width = 8;
constexpr int most_failures = 12;

std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return text == nullptr ? otherwise : std::strtoull(text, nullptr, 10);
}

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
Scene random_scene(Random& random, bool on_terrain = false) {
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

/// Sometimes an end of the range, where faults gather.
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

bool is_crouched(const Tick& tick) { return tick.height < nimble.height - 1e-9; }

/// Boxes, balls, poles and meshes, then a plate that is wider than the room. They are the scene's last solids.
struct Movers {
  std::size_t first = 0;
  std::size_t count = 0;

  static Movers add_to(Scene& scene, Random& random) {
    const Movers movers{scene.solids.size(), static_cast<std::size_t>(2 + random.below(8))};
    for (std::size_t i = 1; i < movers.count; ++i) {
      const Vec3 place{random.between(-6, 6), random.between(0, 3), random.between(-6, 6)};
      scene.solids.push_back(random_solid(random, place, random.magnitude(0.5, 6)));
    }
    scene.solids.push_back({Box{.size = {0, 900, 900}}, {.position = {-room_half_width - 1, 0, 0}}});
    return movers;
  }

  [[nodiscard]] std::size_t plate() const { return first + count - 1; }
};

/// One body in one scene.
class Episode {
 public:
  Episode(Random& random, const Scene& scene, const Movers& movers = {})
      : random_(random),
        movers_(movers),
        start_(random_start(random, scene)),
        girth_(start_.settings.radius),
        player_(random_view(random), scene, start_) {}

  void play() {
    if (player_.now().stuck) return fail("stuck where it was placed, in the clear");
    for (int tick = 0; tick < episode_ticks && is_clean(); ++tick) {
      if (random_.chance(0.06)) choose_input();
      if (random_.chance(0.003)) player_.launch(random_vector(1, 3000));
      if (movers_.count > 0) {
        check_among_movers();
      } else if (random_.chance(0.02)) {
        check_move(random_vector(0.01, 150));
      } else {
        check_step();
      }
    }
    if (is_clean() && movers_.count == 0) check_escape();
  }

  [[nodiscard]] int ticks_played() const { return player_.ticks_played(); }
  [[nodiscard]] int free_ways_taken() const { return free_ways_taken_; }
  [[nodiscard]] int ticks_ridden() const { return ticks_ridden_; }
  [[nodiscard]] static int failures() {
    return testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count();
  }

 private:
  [[nodiscard]] bool is_clean() const { return failures() == earlier_failures_; }

  void fail(const std::string& promise) const {
    const CharacterSettings& settings = start_.settings;
    ADD_FAILURE() << "tick " << ticks_played() << ", at " << player_.now().position << ": " << promise << " (radius "
                  << girth_ << ", step " << settings.step_height << ", slope " << settings.max_slope << ", "
                  << start_.speed << " m/s, " << start_.rate << " Hz), asked for " << input_.move << player_.now();
  }

  Vec3 random_vector(double shortest, double longest) {
    const Vec3 direction = random_.direction();
    return direction * random_.magnitude(shortest, longest);
  }

  void choose_input() {
    input_ = random_.chance(0.1) ? idle : heading(random_.between(0, 360));
    input_.jump = random_.chance(0.25);
    input_.crouch = random_.chance(0.1);
  }

  /// Whether the body could go that way and come no nearer to anything than it may rest.
  [[nodiscard]] bool is_free(const Tick& from, const Vec3& way) const {
    return player_.referee().gap(from, way, girth_ / 100) > girth_ / 130;
  }

  void check_move(const Vec3& displacement) {
    const Tick before = player_.now();
    const Vec3 travel = player_.shift(displacement).travel();
    if (player_.referee().gap(before, displacement) < girth_ / 16) return;
    if (length(travel - displacement) > 1e-3 * girth_) fail("a move through open air fell short");
  }

  /// Each heads for the body or for some place in the room, now and then very fast.
  void steer_a_mover() {
    const std::size_t solid = movers_.first + random_.below(static_cast<int>(movers_.count));
    const Vec3 target = random_.chance(0.5) ? player_.now().position : random_.point(room_half_width);
    Vec3 way = target - player_.pose(solid).position;
    if (solid == movers_.plate()) way = {way.x, 0, 0};
    const double speed = random_.chance(0.1) ? random_.magnitude(10, 300) : random_.magnitude(0.3, 10);
    const bool spins = solid != movers_.plate() && random_.chance(0.5);
    player_.drive(solid, normalized(way) * speed, spins ? random_vector(5, 2000) : Vec3{});
  }

  void check_among_movers() {
    if (random_.chance(0.15)) steer_a_mover();
    const auto is_past_plate = [this] { return player_.now().position.x < player_.pose(movers_.plate()).position.x; };
    const bool was_past = is_past_plate();
    const bool was_crushed = player_.now().crushed;
    const Tick& after = player_.tick(input_);
    const bool crushed = was_crushed || after.has(EventType::crushed);
    if (after.crushed && !crushed) fail("is crushed and was not told");
    if (is_past_plate() != was_past && !crushed) fail("the plate passed through it");
    ticks_ridden_ += after.grounded && after.ground.object.index >= movers_.first ? 1 : 0;
  }

  void check_step() {
    const Tick before = player_.now();
    const Tick& after = player_.tick(input_);
    const bool hangs = !after.grounded && length(after.position - before.position) < 1e-6 * girth_;
    ticks_hanging_ = hangs ? ticks_hanging_ + 1 : 0;
    if (ticks_hanging_ > start_.rate / 2) fail("hangs in the air");

    const bool runs = before.grounded && start_.settings.run_up_time == 0 && !input_.crouch && !is_crouched(before) &&
                      !after.has(EventType::jumped) && length(before.velocity) <= 1.01 * start_.speed;
    if (runs) check_run(before, after);
  }

  void check_run(const Tick& before, const Tick& after) {
    const double stride = length(input_.move) * start_.speed / start_.rate;
    const bool stayed_down = after.grounded && after.events.empty();
    const double made = level_length(after.position - before.position);
    if (stayed_down && made > 1.02 * stride + girth_ / 16) {
      fail("went " + std::to_string(made) + " in a stride of " + std::to_string(stride));
    }

    const Vec3& normal = before.ground.normal;
    if (stride == 0 || normal.y < cos_degrees(start_.settings.max_slope)) return;
    const Vec3 along_ground = normalized(input_.move - Vec3{0, dot(input_.move, normal) / normal.y, 0});
    if (!is_free(before, along_ground * girth_)) return;
    ++free_ways_taken_;
    double furthest = 0;
    for (const Leg& leg : after.legs) furthest = std::max(furthest, dot(leg.to - before.position, input_.move));
    if (furthest < std::min(stride, girth_ / 2) * level_length(along_ground) / 4) fail("did not take a free way");
  }

  /// Some run or jump must move the body, unless there is no free way at all.
  void check_escape() {
    const Tick caught = player_.now();
    const double seconds = 0.4 + girth_ / start_.speed;
    bool boxed_in = !is_free(caught, {0, girth_, 0});
    for (int degrees = 0; degrees < 720; degrees += 45) {
      const Input input{.move = heading(degrees).move, .jump = degrees >= 360, .crouch = is_crouched(caught)};
      boxed_in = boxed_in && !is_free(caught, input.move * girth_);
      player_.tick({.crouch = input.crouch});
      for (int tick = 0; tick < seconds * start_.rate; ++tick) {
        if (length(player_.tick(input).position - caught.position) > girth_ / 4) return;
      }
    }
    if (!boxed_in) fail("stayed put through every run and jump");
  }

  int earlier_failures_ = failures();
  Random& random_;
  Movers movers_;
  Start start_;
  double girth_;
  Player player_;
  Input input_;
  int ticks_hanging_ = 0;
  int free_ways_taken_ = 0;
  int ticks_ridden_ = 0;
};

TEST(AnyBody, PlaysOnWhereItOnceHungStalledOrGainedDistance) {
  for (const std::uint64_t seed :
       {78, 97, 240, 826, 841, 1056, 1523, 1860, 2278, 3207, 3250, 4163, 5449, 8446, 10962, 23822, 3425, 20110}) {
    SCOPED_TRACE(testing::Message() << "SUREFOOT_PROPERTY_SEED=" << seed);
    Random random(seed);
    Episode(random, random_scene(random)).play();
  }
}

TEST(AnyBody, PlaysOnWhereTerrainOnceCaughtIt) {
  for (const std::uint64_t seed : {184, 1400, 1876, 4132, 6360, 7704}) {
    SCOPED_TRACE(testing::Message() << "SUREFOOT_PROPERTY_SEED=" << seed);
    Random random(seed);
    Episode(random, random_scene(random, true)).play();
  }
}

TEST(AnyBody, InAnyGeometryNeverOverlapsCrossesOrStalls) {
  const std::uint64_t wanted = from_environment("SUREFOOT_PROPERTY_STEPS", 100'000);
  const std::uint64_t first_seed = from_environment("SUREFOOT_PROPERTY_SEED", 1);
  std::uint64_t seed = first_seed;
  std::uint64_t steps = 0;
  std::uint64_t free_ways = 0;
  for (; steps < wanted && Episode::failures() < most_failures; ++seed) {
    SCOPED_TRACE(testing::Message() << "SUREFOOT_PROPERTY_SEED=" << seed);
    Random random(seed);
    Episode episode(random, random_scene(random, seed % 4 == 0));
    episode.play();
    steps += episode.ticks_played();
    free_ways += episode.free_ways_taken();
  }
  std::cout << steps << " steps from " << seed - first_seed << " seeds, " << free_ways << " along a way proven free\n";
  if (steps >= 50'000) {
    EXPECT_GT(free_ways, steps / 50) << "the check for stalls hardly ran";
  }
}

struct Played {
  std::uint64_t steps = 0;
  std::uint64_t ridden = 0;
};

void play_among_movers(std::uint64_t seed, Played& played) {
  SCOPED_TRACE(testing::Message() << "SUREFOOT_PROPERTY_SEED=" << seed);
  Random random(seed);
  Scene scene = random_scene(random, seed % 4 == 0);
  const Movers movers = Movers::add_to(scene, random);
  Episode episode(random, scene, movers);
  episode.play();
  played.steps += episode.ticks_played();
  played.ridden += episode.ticks_ridden();
}

TEST(AnyBody, StaysCrushedInsideAMeshThatSwallowedIt) {
  Played played;
  for (const std::uint64_t seed : {125, 244, 575}) play_among_movers(seed, played);
}

TEST(AnyBody, ThatStandsUpWhilePushedReportsLegsThatCutNothing) {
  Played played;
  play_among_movers(428, played);
}

TEST(AnyBody, AmongMovingSolidsIsNeverPushedIntoStillOnesNorPassedThrough) {
  const std::uint64_t wanted = from_environment("SUREFOOT_PROPERTY_STEPS", 30'000);
  Played played;
  std::uint64_t seed = from_environment("SUREFOOT_PROPERTY_SEED", 1);
  while (played.steps < wanted && Episode::failures() < most_failures) play_among_movers(seed++, played);
  if (played.steps >= 30'000) {
    EXPECT_GT(played.ridden, played.steps / 500) << "it hardly ever stood on a mover";
  }
}

}  // namespace
}  // namespace surefoot::tests
