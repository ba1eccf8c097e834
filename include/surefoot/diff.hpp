#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/file_source.hpp"
#include "surefoot/result.hpp"

// Compares a trace with a log from anywhere. The log is put into the trace's names, units and ticks, and everything is
// reported in those. Messages name the options of `surefoot diff`, which the fields here mirror.

namespace surefoot {

enum class CellType : std::uint8_t {
  /// Numbers if the column's first filled cell is one, and otherwise text.
  automatic,
  text,
  /// The log holds the bits of a two's complement integer.
  signed_bits,
  /// The log holds the bits of an IEEE 754 number, in hexadecimal.
  float_bits,
};

/// How one column is read from the log and compared. A value becomes `value * scale / divisor + offset`.
struct DiffRule {
  /// Its name in the trace. A rule for "tick" may set only `log_column` and `hexadecimal`.
  std::string column;
  /// Its name in the log, if that is another.
  std::string log_column;
  /// The log's cells are hexadecimal even without "0x" or "$".
  bool hexadecimal = false;
  CellType type = CellType::automatic;
  /// From 2 to 64 for `signed_bits`, and 32 or 64 for `float_bits`.
  int bits = 32;
  /// Finite, and not 0. A negative scale flips an axis.
  double scale = 1;
  double divisor = 1;
  double offset = 0;
  /// The greatest error that is not a difference, from 0 up.
  std::optional<double> tolerance;
  /// Values that are this far apart are equal, or none are if it is 0. It is 360 for "facing" unless it is set.
  std::optional<double> period;

  friend bool operator==(const DiffRule&, const DiffRule&) = default;
};

/// Which row counts where rows of one file have the same tick and other values.
enum class RepeatedTicks : std::uint8_t { refuse, first, last };

struct DiffOptions {
  /// At most one for each column.
  std::vector<DiffRule> rules;
  /// For each column of numbers that has none of its own, but for "grounded" and "score".
  double tolerance = 0;
  /// Columns of either file to leave out.
  std::vector<std::string> ignore;
  /// If there are any, the only columns of the trace to compare.
  std::vector<std::string> only;
  /// A row of the log is at the tick `(frame + shift) / frames_per_tick`, rounded down.
  std::int64_t shift = 0;
  std::int64_t frames_per_tick = 1;
  /// The first and last ticks to compare.
  std::optional<std::int64_t> from;
  std::optional<std::int64_t> to;
  RepeatedTicks repeats = RepeatedTicks::refuse;
};

struct Difference {
  enum class Kind : std::uint8_t { value, trace_stops_early, log_stops_early, trace_starts_late, log_starts_late };

  Kind kind = Kind::value;
  /// Where the values differ, or the first tick that a file lacks.
  std::int64_t tick = 0;
  /// These three are empty unless values differ.
  std::string column;
  std::string trace_value;
  std::string log_value;
};

struct ComparedColumn {
  std::string name;
  std::string log_name;
  bool is_text = false;
  double tolerance = 0;
  /// At how many ticks it was compared, which may be none, and at how many of those it differs.
  std::size_t compared = 0;
  std::size_t differing = 0;
  std::optional<std::int64_t> first_differing_tick;
  /// Infinite where a value is not a number, and 1 where text differs.
  double largest_error = 0;
  std::int64_t largest_error_tick = 0;
};

namespace diff {
struct Tables;
}

struct Comparison {
  /// None if the files agree. The first values that differ come first, and then each end at which a file falls short.
  std::vector<Difference> differences;
  /// The columns that both files have, in the trace's order.
  std::vector<ComparedColumn> columns;
  /// The columns that were not compared.
  std::vector<std::string> trace_only;
  std::vector<std::string> log_only;
  std::vector<std::string> ignored;
  /// How many ticks both files have, and the first and last of them.
  std::size_t ticks = 0;
  std::int64_t first_tick = 0;
  std::int64_t last_tick = 0;
  /// A `shift` near the given one under which all values agree, where they do not now.
  std::optional<std::int64_t> better_shift;
  /// The rows, for `comparison_text` and `comparison_svg`.
  std::shared_ptr<const diff::Tables> tables;
};

/// The contents of a file, and the name that messages and reports give it.
struct NamedText {
  std::string name;
  std::string contents;
};

/// It is an error if nothing could be compared, or if an option names a column that is not there.
[[nodiscard]] Result<Comparison> compare_files(const std::filesystem::path& trace, const std::filesystem::path& log,
                                               const DiffOptions& options = {}, const FileSourcePtr& files = {});
[[nodiscard]] Result<Comparison> compare_texts(NamedText trace, NamedText log, const DiffOptions& options = {});

/// The report for a person, with `context` ticks on each side of the first difference. Like the plot, it is empty for
/// a comparison that did not come from the functions above.
[[nodiscard]] std::string comparison_text(const Comparison& comparison, std::size_t context = 2);

/// A picture of both paths and of the error over time.
[[nodiscard]] std::string comparison_svg(const Comparison& comparison);

}  // namespace surefoot
