#include "window/imgui_backend.hpp"

#include <epoxy/gl.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdio>

#include "window/sdl.hpp"

namespace surefoot::game {
namespace {

constexpr const char* interface_vertex_shader = R"(#version 330 core
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
uniform vec2 size;
out vec2 place;
out vec4 tint;
void main() {
  place = uv;
  tint = color;
  gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
})";

constexpr const char* interface_fragment_shader = R"(#version 330 core
in vec2 place;
in vec4 tint;
uniform sampler2D letters;
out vec4 result;
void main() { result = vec4(tint.rgb, tint.a * texture(letters, place).r); })";

void attach_shader(GLuint program, GLenum kind, const char* source) {
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

/// OpenGL takes a place in a buffer in the form of a pointer.
const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

ImFont* add_font(float pixels) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = std::round(pixels);
  config.OversampleH = 2;
  for (const char* file : {"/usr/share/fonts/truetype/quicksand/Quicksand-Bold.ttf",
                           "/usr/share/fonts/truetype/dejavu/DejaVuSansCondensed-Bold.ttf",
                           "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"}) {
    // ImGui ends the program for a file that it cannot open.
    std::FILE* const stream = std::fopen(file, "rb");
    if (stream == nullptr || std::fclose(stream) != 0) continue;
    return atlas.AddFontFromFileTTF(file, config.SizePixels, &config);
  }
  config.SizePixels = std::round(pixels * 0.8F);  // The built-in font is much wider.
  return atlas.AddFontDefault(&config);
}

}  // namespace

ImGuiBackend::ImGuiBackend() : program_(glCreateProgram()) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;

  attach_shader(program_, GL_VERTEX_SHADER, interface_vertex_shader);
  attach_shader(program_, GL_FRAGMENT_SHADER, interface_fragment_shader);
  glLinkProgram(program_);
  glGenTextures(1, &texture_);
  glGenBuffers(1, &vertices_);
  glGenBuffers(1, &indices_);
  glGenVertexArrays(1, &layout_);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  for (const GLuint attribute : {0, 1, 2}) glEnableVertexAttribArray(attribute);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert), buffer_offset(offsetof(ImDrawVert, pos)));
  glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert), buffer_offset(offsetof(ImDrawVert, uv)));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ImDrawVert), buffer_offset(offsetof(ImDrawVert, col)));
  glBindVertexArray(0);
}

ImGuiBackend::~ImGuiBackend() {
  glDeleteVertexArrays(1, &layout_);
  glDeleteBuffers(1, &vertices_);
  glDeleteBuffers(1, &indices_);
  glDeleteTextures(1, &texture_);
  glDeleteProgram(program_);
  ImGui::DestroyContext();
}

void ImGuiBackend::make_fonts(float unit) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  fonts_ = {unit, add_font(20 * unit), add_font(32 * unit), add_font(76 * unit)};
  unsigned char* pixels = nullptr;
  Size size;
  atlas.GetTexDataAsAlpha8(&pixels, &size.width, &size.height);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size.width, size.height, 0, GL_RED, GL_UNSIGNED_BYTE, pixels);
}

bool ImGuiBackend::take(const SDL_Event& event, float density) {
  ImGuiIO& io = ImGui::GetIO();
  // A pointer that turns the camera is hidden, and must not press what it passes over.
  if (SDL(GetRelativeMouseMode)() == SDL_TRUE && event.type != SDL_MOUSEBUTTONUP) return false;
  switch (event.type) {
    case SDL_MOUSEMOTION:
      io.MousePos = {static_cast<float>(event.motion.x) * density, static_cast<float>(event.motion.y) * density};
      return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
      const Uint8 button = event.button.button;
      const bool is_down = event.type == SDL_MOUSEBUTTONDOWN;
      if (button > SDL_BUTTON_RIGHT) return false;
      buttons_[button == SDL_BUTTON_LEFT ? 0 : button == SDL_BUTTON_RIGHT ? 1 : 2].gather(is_down);
      return is_down && io.WantCaptureMouse;
    }
    case SDL_MOUSEWHEEL:
      io.MouseWheel += static_cast<float>(event.wheel.y);
      return io.WantCaptureMouse;
    case SDL_TEXTINPUT:
      io.AddInputCharactersUTF8(event.text.text);
      return true;
    default:
      return event.type == SDL_KEYDOWN && io.WantTextInput;
  }
}

const Fonts& ImGuiBackend::begin_frame(Size size, double seconds) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
  io.DeltaTime = std::max(static_cast<float>(seconds), 1e-4F);
  for (std::size_t button = 0; button < buttons_.size(); ++button) io.MouseDown[button] = buttons_[button].take();
  // In steps, so that dragging the window's edge does not make new fonts in every frame.
  const float fitting = std::min(io.DisplaySize.x / 1120, io.DisplaySize.y / 720);
  const float unit = std::clamp(std::floor(fitting * 16) / 16, 0.25F, 4.0F);
  if (unit != fonts_.unit) make_fonts(unit);
  ImGui::NewFrame();
  return fonts_;
}

void ImGuiBackend::end_frame() const {
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  const auto whole = [](float pixels) { return static_cast<GLsizei>(pixels); };
  glViewport(0, 0, whole(data.DisplaySize.x), whole(data.DisplaySize.y));
  for (const GLenum feature : {GL_DEPTH_TEST, GL_CULL_FACE, GL_FRAMEBUFFER_SRGB}) glDisable(feature);
  glEnable(GL_BLEND);
  glEnable(GL_SCISSOR_TEST);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glUseProgram(program_);
  glUniform2f(glGetUniformLocation(program_, "size"), data.DisplaySize.x, data.DisplaySize.y);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList& list = *data.CmdLists[index];
    glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data, GL_STREAM_DRAW);
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4& clip = command.ClipRect;
      if (clip.z <= clip.x || clip.w <= clip.y) continue;
      glScissor(whole(clip.x), whole(data.DisplaySize.y - clip.w), whole(clip.z - clip.x), whole(clip.w - clip.y));
      glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount),
                     sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                     buffer_offset(command.IdxOffset * sizeof(ImDrawIdx)));
    }
  }
  glBindVertexArray(0);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
}

}  // namespace surefoot::game
