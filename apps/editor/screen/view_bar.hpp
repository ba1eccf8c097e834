#pragma once

#include "editor/panels/panel.hpp"
#include "editor/screen/actions.hpp"
#include "editor/screen/layout.hpp"

namespace surefoot::editor {

/// Draws buttons over the top of the viewport: one for each view, and one each while anything is hidden or locked.
void draw_view_bar(const PanelContext& context, const ScreenRect& view, PendingActions& pending);

}  // namespace surefoot::editor
