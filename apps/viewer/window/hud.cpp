#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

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

void draw_score(const Painter& painter, const HudStatus& status) {
  if (status.score == 0 && status.counters.empty()) return;
  painter.edged_text(hud_margin + 4, 52, std::to_string(status.score), Type::large, palette::gold, align::left);
  float y = 112;
  for (const std::string& counter : status.counters) {
    painter.pill(hud_margin, y, counter, palette::cream, align::left);
    y += 40;
  }
}

void draw_badges(const Painter& painter, const Session& session) {
  float y = hud_margin + 17;
  const auto badge = [&](bool is_on, std::string_view words, ImU32 color) {
    if (!is_on) return;
    painter.pill(painter.width() - hud_margin, y, words, color, align::right);
    y += 40;
  };
  badge(session.is_paused(), "Paused at tick " + std::to_string(session.status().tick), palette::gold);
  badge(session.is_recording(), "Recording", IM_COL32(255, 120, 110, 255));
  badge(session.driver() == InputSource::replay, "Replay", palette::carrot);
  badge(session.driver() == InputSource::planner, session.level() != nullptr ? "The planner plays" : "Playing itself",
        palette::carrot);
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

void draw_flashes(const Painter& painter, const Session& session) {
  float y = painter.height() * 0.3F - 36 * static_cast<float>(session.flashes().size());
  for (const Notice& flash : session.flashes()) {
    y += 36;
    const auto risen = static_cast<float>(22 * (Session::flash_seconds - flash.seconds_left));
    painter.edged_text(painter.width() / 2, y - risen, flash.text, Type::medium,
                       faded(palette::gold, flash.seconds_left * 2.5), align::middle);
  }
}

/// Takes the words up to a colon or the end of a sentence, and leaves out that mark.
std::string_view take_phrase(std::string_view& words) {
  const std::string_view phrase = words.substr(0, std::min(words.find(": "), words.find(". ")));
  words.remove_prefix(std::min(phrase.size() + 2, words.size()));
  return phrase.substr(0, phrase.find_last_not_of('.') + 1);
}

/// A goal of several sentences is a lesson, and goes once there has been time to read it.
void draw_goal(const Painter& painter, std::string_view goal, bool is_new) {
  for (float y = hud_margin + 17; !goal.empty(); y += 40) {
    const std::string_view phrase = take_phrase(goal);
    if (!goal.empty() && !is_new) return;
    painter.pill(painter.width() / 2, y, phrase, palette::cream, align::middle);
  }
}

void draw_banner(const Painter& painter, std::string_view banner) {
  if (banner.empty()) return;
  float y = painter.height() * 0.38F;
  float tall = 50;
  for (std::string_view rest = banner; !rest.empty(); take_phrase(rest)) tall += 48;
  painter.panel({0, y - 48, painter.width(), tall}, faded(palette::ink, 0.55), 0);
  for (bool is_first = true; !banner.empty(); is_first = false) {
    const std::string_view line = take_phrase(banner);
    const bool is_large = is_first && painter.width_of(line, Type::large) < painter.width() - 4 * hud_margin;
    painter.edged_text(painter.width() / 2, y, line, is_large ? Type::large : Type::medium, palette::cream,
                       align::middle);
    y += is_large ? 66 : 42;
  }
}

void draw_bar(const Painter& painter, const Area& area, double share) {
  painter.panel(area, faded(palette::cream, 0.28), area.height / 2);
  const float filled = std::max(area.width * static_cast<float>(std::clamp(share, 0.0, 1.0)), area.height);
  painter.panel({area.x, area.y, filled, area.height}, palette::carrot, area.height / 2);
}

void draw_planning(const Painter& painter, const PlanningStatus& search) {
  const PlannerProgress& progress = search.work;
  const float middle = painter.width() / 2;
  const float top = painter.height() - 196;
  painter.panel({middle - 250, top, 500, 116}, faded(palette::ink, 0.78), 16);
  painter.text(middle, top + 30, "Looking for a way", Type::medium, palette::cream, align::middle);
  draw_bar(painter, {middle - 220, top + 58, 440, 8}, search.share);
  const std::string work =
      std::to_string(progress.spent / 1000) + " thousand ticks tried, " + std::to_string(progress.places) + " places";
  painter.text(middle, top + 90, work, Type::small, palette::sand, align::middle);
}

void draw_seek_bar(const Painter& painter, Session& session) {
  const PlayableLevel& level = *session.level();
  const std::uint64_t last = level.last_tick().value_or(0);
  const float y = painter.height() - 92;
  const Area bar{hud_margin + 100, y - 4, painter.width() - 2 * (hud_margin + 100), 8};
  const Touch touch = painter.touch("seek", {bar.x, y - 20, bar.width, 40});
  if (touch.is_held) session.seek(static_cast<std::uint64_t>(std::round(touch.along * static_cast<double>(last))));

  const Game& game = level.game();
  const double share = last > 0 ? static_cast<double>(game.ticks()) / static_cast<double>(last) : 1;
  painter.panel({hud_margin, y - 20, painter.width() - 2 * hud_margin, 40}, faded(palette::ink, 0.66), 20);
  draw_bar(painter, bar, share);
  const float knob = touch.is_over || touch.is_held ? 12 : 9;
  painter.panel({bar.x + bar.width * static_cast<float>(share) - knob, y - knob, 2 * knob, 2 * knob}, palette::cream,
                knob);
  painter.text(hud_margin + 18, y, clock_text(game.ticks(), game.tick_rate()), Type::small, palette::cream);
  painter.text(painter.width() - hud_margin - 18, y, clock_text(last, game.tick_rate()), Type::small, palette::sand,
               align::right);
}

std::vector<Hint> hints_for(const Session& session, bool for_gamepad) {
  const auto either = [&](std::string_view key, std::string_view button) { return for_gamepad ? button : key; };
  const Hint take_over{either("G", "Y"), "Take over"};
  const Hint menu{either("Esc", "Start"), "Menu"};
  if (session.can_seek()) {
    return {{either("Space", "A"), session.is_paused() ? "Play" : "Pause"},
            {either("Arrows", "D-pad"), "Seek"},
            {either("R", "Back"), "Again"},
            take_over,
            menu};
  }
  if (session.is_paused()) return {{"P", "Play"}, {"N", "Next tick"}, {"R", "Restart"}, menu};
  if (session.driver() != InputSource::player) return {take_over, menu};
  const Hint jump{either("Space", "A"), "Jump"};
  const Hint watch{either("G", "Y"), "Watch it play"};
  if (session.level() == nullptr) return {{either("A D", "Stick"), "Steer"}, jump, watch, menu};
  return {{either("WASD", "Left stick"), "Run"},
          {either("Click", "Right stick"), "Look"},
          jump,
          {either("E", "X"), "Use"},
          session.status().goal.empty() ? Hint{either("R", "Back"), "Restart"} : watch,
          for_gamepad ? menu : Hint{"F1", "Controls"}};
}

}  // namespace

