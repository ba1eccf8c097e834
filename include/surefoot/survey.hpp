#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "surefoot/game.hpp"
#include "surefoot/result.hpp"
#include "surefoot/trace.hpp"

// Where a player can go, found by playing as the planner does, but with no goal. All that a survey holds has happened
// in play. What it lacks was only not found.

namespace surefoot {

struct SurveyOptions {
  /// These are as in `RouteOptions`.
  std::optional<std::uint64_t> budget;
  unsigned threads = 1;
};

/// Somewhere that the player has stood.
struct SurveyPlace {
  Vec3 position;
  /// The width of the square that it stands for: a little less than the body, or up to 64 times that on plain ground,
  /// where `position` is the square's middle at the height at which it was entered.
  double spacing = 0;
  bool is_on_mover = false;
  bool is_in_pit = false;
};

/// A stretch of edge, or a hole, by which the player falls out of the level.
struct SurveyLeak {
  /// The last ground of each fall, in no order. The first is that of `inputs`.
  std::vector<Vec3> brinks;
  /// What the first one is on.
  std::optional<ObjectIndex> object;
  /// Whether only jumps were found to lead out here.
  bool needs_jump = false;
  /// Its last row is the tick of the respawn, or is well into the fall if the level has no `kill_y`.
  std::vector<InputRow> inputs;
};

/// Ground from which no way was found to a goal, a respawn, the start or the level's largest open part.
struct SurveyPit {
  /// Where `inputs` ends, and what that is on.
  Vec3 position;
  std::optional<ObjectIndex> object;
  Bounds bounds;
  double area = 0;
  std::vector<InputRow> inputs;
};

/// A goal, pickup or checkpoint that has reported the player.
struct SurveyVisit {
  ObjectIndex object = 0;
  /// Its last row is the tick of the report.
  std::vector<InputRow> inputs;
};

struct Survey {
  /// False if the budget or the memory ran out while there was more to try.
  bool is_complete = false;
  std::uint64_t spent = 0;
  std::vector<SurveyPlace> places;
  /// The largest of each come first.
  std::vector<SurveyLeak> leaks;
  std::vector<SurveyPit> pits;
  /// In the order of the objects.
  std::vector<SurveyVisit> visits;
};

struct SurveyorData;

/// Runs in slices, and gives the same result on any number of threads, as a `Planner` does.
class Surveyor {
 public:
  [[nodiscard]] static Result<Surveyor> start(const Game& game, const SurveyOptions& options = {});

  Surveyor(Surveyor&& other) noexcept;
  Surveyor& operator=(Surveyor&& other) noexcept;
  ~Surveyor();

  /// Works for about this many ticks. Returns false once it has finished.
  bool advance(std::uint64_t ticks);

  /// What is known so far. It has no pits until the end.
  [[nodiscard]] Survey survey() const;

 private:
  explicit Surveyor(std::unique_ptr<SurveyorData> data);

  std::unique_ptr<SurveyorData> data_;
};

/// Runs a surveyor to its end.
[[nodiscard]] Result<Survey> survey(const Game& game, const SurveyOptions& options = {});

}  // namespace surefoot
