#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "surefoot/game.hpp"
#include "surefoot/result.hpp"
#include "surefoot/trace.hpp"

// The planner finds an input that finishes a level, by playing the level. Its work is counted in ticks played, never in
// seconds, so the same game and options give the same route on any machine, in any slices, on any number of threads.

namespace surefoot {

/// Where to go. With neither a point nor an object, it is any of the level's goals.
struct RouteGoal {
  /// Is reached when it is within `reach` of the line from the body's feet to its middle.
  std::optional<Vec3> point;
  /// A length above 0. Without it, one and a half radii, or a quarter of the height if that is more.
  std::optional<double> reach;
  /// The name of a goal, pickup, trigger or checkpoint. It is reached when it reports the player.
  std::optional<std::string> object;
  /// The way to face on arrival. Degrees, as for `Game::facing`.
  std::optional<double> facing;
};

struct RouteOptions {
  RouteGoal goal;
  /// How many ticks to play, from 1. The planner also stops when a share of them brings it nowhere new. Without it,
  /// 32 million, and more in proportion above 64 ticks a second.
  std::optional<std::uint64_t> budget;
  /// How many plans over walkable ground are played before the search over snapshots takes over. From 0.
  std::uint32_t max_plans = 80;
  /// From 0, which means one for each core. It has no say in the result.
  unsigned threads = 1;
  /// Lets a route be hit or crushed, where no rule makes the player respawn for it. No route ever respawns.
  bool allow_harm = false;
};

/// What stopped the body on its way from the nearest point to the goal.
struct Obstacle {
  /// More kinds may be added at the end.
  enum class Kind : std::uint8_t { none, solid, drop, hazard, height, missing_pickup };

  Kind kind = Kind::none;
  std::optional<ObjectIndex> object;
  Vec3 position;
  /// For a person, as in `the solid "gate" is in the way at (15, 1, 0)`.
  std::string description;
};

struct Route {
  /// True only if `inputs` has been replayed from the start to the goal. False says nothing about whether a route
  /// exists.
  bool found = false;
  /// To the goal, or else to the nearest point reached. The last row is the tick of arrival.
  std::vector<InputRow> inputs;
  /// Where the feet are then.
  Vec3 end;
  /// If no route was found: how far `end` is from the goal, or from the next pickup that it needs, and why.
  double distance = 0;
  Obstacle obstacle;
};

struct PlannerProgress {
  /// Ticks played, and the most that will be.
  std::uint64_t spent = 0;
  std::uint64_t budget = 0;
  std::uint32_t plans = 0;
  /// How many places have been stood on.
  std::uint64_t places = 0;
  /// As in `Route`, so far.
  double distance = 0;
};

struct PlannerData;

/// Use it from one thread at a time. One that was moved from may only be assigned to or destroyed.
class Planner {
 public:
  /// Plans from the game as it is now, in a copy of it. An error names the option that is wrong.
  [[nodiscard]] static Result<Planner> start(const Game& game, const RouteOptions& options = {});

  Planner(Planner&& other) noexcept;
  Planner& operator=(Planner&& other) noexcept;
  ~Planner();

  /// Works for about this many ticks, each of which takes a microsecond or two. Returns false once it has finished.
  bool advance(std::uint64_t ticks);

  [[nodiscard]] PlannerProgress progress() const;
  /// The best so far. It may be asked for between any two slices.
  [[nodiscard]] Route route() const;

 private:
  explicit Planner(std::unique_ptr<PlannerData> data);

  std::unique_ptr<PlannerData> data_;
};

/// Runs a planner to its end.
[[nodiscard]] Result<Route> solve(const Game& game, const RouteOptions& options = {});

/// Plays an input, such as a route that was saved earlier, in a copy of the game, and judges it as the planner does its
/// own. If it reaches the goal by its last row, it is `found` and is cut there.
[[nodiscard]] Result<Route> try_route(const Game& game, std::span<const InputRow> inputs,
                                      const RouteOptions& options = {});

}  // namespace surefoot
