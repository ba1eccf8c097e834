#pragma once

#include "editor/screen/layout.hpp"
#include "viewer/render/render_target.hpp"
#include "viewer/window/layer.hpp"

namespace surefoot::editor {

/// Renders the level to `target`, copies that to the part of the window between the panels, and clears the rest.
void draw_viewport(viewer::render::RenderTarget& target, const viewer::RenderScene& render_scene, const ScreenRect& box,
                   const viewer::AppContext& host);

}  // namespace surefoot::editor
