#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/tools/jump_arc.hpp"

namespace surefoot::editor {

/// The plain running jump from a spot, and the jumps that the character's abilities add.
class JumpGauge {
 public:
  /// `body` must be grounded. With a `target`, each jump says whether it gets there.
  JumpGauge(const ToolContext& context, const CharacterState& body, const std::optional<Vec3>& target);

  [[nodiscard]] const std::optional<Vec3>& target() const { return target_; }
  void show(const ToolContext& context, ToolOverlay& overlay) const;

 private:
  struct Jump {
    /// Such as "sprint + dash". Empty for the plain jump.
    std::string abilities;
    JumpArc arc;
  };

  std::optional<Vec3> target_;
  /// The plain one is first.
  std::vector<Jump> jumps_;
};

}  // namespace surefoot::editor
