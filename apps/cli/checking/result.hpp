#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/check.hpp"

// What `check` keeps of a level, and the forms in which it is put out.

namespace surefoot::cli {

struct CheckedLevel {
  std::string file;
  /// Why it could not be checked. Then nothing below is filled in.
  std::optional<Error> error;
  /// Without its places, which are many.
  CheckReport report;
  std::size_t place_count = 0;
  double height = 0;
  double tick_rate = 0;
  std::vector<std::string> object_names;
  /// For each route and each finding, the file that holds its input, if there is one.
  std::vector<std::string> route_files;
  std::vector<std::string> finding_files;
  /// For standard error.
  std::vector<std::string> messages;
  bool has_failed_to_save = false;
  /// Its part of the page, if a page was asked for.
  std::string section;
};

[[nodiscard]] const char* name_of(Finding::Status status);

/// Such as "2 problems, 1 note".
[[nodiscard]] std::string verdict_of(const CheckedLevel& level);
/// Such as "3 levels: 1 with problems".
[[nodiscard]] std::string verdict_of(std::span<const CheckedLevel> levels);

[[nodiscard]] bool has_run(const CheckReport& report, std::string_view rule);
[[nodiscard]] bool has_problems(const CheckedLevel& level);
/// Whether an error or Ctrl-C ended its check.
[[nodiscard]] bool was_stopped(const CheckedLevel& level);
/// Whether it was stopped, or a rule could not run to its end.
[[nodiscard]] bool is_unfinished(const CheckedLevel& level);
[[nodiscard]] bool has_passed(const CheckedLevel& level);

/// Sentences on what was reached, how much was played and what was not looked for.
[[nodiscard]] std::vector<std::string> facts_of(const CheckedLevel& level);

/// Its subject and its position.
[[nodiscard]] std::string place_of(const Finding& finding, const CheckedLevel& level);
/// Such as "3.2 s".
[[nodiscard]] std::string duration_of(std::span<const InputRow> inputs, const CheckedLevel& level);

[[nodiscard]] std::string text_of(const CheckedLevel& level);
[[nodiscard]] std::string json_of(std::span<const CheckedLevel> levels);
[[nodiscard]] std::string junit_of(std::span<const CheckedLevel> levels);

}  // namespace surefoot::cli
