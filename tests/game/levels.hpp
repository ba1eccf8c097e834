#pragma once

#include <string>
#include <vector>

#include "surefoot/game.hpp"

namespace surefoot::tests {

/// A floor at 0, and a hero at the origin who runs 4 a second at once. `objects` and `rules` are the items of JSON
/// lists; `hero` holds more of its fields.
inline Game yard_with(const std::string& objects, const std::string& rules = "", const std::string& hero = "") {
  const std::string text = R"({"format": 1, "player": {"character": "hero", "position": [0, 0, 0]},
    "characters": {"giant": {"height": 4, "run_speed": 8, "run_up_time": 0},
                   "mouse": {"height": 0.4, "run_speed": 2, "run_up_time": 0},
                   "hero": {)" +
                           hero + (hero.empty() ? R"("run_speed": 4)" : "") + R"(, "run_up_time": 0}},
    "objects": [{"name": "floor", "shape": {"type": "box", "size": [40, 1, 40]}, "position": [0, -0.5, 0]}, )" +
                           objects + R"(], "rules": [)" + rules + "]}";
  return Game::start(parse_level(text).value()).value();
}

inline std::string object(const std::string& name, const std::string& shape, const std::string& position,
                          const std::string& more) {
  return R"({"name": ")" + name + R"(", "shape": {)" + shape + R"(}, "position": [)" + position + "]" +
         (more.empty() ? "" : ", ") + more + "}";
}

inline std::string box(const std::string& name, const std::string& size, const std::string& position,
                       const std::string& more = "") {
  return object(name, R"("type": "box", "size": [)" + size + "]", position, more);
}

inline std::string ball(const std::string& name, const std::string& role, const std::string& position,
                        const std::string& more = "") {
  return object(name, R"("type": "sphere", "radius": 0.35)", position,
                R"("role": ")" + role + (more.empty() ? "\"" : "\", ") + more);
}

inline const PlayerInput east{{.move = {1, 0, 0}}};
inline const PlayerInput west{{.move = {-1, 0, 0}}};
inline const PlayerInput using_it{.use = true};

using Words = std::vector<std::string>;

/// The events of so many ticks, such as "pickup:key".
inline Words play(Game& game, int ticks, const PlayerInput& input = {}) {
  Words words;
  for (int tick = 0; tick < ticks; ++tick) {
    for (const GameEvent& event : game.tick(input).events) {
      words.push_back(std::string(name_of(event.type)) + (event.name.empty() ? "" : ":") + std::string(event.name));
    }
  }
  return words;
}

inline Vec3 position_of(const Game& game, const std::string& name) {
  return game.pose_of(game.find(name).value_or(~0U)).position;
}

}  // namespace surefoot::tests
