#pragma once

#include <imgui.h>

#include <string>

#include "editor/properties/form.hpp"

namespace surefoot::editor {

/// The controls for the values of a form's rows. One drag or one spell of typing makes one step.
class FieldControls {
 public:
  explicit FieldControls(Form& form) : form_(form) {}

  /// Fills `width` from the cursor. For a list that is the button which adds to it.
  void draw(const Row& row, float width);
  /// Ends the step once its control has been let go.
  void tend();

 private:
  void draw_add(const Row& row, float width);
  void draw_choice(const Row& row);
  void draw_choices(const Row& row);
  void draw_vector(const Row& row, float width);
  void draw_text(const Row& row);
  void draw_color(const Row& row, float width);
  void draw_layers(const Row& row, float width);
  [[nodiscard]] bool drag(const Row& row, double& number);
  /// Comes before each change by a control that can be held. Returns false if Escape has taken the changes back.
  [[nodiscard]] bool hold(Form::Hold hold);

  Form& form_;
  /// The control whose changes the open step gathers.
  ImGuiID holder_ = 0;
  std::string search_;
};

}  // namespace surefoot::editor
