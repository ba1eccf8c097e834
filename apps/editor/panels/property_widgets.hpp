#pragma once

#include <imgui.h>

#include <string>

#include "editor/properties/inspector_model.hpp"

namespace surefoot::editor {

/// The widgets that edit the inspector's rows. One drag, or one run of typing, makes one undo entry.
class PropertyWidgets {
 public:
  explicit PropertyWidgets(InspectorModel& inspector) : inspector_(inspector) {}

  /// Draws the row's widget at the cursor. For a list, that is its Add button.
  void draw(const PropertyRow& row, float width);
  /// Commits the edit once its widget is released.
  void update();

 private:
  void draw_add(const PropertyRow& row, float width);
  void draw_choice(const PropertyRow& row);
  void draw_choices(const PropertyRow& row);
  void draw_vector(const PropertyRow& row, float width);
  void draw_text(const PropertyRow& row);
  void draw_color(const PropertyRow& row, float width);
  void draw_layers(const PropertyRow& row, float width);
  [[nodiscard]] bool drag(const PropertyRow& row, double& number);
  /// Call it before each change by a drag or by typing. Returns false if Escape has cancelled the edit.
  [[nodiscard]] bool begin_edit(InspectorModel::EditMode mode);

  InspectorModel& inspector_;
  /// The widget that the open edit belongs to.
  ImGuiID active_widget_ = 0;
  std::string search_;
};

}  // namespace surefoot::editor
