#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/check.hpp"

// Formats the checker's results as text, JSON, JUnit XML or HTML. Nothing here reads or writes a file.

namespace surefoot::checker {

/// A file name for each route and each finding of a report, or an empty string where there is none.
struct InputFiles {
  std::vector<std::string> routes;
  std::vector<std::string> findings;
};

/// What the reports need of one level. It is small, so that the results of many levels can be kept at once.
struct CheckedLevel {
  std::string file;
  /// Why the level could not be checked. If it is set, the other fields are empty.
  std::optional<Error> error;
  /// The reports use `place_count`, so the caller may free `report.places` once it has called `html_section`.
  CheckReport report;
  std::size_t place_count = 0;
  /// The player's height.
  double height = 0;
  double tick_rate = 0;
  std::vector<std::string> object_names;
  /// The files that hold the inputs now.
  InputFiles saved_files;
  /// The result of `html_section`. Only `html_report` reads it.
  std::string html;
};

/// The checker's result so far, with no input saved and no HTML.
[[nodiscard]] CheckedLevel checked_level(std::string file, const Level& level, const Checker& checker);

[[nodiscard]] bool has_passed(const CheckedLevel& level);
/// Whether an error or an interruption ended the check.
[[nodiscard]] bool was_stopped(const CheckedLevel& level);
/// Whether a rule has run to its end.
[[nodiscard]] bool has_run(const CheckReport& report, std::string_view rule);

[[nodiscard]] std::string text_report(const CheckedLevel& level);
/// Such as "3 levels: 1 with problems".
[[nodiscard]] std::string summary_line(std::span<const CheckedLevel> levels);
/// Such as "surveying, 12,000 ticks played".
[[nodiscard]] std::string progress_text(const CheckProgress& progress);
[[nodiscard]] std::string json_report(std::span<const CheckedLevel> levels);
[[nodiscard]] std::string junit_report(std::span<const CheckedLevel> levels);

struct HtmlSectionSource {
  const CheckedLevel& checked;
  const Level& level;
  /// The game before its first tick.
  const Game& game;
  /// The names under which the page offers the inputs for download.
  const InputFiles& files;
  /// As in `CheckOptions`.
  std::optional<Vec3> goal;
  /// The level's index among those of the page.
  std::size_t index = 0;
};

/// One level's part of the HTML report. The map is slow to draw, so a check that is interrupted goes without it.
[[nodiscard]] std::string html_section(const HtmlSectionSource& source, bool has_map);
/// One self-contained page that holds the `html` of each level.
[[nodiscard]] std::string html_report(std::span<const CheckedLevel> levels);

/// Any bytes, such as a name from an untrusted level, as one line with no control characters for a terminal to obey.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace surefoot::checker
