#pragma once

#include <array>
#include <memory>
#include <optional>

#include "editor/tools/stand_in.hpp"

namespace surefoot::editor {

/// The ruler and the line of sight. Each stays where it is laid while the level is changed round it.
class Gauges {
 public:
  struct Line {
    std::array<Vec3, 2> ends;
    /// The identity of the object that a line of sight ends on, or 0 for the ground.
    std::uint64_t landmark = 0;
  };

  /// For `Tool::ruler` or `Tool::sight`. A drag lays it or moves one of its ends.
  [[nodiscard]] std::unique_ptr<Drag> begin(Workshop& shop, Tool tool, const Hand& hand);
  [[nodiscard]] bool is_laid(Tool tool) const { return (tool == Tool::ruler ? ruler_ : sight_).has_value(); }
  void put_away(Tool tool) { (tool == Tool::ruler ? ruler_ : sight_).reset(); }
  /// Puts the view at the hero's eyes, if a line of sight is laid.
  void look_along_sight(Workshop& shop) const;

  void show(const Workshop& shop, Overlay& overlay);

 private:
  std::optional<Line> ruler_;
  std::optional<Line> sight_;
  StandIn jumper_;
  StandIn watcher_;
};

}  // namespace surefoot::editor
