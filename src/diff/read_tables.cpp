#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <utility>

#include "diff/cells.hpp"
#include "diff/columns.hpp"
#include "diff/format.hpp"
#include "diff/tables.hpp"
#include "io/csv/reader.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"

namespace surefoot::diff {
namespace {

/// 2 GiB of values. A file of empty cells would otherwise take eight times its size.
constexpr std::size_t max_cells = std::size_t{1} << 28;

struct CsvSource {
  FileHeader file_header;
  csv::Reader rows{"", ','};
  /// The line number of each row that was kept.
  std::vector<std::size_t> lines;
};

/// Spaces are tried last as the separator, since with them any title with the word "frame" looks like a header.
std::optional<CsvSource> find_header(std::string_view text, const std::vector<std::string>& tick_names) {
  for (const std::string_view separators : {csv::usual_separators, std::string_view(" ")}) {
    for (const std::string& name : tick_names) {
      const auto table = csv::open_table(text, name, separators);
      if (!table) continue;
      const std::vector<std::string>& cells = table->header.cells;
      const auto is_tick = [&](const std::string& cell) { return csv::same_name(cell, name); };
      const std::size_t index = std::find_if(cells.begin(), cells.end(), is_tick) - cells.begin();
      if (index < cells.size()) return CsvSource{{"", table->header, index}, table->rows};
    }
  }
  return std::nullopt;
}

/// Where the last of the comments at the top starts. NumPy and gnuplot keep the header there.
std::optional<std::size_t> last_opening_comment(std::string_view text) {
  std::optional<std::size_t> last;
  for (std::size_t at = 0; at < text.size() && text[at] == '#';) {
    last = at;
    at = text.find_first_not_of("\r\n", text.find_first_of("\r\n", at));
  }
  return last;
}

/// The source points into the file's contents.
Result<CsvSource> open_source(NamedText& file, const std::string& tick_name) {
  auto decoded = io::to_utf8(std::move(file.contents));
  if (!decoded) return io::with_location(file.name, decoded.error());
  std::string& text = file.contents = std::move(*decoded);
  const auto names = tick_name.empty() ? std::vector<std::string>{"tick", "frame"} : std::vector{tick_name};
  auto source = find_header(text, names);
  if (const auto comment = last_opening_comment(text); comment && !source) {
    text[*comment] = ' ';
    source = find_header(text, names);
  }
  if (!source) {
    Error error = io::with_location(file.name, csv::open_table(text, names[0]).error());
    if (tick_name.empty() && !io::trim(text).empty()) error.message += " (--map tick=NAME names a log's own)";
    return error;
  }
  source->file_header.file = file.name;
  const csv::CsvRecord& header = source->file_header.header;
  const std::string& name = header.cells[source->file_header.tick_column];
  for (std::size_t index = source->file_header.tick_column + 1; index < header.cells.size(); ++index) {
    if (!csv::same_name(header.cells[index], name)) continue;
    return io::with_location(file.name, csv::error_at(header, index, io::quote(name) + " is given twice"));
  }
  return *source;
}

/// The index of each string in `Tables::texts`, so that equal text has the same number in both files.
using TextIndices = std::unordered_map<std::string, std::size_t>;

class TableReader {
 public:
  TableReader(CsvSource& source, std::size_t side, const DiffOptions& options, Tables& tables, TextIndices& indices)
      : source_(source),
        side_(side),
        options_(options),
        columns_(tables.columns),
        table_(tables.files[side]),
        texts_(tables.texts),
        text_indices_(indices),
        has_hexadecimal_ticks_(side == log_side && rule_for(options, "tick").hexadecimal),
        named_(source.file_header.header.cells.size()) {
    while (named_ > 0 && source.file_header.header.cells[named_ - 1].empty()) --named_;
  }

