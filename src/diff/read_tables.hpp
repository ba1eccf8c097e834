#pragma once

#include <array>
#include <string>
#include <vector>

#include "diff/tables.hpp"

namespace surefoot::diff {

struct LoadedTables {
  Tables tables;
  /// For each file, the columns that have no partner.
  std::array<std::vector<std::string>, 2> unpaired;
  std::vector<std::string> ignored;
};

/// Reads the columns that two files share, within the range of ticks. A sheet may be left with no rows.
[[nodiscard]] Result<LoadedTables> read_tables(std::array<NamedText, 2> files, const DiffOptions& options);

}  // namespace surefoot::diff
