#pragma once

#include <cstdint>
#include <map>
#include <tuple>

#include "editor/model/blocks.hpp"

namespace surefoot::editor {

/// Tells whether a character can climb stairs, by running the real controller up a few of their steps. Their slope does
/// not tell, since a character steps up stairs that are much steeper than a ramp that it can walk.
class StairsGauge {
 public:
  /// Answers are cached until `revision`, which is the document's, changes.
  [[nodiscard]] bool is_climbed(const Incline& stairs, const CharacterSettings& character, std::uint64_t revision);

 private:
  std::uint64_t revision_ = 0;
  std::map<std::tuple<std::int64_t, double, double>, bool> answers_;
};

}  // namespace surefoot::editor
