#include "editor/screen/actions.hpp"

#include <array>

#include "viewer/window/sdl.hpp"

namespace surefoot::editor {
namespace {

constexpr int with_control = KMOD_CTRL;
constexpr int with_shift = KMOD_SHIFT;

constexpr auto all_bindings = std::to_array<KeyBinding>({
    {EditorAction::new_level, "File", "New level...", SDLK_n, with_control},
    {EditorAction::open, "File", "Open...", SDLK_o, with_control},
    {EditorAction::reload, "File", "Read the file again"},
    {EditorAction::save, "File", "Save", SDLK_s, with_control, true},
    {EditorAction::save_as, "File", "Save as...", SDLK_s, with_control | with_shift},
    {EditorAction::quit, "File", "Quit", SDLK_q, with_control, true},
    {EditorAction::undo, "Edit", "Undo", SDLK_z, with_control},
    {EditorAction::redo, "Edit", "Redo", SDLK_y, with_control},
    {EditorAction::redo, "", "", SDLK_z, with_control | with_shift},
    {EditorAction::cut, "Edit", "Cut", SDLK_x, with_control, true},
    {EditorAction::copy, "Edit", "Copy", SDLK_c, with_control},
    {EditorAction::paste, "Edit", "Paste", SDLK_v, with_control},
    {EditorAction::duplicate, "Edit", "Duplicate", SDLK_d, with_control},
    {EditorAction::remove, "Edit", "Delete", SDLK_DELETE},
    {EditorAction::remove, "", "", SDLK_BACKSPACE},
    {EditorAction::select_all, "Edit", "Select all", SDLK_a, with_control, true},
    {EditorAction::select_none, "Edit", "Select nothing", SDLK_ESCAPE},
    {EditorAction::add_here, "", "Add at the pointer", SDLK_SPACE},
    {EditorAction::draw_tool, "Build", "Draw, or next shape", SDLK_b},
    {EditorAction::resize_tool, "Build", "Resize", SDLK_t},
    {EditorAction::cut_tool, "Build", "Cut an opening", SDLK_c},
    {EditorAction::wire_tool, "Build", "Wire", SDLK_k},
    {EditorAction::turn_incline, "Build", "Turn stairs or ramp", SDLK_r, 0, true},
    {EditorAction::grid, "Build", "Snap to the grid", SDLK_g},
    {EditorAction::group, "Build", "Group", SDLK_g, with_control, true},
    {EditorAction::ungroup, "Build", "Ungroup", SDLK_g, with_control | with_shift},
    {EditorAction::rename_group, "Build", "Rename the group...", SDLK_r, with_control},
    {EditorAction::hide, "Build", "Hide", SDLK_h, 0, true},
    {EditorAction::isolate, "Build", "Isolate", SDLK_h, with_shift},
    {EditorAction::show_all, "Build", "Show all", SDLK_h, with_control},
    {EditorAction::lock, "Build", "Lock", SDLK_l},
    {EditorAction::unlock_all, "Build", "Unlock all", SDLK_l, with_control},
    {EditorAction::perspective_view, "View", "Perspective", SDLK_F5},
    {EditorAction::top_view, "View", "Top", SDLK_F6},
    {EditorAction::front_view, "View", "Front", SDLK_F7},
    {EditorAction::side_view, "View", "Side", SDLK_F8},
    {EditorAction::frame, "View", "Frame the selection", SDLK_f, 0, true},
    {EditorAction::wires, "View", "Wires of all rules"},
    {EditorAction::next_problem, "View", "Next finding", SDLK_n, 0, true},
    {EditorAction::ground, "View", "Reachable ground", SDLK_F3},
    {EditorAction::route, "View", "Route to the goal", SDLK_F4},
    {EditorAction::panels, "View", "Panels", SDLK_F10, 0, true},
    {EditorAction::quality, "View", "High quality", SDLK_F2},
    {EditorAction::full_screen, "View", "Full screen", SDLK_F11},
    {EditorAction::screenshot, "View", "Save a picture", SDLK_F12},
    {EditorAction::play, "Play", "Play from the start", SDLK_TAB},
    {EditorAction::play_here, "Play", "Play from the pointer", SDLK_TAB, with_shift},
    {EditorAction::watch, "Play", "Watch the planner", SDLK_p},
    {EditorAction::keys, "Help", "Keys", SDLK_F1},
});

}  // namespace

std::span<const KeyBinding> bindings() { return all_bindings; }

std::optional<EditorAction> action_for_key(const SDL_Keysym& key) {
  // These modifiers belong to the desktop, as in Alt+Tab.
  if ((key.mod & (KMOD_ALT | KMOD_GUI)) != 0) return std::nullopt;
  const int held = ((key.mod & KMOD_CTRL) != 0 ? with_control : 0) | ((key.mod & KMOD_SHIFT) != 0 ? with_shift : 0);
  // On a layout without Latin letters, a key counts as the letter that QWERTY has in its place.
  const bool is_foreign = key.sym > SDLK_DELETE && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  const SDL_Keycode code = is_foreign ? SDLK_a + (static_cast<int>(key.scancode) - SDL_SCANCODE_A) : key.sym;
  for (const KeyBinding& binding : all_bindings) {
    if (binding.key != 0 && binding.key == code && binding.modifiers == held) return binding.action;
  }
  return std::nullopt;
}

std::string shortcut_text(const KeyBinding& binding) {
  if (binding.key == 0) return "";
  std::string keys = (binding.modifiers & with_control) != 0 ? "Ctrl+" : "";
  if ((binding.modifiers & with_shift) != 0) keys += "Shift+";
  return keys + (binding.key == SDLK_ESCAPE ? "Esc" : SDL(GetKeyName)(binding.key));
}

}  // namespace surefoot::editor
