#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <variant>
#include <vector>

#include "surefoot/game.hpp"
#include "surefoot/level.hpp"

namespace surefoot {
namespace {

void check_saves_and_opens_again(const Level& level) {
  if (parse_level(level_text(level).value()).value() != level) std::abort();
}

/// Models and images would open whatever path the input names, and a large terrain would take all the time.
bool is_left_out(const LevelObject& object) {
  constexpr std::int64_t most_samples = 10'000;
  const auto* terrain = std::get_if<TerrainShape>(&object.shape);
  if (terrain != nullptr) return terrain->image || terrain->columns * terrain->rows > most_samples;
  return std::holds_alternative<ModelShape>(object.shape);
}

void check_plays(Level level) {
  std::erase_if(level.objects, is_left_out);
  // The search for a place to stand would take most of the time.
  if (!level.player.position) level.player.position = Vec3{};
  auto game = Game::start(level);
  if (!game) return;
  for (int tick = 0; tick < 4; ++tick) game->tick({{.move = {1, 0, 0.5}, .jump = tick == 2}, tick == 1});
  if (!is_finite(game->player().position)) std::abort();
}

}  // namespace
}  // namespace surefoot

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (const auto level = surefoot::parse_level(std::string(data, data + size))) {
    surefoot::check_saves_and_opens_again(*level);
    surefoot::check_plays(*level);
  }
  return 0;
}
