// What an engine asks for: its own up, its own filters, its own allocator, and a reason for a stop.

#include <array>
#include <map>
#include <new>

#include "support/allocations.hpp"
#include "support/player.hpp"
#include "surefoot/surefoot.hpp"

namespace surefoot::tests {
namespace engine_test {

constexpr double dt = 1.0 / 60;

TEST(ZUpGames, InCentimetresRespawnOnlyBelowTheirOwnKillPlane) {
  World world;
  world.add(Box{{400, 4000, 100}, {0, 0, -50}}).value();
  CharacterSettings settings = CharacterSettings::for_height(180);
  settings.kill_y = -500;
  Scratch scratch(1);
  CharacterState hero = place(world, settings, {}, {0, 0, 1});
  const auto respawns = [&](const Vec3& move) {
    int count = 0;
    for (int tick = 0; tick < 120 && count == 0; ++tick) {
      count += std::ranges::count(step(world, settings, hero, {move}, dt, scratch).events, EventType::respawn,
                                  &Event::type) > 0
                   ? 1
                   : 0;
    }
    return count;
  };
  EXPECT_EQ(respawns({0, -1, 0}), 0);
  EXPECT_NEAR(hero.position.y, -975, 1);
  EXPECT_EQ(respawns({1, 0, 0}), 1);
  EXPECT_EQ(hero.kill_axis, (Vec3{0, 0, 1}));
}

TEST(Characters, PassThroughWhatTheirFilterListsOrRefusesAndNoticeAtOnceWhenThatChanges) {
  for (const bool by_list : {false, true}) {
    const World world = build_world(block({-9, 1, -9}, {9, 2, 9}) + flat_ground());
    std::array<ObjectId, 1> left_out{};
    const auto accepts = [&](ObjectId id) { return id != left_out[0]; };
    CharacterSettings settings;
    settings.filter = by_list ? Filter{.ignored = left_out} : Filter{.accepts = accepts};
    Scratch scratch(1);
    CharacterState hero = place(world, settings, {0, 2, 0});
    const auto height_after_a_second = [&] {
      for (int tick = 0; tick < 60; ++tick) step(world, settings, hero, {}, dt, scratch);
      return hero.position.y;
    };
    EXPECT_NEAR(height_after_a_second(), 2, skin);
    left_out[0] = world.objects()[0];
    EXPECT_NEAR(height_after_a_second(), 0, skin);
  }
}

std::string reason_at(const Scene& obstacle, const CharacterSettings& settings) {
  const World world = build_world(flat_ground() + obstacle);
  Scratch scratch(1);
  CharacterState hero = place(world, settings, {});
  StepResult result;
  for (int tick = 0; tick < 60; ++tick) result = step(world, settings, hero, forward, dt, scratch);
  const auto stop = why_stopped(world, settings, hero, result.contacts);
  return stop ? describe(*stop) : "nothing";
}

TEST(Stops, AreExplainedWithTheFigureAndTheSetting) {
  for (CharacterSettings settings : {CharacterSettings{}, CharacterSettings::for_box(1.8)}) {
    settings.step_height = 0.272;
    EXPECT_EQ(reason_at(block({2, 0, -9}, {9, 0.2, 9}), settings), "nothing");
    EXPECT_EQ(reason_at(block({2, 0, -9}, {9, 0.297, 9}), settings), "a step of 0.297, and step_height is 0.272");
    EXPECT_EQ(reason_at(mesh_block({2, 0, -9}, {9, 1, 9}), settings), "a step of 1, and step_height is 0.272");
    EXPECT_EQ(reason_at(ramp(52), settings), "a slope of 52 degrees, and max_slope is 45");
    EXPECT_EQ(reason_at(block({2, 0, -9}, {9, 3, 9}), settings), "a wall");
    EXPECT_EQ(reason_at(block({2, 1.6, -9}, {9, 3, 9}), settings),
              "a gap of 1.6 under a ceiling, and the body is 1.8 tall");
    EXPECT_EQ(reason_at(block({2, 0, -9}, {9, 0.25, 9}) + block({2, 1.9, -9}, {9, 3, 9}), settings),
              "a gap of 1.65 under a ceiling, and the body is 1.8 tall");
  }
  EXPECT_EQ(describe({{}, StopReason::high_step, {}, 0.2724, 0.272}), "a step of 0.2724, and step_height is 0.272");
}

/// Hands out one arena, so that the standard allocator's count shows whatever goes round it.
struct Arena {
  std::vector<std::byte> memory = std::vector<std::byte>(std::size_t{64} << 20);
  std::size_t used = 0;
  std::size_t in_use = 0;

