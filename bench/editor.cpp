// Times what a designer does in a very large level, through the editor's own tools and with no window.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/rng.hpp"
#include "bench/timing.hpp"
#include "editor/model/commands.hpp"
#include "editor/tools/tool_controller.hpp"
#include "editor/tools/tool_settings.hpp"

namespace surefoot::editor {
namespace {

constexpr double budget_milliseconds = 16;
constexpr std::size_t object_count = 10'000;
constexpr std::int64_t terrain_samples = 1025;
constexpr ScreenPoint view_size{1920, 1080};
constexpr ScreenPoint view_middle{view_size.x / 2, view_size.y / 2};
constexpr double frame_seconds = 1.0 / 60;

/// Processor time of this thread, so that other programs do not count.
double milliseconds_used() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

void require(bool holds, const std::string& claim) {
  if (!holds) throw std::runtime_error("it is not so that " + claim);
}

/// Hilly terrain with grass, and every small prefab scattered all over it.
Level large_level() {
  EditorDocument prefabs(new_level("large.json"));
  for (const Prefab prefab : {Prefab::box, Prefab::sphere, Prefab::capsule, Prefab::ramp, Prefab::stairs,
                              Prefab::platform, Prefab::trigger, Prefab::pickup, Prefab::hazard, Prefab::box}) {
    require(!add(prefabs, prefab, {}), "a piece can be added");
  }
  const std::span kinds = std::span(prefabs.level().objects).subspan(1);
  Level level = new_level("large.json");
  const double half = (terrain_samples - 1) / 4.0;
  level.objects[0].shape =
      TerrainShape{terrain_samples, terrain_samples, 0.5, {}, LevelNoise{.amplitude = 4, .wavelength = 60}};
  level.objects[0].position = Vec3{-half, 0, -half};
  level.scatter = {{.name = "grass", .on = "ground", .density = 1},
                   {.name = "tufts", .seed = 1, .density = 12, .everywhere = false}};
  const World ground = build_world(level).value().world;
  Rng rng(1);
  while (level.objects.size() <= object_count) {
    LevelObject object = kinds[level.objects.size() % kinds.size()];
    object.name += " " + std::to_string(level.objects.size());
    const Vec3 above{half * (2 * rng.share() - 1), half, half * (2 * rng.share() - 1)};
    object.position = ground.cast_ray(above, {0, -2 * half, 0}).value().point;
    object.rotation = Vec3{0, 360 * rng.share(), 0};
    level.objects.push_back(std::move(object));
  }
  return level;
}

class EditorBench {
 public:
  EditorBench() : document_(large_level()), tools_(document_, scene_) {
    tools_.set_size(view_size.x, view_size.y);
    rest();
  }

  /// Returns whether every pick, drag step and dab was within the budget.
  bool work() {
    fmt::print(
        "{} objects on a terrain of {} x {}. Milliseconds of one thread in a frame, of which none is drawing.\n\n",
        object_count, terrain_samples, terrain_samples);
    fmt::print("{:<34}{:>7}{:>18}{:>22}\n", "", "", "the action", "with the picture");
    fmt::print("{:<34}{:>7}{:>10}{:>8}{:>14}{:>8}\n", "", "frames", "median", "worst", "median", "worst");
    click();
    select_by_box();
    for (const std::size_t count : {1, 100}) drag(count);
    constexpr std::array names{"raise", "lower", "smooth", "flatten", "ramp", "hole"};
    for (const double radius : {3, 20}) {
      tools_.settings().brush.radius = radius;
      tools_.set_tool(Tool::sculpt);
      for (std::size_t brush = 0; brush < names.size(); ++brush) {
        tools_.settings().brush.sculpt = static_cast<Brush>(brush);
        stroke(fmt::format("{}, radius {} m", names[brush], radius), 10 * radius + 40 * static_cast<double>(brush));
      }
      tools_.set_tool(Tool::scatter);
      stroke(fmt::format("scatter, radius {} m", radius), -radius);
    }
    drag_lane();
    // The remaining actions run once per key press and not every frame, so the budget does not apply to them.
    const bool was_within_budget = is_within_budget_;
    add_and_delete();
    while (!document_.undo_name().empty()) frame([&] { document_.undo(); });
    report("undo each of those");
    while (!document_.redo_name().empty()) frame([&] { document_.redo(); });
    report("redo each of those");
    return was_within_budget;
  }

 private:
  /// Times the action with the scene's collision update, and then again with building the render scene.
  template <class Action>
  void frame(const Action& action) {
    const double start = milliseconds_used();
    action();
    scene_.sync(document_);
    actions_.push_back(milliseconds_used() - start);
    viewer::RenderScene render_scene;
    tools_.show(render_scene);
    frames_.push_back(milliseconds_used() - start);
  }

  void point(const ScreenPoint& pixel, bool is_pressed) {
    frame([&] { tools_.update({.pointer = pixel, .is_over_view = true, .left = is_pressed}, frame_seconds); });
  }

  /// Presses, moves in even steps and lets go.
  void sweep(const ScreenPoint& from, const ScreenPoint& to, int steps) {
    for (int step = 0; step <= steps; ++step) {
      point({std::lerp(from.x, to.x, 1.0 * step / steps), std::lerp(from.y, to.y, 1.0 * step / steps)}, true);
    }
    point(to, false);
  }

