#include "surefoot/debug_draw.hpp"

#include <span>

#include "arguments.hpp"
#include "objects.hpp"
#include "sized_structs.hpp"
#include "values.hpp"

using namespace surefoot;
using namespace surefoot::c_api;

namespace {

static_assert(SUREFOOT_DEBUG_UNDONE_SWEEP == static_cast<int>(DebugKind::undone_sweep));

/// Counts all that it is given, and keeps what fits.
template <class Item>
struct CountingBuffer {
  void add(const Item& item) {
    if (count < room.size()) room[count] = item;
    ++count;
  }

  std::span<Item> room;
  size_t count = 0;
};

struct BufferRenderer final : DebugRenderer {
  void line(const Vec3& from, const Vec3& to, DebugKind kind) override {
    lines.add({to_c(from), to_c(to), static_cast<uint32_t>(kind)});
  }
  void triangle(const Triangle& corners, DebugKind kind) override {
    triangles.add({to_c(corners.a), to_c(corners.b), to_c(corners.c), static_cast<uint32_t>(kind)});
  }
  [[nodiscard]] bool wants_triangles() const override { return has_triangles; }

  CountingBuffer<surefoot_debug_line> lines;
  CountingBuffer<surefoot_debug_triangle> triangles;
  bool has_triangles = false;
};

DebugScene scenery_from(const surefoot_debug_scene& given) {
  return {.world = given.world.id != 0 ? &lookup(given.world).view : nullptr,
          .sensors = given.sensors.id != 0 ? &lookup(given.sensors).view : nullptr,
          .region = given.has_region ? Bounds{from_c(given.low, "low"), from_c(given.high, "high")} : everywhere,
          .layers = given.layers};
}

}  // namespace

uint32_t surefoot_debug_color(uint32_t kind) {
  return kind <= SUREFOOT_DEBUG_UNDONE_SWEEP ? color_of(static_cast<DebugKind>(kind)) : 0xffffff;
}

surefoot_status surefoot_debug_draw(const surefoot_debug_scene* scene, surefoot_debug_line* lines, size_t line_capacity,
                                    size_t* line_count, surefoot_debug_triangle* triangles, size_t triangle_capacity,
                                    size_t* triangle_count) {
  return guarded(__func__, [&] {
    const surefoot_debug_scene given = read_sized(scene, "scene");
    const DebugScene scenery = scenery_from(given);
    const auto characters = array_at(given.characters, given.character_count, "characters");
    for (const surefoot_character character : characters) (void)lookup(character, "characters");
    size_t& lines_made = deref(line_count, "line_count");
    BufferRenderer renderer;
    renderer.lines.room = array_at(lines, line_capacity, "lines");
    renderer.has_triangles = triangle_count != nullptr;
    if (renderer.has_triangles) renderer.triangles.room = array_at(triangles, triangle_capacity, "triangles");

    debug_draw(scenery, renderer);
    for (const surefoot_character character : characters) {
      const auto& own = lookup(character);
      const DebugBody body{own.settings, own.state, own.contacts, own.legs, own.notes};
      debug_draw(DebugScene{.bodies = {&body, 1}}, renderer);
    }
    lines_made = renderer.lines.count;
    if (triangle_count != nullptr) *triangle_count = renderer.triangles.count;
  });
}
