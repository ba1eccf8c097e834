#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/result.hpp"

// A lenient CSV parser, for files from spreadsheets. Nothing here knows what the columns mean, and no error names the
// file.

namespace surefoot::csv {

inline constexpr std::size_t max_columns = 16'384;
inline constexpr std::string_view usual_separators = ",;\t|";

struct CsvRecord {
  /// The line on which it starts, from 1.
  std::size_t line = 0;
  /// Without their quotes and surrounding space.
  std::vector<std::string> cells;
};

/// Splits UTF-8 text into records, skipping blank rows and lines that start with "# ". Where the separator is
/// a space, a run of them counts as one.
class Reader {
 public:
  Reader(std::string_view text, char separator, std::size_t first_line = 1)
      : rest_(text), separator_(separator), line_(first_line) {}

  /// False at the end of the text.
  [[nodiscard]] Result<bool> next(CsvRecord& record);

  [[nodiscard]] char separator() const { return separator_; }

 private:
  std::optional<Error> read_record(CsvRecord& record);
  std::optional<Error> read_quoted(std::string& cell, const CsvRecord& record);
  void skip_spaces();
  std::string_view take_until_separator();

  std::string_view rest_;
  char separator_;
  std::size_t line_;
};

struct CsvTable {
  CsvRecord header;
  /// Reads the rows below the header. It points into the text.
  Reader rows;
};

/// Finds the header, which is the first row to have the column `key`, and with it the separator. Titles above it are
/// skipped.
[[nodiscard]] Result<CsvTable> open_table(std::string_view text, std::string_view key,
                                          std::string_view candidate_separators = usual_separators);

/// A column's name in lower case, without its spaces, hyphens and underscores.
[[nodiscard]] std::string plain_name(std::string_view name);

/// Whether two column names differ only in letter case, spaces, hyphens and underscores.
[[nodiscard]] bool same_name(std::string_view a, std::string_view b);

/// An error at a cell, whose column is counted from 0.
[[nodiscard]] Error error_at(const CsvRecord& record, std::size_t column, std::string_view cause,
                             ErrorCode code = ErrorCode::bad_format);

}  // namespace surefoot::csv
