#pragma once

#include <optional>
#include <string>

#include "editor/panels/panel.hpp"
#include "editor/problems/background_checker.hpp"
#include "editor/screen/actions.hpp"

namespace surefoot::editor {

/// Lists what the checker and the scene find wrong, and adds it to the view.
class ProblemsPanel {
 public:
  /// `problems` must outlive it.
  explicit ProblemsPanel(BackgroundChecker& checker) : checker_(checker) {}

  void update(const PanelContext& context, double seconds);
  /// Such as "Problems (2)".
  [[nodiscard]] std::string title(const PanelContext& context) const;
  /// Fills the Dear ImGui window that is current.
  void draw(PanelContext& context, PendingActions& pending);
  void show(const EditorDocument& document, viewer::RenderScene& render_scene) const;
  void go_to_next(PanelContext& context);
  /// An input that finishes the level as it is now, if the checker has one.
  [[nodiscard]] std::optional<viewer::InputTrack> route(const EditorDocument& document) const;

  bool shows_ground = false;
  bool shows_route = false;
  /// Marks in the view would mean nothing without the list that explains them.
  bool shows_findings = false;

 private:
  /// Its place among the findings, which changes with every report.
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
