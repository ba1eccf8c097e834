#include <algorithm>
#include <iterator>

#include "game/trace/input_columns.hpp"
#include "io/text.hpp"
#include "surefoot/trace.hpp"

namespace surefoot {
namespace {

std::string cell_of(const InputRow& row, InputColumn column) {
  const PlayerInput& input = row.input;
  switch (column) {
    case InputColumn::tick:
      return std::to_string(row.tick);
    case InputColumn::move_x:
      return io::format_number(input.move.x);
    case InputColumn::move_y:
      return io::format_number(input.move.y);
    case InputColumn::move_z:
      return io::format_number(input.move.z);
    case InputColumn::jump:
      return input.jump ? "1" : "0";
    case InputColumn::crouch:
      return input.crouch ? "1" : "0";
    case InputColumn::walk:
      return input.walk ? "1" : "0";
    case InputColumn::use:
      return input.use ? "1" : "0";
    case InputColumn::facing:
      return input.facing ? io::format_number(*input.facing) : "";
  }
  return {};
}

std::vector<InputColumn> columns_for(std::span<const InputRow> rows) {
  using enum InputColumn;
  std::vector<InputColumn> columns{tick, move_x, move_z, jump, crouch};
  for (const InputColumn column : {move_y, walk, use, facing}) {
    const std::string unused = cell_of({}, column);
    const auto uses_it = [&](const InputRow& row) { return cell_of(row, column) != unused; };
    if (std::any_of(rows.begin(), rows.end(), uses_it)) columns.push_back(column);
  }
  std::sort(columns.begin(), columns.end());
  return columns;
}

}  // namespace

std::string inputs_text(std::span<const InputRow> rows) {
  const std::vector<InputColumn> columns = columns_for(rows);
  std::string text;
  for (const InputColumn column : columns) text.append(name_of(column)).push_back(',');
  text.back() = '\n';
  for (const InputRow& row : rows) {
    for (const InputColumn column : columns) text.append(cell_of(row, column)).push_back(',');
    text.back() = '\n';
  }
  return text;
}

PlayerInput input_at(std::span<const InputRow> rows, std::uint64_t tick) {
  const auto later = std::partition_point(rows.begin(), rows.end(), [&](const auto& row) { return row.tick <= tick; });
  return later == rows.begin() ? PlayerInput{} : std::prev(later)->input;
}

}  // namespace surefoot
