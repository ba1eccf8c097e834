#pragma once

#include <imgui.h>

#include <map>
#include <optional>
#include <string>

#include "viewer/render/gl_object.hpp"
#include "viewer/render/renderer.hpp"

namespace surefoot::editor {

/// Thumbnail textures for Dear ImGui, drawn by the game's renderer. The OpenGL context must be current throughout.
class Thumbnails {
 public:
  /// Renders or replaces the thumbnail of that name. An empty scene removes it.
  void draw(const std::string& name, const viewer::RenderScene& render_scene);
  /// Zero if there is none. The texture's bottom row comes first.
  [[nodiscard]] ImTextureID find(const std::string& name) const;
  void clear() { textures_.clear(); }

 private:
  /// Created on first use, since many levels have no models.
  std::optional<Result<viewer::Renderer>> renderer_;
  std::map<std::string, viewer::render::GlObject<viewer::render::GlKind::texture>> textures_;
};

}  // namespace surefoot::editor
