#include <algorithm>
#include <iterator>

#include "game/trace/input_columns.hpp"
#include "io/text.hpp"
#include "surefoot/trace.hpp"

namespace surefoot {
namespace {

std::string cell_of(InputRow row, const InputColumn& column) {
  if (column.name == tick_column->name) return std::to_string(row.tick);
  if (column.axis != nullptr) return io::format_number(row.input.*column.vector.*column.axis);
  if (column.button != nullptr) return column.button(row.input) ? "1" : "0";
  return row.input.facing ? io::format_number(*row.input.facing) : "";
}

std::vector<InputColumn> columns_for(std::span<const InputRow> rows) {
  std::vector<InputColumn> columns;
  for (const InputColumn& column : input_columns) {
    const std::string unused = cell_of({}, column);
    const auto uses_it = [&](const InputRow& row) { return cell_of(row, column) != unused; };
    if (column.is_always_written || std::any_of(rows.begin(), rows.end(), uses_it)) columns.push_back(column);
  }
  return columns;
}

}  // namespace

std::string inputs_text(std::span<const InputRow> rows) {
  const std::vector<InputColumn> columns = columns_for(rows);
  std::string text;
  for (const InputColumn& column : columns) text.append(column.name).push_back(',');
  text.back() = '\n';
  for (const InputRow& row : rows) {
    for (const InputColumn& column : columns) text.append(cell_of(row, column)).push_back(',');
    text.back() = '\n';
  }
  return text;
}

PlayerInput input_at(std::span<const InputRow> rows, std::uint64_t tick) {
  const auto later = std::partition_point(rows.begin(), rows.end(), [&](const auto& row) { return row.tick <= tick; });
  return later == rows.begin() ? PlayerInput{} : std::prev(later)->input;
}

}  // namespace surefoot
