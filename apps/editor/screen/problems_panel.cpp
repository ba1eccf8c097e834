#include "editor/screen/problems_panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <utility>

#include "editor/model/commands.hpp"
#include "editor/panels/theme.hpp"
#include "editor/problems/findings.hpp"
#include "editor/screen/layout.hpp"

namespace surefoot::editor {
namespace {

constexpr viewer::Color route_color{1, 0.85F, 0.05F};
constexpr viewer::Color problem_color{1, 0.08F, 0.06F};
constexpr viewer::Color chosen_color{1, 0.2F, 0.9F};

ImVec4 quiet_ink() { return ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled); }

ImVec4 ink_of(Finding::Status status) {
  if (status == Finding::Status::problem) return theme::bad;
  return status == Finding::Status::intended ? quiet_ink() : theme::accent;
}

/// A row that starts with a word in color. The words are the designer's, so they are not made a label.
bool draw_row(int number, const std::string& kind, const ImVec4& ink, const std::string& words, bool is_chosen) {
  ImGui::PushID(number);
  const float start = ImGui::GetCursorPosX();
  const bool is_clicked = ImGui::Selectable("##row", is_chosen);
  ImGui::SameLine(start);
  ImGui::TextColored(ink, "%s", kind.c_str());
  ImGui::SameLine();
  ImGui::TextUnformatted(words.c_str());
  ImGui::PopID();
  return is_clicked;
}

viewer::InputTrack tape_of_input(const std::vector<InputRow>& inputs) {
  return {inputs, inputs.empty() ? 0 : inputs.back().tick, {}};
}

const char* words_for(CheckProgress::Stage stage) {
  if (stage == CheckProgress::Stage::surveying) return "Checking the ground...";
  return stage == CheckProgress::Stage::planning ? "Looking for a route..." : "Checking...";
}

}  // namespace

void ProblemsPanel::tend(const Desk& desk, double seconds) {
  const std::uint64_t forgotten = desk.scene.files_forgotten();
  if (std::exchange(files_forgotten_, forgotten) != forgotten) problems_.check_again();
  problems_.tend(desk.document, seconds);
}

std::string ProblemsPanel::title(const Desk& desk) const {
  return "Problems (" + problems_.tally(desk.scene.faults().size()) + ')';
}

std::optional<viewer::InputTrack> ProblemsPanel::route(const Document& document) const {
  const std::vector<CheckRoute>& routes = problems_.diagnosis().report.routes;
  if (problems_.is_stale(document) || routes.empty() || !routes[0].goal_tick) return std::nullopt;
  return tape_of_input(routes[0].inputs);
}

std::optional<std::size_t> ProblemsPanel::chosen() const {
  const std::vector<Finding>& findings = problems_.diagnosis().report.findings;
  for (std::size_t index = 0; chosen_ && index < findings.size(); ++index) {
    const Finding& finding = findings[index];
    if (finding.rule == chosen_->rule && finding.subject == chosen_->subject && finding.position == chosen_->position) {
      return index;
    }
  }
  return std::nullopt;
}

void ProblemsPanel::go_to(const Finding& finding, Desk& desk) {
  chosen_ = finding;
  const std::optional<Item> item = problems_.item_of(finding, desk.document);
  if (item) desk.document.select({*item});
  if (finding.position) {
    desk.workbench.look_at(*finding.position);
  } else if (item) {
    desk.workbench.frame_selection();
  }
}

void ProblemsPanel::go_to_next(Desk& desk) {
  const std::vector<Finding>& findings = problems_.diagnosis().report.findings;
  const std::optional<std::size_t> place = chosen();
  if (!findings.empty()) go_to(findings[place ? (*place + 1) % findings.size() : 0], desk);
}

void ProblemsPanel::draw_summary(const Desk& desk) const {
  const CheckReport& report = problems_.diagnosis().report;
  if (!problems_.is_stale(desk.document) && !report.routes.empty() && report.routes[0].goal_tick) {
    const double rate = desk.document.level().tick_rate.value_or(default_tick_rate);
    ImGui::SameLine();
    ImGui::TextColored(theme::good, "Finished in %.1f s", static_cast<double>(*report.routes[0].goal_tick) / rate);
  }
  if (const auto progress = problems_.progress()) {
    ImGui::SameLine();
    ImGui::TextDisabled("%s", words_for(progress->stage));
  }
}

