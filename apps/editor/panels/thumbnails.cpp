#include "editor/panels/thumbnails.hpp"

#include "viewer/render/render_target.hpp"
#include "viewer/window/imgui_compat.hpp"

namespace surefoot::editor {
namespace {

/// In pixels: enough for a high-resolution screen, and for the larger image in a tooltip.
constexpr int thumbnail_side = 192;

}  // namespace

void Thumbnails::draw(const std::string& name, const viewer::RenderScene& render_scene) {
  if (render_scene.instances.empty()) {
    textures_.erase(name);
    return;
  }
  if (!renderer_) renderer_.emplace(viewer::Renderer::create());
  if (!*renderer_) return;
  GLint earlier = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &earlier);
  viewer::render::RenderTarget target;
  target.bind({thumbnail_side, thumbnail_side});
  (*renderer_)->draw(render_scene, thumbnail_side, thumbnail_side, viewer::Quality::high);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, textures_[name].name());
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 0, 0, thumbnail_side, thumbnail_side, 0);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glBindTexture(GL_TEXTURE_2D, 0);
  glBindFramebuffer(GL_FRAMEBUFFER, earlier);
}

ImTextureID Thumbnails::find(const std::string& name) const {
  const auto found = textures_.find(name);
  return found == textures_.end() ? ImTextureID{} : viewer::imgui::texture_id(found->second.name());
}

}  // namespace surefoot::editor
