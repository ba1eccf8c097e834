#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "surefoot/trace.hpp"

namespace surefoot::tests {

/// An input played from its saved text in a new game, with none of the planner's code.
struct Replayed {
  Replayed(const Level& level, const std::vector<InputRow>& inputs) : game(Game::start(level).value()) {
    const std::vector<InputRow> rows = parse_inputs(inputs_text(inputs)).value();
    while (!rows.empty() && game.ticks() < rows.back().tick) {
      last_events.clear();
      for (const GameEvent& event : game.tick(input_at(rows, game.ticks() + 1)).events) {
        const bool is_named = event.type > GameEventType::crushed && event.type != GameEventType::dashed;
        last_events.push_back(std::string(name_of(event.type)) + (is_named ? ':' + std::string(event.name) : ""));
        events.push_back(last_events.back());
      }
    }
  }

  [[nodiscard]] std::ptrdiff_t count(const std::string& start) const {
    return std::count_if(events.begin(), events.end(),
                         [&](const std::string& event) { return event.starts_with(start); });
  }
  [[nodiscard]] bool ends_with(const std::string& event) const {
    return std::find(last_events.begin(), last_events.end(), event) != last_events.end();
  }

  Game game;
  std::vector<std::string> events;
  std::vector<std::string> last_events;
};

}  // namespace surefoot::tests
