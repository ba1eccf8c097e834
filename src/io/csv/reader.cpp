#include "io/csv/reader.hpp"

#include <algorithm>

#include "io/errors.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"

namespace surefoot::csv {
namespace {

constexpr std::size_t most_title_lines = 100;
constexpr std::string_view no_break_space = "\xc2\xa0";

std::string_view trim_cell(std::string_view cell) {
  for (std::size_t before = 0; before != cell.size();) {
    before = cell.size();
    cell = io::trim(cell);
    if (cell.starts_with(no_break_space)) cell.remove_prefix(no_break_space.size());
    if (cell.ends_with(no_break_space)) cell.remove_suffix(no_break_space.size());
  }
  return cell;
}

/// A comment needs a space after its "#", or a row that starts with "#REF!" would be lost. A spreadsheet may have
/// put the comment in quotes.
bool starts_comment(std::string_view text) {
  if (text.starts_with('"')) text.remove_prefix(1);
  return text == "#" || text.starts_with("# ") || text.starts_with("#\r") || text.starts_with("#\n");
}

/// The separator that a line such as "sep=;" names, as spreadsheets have it.
std::optional<char> stated_separator(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() < 5 || io::lower_case(line.substr(0, 4)) != "sep=") return std::nullopt;
  return line[4];
}

std::vector<std::string> cells_of(std::string_view line, char separator) {
  CsvRecord record;
  const auto found = Reader(line, separator).next(record);
  return found && *found ? record.cells : std::vector<std::string>();
}

/// The first separator that splits the line so that some cell passes the test.
template <class Test>
std::optional<char> separator_where(std::string_view line, std::string_view separators, const Test& test) {
  for (const char separator : separators) {
    const auto cells = cells_of(line, separator);
    if (std::any_of(cells.begin(), cells.end(), test)) return separator;
  }
  return std::nullopt;
}

bool is_row_of_numbers(std::string_view line, std::string_view separators) {
  return std::any_of(separators.begin(), separators.end(), [&](char separator) {
    const auto cells = cells_of(line, separator);
    const auto is_number = [](const std::string& cell) { return io::parse_number(cell).has_value(); };
    return cells.size() > 1 && is_number(cells[0]) && is_number(cells[1]);
  });
}

Result<CsvTable> table_from(Reader reader) {
  CsvRecord header;
  if (const auto found = reader.next(header); !found) return found.error();
  return CsvTable{header, reader};
}

}  // namespace

Result<bool> Reader::next(CsvRecord& record) {
  while (!rest_.empty()) {
    if (starts_comment(rest_)) {
      io::take_line(rest_);
      ++line_;
      continue;
    }
    if (auto error = read_record(record)) return *error;
    const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
    if (std::any_of(record.cells.begin(), record.cells.end(), is_filled)) return true;
  }
  return false;
}

std::optional<Error> Reader::read_record(CsvRecord& record) {
  record.line = line_;
  record.cells.clear();
  for (;;) {
    if (record.cells.size() == max_columns) {
      return error_at(record, max_columns, "the limit is " + std::to_string(max_columns) + " columns",
                      ErrorCode::over_limit);
    }
    std::string quoted;
    skip_spaces();
    const bool is_quoted = rest_.starts_with('"');
    if (is_quoted) {
      if (auto error = read_quoted(quoted, record)) return error;
    }
    const std::string_view plain = trim_cell(take_until_separator());
    if (is_quoted && !plain.empty()) return error_at(record, record.cells.size(), "text follows the closing quote");
    record.cells.emplace_back(is_quoted ? trim_cell(quoted) : plain);
    if (!rest_.starts_with(separator_)) break;
    rest_.remove_prefix(1);
  }
  io::take_line(rest_);
  ++line_;
  return std::nullopt;
}

std::optional<Error> Reader::read_quoted(std::string& cell, const CsvRecord& record) {
  for (;;) {
    const std::size_t closing = rest_.find('"', 1);
    if (closing == std::string_view::npos) return error_at(record, record.cells.size(), "a quote is never closed");
    cell += rest_.substr(1, closing - 1);
    rest_.remove_prefix(closing + 1);
    if (!rest_.starts_with('"')) break;
    cell += '"';
  }
  line_ += std::count(cell.begin(), cell.end(), '\n');
  return std::nullopt;
}

void Reader::skip_spaces() {
  while (rest_.starts_with(' ')) rest_.remove_prefix(1);
}

std::string_view Reader::take_until_separator() {
  const auto ends_cell = [this](char c) { return c == separator_ || c == '\r' || c == '\n'; };
  const std::string_view text(rest_.begin(), std::find_if(rest_.begin(), rest_.end(), ends_cell));
  rest_.remove_prefix(text.size());
  return text;
}

Result<CsvTable> open_table(std::string_view text, std::string_view key, std::string_view candidate_separators) {
  if (io::trim(text).empty()) return io::bad_format("the file is empty");
  const auto is_key = [&](const std::string& cell) { return same_name(cell, key); };
  std::string hint;
  const auto is_near_key = [&](const std::string& cell) {
    if (!io::likely_meant(cell, {&key, 1})) return false;
    hint = "; is " + io::quote(cell) + " a misspelling of it?";
    return true;
  };

  std::string separators(candidate_separators);
  std::string location;
  for (std::size_t number = 1, titles = 0; !text.empty() && titles < most_title_lines; ++number) {
    const std::string_view from_here = text;
    const std::string_view line = io::take_line(text);
    if (io::trim(line).empty() || starts_comment(line)) continue;
    ++titles;
    if (const auto stated = stated_separator(line)) {
      separators = *stated;
    } else if (const auto separator = separator_where(line, separators, is_key)) {
      return table_from(Reader(from_here, *separator, number));
    } else if (is_row_of_numbers(line, separators)) {
      // Skipping it as a title would silently lose a row.
      if (hint.empty()) location = "line " + std::to_string(number) + ": above these values ";
      break;
    } else if (separator_where(line, separators, is_near_key)) {
      location = "line " + std::to_string(number) + ": ";
    }
  }
  return io::bad_format(location + "there is no header with a column " + io::quote(key) + hint);
}

std::string plain_name(std::string_view name) {
  std::string kept = io::lower_case(name);
  std::erase_if(kept, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '\r' || c == '\n'; });
  return kept;
}

bool same_name(std::string_view a, std::string_view b) { return plain_name(a) == plain_name(b); }

Error error_at(const CsvRecord& record, std::size_t column, std::string_view cause, ErrorCode code) {
  return {"line " + std::to_string(record.line) + ", column " + std::to_string(column + 1) + ": " + std::string(cause),
          code};
}

}  // namespace surefoot::csv
