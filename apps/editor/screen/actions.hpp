#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "viewer/gameplay/input_track.hpp"

// The editor's actions and their shortcuts.

struct SDL_Keysym;

namespace surefoot::editor {

/// A command that a shortcut or a menu item triggers.
enum class EditorAction : std::uint8_t {
  new_level,
  open,
  reload,
  save,
  save_as,
  quit,
  undo,
  redo,
  cut,
  copy,
  paste,
  duplicate,
  remove,
  select_all,
  select_none,
  add_here,
  frame,
  panels,
  next_problem,
  ground,
  route,
  quality,
  full_screen,
  screenshot,
  play,
  play_here,
  watch,
  keys,
  draw_tool,
  resize_tool,
  cut_tool,
  wire_tool,
  turn_incline,
  grid,
  group,
  ungroup,
  rename_group,
  hide,
  isolate,
  show_all,
  lock,
  unlock_all,
  perspective_view,
  top_view,
  front_view,
  side_view,
  wires,
};

/// In the order of `ViewMode`.
inline constexpr std::array view_actions{EditorAction::perspective_view, EditorAction::top_view,
                                         EditorAction::front_view, EditorAction::side_view};

/// One table drives the menus, the shortcuts and the help screen, so they cannot disagree.
struct KeyBinding {
  EditorAction action;
  /// Empty for an alternative shortcut, or for an action that is in no menu.
  std::string_view menu;
  const char* text;
  /// An `SDL_Keycode` or 0, with `KMOD_CTRL` and `KMOD_SHIFT`.
  std::int32_t key = 0;
  int modifiers = 0;
  bool starts_a_group = false;
};

[[nodiscard]] std::span<const KeyBinding> bindings();
[[nodiscard]] std::optional<EditorAction> action_for_key(const SDL_Keysym& key);
/// Such as "Ctrl+S".
[[nodiscard]] std::string shortcut_text(const KeyBinding& binding);

/// What was clicked while the UI was built. It runs afterwards, since it may replace what is being drawn.
struct PendingActions {
  std::optional<EditorAction> action;
  /// The key of the dialog button that was pressed.
  std::optional<char> answer;
  /// An input to replay in the game.
  std::optional<viewer::InputTrack> replay_input;
};

}  // namespace surefoot::editor
