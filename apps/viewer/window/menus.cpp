#include <optional>
#include <vector>

#include "viewer/window/key_names.hpp"
#include "viewer/window/screens.hpp"

namespace surefoot::viewer {
namespace {

constexpr float menu_left = 56;
constexpr float menu_width = 470;

void draw_item(const Canvas& canvas, const MenuItem& item, const CanvasRect& area, bool is_selected) {
  const bool is_card = !item.note.empty();
  if (is_selected || is_card) canvas.panel(area, is_selected ? palette::carrot : faded(palette::cream, 0.12), 14);
  const ImU32 color = is_selected ? palette::ink : palette::cream;
  canvas.text(area.x + 22, area.y + (is_card ? 24 : area.height / 2), item.title, FontSize::medium, color);
  canvas.text(area.x + 22, area.y + 51, item.note, FontSize::small, is_selected ? palette::ink : palette::sand);
}

void draw_keys(const Canvas& canvas, float x, float& y, std::string_view heading, const std::vector<KeyHint>& keys) {
  constexpr float row = 32;
  canvas.text(x, y, heading, FontSize::medium, palette::carrot);
  y += row + 8;
  for (const KeyHint& hint : keys) {
    canvas.key_cap(x, y, hint.key, align::left);
    canvas.text(x + 128, y, hint.label, FontSize::small, palette::cream);
    y += row;
  }
  y += 22;
}

std::vector<KeyHint> keyboard_help(const Abilities& abilities) {
  std::vector<KeyHint> keys{{movement_key_names(), "Run, as the arrows do"},
                            {"Space", "Jump, or swim up"},
                            {"Shift", abilities.sprint ? "Sprint; right Shift walks" : "Walk"},
                            {"C", "Crouch, or dive"},
                            {"E", "Use"},
                            {"Click", "Look with the mouse"},
                            {"IJKL", "Look with keys"}};
  if (abilities.dash) keys.insert(keys.begin() + 3, {"F", "Dash"});
  return keys;
}

std::vector<KeyHint> gamepad_help(const Abilities& abilities) {
  std::vector<KeyHint> keys{{"Sticks", "Run and look"}, {"A  B  X", "Jump, crouch, use"}};
  keys.push_back(abilities.sprint ? KeyHint{"LB  RT", "Walk, sprint"} : KeyHint{"LB", "Walk"});
  if (abilities.dash) keys.push_back({"RB", "Dash"});
  keys.insert(keys.end(), {{"Y", "Watch it play"}, {"Back Start", "Restart, menu"}});
  return keys;
}

}  // namespace

void draw_menu(const Canvas& canvas, Session& session, bool for_gamepad) {
  const bool is_start = session.screen() == Screen::games;
  const ImU32 dark = faded(palette::ink, 0.8);
  canvas.panel({0, 0, menu_width, canvas.height()}, dark, 0);
  canvas.gradient({menu_width, 0, 260, canvas.height()}, dark);

  float y = canvas.height() / 2 - 300;
  const std::string title = is_start ? "Surefoot" : session.game_title();
  const bool fits = canvas.width_of(title, FontSize::large) < menu_width + 100;
  canvas.text(menu_left + 18, y, title, fits ? FontSize::large : FontSize::medium, palette::cream);
  canvas.text(menu_left + 22, y + 54, is_start ? "Never inside, never through, never caught" : "Paused",
              FontSize::small, palette::gold);
  y += 96;

  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  const std::vector<MenuItem> items = session.menu();
  bool is_chosen = false;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const CanvasRect area{menu_left, y, menu_width, items[index].note.empty() ? 46.0F : 70.0F};
    const PointerState pointer = canvas.interact("item " + std::to_string(index), area);
    // A stationary pointer must not take the selection back from the keyboard.
    if (pointer.is_clicked || (pointer.is_hovered && (moved.x != 0 || moved.y != 0))) session.select(index);
    is_chosen = is_chosen || pointer.is_clicked;
    draw_item(canvas, items[index], area, index == session.selected());
    y += area.height + (items[index].note.empty() ? 4.0F : 8.0F);
  }

  if (is_start) {
    canvas.text(menu_left + 22, y + 18, "Drop a .glb, .gltf or .obj here to walk in it", FontSize::small,
                palette::sand);
  }
  std::vector<KeyHint> hints{{for_gamepad ? "D-pad" : "Arrows", "Choose"}, {for_gamepad ? "A" : "Enter", "Go"}};
  if (const auto& layer = session.layer_key(); layer && !for_gamepad) hints.push_back({layer->key, layer->label});
  canvas.hints(menu_left + 4, canvas.height() - 44, hints, align::left);
  if (is_chosen) session.act(Action::confirm);
}

void draw_help(const Canvas& canvas, Session& session) {
  const CanvasRect sheet{canvas.width() / 2 - 545, canvas.height() / 2 - 330, 1090, 660};
  canvas.panel(sheet, faded(palette::ink, 0.9), 22);
  const float top = sheet.y + 48;
  float y = top;
  draw_keys(canvas, sheet.x + 36, y, "Play", keyboard_help(session.status().abilities));
  draw_keys(canvas, sheet.x + 36, y, "Gamepad", gamepad_help(session.status().abilities));
  y = top;
  draw_keys(canvas, sheet.x + 396, y, "Time",
            {{"P", "Pause"},
             {"N", "Next tick"},
             {"B", "Back one tick"},
             {"R", "Restart"},
             {"G", "Watch it play"},
             {"T", "Replay this run"},
             {"Y", "Race this run's ghost"}});
  draw_keys(canvas, sheet.x + 396, y, "In a replay",
            {{"Space", "Pause"}, {"Arrows", "Seek by a second"}, {"Home End", "Go to either end"}, {"G", "Take over"}});
  y = top;
  draw_keys(canvas, sheet.x + 756, y, "Overlays",
            {{"1", "Hit shapes"}, {"2", "Contacts"}, {"3", "Probes"}, {"4", "Swept path"}, {"5", "Too steep"}});
  y += 64;
  std::vector<KeyHint> window_keys{{"Esc", "Menu"},        {"F2", "Quality"},         {"F5", "Save a recording"},
                                   {"F11", "Full screen"}, {"F12", "Save a picture"}, {"Ctrl Q", "Quit"}};
  if (const auto& layer = session.layer_key()) window_keys.insert(window_keys.begin(), {layer->key, layer->label});
  draw_keys(canvas, sheet.x + 756, y, "Window", window_keys);
  canvas.text(canvas.width() / 2, sheet.y + sheet.height - 44,
              "Drop a model or a level on the window to play it, a recording or an input to replay it, or a trace for "
              "a ghost.",
              FontSize::small, palette::sand, align::middle);
  if (canvas.interact("help", sheet).is_clicked) session.act(Action::back);
}

}  // namespace surefoot::viewer
