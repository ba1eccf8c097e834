#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

#include "viewer/window/key_names.hpp"
#include "viewer/window/screens.hpp"

namespace surefoot::viewer {
namespace {

constexpr float hud_margin = 24;
constexpr double seconds_of_hints = 14;

std::string clock_text(std::uint64_t ticks, double tick_rate) {
  const auto tenths = static_cast<unsigned long long>(static_cast<double>(ticks) / tick_rate * 10);
  std::array<char, 48> text{};
  static_cast<void>(
      std::snprintf(text.data(), text.size(), "%llu:%02llu.%llu", tenths / 600, tenths / 10 % 60, tenths % 10));
  return text.data();
}

void draw_score(const Canvas& canvas, const HudStatus& status) {
  if (status.score == 0 && status.counters.empty()) return;
  canvas.outlined_text(hud_margin + 4, 52, std::to_string(status.score), FontSize::large, palette::gold, align::left);
  float y = 112;
  for (const std::string& counter : status.counters) {
    canvas.pill(hud_margin, y, counter, palette::cream, align::left);
    y += 40;
  }
}

void draw_badges(const Canvas& canvas, const Session& session) {
  float y = hud_margin + 17;
  const auto badge = [&](bool is_on, std::string_view label, ImU32 color) {
    if (!is_on) return;
    canvas.pill(canvas.width() - hud_margin, y, label, color, align::right);
    y += 40;
  };
  badge(session.is_paused(), "Paused at tick " + std::to_string(session.status().tick), palette::gold);
  badge(session.is_recording(), "Recording", IM_COL32(255, 120, 110, 255));
  badge(session.input_source() == InputSource::replay, "Replay", palette::carrot);
  badge(session.input_source() == InputSource::planner,
        session.level() != nullptr ? "The planner plays" : "Playing itself", palette::carrot);
  if (const auto tick = session.level() != nullptr ? session.level()->first_difference() : std::nullopt) {
    badge(true, "Differs from the recording from tick " + std::to_string(*tick), IM_COL32(255, 120, 110, 255));
  }
  const Overlays& overlays = session.overlays();
  badge(overlays.hit_shapes, "1  Hit shapes", palette::sand);
  badge(overlays.contacts, "2  Contacts", palette::sand);
  badge(overlays.probes, "3  Probes", palette::sand);
  badge(overlays.path, "4  Swept path", palette::sand);
  badge(overlays.slopes, "5  Too steep", palette::sand);
}

void draw_popups(const Canvas& canvas, const Session& session) {
  float y = canvas.height() * 0.3F - 36 * static_cast<float>(session.popups().size());
  for (const Notice& popup : session.popups()) {
    y += 36;
    const auto risen = static_cast<float>(22 * (Session::popup_seconds - popup.seconds_left));
    canvas.outlined_text(canvas.width() / 2, y - risen, popup.text, FontSize::medium,
                         faded(palette::gold, popup.seconds_left * 2.5), align::middle);
  }
}

/// Removes and returns the text up to a colon or the end of a sentence, without that punctuation.
std::string_view take_phrase(std::string_view& label) {
  const std::string_view phrase = label.substr(0, std::min(label.find(": "), label.find(". ")));
  label.remove_prefix(std::min(phrase.size() + 2, label.size()));
  return phrase.substr(0, phrase.find_last_not_of('.') + 1);
}

/// A goal of several sentences is a tutorial, and is hidden once there has been time to read it.
void draw_goal(const Canvas& canvas, std::string_view goal, bool is_new) {
  for (float y = hud_margin + 17; !goal.empty(); y += 40) {
    const std::string_view phrase = take_phrase(goal);
    if (!goal.empty() && !is_new) return;
    canvas.pill(canvas.width() / 2, y, phrase, palette::cream, align::middle);
  }
}

void draw_banner(const Canvas& canvas, std::string_view banner) {
  if (banner.empty()) return;
  float y = canvas.height() * 0.38F;
  float tall = 50;
  for (std::string_view rest = banner; !rest.empty(); take_phrase(rest)) tall += 48;
  canvas.panel({0, y - 48, canvas.width(), tall}, faded(palette::ink, 0.55), 0);
  for (bool is_first = true; !banner.empty(); is_first = false) {
    const std::string_view line = take_phrase(banner);
    const bool is_large = is_first && canvas.width_of(line, FontSize::large) < canvas.width() - 4 * hud_margin;
    canvas.outlined_text(canvas.width() / 2, y, line, is_large ? FontSize::large : FontSize::medium, palette::cream,
                         align::middle);
    y += is_large ? 66 : 42;
  }
}

void draw_bar(const Canvas& canvas, const CanvasRect& area, double share) {
  canvas.panel(area, faded(palette::cream, 0.28), area.height / 2);
  const float filled = std::max(area.width * static_cast<float>(std::clamp(share, 0.0, 1.0)), area.height);
  canvas.panel({area.x, area.y, filled, area.height}, palette::carrot, area.height / 2);
}

void draw_planning(const Canvas& canvas, const PlanningStatus& search) {
  const PlannerProgress& progress = search.work;
  const float middle = canvas.width() / 2;
  const float top = canvas.height() - 196;
  canvas.panel({middle - 250, top, 500, 116}, faded(palette::ink, 0.78), 16);
  canvas.text(middle, top + 30, "Looking for a way", FontSize::medium, palette::cream, align::middle);
  draw_bar(canvas, {middle - 220, top + 58, 440, 8}, search.share);
  const std::string work =
      std::to_string(progress.spent / 1000) + " thousand ticks tried, " + std::to_string(progress.places) + " places";
  canvas.text(middle, top + 90, work, FontSize::small, palette::sand, align::middle);
}

void draw_seek_bar(const Canvas& canvas, Session& session) {
  const PlayableLevel& level = *session.level();
  const std::uint64_t last = level.last_tick().value_or(0);
  const float y = canvas.height() - 92;
  const CanvasRect bar{hud_margin + 100, y - 4, canvas.width() - 2 * (hud_margin + 100), 8};
  const PointerState pointer = canvas.interact("seek", {bar.x, y - 20, bar.width, 40});
  if (pointer.is_held) session.seek(static_cast<std::uint64_t>(std::round(pointer.along * static_cast<double>(last))));

  const Game& game = level.game();
  const double share = last > 0 ? static_cast<double>(game.ticks()) / static_cast<double>(last) : 1;
  canvas.panel({hud_margin, y - 20, canvas.width() - 2 * hud_margin, 40}, faded(palette::ink, 0.66), 20);
  draw_bar(canvas, bar, share);
  const float knob = pointer.is_hovered || pointer.is_held ? 12 : 9;
  canvas.panel({bar.x + bar.width * static_cast<float>(share) - knob, y - knob, 2 * knob, 2 * knob}, palette::cream,
               knob);
  canvas.text(hud_margin + 18, y, clock_text(game.ticks(), game.tick_rate()), FontSize::small, palette::cream);
  canvas.text(canvas.width() - hud_margin - 18, y, clock_text(last, game.tick_rate()), FontSize::small, palette::sand,
              align::right);
}

std::vector<KeyHint> hints_for(const Session& session, bool for_gamepad) {
  const auto either = [&](std::string_view key, std::string_view button) { return for_gamepad ? button : key; };
  const KeyHint take_over{either("G", "Y"), "Take over"};
  const KeyHint menu{either("Esc", "Start"), "Menu"};
  if (session.can_seek()) {
    return {{either("Space", "A"), session.is_paused() ? "Play" : "Pause"},
            {either("Arrows", "D-pad"), "Seek"},
            {either("R", "Back"), "Again"},
            take_over,
            menu};
  }
  if (session.is_paused()) return {{"P", "Play"}, {"N", "Next tick"}, {"R", "Restart"}, menu};
  if (session.input_source() != InputSource::player) return {take_over, menu};
  const KeyHint jump{either("Space", "A"), "Jump"};
  const KeyHint watch{either("G", "Y"), "Watch it play"};
  if (session.level() == nullptr) return {{either("A D", "Stick"), "Steer"}, jump, watch, menu};
  const HudStatus& status = session.status();
  std::vector<KeyHint> hints{
      {either(movement_key_names(), "Left stick"), "Run"}, {either("Click", "Right stick"), "Look"}, jump};
  if (status.abilities.sprint) hints.push_back({either("Shift", "RT"), "Sprint"});
  if (status.abilities.dash) hints.push_back({either("F", "RB"), "Dash"});
  // There is no room for all of them, and `use` has a prompt of its own.
  if (!status.abilities.sprint || !status.abilities.dash) hints.push_back({either("E", "X"), "Use"});
  hints.push_back(status.goal.empty() ? KeyHint{either("R", "Back"), "Restart"} : watch);
  hints.push_back(for_gamepad ? menu : KeyHint{"F1", "Controls"});
  return hints;
}

/// Teaches the abilities that have just been gained, and the controls for swimming.
void draw_lessons(const Canvas& canvas, const HudStatus& status, bool for_gamepad) {
  const std::string_view jump = for_gamepad ? "A" : "Space";
  float y = canvas.height() - 92;
  const auto lesson = [&](bool is_due, std::string_view key, std::string_view label) {
    if (!is_due) return;
    canvas.hints(canvas.width() / 2, y, std::array{KeyHint{key, label}}, align::middle);
    y -= 48;
  };
  const Abilities& gained = status.new_abilities;
  lesson(status.is_swimming, jump, "Hold to rise");
  lesson(status.is_swimming, for_gamepad ? "B" : "C", "Hold to dive");
  lesson(gained.wall_jump, jump, "Jump again and again while you touch a wall");
  lesson(gained.air_jump, jump, "Jump again in the air");
  lesson(gained.mantle, jump, "Jump at a ledge and keep pushing to climb it");
  lesson(gained.dash, for_gamepad ? "RB" : "F", "Dash, on the ground or in the air");
  lesson(gained.sprint, for_gamepad ? "RT" : "Shift", "Hold to sprint, and to jump further");
}

}  // namespace

void draw_hud(const Canvas& canvas, Session& session, bool for_gamepad) {
  const HudStatus& status = session.status();
  draw_score(canvas, status);
  draw_goal(canvas, status.goal, session.seconds_in_game() < seconds_of_hints);
  draw_badges(canvas, session);
  draw_popups(canvas, session);
  draw_banner(canvas, status.banner);
  if (const auto progress = session.level() != nullptr ? session.level()->planning() : std::nullopt) {
    draw_planning(canvas, *progress);
  }
  if (session.can_seek()) draw_seek_bar(canvas, session);
  if (!status.usable.empty()) {
    const std::string label = "Use the " + status.usable;
    canvas.hints(canvas.width() / 2, canvas.height() * 0.42F, std::array{KeyHint{for_gamepad ? "X" : "E", label}},
                 align::middle);
  }

  const bool is_watching = session.is_paused() || session.input_source() != InputSource::player;
  if (session.input_source() == InputSource::player) draw_lessons(canvas, status, for_gamepad);
  const double opacity = is_watching ? 1 : std::min(seconds_of_hints - session.seconds_in_game(), 1.0);
  if (opacity <= 0) return;
  std::vector<KeyHint> hints = hints_for(session, for_gamepad);
  if (const auto& layer = session.layer_key(); layer && session.level() != nullptr && !for_gamepad) {
    hints.push_back({layer->key, layer->label});
  }
  canvas.hints(canvas.width() / 2, canvas.height() - 40, hints, align::middle, opacity);
}

void draw_notices(const Canvas& canvas, const Session& session) {
  float bottom = canvas.height() - 126;
  if (const std::string name = session.loading(); !name.empty()) {
    bottom = canvas.note(bottom, "Loading " + name + "...", palette::ink, 1) - 8;
  }
  for (const Notice& notice : session.notices()) {
    const ImU32 background = notice.is_failure ? palette::berry : palette::ink;
    bottom = canvas.note(bottom, notice.text, background, std::min(notice.seconds_left * 2, 1.0)) - 8;
  }
}

}  // namespace surefoot::viewer
