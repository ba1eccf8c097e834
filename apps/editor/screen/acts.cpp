#include "editor/screen/acts.hpp"

#include <array>

#include "viewer/window/sdl.hpp"

namespace surefoot::editor {
namespace {

constexpr int with_control = KMOD_CTRL;
constexpr int with_shift = KMOD_SHIFT;

constexpr auto all_bindings = std::to_array<Binding>({
    {Act::new_level, "File", "New level...", SDLK_n, with_control},
    {Act::open, "File", "Open...", SDLK_o, with_control},
    {Act::reload, "File", "Read the file again"},
    {Act::save, "File", "Save", SDLK_s, with_control, true},
    {Act::save_as, "File", "Save as...", SDLK_s, with_control | with_shift},
    {Act::quit, "File", "Quit", SDLK_q, with_control, true},
    {Act::undo, "Edit", "Undo", SDLK_z, with_control},
    {Act::redo, "Edit", "Redo", SDLK_y, with_control},
    {Act::redo, "", "", SDLK_z, with_control | with_shift},
    {Act::cut, "Edit", "Cut", SDLK_x, with_control, true},
    {Act::copy, "Edit", "Copy", SDLK_c, with_control},
    {Act::paste, "Edit", "Paste", SDLK_v, with_control},
    {Act::duplicate, "Edit", "Duplicate", SDLK_d, with_control},
    {Act::remove, "Edit", "Delete", SDLK_DELETE},
    {Act::remove, "", "", SDLK_BACKSPACE},
    {Act::select_all, "Edit", "Select all", SDLK_a, with_control, true},
    {Act::select_none, "Edit", "Select nothing", SDLK_ESCAPE},
    {Act::add_here, "", "Add at the pointer", SDLK_SPACE},
    {Act::frame, "View", "Frame the selection", SDLK_f},
    {Act::next_problem, "View", "Next finding", SDLK_n, 0, true},
    {Act::ground, "View", "Reachable ground", SDLK_F3},
    {Act::route, "View", "Route to the goal", SDLK_F4},
    {Act::panels, "View", "Panels", SDLK_F10, 0, true},
    {Act::quality, "View", "High quality", SDLK_F2},
    {Act::full_screen, "View", "Full screen", SDLK_F11},
    {Act::picture, "View", "Save a picture", SDLK_F12},
    {Act::play, "Play", "Play from the start", SDLK_TAB},
    {Act::play_here, "Play", "Play from the pointer", SDLK_TAB, with_shift},
    {Act::watch, "Play", "Watch the planner", SDLK_p},
    {Act::keys, "Help", "Keys", SDLK_F1},
});

}  // namespace

std::span<const Binding> bindings() { return all_bindings; }

std::optional<Act> act_of(const SDL_Keysym& key) {
  // Those belong to the desktop, as Alt+Tab does.
  if ((key.mod & (KMOD_ALT | KMOD_GUI)) != 0) return std::nullopt;
  const int held = ((key.mod & KMOD_CTRL) != 0 ? with_control : 0) | ((key.mod & KMOD_SHIFT) != 0 ? with_shift : 0);
  // On a layout with no Latin letters, a key counts as the letter that QWERTY has in its place.
  const bool is_foreign = key.sym > SDLK_DELETE && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  const SDL_Keycode code = is_foreign ? SDLK_a + (static_cast<int>(key.scancode) - SDL_SCANCODE_A) : key.sym;
  for (const Binding& binding : all_bindings) {
    if (binding.key != 0 && binding.key == code && binding.modifiers == held) return binding.act;
  }
  return std::nullopt;
}

std::string keys_of(const Binding& binding) {
  if (binding.key == 0) return "";
  std::string keys = (binding.modifiers & with_control) != 0 ? "Ctrl+" : "";
  if ((binding.modifiers & with_shift) != 0) keys += "Shift+";
  return keys + (binding.key == SDLK_ESCAPE ? "Esc" : SDL(GetKeyName)(binding.key));
}

}  // namespace surefoot::editor
