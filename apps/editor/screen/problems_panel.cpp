#include "editor/screen/problems_panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

#include "editor/panels/theme.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/problems/findings.hpp"
#include "editor/screen/layout.hpp"

namespace surefoot::editor {
namespace {

constexpr viewer::Color route_color{1, 0.85F, 0.05F};
constexpr viewer::Color problem_color{1, 0.08F, 0.06F};
constexpr viewer::Color selected_color{1, 0.2F, 0.9F};

ImVec4 status_color(Finding::Status status) {
  if (status == Finding::Status::problem) return theme::bad;
  return status == Finding::Status::intended ? disabled_color() : theme::accent;
}

/// A row that starts with a colored word. The text comes from the level, so it is not used as a Dear ImGui label.
bool draw_row(int number, const std::string& kind, const ImVec4& color, const std::string& text, bool is_selected) {
  ImGui::PushID(number);
  const float start = ImGui::GetCursorPosX();
  const bool is_clicked = ImGui::Selectable("##row", is_selected);
  ImGui::SameLine(start);
  ImGui::TextColored(color, "%s", kind.c_str());
  ImGui::SameLine();
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopID();
  return is_clicked;
}

viewer::InputTrack track_of(const std::vector<InputRow>& inputs) {
  return {inputs, inputs.empty() ? 0 : inputs.back().tick, {}};
}

void draw_progress(const CheckProgress& progress, const std::string& text) {
  const double share =
      static_cast<double>(progress.spent) / static_cast<double>(std::max<std::uint64_t>(progress.budget, 1));
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, theme::accent);
  ImGui::ProgressBar(static_cast<float>(share), {5 * ImGui::GetFontSize(), 0}, "");
  ImGui::PopStyleColor();
  ImGui::SameLine();
  ImGui::TextDisabled("%s", text.c_str());
}

}  // namespace

void ProblemsPanel::update(const PanelContext& context, double seconds) {
  const std::uint64_t reloads = context.scene.reload_count();
  if (std::exchange(reload_count_, reloads) != reloads) checker_.invalidate();
  checker_.update(context.document, seconds);
}

std::string ProblemsPanel::title(const PanelContext& context) const {
  return "Problems (" + checker_.count_text(context.scene.issues().size()) + ')';
}

std::optional<viewer::InputTrack> ProblemsPanel::route(const EditorDocument& document) const {
  const std::vector<CheckRoute>& routes = checker_.result().report.routes;
  if (checker_.is_stale(document) || routes.empty() || !routes[0].goal_tick) return std::nullopt;
  return track_of(routes[0].inputs);
}

std::optional<std::size_t> ProblemsPanel::selected_index() const {
  const std::vector<Finding>& findings = checker_.result().report.findings;
  for (std::size_t index = 0; selected_ && index < findings.size(); ++index) {
    const Finding& finding = findings[index];
    if (finding.rule == selected_->rule && finding.subject == selected_->subject &&
        finding.position == selected_->position) {
      return index;
    }
  }
  return std::nullopt;
}

void ProblemsPanel::go_to(const Finding& finding, PanelContext& context) {
  selected_ = finding;
  const std::optional<Item> item = checker_.item_of(finding, context.document);
  if (item) context.document.select({*item});
  if (finding.position) {
    context.tools.look_at(*finding.position);
  } else if (item) {
    context.tools.frame_selection();
  }
}

void ProblemsPanel::go_to_next(PanelContext& context) {
  const std::vector<Finding>& findings = checker_.result().report.findings;
  const std::optional<std::size_t> selected = selected_index();
  if (!findings.empty()) go_to(findings[selected ? (*selected + 1) % findings.size() : 0], context);
}

void ProblemsPanel::draw_summary(const PanelContext& context) const {
  const CheckReport& report = checker_.result().report;
  if (!checker_.is_stale(context.document) && !report.routes.empty() && report.routes[0].goal_tick) {
    const double rate = context.document.level().tick_rate.value_or(default_tick_rate);
    ImGui::SameLine();
    ImGui::TextColored(theme::good, "Finished in %.1f s", static_cast<double>(*report.routes[0].goal_tick) / rate);
  }
}

