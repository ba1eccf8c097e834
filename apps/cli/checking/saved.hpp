#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/checking/result.hpp"

// The inputs that are kept for a level: STEM.route.csv, STEM.route-2.csv and so on, which are tried first; and those
// that show findings, such as STEM.leak-1.csv, which are only written.

namespace surefoot::cli {

/// One for each file, in order of number. One that cannot be read has no rows, and adds a message.
[[nodiscard]] std::vector<std::vector<InputRow>> load_routes(const std::filesystem::path& stem,
                                                             std::vector<std::string>& messages);

/// The file that an input is in, or would be saved in: for each route, and for each finding or else empty.
struct InputFiles {
  std::vector<std::string> routes;
  std::vector<std::string> findings;
};

/// A new route takes the place of a saved one that was of no use, but never of one that could not be read, and only if
/// the level was checked `as_it_is`, with its own player and goals.
[[nodiscard]] InputFiles files_for(const CheckReport& report, const std::filesystem::path& stem,
                                   const std::vector<std::vector<InputRow>>& saved, bool as_it_is);

/// Notes in the level which files hold its inputs. If `writes`, it first saves those that are new.
void keep_inputs(CheckedLevel& level, const InputFiles& files, bool writes);

}  // namespace surefoot::cli
