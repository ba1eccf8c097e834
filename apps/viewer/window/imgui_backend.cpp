#include "viewer/window/imgui_backend.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>

#include "viewer/window/font_atlas.hpp"
#include "viewer/window/imgui_compat.hpp"
#include "viewer/window/sdl.hpp"

namespace surefoot::viewer {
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
uniform sampler2D image;
out vec4 result;
void main() { result = tint * texture(image, place); })";

const char* clipboard_text() {
  static std::string text;
  char* const given = SDL(GetClipboardText)();
  text = given != nullptr ? given : "";
  SDL(free)(given);
  return text.c_str();
}

/// These are keycodes and not scancodes, so that Ctrl+Z follows the keyboard layout.
constexpr auto interface_keys = std::to_array<std::pair<ImGuiKey, SDL_Keycode>>({
    {ImGuiKey_Tab, SDLK_TAB},
    {ImGuiKey_LeftArrow, SDLK_LEFT},
    {ImGuiKey_RightArrow, SDLK_RIGHT},
    {ImGuiKey_UpArrow, SDLK_UP},
    {ImGuiKey_DownArrow, SDLK_DOWN},
    {ImGuiKey_PageUp, SDLK_PAGEUP},
    {ImGuiKey_PageDown, SDLK_PAGEDOWN},
    {ImGuiKey_Home, SDLK_HOME},
    {ImGuiKey_End, SDLK_END},
    {ImGuiKey_Insert, SDLK_INSERT},
    {ImGuiKey_Delete, SDLK_DELETE},
    {ImGuiKey_Backspace, SDLK_BACKSPACE},
    {ImGuiKey_Space, SDLK_SPACE},
    {ImGuiKey_Enter, SDLK_RETURN},
    {ImGuiKey_Escape, SDLK_ESCAPE},
    {imgui::keypad_enter, SDLK_KP_ENTER},
    {ImGuiKey_A, SDLK_a},
    {ImGuiKey_C, SDLK_c},
    {ImGuiKey_V, SDLK_v},
    {ImGuiKey_X, SDLK_x},
    {ImGuiKey_Y, SDLK_y},
    {ImGuiKey_Z, SDLK_z},
});

void forward_key(const SDL_KeyboardEvent& event) {
  const Uint16 held = event.keysym.mod;
  imgui::set_modifiers((held & KMOD_CTRL) != 0, (held & KMOD_SHIFT) != 0, (held & KMOD_ALT) != 0);
  for (const auto& [key, code] : interface_keys) {
    if (code == event.keysym.sym) imgui::set_key(key, event.type == SDL_KEYDOWN);
  }
}

}  // namespace

ImGuiBackend::ImGuiBackend() : context_(ImGui::CreateContext()), atlas_(std::make_unique<FontAtlas>()) {
  make_current();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  imgui::use_clipboard(clipboard_text, [](const char* text) { SDL(SetClipboardText)(text); });
  imgui::set_up_input();

  render::attach_shader(program_.name(), GL_VERTEX_SHADER, interface_vertex_shader);
  render::attach_shader(program_.name(), GL_FRAGMENT_SHADER, interface_fragment_shader);
  glLinkProgram(program_.name());
  glBindVertexArray(vertex_array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
  for (const GLuint attribute : {0, 1, 2}) glEnableVertexAttribArray(attribute);
  render::set_float_attribute(0, 2, sizeof(ImDrawVert), offsetof(ImDrawVert, pos));
  render::set_float_attribute(1, 2, sizeof(ImDrawVert), offsetof(ImDrawVert, uv));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ImDrawVert),
                        render::buffer_offset(offsetof(ImDrawVert, col)));
  glBindVertexArray(0);
}

ImGuiBackend::~ImGuiBackend() {
  make_current();
  ImGui::DestroyContext(context_);
}

void ImGuiBackend::make_current() const { ImGui::SetCurrentContext(context_); }

void ImGuiBackend::release_inputs() {
  make_current();
  imgui::set_modifiers(false, false, false);
  for (const auto& [key, code] : interface_keys) imgui::set_key(key, false);
  buttons_ = {};
}

