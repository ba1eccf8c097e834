#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checker/report/report.hpp"

// The tests and phrases that several report formats share.

namespace surefoot::checker {

[[nodiscard]] const char* status_name(Finding::Status status);

[[nodiscard]] bool has_problems(const CheckedLevel& level);
/// Whether the check was stopped, or a rule could not run to its end.
[[nodiscard]] bool is_unfinished(const CheckedLevel& level);
/// The finding which says that a rule could not run to its end, or null.
[[nodiscard]] const Finding* unfinished_finding(const CheckReport& report, std::string_view rule);

/// Such as "2 problems, 1 note".
[[nodiscard]] std::string summary_line(const CheckedLevel& level);
/// What was reached, how much ground was surveyed, and which rules were left out.
[[nodiscard]] std::vector<std::string> coverage_sentences(const CheckedLevel& level);
/// Such as `the solid "gate" at (1, 0, 4)`.
[[nodiscard]] std::string describe_location(const Finding& finding, const CheckedLevel& level);
/// Such as "3.2 s".
[[nodiscard]] std::string format_duration(std::span<const InputRow> inputs, const CheckedLevel& level);

}  // namespace surefoot::checker