void draw_hud(const Painter& painter, Session& session, bool for_gamepad) {
  const HudStatus& status = session.status();
  draw_score(painter, status);
  draw_goal(painter, status.goal, session.seconds_in_game() < seconds_of_hints);
  draw_badges(painter, session);
  draw_flashes(painter, session);
  draw_banner(painter, status.banner);
  if (const auto progress = session.level() != nullptr ? session.level()->planning() : std::nullopt) {
    draw_planning(painter, *progress);
  }
  if (session.can_seek()) draw_seek_bar(painter, session);
  if (!status.usable.empty()) {
    const std::string words = "Use the " + status.usable;
    painter.hints(painter.width() / 2, painter.height() * 0.42F, std::array{Hint{for_gamepad ? "X" : "E", words}},
                  align::middle);
  }

  const bool is_watching = session.is_paused() || session.driver() != InputSource::player;
  const double opacity = is_watching ? 1 : std::min(seconds_of_hints - session.seconds_in_game(), 1.0);
  if (opacity <= 0) return;
  std::vector<Hint> hints = hints_for(session, for_gamepad);
  if (const auto& guest = session.guest_key(); guest && session.level() != nullptr && !for_gamepad) {
    hints.push_back({guest->key, guest->words});
  }
  painter.hints(painter.width() / 2, painter.height() - 40, hints, align::middle, opacity);
}

void draw_notices(const Painter& painter, const Session& session) {
  float bottom = painter.height() - 126;
  if (const std::string name = session.loading(); !name.empty()) {
    bottom = painter.note(bottom, "Loading " + name + "...", palette::ink, 1) - 8;
  }
  for (const Notice& notice : session.notices()) {
    const ImU32 background = notice.is_failure ? palette::berry : palette::ink;
    bottom = painter.note(bottom, notice.text, background, std::min(notice.seconds_left * 2, 1.0)) - 8;
  }
}

}  // namespace surefoot::viewer