  void rest() {
    viewer::RenderScene render_scene;
    tools_.show(render_scene);
    scene_.finish_rebuild();
  }

  void report(const std::string& name) {
    require(tools_.take_rejections().empty(), "nothing was refused in " + name);
    const double worst = std::ranges::max(actions_);
    is_within_budget_ &= worst < budget_milliseconds;
    fmt::print("{:<34}{:>7}{:10.2f}{:8.2f}{:14.2f}{:8.2f}\n", name, actions_.size(), bench::summarise(actions_).median,
               worst, bench::summarise(frames_).median, std::ranges::max(frames_));
    actions_.clear();
    frames_.clear();
    rest();
  }

  void click() {
    std::size_t found = 0;
    for (Rng rng(2); actions_.size() < 300;) {
      const ScreenPoint pixel{view_size.x * rng.share(), view_size.y * rng.share()};
      document_.select({});
      frame([&] {
        for (const bool left : {true, false}) tools_.update({.pointer = pixel, .is_over_view = true, .left = left}, 0);
      });
      found += document_.selection().size();
    }
    require(found > 100, "clicks select");
    report("pick");
  }

  void select_by_box() {
    document_.select({});
    tools_.frame_selection();
    for (int round = 0; round < 30; ++round) {
      document_.select({});
      tools_.update({.is_over_view = true, .left = true}, 0);
      frame([&] { tools_.update({.pointer = view_size, .is_over_view = true}, 0); });
      require(document_.selection().size() > object_count, "a box selects everything");
    }
    report("box selection of everything");
  }

  /// Drags by the gizmo's center, so that the objects snap to the ground.
  void drag(std::size_t count) {
    const std::vector<LevelObject>& objects = document_.level().objects;
    std::vector<Item> items;
    for (std::size_t i = 1; i < objects.size(); ++i) items.push_back({ItemKind::object, i});
    std::ranges::sort(items, {}, [&](const Item& item) { return length(*objects[item.index].position); });
    items.resize(count);
    document_.select(items);
    tools_.frame_selection();
    for (const double way : {300, -300, 300}) {
      const Vec3 before = *objects[items.back().index].position;
      Bounds pivots;
      for (const Item& item : items) pivots = merged(pivots, *objects[item.index].position);
      const ScreenPoint handle = tools_.pixel_of((pivots.low + pivots.high) / 2).value();
      sweep(handle, {handle.x + way, handle.y + way / 4}, 60);
      require(objects[items.back().index].position != before, "a drag moves");
    }
    report(fmt::format("drag step, {} selected", count));
  }

  void stroke(const std::string& name, double row) {
    const std::uint64_t before = document_.state();
    sweep({view_middle.x - 600, view_middle.y + row}, {view_middle.x + 600, view_middle.y + row - 100}, 60);
    require(document_.state() != before, name + " changes the level");
    report(name);
  }

  /// A lane 480 m long and 6 m wide, with raised banks and sculpting on top, winds across the level.
  void drag_lane() {
    LevelLane lane{.bank_width = 3, .bank_height = 3};
    for (int i = -8; i <= 8; ++i) lane.points.push_back({{30.0 * i, 0, i % 2 == 0 ? 0.0 : 12.0}, 6});
    for (int i = -120; i <= 120; ++i) lane.strokes.push_back({Brush::raise, {2.0 * i, 0, 6}, {}, 3, 0.1});
    require(!document_.apply("Add lane", {Splice<LevelLane>{0, 0, {lane}}}, {{ItemKind::lane, 0}}), "a lane is added");
    tools_.set_tool(Tool::move);
    tools_.look_at({});
    tools_.update({.pointer = view_middle, .is_over_view = true, .wheel = -8}, 0);
    rest();
    for (const double way : {300, -300, 300}) {
      const Vec3 before = document_.level().lanes[0].points[8].position;
      const ScreenPoint handle = tools_.pixel_of(before).value();
      sweep(handle, {handle.x + way, handle.y + way / 4}, 60);
      require(length(document_.level().lanes[0].points[8].position - before) > 3, "a lane's point moves");
    }
    report("drag step, a lane's point");
  }

  void add_and_delete() {
    for (int round = 0; round < 10; ++round) {
      frame([&] { require(!add(document_, Prefab::box, tools_.place_for(view_middle)), "a box is added"); });
      frame([&] { require(!duplicate_selection(document_, {2, 0, 0}), "it is duplicated"); });
      frame([&] { require(!remove_selection(document_), "the copy is deleted"); });
    }
    report("add, duplicate or delete");
  }

  EditorDocument document_;
  EditorScene scene_;
  ToolController tools_;
  std::vector<double> actions_;
  std::vector<double> frames_;
  bool is_within_budget_ = true;
};

int run() {
  const bool is_within_budget = EditorBench().work();
  fmt::print("\n{} pick, drag step or dab took {} ms or more.\n", is_within_budget ? "No" : "Some",
             budget_milliseconds);
  return is_within_budget ? 0 : 1;
}

}  // namespace
}  // namespace surefoot::editor

int main() try { return surefoot::editor::run(); } catch (const std::exception& error) {
  (void)std::fprintf(stderr, "surefoot_editor_bench: %s\n", error.what());
  return 2;
}
