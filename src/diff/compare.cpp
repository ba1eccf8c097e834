#include <algorithm>
#include <cstdlib>
#include <utility>

#include "diff/format.hpp"
#include "diff/tables.hpp"
#include "io/file.hpp"
#include "surefoot/diff.hpp"

namespace surefoot {
namespace diff {
namespace {

constexpr std::uint64_t max_file_bytes = std::uint64_t{1} << 30;

std::string span_of(const FileTable& table) {
  return table.name + " has ticks " + std::to_string(table.ticks.front()) + " to " + std::to_string(table.ticks.back());
}

/// Why nothing can be compared, if that is so.
std::optional<std::string> why_incomparable(const Tables& tables) {
  for (const FileTable& table : tables.files) {
    if (!table.ticks.empty()) continue;
    const char* where = table.has_earlier || table.has_later ? " between --from and --to" : "";
    return table.name + " has no row" + where + " with a value in a column that both files have";
  }
  if (tables.common.empty()) {
    return "the files have no tick in common. " + span_of(tables.files[trace_side]) + "; " +
           span_of(tables.files[log_side]) + ". --shift N adds N to the log's";
  }
  for (std::size_t column = 0; column < tables.columns.size(); ++column) {
    for (const RowPair& rows : tables.common) {
      const bool has_trace = !is_blank(tables.value(trace_side, column, rows));
      const bool has_log = !is_blank(tables.value(log_side, column, rows));
      if (tables.columns[column].is_text() ? has_trace || has_log : has_trace && has_log) return std::nullopt;
    }
  }
  return "at each tick that both files have, each column that both have is empty in one of them";
}

ComparedColumn summarize_column(const Tables& tables, std::size_t index) {
  const ColumnPair& column = tables.columns[index];
  ComparedColumn sum{column.names[trace_side], column.names[log_side], column.is_text(),
                     column.is_text() ? 0 : column.tolerance};
  for (const RowPair& rows : tables.common) {
    const auto result = compare_cell(tables, index, rows);
    if (!result) continue;
    if (sum.compared++ == 0 || result->error > sum.largest_error) {
      sum.largest_error = result->error;
      sum.largest_error_tick = tables.tick_of(rows);
    }
    if (result->differs && sum.differing++ == 0) sum.first_differing_tick = tables.tick_of(rows);
  }
  return sum;
}

std::optional<Difference> first_values_to_differ(const Tables& tables, const std::vector<ComparedColumn>& columns) {
  std::optional<Difference> first;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const std::optional<std::int64_t> tick = columns[column].first_differing_tick;
    if (!tick || (first && first->tick <= *tick)) continue;
    const RowPair& rows = tables.common[common_index(tables, *tick)];
    first = Difference{Difference::Kind::value, *tick, columns[column].name,
                       value_text(tables, column, tables.value(trace_side, column, rows)),
                       value_text(tables, column, tables.value(log_side, column, rows))};
  }
  return first;
}

/// The interval between rows, if three or more are evenly spaced, and otherwise 1.
std::int64_t stride_of(const std::vector<std::int64_t>& ticks) {
  if (ticks.size() < 3) return 1;
  const std::int64_t stride = ticks[1] - ticks[0];
  const auto is_uneven = [=](std::int64_t a, std::int64_t b) { return b - a != stride; };
  return std::adjacent_find(ticks.begin(), ticks.end(), is_uneven) == ticks.end() ? stride : 1;
}

void add_late_starts_and_early_stops(const Tables& tables, const DiffOptions& options,
                                     std::vector<Difference>& differences) {
  using enum Difference::Kind;
  std::vector<Difference> stops;
  for (const std::size_t side : {trace_side, log_side}) {
    const FileTable& table = tables.files[side];
    const FileTable& other = tables.files[1 - side];
    const std::int64_t stride = stride_of(table.ticks);
    const std::int64_t start = other.has_earlier ? options.from.value_or(0) : other.ticks.front();
    const std::int64_t end = other.has_later ? options.to.value_or(0) : other.ticks.back();
    const std::int64_t before = table.ticks.front() - stride;
    const std::int64_t after = table.ticks.back() + stride;
    // A missing tick 0 is no difference. It is the initial state, which a hook that runs after each frame never sees.
    if (!table.has_earlier && before >= start && (before != 0 || start != 0)) {
      differences.push_back({side == trace_side ? trace_starts_late : log_starts_late, start == 0 ? 1 : start});
    }
    if (!table.has_later && after <= end) {
      stops.push_back({side == trace_side ? trace_stops_early : log_stops_early, after});
    }
  }
  differences.insert(differences.end(), stops.begin(), stops.end());
}

bool all_agree(const Tables& tables, const std::vector<RowPair>& common) {
  std::size_t compared = 0;
  for (const RowPair& rows : common) {
    for (std::size_t column = 0; column < tables.columns.size(); ++column) {
      const auto result = compare_cell(tables, column, rows);
      if (result && result->differs) return false;
      if (result) ++compared;
    }
  }
  return compared > 0;
}

/// A nearby shift under which all values agree. The commonest mistake in a log is to be a frame early or late.
std::optional<std::int64_t> better_shift(const Tables& tables, const std::vector<ComparedColumn>& columns,
                                         const DiffOptions& options) {
  std::size_t differing = 0;
  for (const ComparedColumn& column : columns) differing = std::max(differing, column.differing);
  for (const int shift : {-1, 1, -2, 2, -3, 3}) {
    // Otherwise the shift may only have pushed the rows that differ off the end.
    if (differing <= static_cast<std::size_t>(std::abs(shift))) break;
    const std::vector<RowPair> common = common_rows(tables, shift);
    if (2 * common.size() > tables.common.size() && all_agree(tables, common)) {
      return options.shift + shift * options.frames_per_tick;
    }
  }
  return std::nullopt;
}

}  // namespace
}  // namespace diff

Result<Comparison> compare_texts(NamedText trace, NamedText log, const DiffOptions& options) {
  using namespace diff;
  if (trace.name.empty()) trace.name = "the trace";
  if (log.name.empty()) log.name = "the log";
  auto loaded = read_tables({std::move(trace), std::move(log)}, options);
  if (!loaded) return loaded;
  Comparison& comparison = *loaded;
  const Tables& tables = *comparison.tables;
  if (const auto cause = why_incomparable(tables)) return Error{"nothing was compared: " + *cause};

  comparison.ticks = tables.common.size();
  comparison.first_tick = tables.tick_of(tables.common.front());
  comparison.last_tick = tables.tick_of(tables.common.back());
  for (std::size_t column = 0; column < tables.columns.size(); ++column) {
    comparison.columns.push_back(summarize_column(tables, column));
  }
  if (const auto first = first_values_to_differ(tables, comparison.columns)) comparison.differences.push_back(*first);
  add_late_starts_and_early_stops(tables, options, comparison.differences);
  comparison.better_shift = better_shift(tables, comparison.columns, options);
  return loaded;
}

Result<Comparison> compare_files(const std::filesystem::path& trace, const std::filesystem::path& log,
                                 const DiffOptions& options, const FileSourcePtr& files) {
  auto trace_text = io::read_file(trace, diff::max_file_bytes, files);
  if (!trace_text) return trace_text.error();
  auto log_text = io::read_file(log, diff::max_file_bytes, files);
  if (!log_text) return log_text.error();
  return compare_texts({trace.string(), std::move(*trace_text)}, {log.string(), std::move(*log_text)}, options);
}

}  // namespace surefoot
