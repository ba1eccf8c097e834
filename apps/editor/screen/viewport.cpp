#include "editor/screen/viewport.hpp"

#include <imgui.h>

namespace surefoot::editor {

void draw_viewport(viewer::render::RenderTarget& target, const viewer::RenderScene& render_scene, const ScreenRect& box,
                   const viewer::AppContext& host) {
  const auto whole = [](float pixels) { return static_cast<int>(pixels); };
  const int width = whole(box.width);
  const int height = whole(box.height);
  const int left = whole(box.x);
  const int bottom = host.display.size().height - whole(box.y) - height;
  target.bind({width, height});
  host.renderer.draw(render_scene, width, height, host.session.quality());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  const ImVec4 gaps = ImGui::GetStyleColorVec4(ImGuiCol_MenuBarBg);
  glClearColor(gaps.x, gaps.y, gaps.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target.name());
  glBlitFramebuffer(0, 0, width, height, left, bottom, left + width, bottom + height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace surefoot::editor
