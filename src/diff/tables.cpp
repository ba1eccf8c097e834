#include "diff/tables.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/csv/reader.hpp"

namespace surefoot::diff {
namespace {

CellComparison compare_numbers(const ColumnPair& column, double a, double b) {
  if (a == b) return {};
  double error = std::abs(a - b);
  if (!std::isfinite(error)) return {std::numeric_limits<double>::infinity(), true};
  if (column.period > 0) error = std::abs(std::remainder(error, column.period));
  // As doubles, 4 and 4.001 are a little more than 0.001 apart, which is not what a tolerance of 0.001 means.
  const double rounding = std::numeric_limits<double>::epsilon() * std::max(std::abs(a), std::abs(b));
  return {error, error > column.tolerance + std::min(rounding, column.tolerance)};
}

}  // namespace

std::vector<RowPair> common_rows(const Tables& tables, std::int64_t shift) {
  const std::vector<std::int64_t>& trace = tables.files[trace_side].ticks;
  const std::vector<std::int64_t>& log = tables.files[log_side].ticks;
  std::vector<RowPair> common;
  for (std::size_t a = 0, b = 0; a < trace.size() && b < log.size();) {
    const std::int64_t lead = trace[a] - (log[b] + shift);
    if (lead == 0) common.push_back({a, b});
    if (lead <= 0) ++a;
    if (lead >= 0) ++b;
  }
  return common;
}

std::optional<CellComparison> compare_cell(const Tables& tables, std::size_t column, const RowPair& rows) {
  const double a = tables.value(trace_side, column, rows);
  const double b = tables.value(log_side, column, rows);
  if (tables.columns[column].is_text()) {
    // An empty cell of text says that nothing happened.
    const bool is_same = a == b || (is_blank(a) && is_blank(b));
    return CellComparison{is_same ? 0.0 : 1.0, !is_same};
  }
  if (is_blank(a) || is_blank(b)) return std::nullopt;
  return compare_numbers(tables.columns[column], a, b);
}

std::optional<std::size_t> find_column(const Tables& tables, std::string_view name) {
  for (std::size_t column = 0; column < tables.columns.size(); ++column) {
    if (csv::same_name(tables.columns[column].names[trace_side], name)) return column;
  }
  return std::nullopt;
}

std::size_t common_index(const Tables& tables, std::int64_t tick) {
  const auto is_before = [&](const RowPair& rows) { return tables.tick_of(rows) < tick; };
  return std::partition_point(tables.common.begin(), tables.common.end(), is_before) - tables.common.begin();
}

}  // namespace surefoot::diff
