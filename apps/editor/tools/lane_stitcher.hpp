#pragma once

#include <vector>

#include "editor/tools/tool_context.hpp"

namespace surefoot::editor {

/// Stitches the seams that a new or changed lane reaches, as part of the same undo entry, whichever tool or panel made
/// the edit. It also gives notice of a lane that has come onto a terrain that is too coarse to take its shape.
class LaneStitcher final : public EditHook {
 public:
  /// The context must outlive it.
  explicit LaneStitcher(ToolContext& context) : context_(context) { context_.document.add_hook(*this); }
  LaneStitcher(const LaneStitcher&) = delete;
  LaneStitcher& operator=(const LaneStitcher&) = delete;
  ~LaneStitcher() override { context_.document.remove_hook(*this); }

  void before_entry() override { before_ = context_.level().lanes; }
  [[nodiscard]] std::vector<Edit> closing_edits() override;

 private:
  ToolContext& context_;
  std::vector<LevelLane> before_;
};

}  // namespace surefoot::editor
