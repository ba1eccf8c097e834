#include <imgui.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "editor/model/commands.hpp"
#include "editor/panels/desk.hpp"
#include "editor/panels/fold_mark.hpp"
#include "editor/panels/inspector_fields.hpp"
#include "editor/panels/theme.hpp"

namespace surefoot::editor {
namespace {

/// How many entries of a list show at once.
constexpr std::size_t page = 12;

void write_wrapped(const ImVec4& color, const std::string& words) {
  ImGui::PushTextWrapPos();
  ImGui::TextColored(color, "%s", words.c_str());
  ImGui::PopTextWrapPos();
}

void explain(std::string_view title, std::string_view help) {
  if (!ImGui::IsItemHovered()) return;
  ImGui::BeginTooltip();
  if (!title.empty()) ImGui::TextColored(theme::accent, "%s", std::string(title).c_str());
  ImGui::PushTextWrapPos(20 * ImGui::GetFontSize());
  ImGui::TextUnformatted(std::string(help).c_str());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool cross_button(float side) {
  const bool is_pressed = ImGui::InvisibleButton("##cross", {side, ImGui::GetFrameHeight()});
  const ImVec2 middle{ImGui::GetItemRectMin().x + side / 2, ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2};
  const float arm = ImGui::GetFontSize() / 5;
  const ImU32 color =
      ImGui::IsItemHovered() ? ImGui::GetColorU32(theme::bad) : ImGui::GetColorU32(ImGuiCol_TextDisabled);
  for (const float way : {-arm, arm}) {
    ImGui::GetWindowDrawList()->AddLine({middle.x - arm, middle.y - way}, {middle.x + arm, middle.y + way}, color,
                                        arm / 2);
  }
  return is_pressed;
}

/// The rows of one document's form.
class Sheets {
 public:
  explicit Sheets(Document& document) : document_(document), form_(document) {}

  [[nodiscard]] bool is_of(const Document& document) const { return &document == &document_; }
  void tend() { controls_.tend(); }

  void draw(const Scene& scene) {
    form_.follow(scene.spawn());
    const Item item = form_.items().front();
    if (std::exchange(shown_, item) != item) firsts_.clear();
    draw_title(scene, item);
    // The refusal stands under the rows, so that they do not jump while a number is dragged.
    if (ImGui::BeginChild("rows", {0, form_.refusal() ? -refusal_height_ : 0})) {
      // What is being typed must not pass to another item.
      ImGui::PushID(static_cast<int>(item.kind));
      ImGui::PushID(static_cast<int>(item.index));
      ImGui::PushID(static_cast<int>(item.part));
      draw_rows(form_.rows());
      for (int i = 0; i < 3; ++i) ImGui::PopID();
    }
    ImGui::EndChild();
    draw_refusal();
    controls_.tend();
  }

 private:
  void draw_title(const Scene& scene, const Item& item) {
    const Level& level = document_.level();
    const std::size_t others = form_.items().size() - 1;
    const std::string name = item.kind == ItemKind::rule ? "rule" : name_of(level, item);
    ImGui::TextColored(theme::accent, "%s", name.c_str());
    const std::string aside = others > 0 ? "and " + std::to_string(others) + " more" : sort_of(level, item);
    if (name.find(aside) == std::string::npos) {
      ImGui::SameLine();
      ImGui::TextDisabled("%s", aside.c_str());
    }
    for (const Scene::ValidationError& fault : scene.faults()) {
      if (fault.item == item) write_wrapped(theme::bad, fault.message);
    }
    ImGui::Separator();
  }

  void draw_refusal() {
    if (!form_.refusal()) return;
    const float top = ImGui::GetCursorPosY();
    ImGui::Separator();
    write_wrapped(theme::bad, form_.refusal()->reason);
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Not in the level yet.");
    ImGui::SameLine();
    if (ImGui::Button("Discard")) form_.cancel();
    refusal_height_ = ImGui::GetCursorPosY() - top;
  }

  void draw_rows(const std::vector<Row>& rows) {
    for (const Row& row : rows) {
      if (!row.note.heading.empty()) {
        ImGui::Spacing();
        ImGui::TextColored(theme::accent, "%s", std::string(row.note.heading).c_str());
      }
      ImGui::PushID(row.path.c_str());
      if (draw_row(row)) draw_within(row);
      ImGui::PopID();
    }
  }

  /// Returns whether the rows within it show.
  bool draw_row(const Row& row) {
    const float font = ImGui::GetFontSize();
    const float end = ImGui::GetContentRegionMax().x - font;
    const float start = std::max(std::min(end * 0.4F, 9 * font), ImGui::GetCursorPosX() + 2.5F * font);
    const bool is_open = draw_label(row, start - ImGui::GetCursorPosX() - font / 4);
    ImGui::SameLine(start);
    if (row.is_entry && row.sort == Sort::record) {
      draw_raise(row);
    } else {
      const std::size_t size = row.size;
      controls_.draw(row, std::max(end - start, font));
      // What has just been added must show.
      if (const auto now = form_.row(row.path); now && now->size > size) show_last_of(*now);
    }
    if (row.can_clear && row.is_stated) {
      ImGui::SameLine(end);
      if (cross_button(font)) form_.clear(row.path);
      explain({}, row.is_entry || row.sort == Sort::list ? "Remove" : "Back to the default");
    }
    return is_open && row.size > 0;
  }

  void show_last_of(const Row& row) {
    open_[row.path] = true;
    if (row.sort == Sort::list) firsts_[row.path] = (row.size - 1) / page * page;
  }

  void draw_raise(const Row& row) {
    ImGui::BeginDisabled(last_step_of(row.path) == "0");
    if (ImGui::ArrowButton("##raise", ImGuiDir_Up)) form_.raise(row.path);
    ImGui::EndDisabled();
    explain({}, "Swap with the one before");
  }

  bool draw_label(const Row& row, float width) {
    const bool can_fold = (row.sort == Sort::record || row.sort == Sort::list) && row.size > 0;
    const bool is_short = row.sort == Sort::record ? row.label != "camera" : row.size <= 4;
    const auto known = open_.find(row.path);
    bool is_open = !can_fold || (known == open_.end() ? is_short : known->second);
    if (ImGui::InvisibleButton("##label", {std::max(width, 1.0F), ImGui::GetFrameHeight()}) && can_fold) {
      is_open = open_[row.path] = !is_open;
    }
    explain(row.is_entry ? "" : row.label, row.note.help);

    const bool is_refused = form_.refusal() && form_.refusal()->path == row.path;
    const ImU32 color = is_refused ? ImGui::GetColorU32(theme::bad) : ImGui::GetColorU32(ImGuiCol_Text);
    ImVec2 at{ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
    if (can_fold) {
      draw_fold_mark({at.x + ImGui::GetFontSize() * 0.3F, at.y + ImGui::GetFontSize() / 2}, is_open, color);
      at.x += ImGui::GetFontSize() * 0.8F;
    }
    const std::string words =
        row.label + (row.sort == Sort::list && !is_open ? " (" + std::to_string(row.size) + ')' : "");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
    list.AddText(at, color, words.c_str());
    list.PopClipRect();
    return is_open;
  }

  void draw_within(const Row& row) {
    const float indent = ImGui::GetFontSize() * 0.6F;
    const ImVec2 top = ImGui::GetCursorScreenPos();
    ImGui::Indent(indent);
    const std::size_t first = row.sort == Sort::list && row.size > page ? draw_pager(row) : 0;
    draw_rows(form_.rows(row.path, first, page));
    ImGui::Unindent(indent);
    const float bottom = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y;
    ImGui::GetWindowDrawList()->AddLine({top.x + indent / 4, top.y}, {top.x + indent / 4, bottom},
                                        ImGui::GetColorU32(ImGuiCol_Separator));
  }

  /// Returns the first entry to show.
  std::size_t draw_pager(const Row& row) {
    const ImU64 least = 0;
    const ImU64 most = row.size - 1;
    ImU64 first = std::min<ImU64>(firsts_[row.path], most);
    if (ImGui::ArrowButton("##back", ImGuiDir_Left)) first -= std::min<ImU64>(first, page);
    ImGui::SameLine();
    if (ImGui::ArrowButton("##on", ImGuiDir_Right) && first + page <= most) first += page;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-ImGui::GetFontSize());
    const std::string format = "skip %llu of " + std::to_string(row.size);
    ImGui::DragScalar("##first", ImGuiDataType_U64, &first, 1, &least, &most, format.c_str(),
                      ImGuiSliderFlags_AlwaysClamp);
    return firsts_[row.path] = first;
  }

  Document& document_;
  Form form_;
  FieldControls controls_{form_};
  Item shown_;
  /// By path: the groups that were folded or opened, and the first entry that shows of each long list.
  std::map<std::string, bool> open_;
  std::map<std::string, std::size_t> firsts_;
  float refusal_height_ = 0;
};

class Inspector final : public Panel {
 public:
  void tend(Desk& desk, double /*seconds*/) override { sheets_for(desk).tend(); }

  void draw(Desk& desk) override {
    // A click on a number types into it, and a drag changes it.
    const bool did_click_type = std::exchange(ImGui::GetIO().ConfigDragClickToInputText, true);
    sheets_for(desk).draw(desk.scene);
    ImGui::GetIO().ConfigDragClickToInputText = did_click_type;
  }

 private:
  Sheets& sheets_for(Desk& desk) {
    return sheets_ && sheets_->is_of(desk.document) ? *sheets_ : sheets_.emplace(desk.document);
  }

  std::optional<Sheets> sheets_;
};

}  // namespace

std::unique_ptr<Panel> make_inspector() { return std::make_unique<Inspector>(); }

}  // namespace surefoot::editor
