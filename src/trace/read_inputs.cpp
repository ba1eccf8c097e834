#include <algorithm>
#include <optional>

#include "io/file.hpp"
#include "io/text.hpp"
#include "level/spelling.hpp"
#include "surefoot/trace.hpp"
#include "trace/cells.hpp"
#include "trace/csv.hpp"
#include "trace/input_columns.hpp"

namespace surefoot {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{1} << 30;
constexpr std::size_t max_input_rows = std::size_t{1} << 24;

/// What each column holds. One with no name, which spreadsheets leave at the edges, holds nothing.
using Columns = std::vector<std::optional<InputColumn>>;

std::optional<InputColumn> column_called(std::string_view name) {
  for (std::size_t i = 0; i < input_column_names.size(); ++i) {
    if (csv::same_name(name, input_column_names[i])) return static_cast<InputColumn>(i);
  }
  return std::nullopt;
}

Result<Columns> columns_of(const csv::Record& header) {
  Columns columns;
  for (const std::string& name : header.cells) {
    const auto column = column_called(name);
    if (!column && !name.empty()) {
      const std::string advice = document::suggestion(name, input_column_names);
      return csv::error_at(header, columns.size(), "there is no input called " + io::quote(name) + "; " + advice);
    }
    if (column && std::find(columns.begin(), columns.end(), column) != columns.end()) {
      return csv::error_at(header, columns.size(), io::quote(name) + " is given twice");
    }
    columns.push_back(column);
  }
  while (!columns.empty() && !columns.back()) columns.pop_back();
  return columns;
}

template <class Target, class Value>
std::optional<Error> store(Target& target, const Result<Value>& value) {
  if (!value) return value.error();
  target = *value;
  return std::nullopt;
}

std::optional<Error> read_cell(InputColumn column, std::string_view cell, char separator, InputRow& row) {
  if (cell.empty() && column != InputColumn::tick) return std::nullopt;
  PlayerInput& input = row.input;
  switch (column) {
    case InputColumn::tick:
      return store(row.tick, csv::count_in(cell, 1, max_tick));
    case InputColumn::move_x:
      return store(input.move.x, csv::number_in(cell, separator));
    case InputColumn::move_y:
      return store(input.move.y, csv::number_in(cell, separator));
    case InputColumn::move_z:
      return store(input.move.z, csv::number_in(cell, separator));
    case InputColumn::jump:
      return store(input.jump, csv::flag_in(cell));
    case InputColumn::crouch:
      return store(input.crouch, csv::flag_in(cell));
    case InputColumn::walk:
      return store(input.walk, csv::flag_in(cell));
    case InputColumn::use:
      return store(input.use, csv::flag_in(cell));
    case InputColumn::facing:
      return store(input.facing, csv::number_in(cell, separator));
  }
  return std::nullopt;
}

Error stray_value(const csv::Record& record, std::size_t index, char separator) {
  std::string cause = io::quote(record.cells[index]) + " is in a column that the header does not name";
  if (separator == ',') cause += "; if the row has decimal commas, write points instead";
  return csv::error_at(record, index, cause);
}

Result<InputRow> row_of(const csv::Record& record, const Columns& columns, char separator, std::uint64_t last_tick) {
  // A short row is more likely cut off than meant to end in zeros.
  if (record.cells.size() < columns.size()) {
    return csv::error_at(record, record.cells.size(),
                         "the row ends here, but the header has " + std::to_string(columns.size()) + " columns");
  }
  InputRow row;
  for (std::size_t i = 0; i < record.cells.size(); ++i) {
    const std::optional<InputColumn> column = i < columns.size() ? columns[i] : std::nullopt;
    if (!column) {
      if (!record.cells[i].empty()) return stray_value(record, i, separator);
    } else if (const auto error = read_cell(*column, record.cells[i], separator, row)) {
      return csv::error_at(record, i, std::string(name_of(*column)) + ": " + error->message);
    } else if (column == InputColumn::tick && row.tick <= last_tick) {
      const std::string order = std::to_string(row.tick) + " follows " + std::to_string(last_tick);
      return csv::error_at(record, i, "tick: must rise from row to row, but " + order);
    }
  }
  return row;
}

Result<std::vector<InputRow>> rows_of(std::string_view contents) {
  const auto text = io::to_utf8(std::string(contents));
  if (!text) return text.error();
  auto table = csv::open_table(*text, name_of(InputColumn::tick));
  if (!table) return table.error();
  const auto columns = columns_of(table->header);
  if (!columns) return columns.error();

  std::vector<InputRow> rows;
  for (csv::Record record;;) {
    const auto more = table->rows.next(record);
    if (!more) return more.error();
    if (!*more) return rows;
    if (rows.size() == max_input_rows) {
      return csv::error_at(record, 0, "the limit is " + std::to_string(max_input_rows) + " rows");
    }
    const auto row = row_of(record, *columns, table->rows.separator(), rows.empty() ? 0 : rows.back().tick);
    if (!row) return row.error();
    rows.push_back(*row);
  }
}

}  // namespace

Result<std::vector<InputRow>> parse_inputs(std::string_view contents, const std::filesystem::path& file) {
  auto rows = rows_of(contents);
  if (rows || file.empty()) return rows;
  return Error{file.string() + ": " + rows.error().message};
}

Result<std::vector<InputRow>> load_inputs(const std::filesystem::path& file) {
  const auto contents = io::read_file(file, max_file_bytes);
  if (!contents) return contents.error();
  return parse_inputs(*contents, file);
}

}  // namespace surefoot