  std::optional<Error> read() {
    table_.name = source_.file_header.file;
    table_.values.resize(columns_.size());
    for (csv::CsvRecord record;;) {
      const auto more = source_.rows.next(record);
      if (!more) return more.error();
      if (!*more) return std::nullopt;
      // A hook that appends to its file writes the header at each start.
      if (record.cells == source_.file_header.header.cells) continue;
      if (auto error = read_row(record)) return error;
    }
  }

 private:
  [[nodiscard]] Error cut_off(const csv::CsvRecord& record) const {
    return csv::error_at(record, record.cells.size(),
                         "the row ends here, but the header has " + count_text(named_, "column"));
  }

  [[nodiscard]] Error bad_cell(const csv::CsvRecord& record, std::size_t index, const Error& cause) const {
    return csv::error_at(record, index, format_name(source_.file_header.header.cells[index]) + ": " + cause.message,
                         cause.code);
  }

  [[nodiscard]] Result<std::int64_t> tick_of(const csv::CsvRecord& record) const {
    const std::size_t index = source_.file_header.tick_column;
    if (index >= record.cells.size()) return cut_off(record);
    auto frame = parse_tick(record.cells[index], has_hexadecimal_ticks_);
    if (!frame) return bad_cell(record, index, frame.error());
    if (side_ == trace_side) return frame;
    const std::int64_t shifted = *frame + options_.shift;
    return shifted / options_.frames_per_tick - (shifted % options_.frames_per_tick < 0 ? 1 : 0);
  }

  [[nodiscard]] std::optional<Error> check_length(const csv::CsvRecord& record) const {
    for (std::size_t index = named_; index < record.cells.size(); ++index) {
      if (record.cells[index].empty()) continue;
      const char* advice = source_.rows.separator() == ',' ? "; if the row has decimal commas, write points" : "";
      return csv::error_at(record, index, io::quote(record.cells[index]) + " is under no column" + advice);
    }
    if (record.cells.size() >= named_) return std::nullopt;
    // Text in the last column may be left off, as it must be where spaces separate the cells.
    const auto wants_last = [&](const ColumnPair& column) {
      return column.indices[side_] + 1 == named_ && !column.is_text();
    };
    if (record.cells.size() + 1 < named_ || std::ranges::any_of(columns_, wants_last)) return cut_off(record);
    return std::nullopt;
  }

  Result<double> value_of(const std::string& cell, ColumnPair& column) {
    if (cell.empty()) return blank;
    if (!column.is_text()) {
      auto number = parse_value(cell, side_ == log_side ? column.rule : no_rule_, source_.rows.separator());
      if (number) column.content = ColumnPair::Content::numbers;
      if (column.content == ColumnPair::Content::numbers) return number;
      column.content = ColumnPair::Content::text;
    }
    const auto [entry, is_new] = text_indices_.try_emplace(cell, texts_.size());
    if (is_new) texts_.push_back(cell);
    return static_cast<double>(entry->second);
  }

  std::optional<Error> read_row(csv::CsvRecord& record) {
    const auto tick = tick_of(record);
    if (!tick) return tick.error();
    const bool is_earlier = options_.from && *tick < *options_.from;
    const bool is_later = options_.to && *tick > *options_.to;
    table_.has_earlier = table_.has_earlier || is_earlier;
    table_.has_later = table_.has_later || is_later;
    if (is_earlier || is_later) return std::nullopt;

    if (auto error = check_length(record)) return error;
    if ((table_.ticks.size() + 1) * (columns_.size() + 2) > max_cells) {
      return csv::error_at(record, 0, "there are too many cells; compare a part with --to or --only",
                           ErrorCode::over_limit);
    }
    record.cells.resize(named_);
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      const std::size_t index = columns_[column].indices[side_];
      const auto value = value_of(record.cells[index], columns_[column]);
      if (!value) return bad_cell(record, index, value.error());
      table_.values[column].push_back(*value);
    }
    table_.ticks.push_back(*tick);
    source_.lines.push_back(record.line);
    return std::nullopt;
  }

