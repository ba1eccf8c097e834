#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <new>
#include <utility>

#include "c/fixture.hpp"

namespace surefoot::tests {
namespace allocator_test {

/// It is the library's allocator for as long as it lasts.
struct Heap {
  Heap() { EXPECT_OK(surefoot_set_allocator(&hook)); }
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap() { EXPECT_OK(surefoot_set_allocator(nullptr)); }

  static void* allocate(void* user_data, size_t size, size_t alignment) {
    Heap& heap = *static_cast<Heap*>(user_data);
    if (heap.calls++ >= heap.calls_that_work) return nullptr;
    void* memory = ::operator new (size, std::align_val_t{alignment});
    heap.blocks[memory] = {size, alignment};
    return memory;
  }

  static void deallocate(void* user_data, void* memory, size_t size, size_t alignment) {
    auto& blocks = static_cast<Heap*>(user_data)->blocks;
    EXPECT_EQ(blocks[memory], std::pair(size, alignment));
    blocks.erase(memory);
    ::operator delete (memory, std::align_val_t{alignment});
  }

  [[nodiscard]] size_t bytes() const {
    size_t sum = 0;
    for (const auto& block : blocks) sum += block.second.first;
    return sum;
  }

  std::map<void*, std::pair<size_t, size_t>> blocks;
  size_t calls = 0;
  size_t calls_that_work = SIZE_MAX;
  surefoot_allocator hook{sizeof hook, allocate, deallocate, this};
};

TEST(CAllocator, GetsBackAllThatItGaveAndCannotBeChangedUntilThen) {
  Heap heap;
  {
    const CFixture fixture;
    const size_t before = heap.bytes();
    surefoot_character second{};
    EXPECT_OK(surefoot_character_create(fixture.world, &fixture.settings, &fixture.origin, &second));
    EXPECT_GT(heap.bytes(), before + 500);
    EXPECT_LT(heap.bytes(), before + 4000);
    EXPECT_OK(surefoot_character_destroy(second));
    EXPECT_EQ(heap.bytes(), before);

    EXPECT_EQ(surefoot_set_allocator(nullptr), SUREFOOT_ERROR_VALUE);
    fixture.step(fixture.run, 8);
    const size_t calls = heap.calls;
    fixture.step(fixture.run, 8);
    EXPECT_EQ(heap.calls, calls);
  }
  EXPECT_TRUE(heap.blocks.empty());
}

TEST(CAllocator, NeedsBothCallbacksAndItsSize) {
  surefoot_allocator hook{sizeof hook, Heap::allocate};
  EXPECT_EQ(surefoot_set_allocator(&hook), SUREFOOT_ERROR_NULL);
  hook = {sizeof hook, nullptr, Heap::deallocate};
  EXPECT_EQ(surefoot_set_allocator(&hook), SUREFOOT_ERROR_NULL);
  hook = {0, Heap::allocate, Heap::deallocate};
  EXPECT_EQ(surefoot_set_allocator(&hook), SUREFOOT_ERROR_SIZE);
}

/// Makes a small scene, plays a tick and destroys it all. Returns the first error.
surefoot_status play_a_tick() {
  surefoot_mesh mesh{};
  surefoot_world world{}, copy{};
  surefoot_scratch scratch{};
  surefoot_character hero{};
  surefoot_sensors sensors{};
  surefoot_watcher watcher{};
  auto settings = sized<surefoot_character_settings>();
  const surefoot_placement above{{0, 0.5, 0}};
  const auto run = sized<surefoot_input>({.move = {1, 0, 0}});
  auto shape = sized<surefoot_shape>({.kind = SUREFOOT_SHAPE_MESH});
  surefoot_status status = SUREFOOT_OK;
  const auto then = [&](auto function, auto... arguments) {
    if (status == SUREFOOT_OK) status = function(arguments...);
  };
  then(surefoot_mesh_create_cylinder, 4, 1, &mesh);
  shape.mesh = mesh;
  then(surefoot_world_create, &world);
  then(surefoot_world_add, world, &shape, nullptr, nullptr, nullptr);
  then(surefoot_world_clone, world, &copy);
  then(surefoot_scratch_create, 1U, &scratch);
  then(surefoot_character_settings_for_height, 1.8, SUREFOOT_MOVER_CAPSULE, &settings);
  then(surefoot_character_create, world, &settings, &above, &hero);
  then(surefoot_character_step, hero, world, &run, CFixture::dt, scratch);
  then(surefoot_sensors_create, &sensors);
  then(surefoot_sensors_add, sensors, &shape, nullptr, nullptr, nullptr);
  then(surefoot_watcher_create, sensors, &watcher);
  then(surefoot_watcher_sweep, watcher, hero, nullptr);
  surefoot_mesh_destroy(mesh), surefoot_world_destroy(world), surefoot_world_destroy(copy);
  surefoot_scratch_destroy(scratch), surefoot_character_destroy(hero), surefoot_sensors_destroy(sensors);
  surefoot_watcher_destroy(watcher);
  return status;
}

/// Exits with 0 if memory can run out at each allocation in turn.
[[noreturn]] void run_out_everywhere() {
  Heap heap;
  bool is_right = play_a_tick() == SUREFOOT_OK && heap.calls > 20;
  const size_t needed = heap.calls;
  for (heap.calls_that_work = 0; heap.calls_that_work < needed; ++heap.calls_that_work) {
    heap.calls = 0;
    is_right = is_right && play_a_tick() == SUREFOOT_ERROR_MEMORY;
  }
  std::_Exit(is_right ? 0 : 1);
}

// It has a process of its own, since a call that fails may lose blocks, and the hook can then never be changed.
TEST(CAllocator, ThatRunsOutAtAnyPointGivesAnError) {
  EXPECT_EXIT(run_out_everywhere(), ::testing::ExitedWithCode(0), "");
}

}  // namespace allocator_test
}  // namespace surefoot::tests
