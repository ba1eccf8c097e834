#pragma once

#include <optional>
#include <string>

#include "editor/panels/panel.hpp"
#include "editor/problems/background_checker.hpp"
#include "editor/screen/actions.hpp"

namespace surefoot::editor {

/// Lists the checker's findings and the scene's issues, and draws their markers in the viewport.
class ProblemsPanel {
 public:
  /// `checker` must outlive it.
  explicit ProblemsPanel(BackgroundChecker& checker) : checker_(checker) {}

  void update(const PanelContext& context, double seconds);
  /// Such as "Problems (2)".
  [[nodiscard]] std::string title(const PanelContext& context) const;
  /// Fills the current Dear ImGui window.
  void draw(PanelContext& context, PendingActions& pending);
  void show(const EditorDocument& document, viewer::RenderScene& render_scene) const;
  void go_to_next(PanelContext& context);
  /// An input that finishes the current level, if the checker has found one.
  [[nodiscard]] std::optional<viewer::InputTrack> route(const EditorDocument& document) const;

  bool shows_ground = false;
  bool shows_route = false;
  /// Markers are drawn only while the list that explains them is visible.
  bool shows_findings = false;

 private:
  /// The selected finding's index, which can change with every report.
  [[nodiscard]] std::optional<std::size_t> selected_index() const;
  void draw_summary(const PanelContext& context) const;
  void draw_list(PanelContext& context);
  void draw_details(PanelContext& context, const Finding& finding, PendingActions& pending);
  void go_to(const Finding& finding, PanelContext& context);

  BackgroundChecker& checker_;
  std::optional<Finding> selected_;
  std::uint64_t reload_count_ = 0;
};

}  // namespace surefoot::editor
