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
#include "editor/tools/tool_settings.hpp"
#include "editor/tools/workbench.hpp"

namespace surefoot::editor {
namespace {

constexpr double budget_milliseconds = 16;
constexpr std::size_t object_count = 10'000;
constexpr std::int64_t terrain_samples = 1025;
constexpr Pixel view_size{1920, 1080};
constexpr Pixel view_middle{view_size.x / 2, view_size.y / 2};
constexpr double frame_seconds = 1.0 / 60;

/// Of this thread, so that other programs do not count.
double milliseconds_used() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

void require(bool holds, const std::string& claim) {
  if (!holds) throw std::runtime_error("it is not so that " + claim);
}

/// Rolling ground under grass, with every kind of small piece all over it.
Level large_level() {
  Document pieces(new_level("large.json"));
  for (const Piece piece : {Piece::box, Piece::sphere, Piece::capsule, Piece::ramp, Piece::stairs, Piece::platform,
                            Piece::trigger, Piece::pickup, Piece::hazard, Piece::box}) {
    require(!add(pieces, piece, {}), "a piece can be added");
  }
  const std::span kinds = std::span(pieces.level().objects).subspan(1);
  Level level = new_level("large.json");
  const double half = (terrain_samples - 1) / 4.0;
  level.objects[0].shape =
      TerrainShape{terrain_samples, terrain_samples, 0.5, {}, LevelNoise{.amplitude = 4, .wavelength = 60}};
  level.objects[0].position = Vec3{-half, 0, -half};
  level.scatter = {{.name = "grass", .on = "ground", .density = 1},
                   {.name = "tufts", .seed = 1, .density = 12, .everywhere = false}};
  const World ground = build_world(level).value().world;
  Rng chance(1);
  while (level.objects.size() <= object_count) {
    LevelObject object = kinds[level.objects.size() % kinds.size()];
    object.name += " " + std::to_string(level.objects.size());
    const Vec3 above{half * (2 * chance.share() - 1), half, half * (2 * chance.share() - 1)};
    object.position = ground.cast_ray(above, {0, -2 * half, 0}).value().point;
    object.rotation = Vec3{0, 360 * chance.share(), 0};
    level.objects.push_back(std::move(object));
  }
  return level;
}

class Designer {
 public:
  Designer() : document_(large_level()), workbench_(document_, scene_) {
    workbench_.set_size(view_size.x, view_size.y);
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
      workbench_.settings().brush.radius = radius;
      workbench_.choose(Tool::sculpt);
      for (std::size_t brush = 0; brush < names.size(); ++brush) {
        workbench_.settings().brush.sculpt = static_cast<SculptBrush>(brush);
        stroke(fmt::format("{}, radius {} m", names[brush], radius), 10 * radius + 40 * static_cast<double>(brush));
      }
      workbench_.choose(Tool::scatter);
      stroke(fmt::format("scatter, radius {} m", radius), -radius);
    }
    // The rest is done once for each key press, and not in frame after frame.
    const bool was_within_budget = is_within_budget_;
    add_and_delete();
    while (!document_.undo_name().empty()) frame([&] { document_.undo(); });
    report("undo each of those");
    while (!document_.redo_name().empty()) frame([&] { document_.redo(); });
    report("redo each of those");
    return was_within_budget;
  }

 private:
  /// The action includes having the scene collide as it now should. The picture is what the renderer would be given.
  template <class Action>
  void frame(const Action& action) {
    const double start = milliseconds_used();
    action();
    scene_.follow(document_);
    actions_.push_back(milliseconds_used() - start);
    viewer::RenderScene picture;
    workbench_.show(picture);
    frames_.push_back(milliseconds_used() - start);
  }

  void point(const Pixel& pixel, bool is_pressed) {
    frame([&] { workbench_.take({.place = pixel, .is_over_view = true, .left = is_pressed}, frame_seconds); });
  }

  /// Presses, moves in even steps and lets go.
  void sweep(const Pixel& from, const Pixel& to, int steps) {
    for (int step = 0; step <= steps; ++step) {
      point({std::lerp(from.x, to.x, 1.0 * step / steps), std::lerp(from.y, to.y, 1.0 * step / steps)}, true);
    }
    point(to, false);
  }

  void rest() {
    viewer::RenderScene picture;
    workbench_.show(picture);
    scene_.settle();
  }

  void report(const std::string& name) {
    require(workbench_.take_refusals().empty(), "nothing was refused in " + name);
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
    for (Rng chance(2); actions_.size() < 300;) {
      const Pixel pixel{view_size.x * chance.share(), view_size.y * chance.share()};
      document_.select({});
      frame([&] {
        for (const bool left : {true, false}) workbench_.take({.place = pixel, .is_over_view = true, .left = left}, 0);
      });
      found += document_.selection().size();
    }
    require(found > 100, "clicks select");
    report("pick");
  }

  void select_by_box() {
    document_.select({});
    workbench_.frame_selection();
    for (int round = 0; round < 30; ++round) {
      document_.select({});
      workbench_.take({.is_over_view = true, .left = true}, 0);
      frame([&] { workbench_.take({.place = view_size, .is_over_view = true}, 0); });
      require(document_.selection().size() > object_count, "a box selects everything");
    }
    report("box selection of everything");
  }

  /// By the middle of the handles, so that they follow the ground.
  void drag(std::size_t count) {
    const std::vector<LevelObject>& objects = document_.level().objects;
    std::vector<Item> items;
    for (std::size_t i = 1; i < objects.size(); ++i) items.push_back({ItemKind::object, i});
    std::ranges::sort(items, {}, [&](const Item& item) { return length(*objects[item.index].position); });
    items.resize(count);
    document_.select(items);
    workbench_.frame_selection();
    for (const double way : {300, -300, 300}) {
      const Vec3 before = *objects[items.back().index].position;
      Bounds pivots;
      for (const Item& item : items) pivots = merged(pivots, *objects[item.index].position);
      const Pixel grip = workbench_.pixel_of((pivots.low + pivots.high) / 2).value();
      sweep(grip, {grip.x + way, grip.y + way / 4}, 60);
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

  void add_and_delete() {
    for (int round = 0; round < 10; ++round) {
      frame([&] { require(!add(document_, Piece::box, workbench_.place_for(view_middle)), "a box is added"); });
      frame([&] { require(!duplicate_selection(document_, {2, 0, 0}), "it is duplicated"); });
      frame([&] { require(!remove_selection(document_), "the copy is deleted"); });
    }
    report("add, duplicate or delete");
  }

  Document document_;
  Scene scene_;
  Workbench workbench_;
  std::vector<double> actions_;
  std::vector<double> frames_;
  bool is_within_budget_ = true;
};

int run() {
  const bool is_within_budget = Designer().work();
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
