#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenes/sketch.hpp"

namespace surefoot::scenes {

/// A small level for the planner, with one goal, called "end".
struct Puzzle {
  std::string name;
  Level level;
  bool has_route = true;
};

[[nodiscard]] std::vector<Puzzle> puzzles();
/// It ends the program for an unknown name.
[[nodiscard]] Level puzzle(std::string_view name);

}  // namespace surefoot::scenes