void ProblemsPanel::draw_list(Desk& desk) {
  int number = 0;
  // A click has the scene follow the document, which may change the list.
  const std::vector<Scene::ValidationError> faults = desk.scene.faults();
  for (const Scene::ValidationError& fault : faults) {
    if (draw_row(number++, "broken", theme::bad, fault.message, desk.document.is_selected(fault.item))) {
      desk.document.select({fault.item});
      desk.workbench.frame_selection();
    }
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", fault.message.c_str());
  }
  const Diagnosis& diagnosis = problems_.diagnosis();
  if (diagnosis.error) write_wrapped("The level cannot be played or checked: " + diagnosis.error->message, theme::bad);

  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, problems_.is_stale(desk.document) ? 0.5F : 1);
  const std::optional<std::size_t> place = chosen();
  for (std::size_t index = 0; index < diagnosis.report.findings.size(); ++index) {
    const Finding& finding = diagnosis.report.findings[index];
    const std::string kind = finding.rule + (finding.status == Finding::Status::unfinished ? ", unfinished:" : "");
    if (draw_row(number++, kind, ink_of(finding.status), finding.subject, place == index)) go_to(finding, desk);
  }
  ImGui::PopStyleVar();
  if (number == 0 && !diagnosis.error && !problems_.progress()) ImGui::TextColored(theme::good, "No problems found");
}

void ProblemsPanel::draw_details(Desk& desk, const Finding& finding, Wishes& wishes) {
  if (!finding.inputs.empty()) {
    ImGui::BeginDisabled(problems_.is_stale(desk.document));
    if (ImGui::SmallButton("Watch it happen")) wishes.tape = tape_of_input(finding.inputs);
    ImGui::EndDisabled();
    ImGui::SameLine();
  }
  if (finding.status == Finding::Status::intended) {
    ImGui::TextDisabled("Intended%s%s", finding.reason.empty() ? "" : ": ", finding.reason.c_str());
  } else if (can_be_intended(finding)) {
    // An old finding may have been marked already.
    ImGui::BeginDisabled(problems_.is_stale(desk.document));
    if (ImGui::SmallButton("It is intended")) desk.report(problems_.mark_as_intended(finding, desk.document));
    ImGui::EndDisabled();
  }
  ImGui::TextWrapped("%s", finding.cause.c_str());
  write_wrapped(finding.remedy, quiet_ink());
}

void ProblemsPanel::draw(Desk& desk, Wishes& wishes) {
  ImGui::Checkbox("Reachable ground", &shows_ground);
  ImGui::SameLine();
  ImGui::Checkbox("Route", &shows_route);
  ImGui::SameLine();
  if (ImGui::Button("Watch the planner")) wishes.act = Act::watch;
  draw_summary(desk);

  const std::optional<std::size_t> place = chosen();
  ImGui::BeginChild("list", {place ? ImGui::GetContentRegionAvail().x * 0.36F : 0, 0});
  draw_list(desk);
  ImGui::EndChild();
  if (!place) return;
  ImGui::SameLine();
  ImGui::BeginChild("details");
  draw_details(desk, problems_.diagnosis().report.findings[*place], wishes);
  ImGui::EndChild();
}

void ProblemsPanel::show(const Document& document, viewer::RenderScene& picture) const {
  const Diagnosis& diagnosis = problems_.diagnosis();
  // What is out of date stays, but faintly, so that the view does not flicker with every edit.
  const bool is_stale = problems_.is_stale(document);
  const auto faded = [&](viewer::Color color) {
    color.a *= is_stale ? 0.35F : 1;
    return color;
  };
  if (shows_ground && diagnosis.ground) picture.props.push_back({diagnosis.ground, {{}, faded({1, 1, 1, 0.45F})}});
  if (shows_route) show_path(diagnosis.route, faded(route_color), picture);
  if (!shows_findings) return;
  const std::optional<std::size_t> place = chosen();
  for (std::size_t index = 0; index < diagnosis.report.findings.size(); ++index) {
    const Finding& finding = diagnosis.report.findings[index];
    if (place == index) {
      show_finding(finding, faded(chosen_color), picture);
      show_path(diagnosis.paths[index], faded(chosen_color), picture);
    } else if (finding.status == Finding::Status::problem && !is_stale) {
      show_finding(finding, problem_color, picture);
    }
  }
}

}  // namespace surefoot::editor
