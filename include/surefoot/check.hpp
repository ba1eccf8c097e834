#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/game.hpp"
#include "surefoot/level.hpp"
#include "surefoot/result.hpp"
#include "surefoot/survey.hpp"
#include "surefoot/trace.hpp"

// The checker finds what is wrong with a level, by measuring it and by playing it. Its work is counted in ticks, so the
// same level and options give the same report on any machine, in any slices, on any number of threads.

namespace surefoot {

struct CheckRule {
  /// As options and `LevelIntent::rule` spell it, such as "leak".
  std::string_view name;
  /// What it looks for, in a line.
  std::string_view summary;
};

/// In the order of a report. More may be added anywhere.
[[nodiscard]] std::span<const CheckRule> checker_rules();

struct CheckOptions {
  /// The names of the rules to run, or none for all of them; and of those to leave out.
  std::vector<std::string> only;
  std::vector<std::string> skip;
  /// A point that must be reached, in place of the level's goals. See `RouteGoal::point`.
  std::optional<Vec3> goal;
  /// The most ticks to search for, from 1. The survey has a third of them, and the planner all that are left. Without
  /// it, 48 million, and more in proportion above 64 ticks a second.
  std::optional<std::uint64_t> budget;
  /// From 0, which means one for each core. It has no say in the result.
  unsigned threads = 1;
  /// Inputs to try before any search, such as the `routes` of an earlier report.
  std::vector<std::vector<InputRow>> saved;
  /// How many findings of one rule and status are listed before the rest are summed up in one. From 1.
  std::size_t most_alike = 10;
};

struct Finding {
  /// `unfinished` says that a rule could not run to its end, so it may have missed a problem. Both of those fail a
  /// level. More kinds may be added at the end.
  enum class Status : std::uint8_t { problem, note, intended, unfinished };

  std::string rule;
  Status status = Status::problem;
  /// What it is about, for a person, as in `the solid "gate"`.
  std::string subject;
  std::optional<ObjectIndex> object;
  /// Where it is. A setting or a summary has no position.
  std::optional<Vec3> position;
  /// The other places at which it shows, such as the rest of a leaking edge.
  std::vector<Vec3> spots;
  /// Whole sentences.
  std::string cause;
  std::string remedy;
  /// Played from the start, it shows the finding. It is empty for one that was measured.
  std::vector<InputRow> inputs;
  /// Above 1 for a summary of that many findings.
  std::size_t count = 1;
  /// What the level gives as its reason for an intended one.
  std::string reason;
  /// Whether it is a leak that the player must jump to reach. Its places are then the take-offs.
  bool needs_jump = false;
};

/// An input that has been replayed from the start with no harm and no respawn.
struct CheckRoute {
  std::vector<InputRow> inputs;
  /// The goals and pickups that it was the first to reach, in order of time.
  std::vector<ObjectIndex> objects;
  /// When it does so, if one of them is a goal or it reaches `CheckOptions::goal`.
  std::optional<std::uint64_t> goal_tick;
  /// Its place in `CheckOptions::saved`, if it came from there.
  std::optional<std::size_t> saved;
};

struct CheckTally {
  std::size_t reached = 0;
  /// 0 if the rule was left out.
  std::size_t total = 0;
};

struct CheckReport {
  /// False while the checker has work left. To learn whether the level is sound, call `passes`.
  bool is_finished = false;
  /// The rules that have run to their end. `leak` and `pit` need a complete survey for that.
  std::vector<std::string> rules;
  /// By status, then by rule.
  std::vector<Finding> findings;
  /// Those that reach a goal come first.
  std::vector<CheckRoute> routes;
  CheckTally goals;
  CheckTally pickups;
  /// Where the player has stood. It is empty if no rule needed a survey.
  std::vector<SurveyPlace> places;
  /// As `Survey::is_complete`. It is empty if there was no survey.
  std::optional<bool> is_survey_complete;
  /// Ticks spent on searching, and the most that may be.
  std::uint64_t spent = 0;
  std::uint64_t budget = 0;
};

/// How many findings have a status, with a summary counting for all that it stands for.
[[nodiscard]] std::size_t count_of(const CheckReport& report, Finding::Status status);

/// Whether every rule that was chosen has run to its end, and found no problem.
[[nodiscard]] bool passes(const CheckReport& report);

struct CheckProgress {
  /// More kinds may be added at the end.
  enum class Stage : std::uint8_t { finished, measuring, replaying, surveying, planning };

  Stage stage = Stage::measuring;
  /// As in `CheckReport`. Most checks end long before the budget does.
  std::uint64_t spent = 0;
  std::uint64_t budget = 0;
};

struct CheckerData;

/// Use it from one thread at a time. To stop it, stop calling `advance`. One that was moved from may only be assigned
/// to or destroyed.
class Checker {
 public:
  /// Starts a game of a copy of the level. An error names what is wrong with the level or the options, or the rule that
  /// an intent misspells.
  [[nodiscard]] static Result<Checker> start(const Level& level, const CheckOptions& options = {});

  Checker(Checker&& other) noexcept;
  Checker& operator=(Checker&& other) noexcept;
  ~Checker();

  /// Works for about as long as this many ticks take, but measures at least one whole object or replays one whole
  /// input. Returns false once it has finished.
  bool advance(std::uint64_t ticks);

  [[nodiscard]] CheckProgress progress() const;
  /// What is known so far. It may be asked for between any two slices.
  [[nodiscard]] CheckReport report() const;
  /// The level before its first tick. Clone it to play the input of a finding.
  [[nodiscard]] const Game& game() const;

 private:
  explicit Checker(std::unique_ptr<CheckerData> data);

  std::unique_ptr<CheckerData> data_;
};

/// The error that `Checker::start` would give for these options with any level.
[[nodiscard]] std::optional<Error> validate(const CheckOptions& options);

/// Runs a checker to its end.
[[nodiscard]] Result<CheckReport> check_level(const Level& level, const CheckOptions& options = {});

}  // namespace surefoot
