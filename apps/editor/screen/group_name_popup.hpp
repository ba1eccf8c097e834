#pragma once

#include <string>

#include "editor/panels/panel.hpp"

namespace surefoot::editor {

/// The text field in which a group is renamed. It opens when `PanelContext::group_to_rename` is set.
class GroupNamePopup {
 public:
  /// Call it in every Dear ImGui frame.
  void draw(PanelContext& context);

 private:
  std::string group_;
  std::string typed_;
};

}  // namespace surefoot::editor
