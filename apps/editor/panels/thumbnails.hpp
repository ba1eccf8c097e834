#pragma once

#include <imgui.h>

#include <map>
#include <optional>
#include <string>

#include "viewer/render/gl_object.hpp"
#include "viewer/render/renderer.hpp"

namespace surefoot::editor {

/// Small pictures for Dear ImGui, drawn by the game's renderer. The OpenGL context must be current throughout.
class Thumbnails {
 public:
  /// Replaces the one of that name. A picture without props leaves none.
  void draw(const std::string& name, const viewer::RenderScene& render_scene);
  /// Zero if there is none. Its bottom row comes first.
  [[nodiscard]] ImTextureID find(const std::string& name) const;
  void clear() { textures_.clear(); }

 private:
  /// It is made for the first picture, since many levels have no models.
  std::optional<Result<viewer::Renderer>> renderer_;
  std::map<std::string, viewer::render::GlObject<viewer::render::GlKind::texture>> textures_;
};

}  // namespace surefoot::editor