void ProblemsPanel::draw_list(PanelContext& context) {
  int number = 0;
  // Copy the list, since a click syncs the scene and may change it.
  const std::vector<EditorScene::Issue> issues = context.scene.issues();
  for (const EditorScene::Issue& issue : issues) {
    if (draw_row(number++, "broken", theme::bad, issue.message, context.document.is_selected(issue.item))) {
      context.document.select({issue.item});
      context.tools.frame_selection();
    }
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", issue.message.c_str());
  }
  const CheckResult& result = checker_.result();
  if (result.error) draw_wrapped_text("The level cannot be played or checked: " + result.error->message, theme::bad);

  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, checker_.is_stale(context.document) ? 0.5F : 1);
  const std::optional<std::size_t> selected = selected_index();
  for (std::size_t index = 0; index < result.report.findings.size(); ++index) {
    const Finding& finding = result.report.findings[index];
    const std::string kind = finding.rule + (finding.status == Finding::Status::unfinished ? ", unfinished:" : "");
    if (draw_row(number++, kind, status_color(finding.status), finding.subject, selected == index))
      go_to(finding, context);
  }
  ImGui::PopStyleVar();
  if (number == 0 && !result.error && !checker_.progress()) ImGui::TextColored(theme::good, "No problems found");
}

void ProblemsPanel::draw_details(PanelContext& context, const Finding& finding, PendingActions& pending) {
  if (!finding.inputs.empty()) {
    ImGui::BeginDisabled(checker_.is_stale(context.document));
    if (ImGui::SmallButton("Watch it happen")) pending.replay_input = track_of(finding.inputs);
    ImGui::EndDisabled();
    ImGui::SameLine();
  }
  if (finding.status == Finding::Status::intended) {
    ImGui::TextDisabled("Intended%s%s", finding.reason.empty() ? "" : ": ", finding.reason.c_str());
  } else if (can_be_intended(finding)) {
    // A stale finding may have been marked already.
    ImGui::BeginDisabled(checker_.is_stale(context.document));
    if (ImGui::SmallButton("It is intended")) {
      context.report(checker_.mark_as_intended(finding, context.document, context.scene.world()));
    }
    ImGui::EndDisabled();
  }
  ImGui::TextWrapped("%s", finding.cause.c_str());
  draw_wrapped_text(finding.remedy, disabled_color());
}

void ProblemsPanel::draw(PanelContext& context, PendingActions& pending) {
  ImGui::Checkbox("Reachable ground", &shows_ground);
  ImGui::SameLine();
  ImGui::Checkbox("Route", &shows_route);
  ImGui::SameLine();
  if (ImGui::Button("Watch the planner")) pending.action = EditorAction::watch;
  draw_summary(context);

  const std::optional<std::size_t> selected = selected_index();
  const std::optional<CheckProgress> progress = checker_.progress();
  // The progress goes below the list, so that the findings do not jump when it ends.
  const float height = progress ? -ImGui::GetFrameHeightWithSpacing() : 0;
  ImGui::BeginChild("list", {selected ? ImGui::GetContentRegionAvail().x * 0.36F : 0, height});
  draw_list(context);
  ImGui::EndChild();
  if (selected) {
    ImGui::SameLine();
    ImGui::BeginChild("details", {0, height});
    draw_details(context, checker_.result().report.findings[*selected], pending);
    ImGui::EndChild();
  }
  if (progress) draw_progress(*progress, checker_.progress_text());
}

void ProblemsPanel::show(const EditorDocument& document, viewer::RenderScene& render_scene) const {
  const CheckResult& result = checker_.result();
  // Stale results fade instead of vanishing, so that the viewport does not flicker with every edit.
  const bool is_stale = checker_.is_stale(document);
  const auto faded = [&](viewer::Color color) {
    color.a *= is_stale ? 0.35F : 1;
    return color;
  };
  if (shows_ground && result.ground) render_scene.instances.push_back({result.ground, {{}, faded({1, 1, 1, 0.45F})}});
  if (shows_route) show_path(result.route, faded(route_color), render_scene);
  if (!shows_findings) return;
  const std::optional<std::size_t> selected = selected_index();
  for (std::size_t index = 0; index < result.report.findings.size(); ++index) {
    const Finding& finding = result.report.findings[index];
    if (selected == index) {
      show_finding(finding, faded(selected_color), render_scene);
      show_path(result.paths[index], faded(selected_color), render_scene);
    } else if (finding.status == Finding::Status::problem && !is_stale) {
      show_finding(finding, problem_color, render_scene);
    }
  }
}

}  // namespace surefoot::editor
