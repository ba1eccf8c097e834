#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "checker/report/report.hpp"

// The input files of a level. STEM.route.csv, STEM.route-2.csv and so on are routes, which are tried before any search.
// Those that reproduce findings, such as STEM.leak-1.csv, are written and never read.

namespace surefoot::cli {

/// One input for each route file, in order. A file that cannot be read gives an empty input, and adds a warning.
[[nodiscard]] std::vector<std::vector<InputRow>> load_routes(const std::filesystem::path& stem,
                                                             std::vector<std::string>& warnings);

/// The file that each input is in, or would be saved in. A new route replaces a saved one that was of no use, but only
/// if the level `is_unmodified` by --goal, --spawn and --height. It never replaces a file that could not be read.
[[nodiscard]] checker::InputFiles name_input_files(const CheckReport& report, const std::filesystem::path& stem,
                                                   const std::vector<std::vector<InputRow>>& saved, bool is_unmodified);

/// Fills in `level.saved_files`. If `writes`, it first saves the new routes and the inputs of problems. It goes on
/// after a file that cannot be written, and returns the first such error.
[[nodiscard]] std::optional<Error> save_input_files(checker::CheckedLevel& level, const checker::InputFiles& files,
                                                    bool writes);

}  // namespace surefoot::cli
