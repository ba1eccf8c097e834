#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "diff/tables.hpp"
#include "io/csv/reader.hpp"

// Pairs the columns of the log with those of the trace.

namespace surefoot::diff {

struct FileHeader {
  std::string file;
  csv::CsvRecord header;
  std::size_t tick_column = 0;
};

struct ColumnPairing {
  std::vector<ColumnPair> columns;
  /// For each file, the columns that have no partner.
  std::array<std::vector<std::string>, 2> unpaired;
  std::vector<std::string> ignored;
};

/// Validates what can be validated without the files.
[[nodiscard]] std::optional<Error> check_options(const DiffOptions& options);

/// The rule that the options give for a column, or else one that changes nothing.
[[nodiscard]] DiffRule rule_for(const DiffOptions& options, std::string_view column);

/// It is an error if there is no pair, or if an option names a column that is not there.
[[nodiscard]] Result<ColumnPairing> pair_columns(const std::array<FileHeader, 2>& file_headers,
                                                 const DiffOptions& options);

}  // namespace surefoot::diff
