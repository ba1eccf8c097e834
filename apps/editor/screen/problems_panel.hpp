#pragma once

#include <optional>
#include <string>

#include "editor/panels/desk.hpp"
#include "editor/problems/problems.hpp"
#include "editor/screen/acts.hpp"

namespace surefoot::editor {

/// Lists what the checker and the scene find wrong, and adds it to the view.
class ProblemsPanel {
 public:
  /// `problems` must outlive it.
  explicit ProblemsPanel(Problems& problems) : problems_(problems) {}

  void tend(const Desk& desk, double seconds);
  /// Such as "Problems (2)".
  [[nodiscard]] std::string title(const Desk& desk) const;
  /// Fills the Dear ImGui window that is current.
  void draw(Desk& desk, Wishes& wishes);
  void show(const Document& document, viewer::RenderScene& picture) const;
  void go_to_next(Desk& desk);
  /// An input that finishes the level as it is now, if the checker has one.
  [[nodiscard]] std::optional<viewer::InputTrack> route(const Document& document) const;

  bool shows_ground = false;
  bool shows_route = false;
  /// Marks in the view would mean nothing without the list that explains them.
  bool shows_findings = false;

 private:
  /// Its place among the findings, which changes with every report.
  [[nodiscard]] std::optional<std::size_t> chosen() const;
  void draw_summary(const Desk& desk) const;
  void draw_list(Desk& desk);
  void draw_details(Desk& desk, const Finding& finding, Wishes& wishes);
  void go_to(const Finding& finding, Desk& desk);

  Problems& problems_;
  std::optional<Finding> chosen_;
  std::uint64_t files_forgotten_ = 0;
};

}  // namespace surefoot::editor
