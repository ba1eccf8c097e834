#pragma once

#include <memory>
#include <optional>

#include "editor/model/cut.hpp"
#include "editor/panels/desk.hpp"
#include "editor/screen/acts.hpp"
#include "editor/screen/layout.hpp"
#include "editor/screen/menus.hpp"
#include "editor/screen/problems_panel.hpp"

struct SDL_KeyboardEvent;

namespace surefoot::editor {

/// All that belongs to one open level: its scene, the workbench and the panels.
class Studio {
 public:
  /// The first two must outlive it.
  Studio(Document& document, Problems& problems, std::function<void(const std::optional<Error>&)> report);
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;
  ~Studio();

  /// Call it once in every frame of editing.
  void tend(double seconds);
  /// Gives the workbench a moment, whose place is measured in the view.
  void take(const Hand& hand, double seconds);
  void set_view(const Box& view);
  /// Carries out what concerns the open level alone, and ignores the rest.
  void act(Act act, bool is_at_pointer);
  /// Takes a key that chooses or sets a tool.
  void take_tool_key(const SDL_KeyboardEvent& key);
  /// In the middle of the view, unless the pointer is in it.
  void add_model_file(const std::filesystem::path& file);

  /// Both belong within a frame of Dear ImGui.
  void draw_menus(const std::function<bool(Act)>& is_on, Wishes& wishes);
  void draw_panels(const Layout& layout, Wishes& wishes);
  /// Call it once a frame.
  [[nodiscard]] viewer::RenderScene picture();
  /// The way that the last picture looked.
  [[nodiscard]] const Vec3& forward() const { return forward_; }

  /// Only the destructor may be called after this.
  [[nodiscard]] std::unique_ptr<Panel> take_shelf() { return std::move(shelf_); }
  [[nodiscard]] Desk& desk() { return desk_; }
  [[nodiscard]] ProblemsPanel& problems() { return problems_; }
  /// Whether the left button went down in the view, and is still held.
  [[nodiscard]] bool is_dragging() const { return is_dragging_; }
  /// Where a thing would be put, at the pointer or else in the middle of the view.
  [[nodiscard]] Vec3 place(bool is_at_pointer) const;

 private:
  void copy() const;
  void cut();
  void paste_at(const std::optional<Vec3>& point);
  void duplicate();
  void select_all();

  Scene scene_;
  Workbench workbench_;
  Desk desk_;
  std::unique_ptr<Panel> toolbox_;
  std::unique_ptr<Panel> outliner_;
  std::unique_ptr<Panel> inspector_;
  std::unique_ptr<Panel> shelf_;
  ProblemsPanel problems_;

  Cut last_cut_;
  Box view_;
  Vec3 forward_;
  Hand hand_;
  bool is_dragging_ = false;
  /// Where the pointer was when the Add menu was called to it, and whether that has yet to open.
  Vec3 place_to_add_;
  bool is_adding_ = false;
  std::string piece_name_;
  /// Whether their tab has yet to come to the front.
  bool wants_problems_ = false;
};

}  // namespace surefoot::editor
