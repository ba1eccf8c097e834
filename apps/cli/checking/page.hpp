#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "cli/checking/result.hpp"
#include "cli/checking/saved.hpp"

// The report as one HTML page that loads nothing.

namespace surefoot::cli {

/// All that a level's part of the page is made from.
struct PageSource {
  const CheckedLevel& checked;
  const Level& level;
  /// Before its first tick.
  const Game& game;
  const InputFiles& files;
  std::optional<Vec3> goal;
  /// Its place among the levels.
  std::size_t index = 0;
};

/// Without its map, which takes a while to draw, it is what the page shows after Ctrl-C.
[[nodiscard]] std::string section_of(const PageSource& source, bool has_map);
[[nodiscard]] std::string page_of(std::span<const CheckedLevel> levels);

/// The map within a section: its pictures, with the routes and a marker for each finding over them.
[[nodiscard]] std::string map_of(const PageSource& source);

/// The ids by which a finding and its marker link to each other. `kind` is "finding" or "marker".
[[nodiscard]] std::string id_of(const PageSource& source, const char* kind, std::size_t finding);

}  // namespace surefoot::cli
