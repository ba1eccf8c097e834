#pragma once

#include <array>

#include "surefoot/diff.hpp"

namespace surefoot::diff {

/// Reads the columns that two files share, within the range of ticks. It fills in only `tables` and the lists of
/// columns that are not compared. A table may end up with no rows.
[[nodiscard]] Result<Comparison> read_tables(std::array<NamedText, 2> files, const DiffOptions& options);

}  // namespace surefoot::diff
