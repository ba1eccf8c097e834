#include "scenes/building.hpp"

#include <utility>

#include "scenes/builders.hpp"

namespace surefoot::scenes {
namespace {

constexpr double width = Building::room_width;
constexpr double slab = 0.2;
constexpr double wall_height = Building::storey_height - slab;
constexpr double half_wall = 0.1;
constexpr double door_width = 1.6;
constexpr double door_height = 2.2;

/// The floor above is the last step.
constexpr int risers = 16;
constexpr double tread = 0.28;
constexpr double stairs_width = 2.2;
constexpr double stairs_foot = 1.4;
constexpr double stairs_head = stairs_foot + (risers - 1) * tread;

// Each part is made for a room whose corner is at the origin.

Scene floor_slab(bool with_stairwell) {
  if (!with_stairwell) return block({0, -slab, 0}, {width, 0, width});
  return block({0, -slab, stairs_width}, {width, 0, width}) + block({0, -slab, 0}, {stairs_foot, 0, stairs_width}) +
         block({stairs_head, -slab, 0}, {width, 0, stairs_width});
}

Scene flight() {
  Scene steps;
  for (int step = 1; step < risers; ++step) {
    const double end = stairs_foot + step * tread;
    steps += block({end - tread, 0, 0}, {end, step * Building::storey_height / risers, stairs_width});
  }
  return steps;
}

Scene platform() { return block({2, 0, 3}, {5, 0.25, 5.5}); }

enum class Along : bool { x, z };

Scene wall(Along along, bool with_doorway) {
  const auto piece = [along](double from, double to, double bottom) {
    Vec3 low{from, bottom, -half_wall};
    Vec3 high{to, wall_height, half_wall};
    if (along == Along::z) {
      std::swap(low.x, low.z);
      std::swap(high.x, high.z);
    }
    return block(low, high);
  };
  if (!with_doorway) return piece(0, width, 0);
  const double jamb = (width - door_width) / 2;
  return piece(0, jamb, 0) + piece(jamb, width - jamb, door_height) + piece(width - jamb, width, 0);
}

Scene shifted(Scene scene, const Vec3& offset) {
  for (Solid& solid : scene.solids) solid.transform.position += offset;
  return scene;
}

Scene room(const Building& plan, int column, int row, int storey) {
  // The kind moves on by one with each storey, so a room with a stairwell is always over one with stairs.
  const int kind = (column + 2 * row + storey) % 3;
  Scene parts = floor_slab(kind == 1 && storey > 0) + wall(Along::x, row > 0) + wall(Along::z, column > 0);
  if (row == plan.rows - 1) parts += shifted(wall(Along::x, false), {0, 0, width});
  if (column == plan.columns - 1) parts += shifted(wall(Along::z, false), {width, 0, 0});
  if (kind == 0 && storey < plan.storeys - 1) parts += flight();
  if (kind == 2) parts += platform();
  return shifted(std::move(parts), {column * width, storey * Building::storey_height, row * width});
}

}  // namespace

Scene building(const Building& plan) {
  Scene scene;
  for (int storey = 0; storey < plan.storeys; ++storey) {
    for (int row = 0; row < plan.rows; ++row) {
      for (int column = 0; column < plan.columns; ++column) scene += room(plan, column, row, storey);
    }
  }
  return scene;
}

}  // namespace surefoot::scenes
