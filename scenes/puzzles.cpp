#include "scenes/puzzles.hpp"

#include <set>
#include <utility>

#include "scenes/random.hpp"

namespace surefoot::scenes {
namespace {

/// With a floor throughout, and the goal near its end.
Sketch hallway(double length) {
  Sketch sketch;
  sketch.corridor(length);
  sketch.box({4, -1, -2}, {length, 0, 2});
  sketch.goal({length - 2, 0, 0});
  return sketch;
}

PathMotion shuttle(const Vec3& offset, double speed, double pause) {
  return {.waypoints = {{offset, pause}}, .speed = speed, .pause = pause};
}

Level ledge(double height) {
  Sketch sketch;
  sketch.corridor(16);
  sketch.box({4, -1, -2}, {16, height, 2}, "ledge");
  sketch.goal({14, height, 0});
  return sketch.level;
}

Sketch gap(double width) {
  Sketch sketch;
  sketch.corridor(width + 14);
  sketch.box({4 + width, -1, -2}, {width + 14, 0, 2});
  sketch.goal({width + 12, 0, 0});
  return sketch;
}

Level doorway(double width) {
  Sketch sketch = hallway(16);
  sketch.box({8, 0, -2}, {8.3, 9, 0.7}, "wall");
  sketch.box({8, 0, 0.7 + width}, {8.3, 9, 2});
  return sketch.level;
}

Level stepping_stones(double width, double spacing) {
  Sketch sketch;
  sketch.floor(1);
  Vec3 top;
  for (int i = 1; i <= 8; ++i) {
    top = {spacing * i, 0.4 * i, (i % 2 == 0 ? 0.6 : -0.6) * width};
    sketch.box(top - Vec3{width / 2, 0.3, width / 2}, top + Vec3{width / 2, 0, width / 2});
  }
  sketch.goal(top);
  return sketch.level;
}

Level swing_bridge() {
  Sketch sketch;
  sketch.box({-3, -1, -1}, {1, 0, 1});
  sketch.box({17, -1, -1}, {21, 0, 1});
  sketch.box({8.2, -1, -7.5}, {9.8, 0, 7.5}).motion = SteadyMotion{.spin = Vec3{0, 15, 0}};
  sketch.goal({19, 0, 0});
  return sketch.level;
}

/// Rooms 2 apart, joined by the doors that a random walk makes as it visits them all.
Level maze(int size) {
  using Room = std::pair<int, int>;
  Random random(1);
  std::set<Room> seen{{0, 0}};
  std::set<Room> doors;
  for (std::vector<Room> path{{0, 0}}; !path.empty();) {
    const auto [x, z] = path.back();
    std::vector<Room> next{{x + 1, z}, {x - 1, z}, {x, z + 1}, {x, z - 1}};
    std::erase_if(next, [&](const Room& room) {
      return seen.contains(room) || std::min(room.first, room.second) < 0 || std::max(room.first, room.second) >= size;
    });
    if (next.empty()) {
      path.pop_back();
      continue;
    }
    path.push_back(next[random.below(static_cast<int>(next.size()))]);
    seen.insert(path.back());
    doors.emplace(x + path.back().first, z + path.back().second);
  }
  Sketch sketch;
  sketch.floor(2 * size + 2);
  for (int x = -1; x < 2 * size; ++x) {
    for (int z = -1; z < 2 * size; ++z) {
      if ((x + z) % 2 == 0 || doors.contains({x, z})) continue;
      const Vec3 middle{static_cast<double>(x), 1.5, static_cast<double>(z)};
      const Vec3 half = x % 2 != 0 ? Vec3{0.1, 1.5, 1.1} : Vec3{1.1, 1.5, 0.1};
      sketch.box(middle - half, middle + half);
    }
  }
  sketch.goal({2.0 * size - 2, 0, 2.0 * size - 2});
  return sketch.level;
}

/// Ledges that wind round a pillar, each a jump above the last.
Level tower(int ledges, double first_height) {
  Sketch sketch;
  sketch.floor(12);
  const Vec3 foot{6, 0, 0};
  sketch.box(foot - Vec3{2, 0, 2}, foot + Vec3{2, 0.7 * ledges + 4, 2});
  Vec3 top;
  for (int i = 0; i < ledges; ++i) {
    top = foot + Vec3{3.6 * cos_degrees(35.5 * i), first_height + 0.7 * i, 3.6 * sin_degrees(35.5 * i)};
    sketch.box(top - Vec3{0.5, 0.2, 0.5}, top + Vec3{0.5, 0, 0.5});
  }
  sketch.goal(top);
  return sketch.level;
}

Level crawlway(Role roof) {
  Sketch sketch = hallway(16);
  sketch.box({7, 1.1, -2}, {11, 9, 2}).role = roof;
  return sketch.level;
}

Level hazards(double height) {
  Sketch sketch = hallway(16);
  sketch.box({7, 0, -2}, {7.8, height, 2}, "spikes").role = Role::hazard;
  sketch.box({10, 0, -2}, {11, 3, 1}, "fire").role = Role::hazard;
  return sketch.level;
}

Level lift() {
  Sketch sketch;
  sketch.corridor(14);
  sketch.box({4, -1, -2}, {8, 0, 2});
  sketch.box({8, -1, -2}, {14, 6, 2});
  sketch.box({6, 0, -1}, {8, 0.2, 1}).motion = shuttle({0, 5.8, 0}, 1.5, 1);
  sketch.goal({12, 6, 0});
  return sketch.level;
}

Level ferry() {
  Sketch sketch = gap(16);
  sketch.box({17, -0.4, -1}, {19, 0, 1}).motion = shuttle({-12, 0, 0}, 2, 0);
  return sketch.level;
}

/// They meet only once in many rounds.
Level two_ferries() {
  Sketch sketch = gap(28);
  sketch.box({4, -0.3, -1}, {5.5, 0, 1}).motion = shuttle({12, 0, 0}, 2, 0.5);
  sketch.box({18, -0.3, -1}, {19.5, 0, 1}).motion = shuttle({12, 0, 0}, 1.3, 0.5);
  return sketch.level;
}

Level crushers() {
  Sketch sketch = hallway(18);
  for (int i = 0; i < 2; ++i) {
    sketch.box({6.0 + 5 * i, 3, -2}, {9.0 + 5 * i, 8, 2}).motion = shuttle({0, -3, 0}, 6, 0.6 + 0.13 * i);
  }
  sketch.level.rules.push_back({.on = GameEventType::crushed, .respawn = true});
  return sketch.level;
}

/// Each key hangs where it takes a jump to get it.
Level locked_doors() {
  Sketch sketch = hallway(24);
  for (int i = 0; i < 2; ++i) {
    const std::string door = "door " + std::to_string(i);
    const std::string key = "key " + std::to_string(i);
    sketch.box({10.0 + 6 * i, 0, -2}, {10.2 + 6 * i, 6, 2}, door).motion =
        SlideMotion{.offset = {0, 5, 0}, .time = 1.5};
    sketch.ball({2.0 + 3 * i, 2.6, 1.5}, 0.2, Role::pickup, key);
    sketch.level.rules.push_back({.on = GameEventType::use, .object = door, .needs = {key}, .open = door});
  }
  return sketch.level;
}

/// The door stays open for little longer than the run to it takes.
Level timed_door() {
  Sketch sketch = hallway(26);
  sketch.box({20, 0, -2}, {20.2, 6, 2}, "door").motion =
      SlideMotion{.offset = {0, 5, 0}, .time = 0.5, .close_after = 4.8};
  sketch.box({0, 0, 1}, {1, 0.2, 2}, "plate").role = Role::trigger;
  sketch.level.rules.push_back({.on = GameEventType::enter, .object = "plate", .open = "door"});
  return sketch.level;
}

Level mouse_hole() {
  Sketch sketch = hallway(8);
  sketch.box({4, 0.7, -2}, {5, 9, 2});
  sketch.ball({-1, 1, 1}, 0.2, Role::pickup, "cheese");
  sketch.level.characters.push_back({.name = "mouse", .height = 0.6});
  sketch.level.rules.push_back({.on = GameEventType::pickup, .object = "cheese", .swap = "mouse"});
  return sketch.level;
}

Level carrots(double highest) {
  Sketch sketch;
  sketch.floor(8);
  Random random(2);
  std::vector<std::string> names;
  for (int i = 0; i < 8; ++i) {
    names.push_back("carrot " + std::to_string(i));
    const Vec3 place{random.between(-7, 7), i == 3 ? highest : 0.5, random.between(-7, 7)};
    sketch.ball(place, 0.2, Role::pickup, names.back());
  }
  sketch.goal({6, 0, 0}).needs = names;
  return sketch.level;
}

Level long_drop() {
  Sketch sketch;
  sketch.floor(2);
  sketch.box({7, -16, -1}, {8.5, -15, 1});
  sketch.goal({8, -15, 0});
  return sketch.level;
}

Level overhang() {
  Sketch sketch;
  sketch.floor(4);
  sketch.box({-2, -8, -2}, {3.3, -7, 2});
  sketch.goal({0, -7, 0});
  return sketch.level;
}

/// Shelves in a stack. They are one-way, or else staggered for a hero who jumps over its own head.
Level shelves(bool are_one_way) {
  Sketch sketch;
  sketch.floor(6);
  if (!are_one_way) sketch.hero().jump_height = 3;
  Vec3 top;
  for (int i = 1; i <= 5; ++i) {
    top = are_one_way ? Vec3{3, 0.8 * i, 0} : Vec3{2 + 2.5 * (i % 2), 2.6 * i, 0};
    sketch.box(top - Vec3{1, 0.1, 1}, top + Vec3{1, 0, 1}).one_way = are_one_way;
  }
  sketch.goal(top);
  return sketch.level;
}

Level beam() {
  Sketch sketch;
  sketch.floor(1);
  sketch.level.objects.push_back({.shape = BoxShape{{14, 0.2, 0.1}, Vec3{7, -0.1, 0}}, .rotation = Vec3{0, 23, 0}});
  const Vec3 end{14 * cos_degrees(23), 0, -14 * sin_degrees(23)};
  sketch.box(end - Vec3{1, 1, 1}, end + Vec3{1, 0, 1});
  sketch.goal(end);
  return sketch.level;
}

}  // namespace

std::vector<Puzzle> puzzles() {
  return {{"ledge", ledge(0.8)},
          {"high_ledge", ledge(2.5), false},
          {"gap", gap(2.2).level},
          {"long_jump", gap(2.9).level},
          {"wide_gap", gap(5).level, false},
          {"doorway", doorway(0.65)},
          {"narrow_doorway", doorway(0.55), false},
          {"stepping_stones", stepping_stones(1, 2.6)},
          {"posts", stepping_stones(0.3, 1.9)},
          {"beam", beam()},
          {"long_drop", long_drop()},
          {"overhang", overhang()},
          {"shelves", shelves(false)},
          {"one_way_shelves", shelves(true)},
          {"crawlway", crawlway(Role::solid)},
          {"low_hazard", crawlway(Role::hazard)},
          {"maze", maze(15)},
          {"tower", tower(20, 0.7)},
          {"tower_out_of_reach", tower(20, 2.5), false},
          {"hazards", hazards(0.2)},
          {"wall_of_spikes", hazards(9), false},
          {"swing_bridge", swing_bridge()},
          {"lift", lift()},
          {"ferry", ferry()},
          {"two_ferries", two_ferries()},
          {"crushers", crushers()},
          {"locked_doors", locked_doors()},
          {"timed_door", timed_door()},
          {"mouse_hole", mouse_hole()},
          {"carrots", carrots(2.5)},
          {"carrot_out_of_reach", carrots(9), false}};
}

Level puzzle(std::string_view name) {
  for (Puzzle& known : puzzles()) {
    if (known.name == name) return std::move(known.level);
  }
  return Result<Level>(Error{"no puzzle is called " + std::string(name)}).value();
}

}  // namespace surefoot::scenes
