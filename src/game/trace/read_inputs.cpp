#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "game/trace/input_columns.hpp"
#include "io/csv/cells.hpp"
#include "io/csv/reader.hpp"
#include "io/errors.hpp"
#include "io/file.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"
#include "surefoot/trace.hpp"

namespace surefoot {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{1} << 30;
constexpr std::size_t max_input_rows = std::size_t{1} << 24;

/// The limit on each component of a move. It is far beyond any use, and its square is finite.
constexpr double max_move = 1e12;
constexpr std::array<std::string_view, 6> note_names{"note", "notes", "comment", "comments", "remark", "remarks"};

/// A column holds an input, notes or neither. Spreadsheets leave unnamed columns of the last kind at the edges.
struct InputFileColumn {
  const InputColumn* input = nullptr;
  bool holds_notes = false;
};

struct InputFileLayout {
  std::vector<InputFileColumn> columns;
  /// How many cells a row needs to reach the last input.
  std::size_t least_cells = 0;
  char separator = ',';
};

const InputColumn* column_called(std::string_view name) {
  for (const InputColumn& column : input_columns) {
    if (csv::same_name(name, column.name)) return &column;
  }
  return nullptr;
}

Result<InputFileLayout> layout_of(const csv::CsvRecord& header, char separator) {
  InputFileLayout layout{.separator = separator};
  std::vector<InputFileColumn>& columns = layout.columns;
  for (const std::string& name : header.cells) {
    const InputFileColumn column{column_called(name), std::ranges::count(note_names, io::lower_case(name)) > 0};
    if (column.input == nullptr && !column.holds_notes && !name.empty()) {
      std::array<std::string_view, input_columns.size()> names;
      std::ranges::transform(input_columns, names.begin(), &InputColumn::name);
      const std::string advice = io::suggestion(name, names);
      return csv::error_at(header, columns.size(), "there is no input called " + io::quote(name) + "; " + advice);
    }
    if (column.input != nullptr && std::ranges::count(columns, column.input, &InputFileColumn::input) > 0) {
      return csv::error_at(header, columns.size(), io::quote(name) + " is given twice");
    }
    columns.push_back(column);
    if (column.input != nullptr) layout.least_cells = columns.size();
  }
  return layout;
}

Result<double> move_in(std::string_view cell, char separator) {
  auto number = csv::number_in(cell, separator);
  if (!number || std::abs(*number) <= max_move) return number;
  return Error{"must be from -1e12 to 1e12, but is " + io::quote(cell)};
}

template <class Target, class Value>
std::optional<Error> store(Target& target, const Result<Value>& value) {
  if (!value) return value.error();
  target = *value;
  return std::nullopt;
}

std::optional<Error> read_cell(const InputColumn& column, std::string_view cell, char separator, InputRow& row) {
  if (&column == tick_column) return store(row.tick, csv::count_in(cell, 1, max_tick));
  if (cell.empty()) return std::nullopt;
  if (column.axis != nullptr) return store(row.input.*column.vector.*column.axis, move_in(cell, separator));
  if (column.button != nullptr) return store(column.button(row.input), csv::flag_in(cell));
  return store(row.input.facing, csv::number_in(cell, separator));
}

/// Whether a cell outside the inputs' columns may have been meant for one of them.
bool is_stray(std::string_view cell, const InputFileColumn& column, char separator) {
  if (!column.holds_notes) return !cell.empty();
  // A decimal comma with no quotes would push a number into the notes.
  return separator == ',' && io::parse_number(cell).has_value();
}

Result<InputRow> row_of(const csv::CsvRecord& record, const InputFileLayout& layout, std::uint64_t last_tick) {
  // A short row is more likely cut off than meant to end in zeros.
  if (record.cells.size() < layout.least_cells) {
    return csv::error_at(record, record.cells.size(),
                         "the row ends here, but the header has " + std::to_string(layout.least_cells) + " columns");
  }
  InputRow row;
  for (std::size_t i = 0; i < record.cells.size(); ++i) {
    const InputFileColumn column = i < layout.columns.size() ? layout.columns[i] : InputFileColumn{};
    if (column.input == nullptr) {
      if (!is_stray(record.cells[i], column, layout.separator)) continue;
      const char* advice = layout.separator == ',' ? "; if the row has decimal commas, write points instead" : "";
      return csv::error_at(record, i, io::quote(record.cells[i]) + " is not under the name of an input" + advice);
    }
    if (const auto error = read_cell(*column.input, record.cells[i], layout.separator, row)) {
      return csv::error_at(record, i, std::string(column.input->name) + ": " + error->message);
    }
    if (column.input == tick_column && row.tick <= last_tick) {
      const std::string order = std::to_string(row.tick) + " follows " + std::to_string(last_tick);
      return csv::error_at(record, i, "tick: must rise from row to row, but " + order);
    }
  }
  return row;
}

Result<std::vector<InputRow>> rows_of(std::string_view contents) {
  const auto text = io::to_utf8(std::string(contents));
  if (!text) return text.error();
  auto table = csv::open_table(*text, tick_column->name);
  if (!table) return table.error();
  const auto layout = layout_of(table->header, table->rows.separator());
  if (!layout) return layout.error();

  std::vector<InputRow> rows;
  for (csv::CsvRecord record;;) {
    const auto more = table->rows.next(record);
    if (!more) return more.error();
    if (!*more) return rows;
    if (rows.size() == max_input_rows) {
      return csv::error_at(record, 0, "the limit is " + std::to_string(max_input_rows) + " rows",
                           ErrorCode::over_limit);
    }
    const auto row = row_of(record, *layout, rows.empty() ? 0 : rows.back().tick);
    if (!row) return row.error();
    rows.push_back(*row);
  }
}

}  // namespace

Result<std::vector<InputRow>> parse_inputs(std::string_view contents, const std::filesystem::path& file) {
  auto rows = rows_of(contents);
  if (rows) return rows;
  return io::in_file(file, rows.error());
}

Result<std::vector<InputRow>> load_inputs(const std::filesystem::path& file, const FileSourcePtr& files) {
  const auto contents = io::read_file(file, max_file_bytes, files);
  if (!contents) return contents.error();
  return parse_inputs(*contents, file);
}

}  // namespace surefoot