  CsvSource& source_;
  std::size_t side_;
  const DiffOptions& options_;
  std::vector<ColumnPair>& columns_;
  FileTable& table_;
  std::vector<std::string>& texts_;
  TextIndices& text_indices_;
  bool has_hexadecimal_ticks_;
  /// How many cells there are up to the last that has a name.
  std::size_t named_;
  DiffRule no_rule_;
};

template <class Value>
void keep(std::vector<Value>& values, const std::vector<std::size_t>& rows) {
  std::vector<Value> kept;
  kept.reserve(rows.size());
  for (const std::size_t row : rows) kept.push_back(values[row]);
  values = std::move(kept);
}

/// The rows in order of tick. A row with only its tick is a gap and is left out, unless all the columns are text.
std::vector<std::size_t> filled_rows(const FileTable& table, const std::vector<ColumnPair>& columns) {
  std::vector<std::size_t> rows(table.ticks.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (!std::ranges::all_of(columns, &ColumnPair::is_text)) {
    std::erase_if(rows, [&](std::size_t row) {
      return std::all_of(table.values.begin(), table.values.end(), [=](const auto& v) { return is_blank(v[row]); });
    });
  }
  std::stable_sort(rows.begin(), rows.end(), [&](auto a, auto b) { return table.ticks[a] < table.ticks[b]; });
  return rows;
}

bool rows_agree(const FileTable& table, std::size_t a, std::size_t b) {
  return std::all_of(table.values.begin(), table.values.end(), [=](const std::vector<double>& values) {
    return std::bit_cast<std::uint64_t>(values[a]) == std::bit_cast<std::uint64_t>(values[b]);
  });
}

std::optional<Error> sort_by_tick(FileTable& table, const std::vector<ColumnPair>& columns,
                                  const std::vector<std::size_t>& lines, RepeatedTicks repeats) {
  std::vector<std::size_t> rows;
  for (const std::size_t row : filled_rows(table, columns)) {
    if (rows.empty() || table.ticks[rows.back()] != table.ticks[row]) {
      rows.push_back(row);
      continue;
    }
    ++table.repeats;
    if (repeats == RepeatedTicks::last) rows.back() = row;
    if (repeats == RepeatedTicks::refuse && !rows_agree(table, rows.back(), row)) {
      return io::bad_format("line " + std::to_string(lines[row]) + ": tick " + std::to_string(table.ticks[row]) +
                            " has other values on line " + std::to_string(lines[rows.back()]) +
                            "; choose with --repeats first or --repeats last");
    }
  }
  keep(table.ticks, rows);
  for (std::vector<double>& values : table.values) keep(values, rows);
  return std::nullopt;
}

}  // namespace

Result<Comparison> read_tables(std::array<NamedText, 2> files, const DiffOptions& options) {
  if (auto error = check_options(options)) return *error;
  std::array<CsvSource, 2> sources;
  for (const std::size_t side : {trace_side, log_side}) {
    auto source = open_source(files[side], side == log_side ? rule_for(options, "tick").log_column : "");
    if (!source) return source.error();
    sources[side] = std::move(*source);
  }
  auto pairing = pair_columns({sources[trace_side].file_header, sources[log_side].file_header}, options);
  if (!pairing) return pairing.error();

  Tables tables{.columns = std::move(pairing->columns)};
  TextIndices text_indices;
  for (const std::size_t side : {trace_side, log_side}) {
    const auto error = TableReader(sources[side], side, options, tables, text_indices).read();
    if (error) return io::with_location(files[side].name, *error);
    std::string().swap(files[side].contents);
  }
  for (const std::size_t side : {trace_side, log_side}) {
    const auto error = sort_by_tick(tables.files[side], tables.columns, sources[side].lines, options.repeats);
    if (error) return io::with_location(files[side].name, *error);
  }
  tables.common = common_rows(tables);
  return Comparison{.trace_only = std::move(pairing->unpaired[trace_side]),
                    .log_only = std::move(pairing->unpaired[log_side]),
                    .ignored = std::move(pairing->ignored),
                    .tables = std::make_shared<const Tables>(std::move(tables))};
}

}  // namespace surefoot::diff