void ImGuiBackend::upload_fonts() const {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  unsigned char* pixels = nullptr;
  Size size;
  atlas.GetTexDataAsAlpha8(&pixels, &size.width, &size.height);
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size.width, size.height, 0, GL_RED, GL_UNSIGNED_BYTE, pixels);
  constexpr std::array<GLint, 4> white_ink{GL_ONE, GL_ONE, GL_ONE, GL_RED};
  glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, white_ink.data());
  atlas.SetTexID(imgui::texture_id(texture_.name()));
}

bool ImGuiBackend::handle_event(const SDL_Event& event, float density) {
  make_current();
  ImGuiIO& io = ImGui::GetIO();
  // In mouse look the pointer is hidden, and must not activate the widgets that it passes over.
  if (SDL(GetRelativeMouseMode)() == SDL_TRUE && event.type != SDL_MOUSEBUTTONUP) return false;
  switch (event.type) {
    case SDL_MOUSEMOTION:
      pointer_ = {static_cast<float>(event.motion.x) * density, static_cast<float>(event.motion.y) * density};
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
      imgui::turn_mouse_wheel(static_cast<float>(event.wheel.y));
      return io.WantCaptureMouse;
    case SDL_TEXTINPUT:
      io.AddInputCharactersUTF8(event.text.text);
      return true;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      forward_key(event.key);
      return event.type == SDL_KEYDOWN && io.WantTextInput;
    default:
      return false;
  }
}

void ImGuiBackend::prepare_frame(Size size, double seconds) {
  make_current();
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
  io.DeltaTime = std::max(static_cast<float>(seconds), 1e-4F);
  imgui::set_mouse_position({pointer_[0], pointer_[1]});
  for (std::size_t button = 0; button < buttons_.size(); ++button) {
    imgui::set_mouse_button(static_cast<int>(button), buttons_[button].take());
  }
}

void ImGuiBackend::begin_plain_frame(Size size, double seconds, float font_size) {
  prepare_frame(size, seconds);
  if (std::exchange(plain_font_size_, font_size) != font_size || atlas_->is_stale()) {
    atlas_->build(std::array{font_size});
    upload_fonts();
  }
  ImGui::NewFrame();
}

const Fonts& ImGuiBackend::begin_frame(Size size, double seconds) {
  prepare_frame(size, seconds);
  const ImGuiIO& io = ImGui::GetIO();
  // The scale is quantized, so that resizing the window does not rebuild the fonts in every frame.
  const float fitting = std::min(io.DisplaySize.x / 1120, io.DisplaySize.y / 720);
  const float unit = std::clamp(std::floor(fitting * 16) / 16, 0.25F, 4.0F);
  if (unit != fonts_.unit || atlas_->is_stale()) {
    const std::vector<ImFont*> fonts = atlas_->build(std::array{20 * unit, 32 * unit, 76 * unit});
    fonts_ = {unit, fonts[0], fonts[1], fonts[2]};
    upload_fonts();
  }
  ImGui::NewFrame();
  return fonts_;
}

void ImGuiBackend::end_frame() const {
  make_current();
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  atlas_->find_placeholders(data);
  const auto whole = [](float pixels) { return static_cast<GLsizei>(pixels); };
  glViewport(0, 0, whole(data.DisplaySize.x), whole(data.DisplaySize.y));
  for (const GLenum feature : {GL_DEPTH_TEST, GL_CULL_FACE, GL_FRAMEBUFFER_SRGB}) glDisable(feature);
  glEnable(GL_BLEND);
  glEnable(GL_SCISSOR_TEST);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glUseProgram(program_.name());
  glUniform2f(glGetUniformLocation(program_.name(), "size"), data.DisplaySize.x, data.DisplaySize.y);
  glActiveTexture(GL_TEXTURE0);
  glBindVertexArray(vertex_array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList& list = *data.CmdLists[index];
    glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data, GL_STREAM_DRAW);
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4& clip = command.ClipRect;
      if (clip.z <= clip.x || clip.w <= clip.y) continue;
      glScissor(whole(clip.x), whole(data.DisplaySize.y - clip.w), whole(clip.z - clip.x), whole(clip.w - clip.y));
      glBindTexture(GL_TEXTURE_2D, imgui::texture_name(command.GetTexID()));
      glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount),
                               sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                               render::buffer_offset(command.IdxOffset * sizeof(ImDrawIdx)),
                               static_cast<GLint>(command.VtxOffset));
    }
  }
  glBindVertexArray(0);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
}

}  // namespace surefoot::viewer
