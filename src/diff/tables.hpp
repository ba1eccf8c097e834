#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/diff.hpp"

// The two files once they are read: the same columns, in the trace's units, in rising order of tick.

namespace surefoot::diff {

/// Indices into the arrays that have one entry for each file.
inline constexpr std::size_t trace_side = 0;
inline constexpr std::size_t log_side = 1;
inline constexpr std::array<const char*, 2> side_names{"trace", "log"};

/// Ticks up to this can be added and subtracted without overflow, and are exact as doubles.
inline constexpr std::int64_t max_abs_tick = 1'000'000'000'000'000;

/// An empty cell is stored as a NaN that parsing never produces, so that a cell takes only eight bytes.
inline constexpr std::uint64_t blank_bits = 0x7ff8'0000'0000'0001;
inline constexpr double blank = std::bit_cast<double>(blank_bits);
[[nodiscard]] inline bool is_blank(double value) { return std::bit_cast<std::uint64_t>(value) == blank_bits; }

struct ColumnPair {
  /// A column is undecided until a cell of it is filled.
  enum class Content : std::uint8_t { undecided, numbers, text };

  std::array<std::string, 2> names;
  /// Its index in the rows of each file.
  std::array<std::size_t, 2> indices{};
  DiffRule rule;
  Content content = Content::undecided;
  double tolerance = 0;
  double period = 0;

  [[nodiscard]] bool is_text() const { return content == Content::text; }
};

struct FileTable {
  std::string name;
  std::vector<std::int64_t> ticks;
  /// By column, then by row. Text is held as an index of `Tables::texts`.
  std::vector<std::vector<double>> values;
  /// Whether the file has rows outside the range of ticks that was asked for.
  bool has_earlier = false;
  bool has_later = false;
  /// How many rows were dropped because another had the same tick.
  std::size_t repeats = 0;
};

/// A row index for each file.
using RowPair = std::array<std::size_t, 2>;

struct Tables {
  std::vector<ColumnPair> columns;
  std::array<FileTable, 2> files;
  std::vector<std::string> texts;
  /// The rows at each tick that both files have.
  std::vector<RowPair> common;

  [[nodiscard]] std::int64_t tick_of(const RowPair& rows) const { return files[trace_side].ticks[rows[trace_side]]; }
  [[nodiscard]] double value(std::size_t side, std::size_t column, const RowPair& rows) const {
    return files[side].values[column][rows[side]];
  }
};

struct CellComparison {
  double error = 0;
  bool differs = false;
};

/// Reads the columns that two files share, within the range of ticks. It fills in only `tables` and the lists of
/// columns that are not compared. A table may end up with no rows.
[[nodiscard]] Result<Comparison> read_tables(std::array<NamedText, 2> files, const DiffOptions& options);

/// The pairs of rows with equal ticks, after `shift` is added to the log's.
[[nodiscard]] std::vector<RowPair> common_rows(const Tables& tables, std::int64_t shift = 0);

/// Empty if either cell of a numeric column is blank.
[[nodiscard]] std::optional<CellComparison> compare_cell(const Tables& tables, std::size_t column, const RowPair& rows);

/// The index of the column with this name in the trace.
[[nodiscard]] std::optional<std::size_t> find_column(const Tables& tables, std::string_view name);

/// The index in `common` of the first tick that is not before this one.
[[nodiscard]] std::size_t common_index(const Tables& tables, std::int64_t tick);

}  // namespace surefoot::diff
