#pragma once

#include <imgui.h>

#include <string>

#include "editor/properties/inspector_model.hpp"

namespace surefoot::editor {

/// The controls for the values of a form's rows. One drag or one spell of typing makes one step.
class PropertyWidgets {
 public:
  explicit PropertyWidgets(InspectorModel& inspector) : inspector_(inspector) {}

  /// Fills `width` from the cursor. For a list that is the button which adds to it.
  void draw(const PropertyRow& row, float width);
  /// Ends the step once its control has been let go.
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
  /// Comes before each change by a control that can be held. Returns false if Escape has taken the changes back.
  [[nodiscard]] bool begin_edit(InspectorModel::EditMode mode);

  InspectorModel& inspector_;
  /// The control whose changes the open step gathers.
  ImGuiID active_widget_ = 0;
  std::string search_;
};

}  // namespace surefoot::editor