  [[nodiscard]] AllocatorHook hook() {
    const auto allocate = [](void* self, std::size_t size, std::size_t alignment) {
      Arena& arena = *static_cast<Arena*>(self);
      void* start = arena.memory.data() + arena.used;
      std::size_t room = arena.memory.size() - arena.used;
      if (std::align(alignment, size, start, room) == nullptr) throw std::bad_alloc();
      arena.used = arena.memory.size() - room + size;
      arena.in_use += size;
      return start;
    };
    const auto deallocate = [](void* self, void*, std::size_t size, std::size_t) {
      static_cast<Arena*>(self)->in_use -= size;
    };
    return {allocate, deallocate, this};
  }
};

void use_all_of_the_core(const MeshMaterials& materials) {
  const std::array<Vec3, 4> points{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const std::array<IndexedTriangle, 1> triangles{{{0, 1, 2}}};
  World world;
  Terrain terrain = Terrain::from_noise({65, 65, 1}, {}).value();
  terrain.apply({.position = {9, 0, 9}, .radius = 5, .strength = 1}).value();
  world.add(terrain, {{-30, -9, -30}}).value();
  const ObjectId sign = world.add(Mesh::build(points, triangles, materials).value(), {{5, 0, 0}}).value();
  world
      .add(Mesh::stairs({1, 1, 1}, 4).value(), {{3, 0, 0}},
           {.surface = {.material = "a name that is too long to be kept inline"}})
      .value();
  world.add(Box{{9, 1, 9}, {0, -0.5, 0}, Rotation::about({0, 1, 0}, 5)}, {.scale = {1, 1, 2}}).value();
  world.optimize();
  EXPECT_TRUE(World(world).triangle({sign, 0}));
  Sensors sensors;
  sensors.remove(sensors.add({.shape = Mesh::hull(points).value()}).value());
  sensors.add({.shape = Mesh::cylinder(1, 1).value()}).value();
  SensorMemory memory(sensors);
  SensorSweep sweep(sensors);
  Scratch scratch;
  scratch.keep_notes(true);
  CharacterState hero = place(world, {}, {});
  sweep.start(sensors, memory, travel_of(CharacterSettings{}, hero, step(world, {}, hero, forward, dt, scratch)));
  EXPECT_TRUE(sweep.next());
  Crowd crowd;
  crowd.add(world, {}, {0, 0, 2}).value();
  crowd.step(world, dt);
}

TEST(Allocators, GetEveryAllocationOfTheCoreAndAllOfItBack) {
  const MeshMaterials materials{{"a name that is too long to be kept inline"}, {0}};
  // Highway allocates once, as it chooses its kernels.
  use_all_of_the_core(materials);
  Arena arena;
  ASSERT_TRUE(set_allocator(arena.hook()));
  const std::size_t before = allocation_count();
  use_all_of_the_core(materials);
  EXPECT_EQ(allocation_count(), before);
  EXPECT_GT(arena.used, 1'000'000);
  EXPECT_EQ(arena.in_use, 0);
  {
    const World world = build_world(flat_ground());
    EXPECT_FALSE(set_allocator({}));
    std::size_t used = arena.used;
    EXPECT_TRUE(place(world, {}, {}).grounded);
    EXPECT_LT(arena.used - used, 100'000);
    used = arena.used;
    const Scratch scratch(1);
    EXPECT_LT(arena.used - used, 1'500'000);
  }
  EXPECT_TRUE(set_allocator({}));
}

struct DebugList : DebugRenderer {
  std::map<DebugKind, int> lines;
  std::map<DebugKind, double> volumes;
  Bounds body;

  void line(const Vec3& from, const Vec3& to, DebugKind kind) override {
    ++lines[kind];
    if (kind == DebugKind::body) body = merged(merged(body, from), to);
  }
  void triangle(const Triangle& t, DebugKind kind) override { volumes[kind] += dot(t.a, cross(t.b, t.c)) / 6; }
};

TEST(DebugDrawing, GivesSolidsSensorsBodiesContactsAndSweepsWithinARegion) {
  World world = build_world(block({-4, -1, -4}, {4, 0, 4}));
  world.add(Mesh::ramp({1, 2, 3}).value(), {{50, 0, 0}}, {.one_way = true}).value();
  world.add_volume(Volume::water, {{1, 2, 3}}).value();
  Sensors sensors;
  sensors.add({SensorRole::pickup, Sphere{{}, 1}, {{0, 5, 0}}}).value();
  sensors.add({SensorRole::hazard, Arc{3, 90, 1, 1}}).value();
  const CharacterSettings settings;
  CharacterState hero = place(world, settings, {3, 0, 0});
  Scratch scratch(1);
  scratch.keep_notes(true);
  const StepResult result = step(world, settings, hero, forward, dt, scratch);
  const DebugBody body{settings, hero, result.contacts, result.legs, scratch.notes()};

  DebugList all;
  debug_draw({&world, &sensors, {&body, 1}}, all);
  EXPECT_EQ(all.lines[DebugKind::solid], 12);
  EXPECT_NEAR(all.volumes[DebugKind::solid], 64, 1e-9);
  EXPECT_NEAR(all.volumes[DebugKind::one_way], 3, 1e-6);
  EXPECT_NEAR(all.volumes[DebugKind::water], 6, 1e-9);
  EXPECT_NEAR(all.volumes[DebugKind::pickup], 4.19, 0.5);
  EXPECT_TRUE(is_near(all.body.high - all.body.low, {0.6, 1.8, 0.6}, 0.01));
  for (const DebugKind kind :
       {DebugKind::hazard, DebugKind::ground_contact, DebugKind::ground_path, DebugKind::free_sweep}) {
    EXPECT_GT(all.lines[kind], 0) << static_cast<int>(kind);
  }
  DebugList far;
  debug_draw({.world = &world, .sensors = &sensors, .region = {{40, -9, -9}, {60, 9, 9}}}, far);
  EXPECT_EQ(far.lines, (std::map<DebugKind, int>{{DebugKind::one_way, 24}}));
}

}  // namespace engine_test
}  // namespace surefoot::tests
