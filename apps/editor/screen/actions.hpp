#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "viewer/gameplay/input_track.hpp"

struct SDL_Keysym;

namespace surefoot::editor {

/// What a key or an item of a menu asks for.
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
};

/// One table gives the menus, the shortcuts and the list of keys, so they cannot disagree.
struct KeyBinding {
  EditorAction action;
  /// Empty for a second key, or for what no menu holds.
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

/// What was clicked in one pass over the screen. It is carried out afterwards, as it may replace what is being drawn.
struct PendingActions {
  std::optional<EditorAction> action;
  /// The key of an answer to the question.
  std::optional<char> answer;
  /// An input to watch.
  std::optional<viewer::InputTrack> replay_input;
};

}  // namespace surefoot::editor
