// Walks a small level with each mover, and prints a hash of every bit that they show. It does no arithmetic on floats
// itself, so its own flags must not change what it prints.

#include <algorithm>
#include <bit>
#include <cinttypes>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <surefoot/surefoot.hpp>

using namespace surefoot;

// Functions that the library uses too, compiled with this program's flags. The linker must not give it these.
bool (*volatile own_isfinite)(double) = std::isfinite;
bool (*volatile own_isnan)(double) = std::isnan;
const double& (*volatile own_min)(const double&, const double&) = std::min<double>;
const double& (*volatile own_max)(const double&, const double&) = std::max<double>;

namespace {

World small_level() {
  World world;
  const Terrain hills = Terrain::from_noise({65, 65, 0.5}, {.seed = 3, .amplitude = 1, .wavelength = 9}).value();
  world.add(hills, {.position = {-16, 0, -16}}).value();
  world.add(Box{.size = {3, 1.3, 9}, .rotation = Rotation::about({0.1, 1, 0.3}, 31)}, {.position = {3.7, 0.1, 0}})
      .value();
  world.add(Sphere{{-2.1, 0.3, 3.3}, 1.1}).value();
  world.add(Box{.size = {1, 9, 30}, .center = {9, 0, 0}}).value();
  return world;
}

}  // namespace

int main() {
  const World world = small_level();
  Scratch scratch;
  for (const CharacterSettings& settings : {CharacterSettings::for_height(1.7), CharacterSettings::for_probes(1.7)}) {
    CharacterState hero = place(world, settings, {0, 2, 0});
    CameraState camera;
    std::uint64_t hash = 0;
    int landings = 0;
    for (int tick = 0; tick < 900; ++tick) {
      const Input input{.move = {cos_degrees(tick), 0, sin_degrees(tick)}, .jump = tick % 90 > 70};
      for (const Event& event : step(world, settings, hero, input, 1.0 / 64, scratch).events) {
        landings += event.type == EventType::landed ? 1 : 0;
      }
      const Vec3 eye = follow(world, {}, camera, {hero.position}, {.yaw = 1}, 1.0 / 64).value().eye;
      for (const double part : {hero.position.x, hero.position.y, hero.position.z, eye.x, eye.y, eye.z}) {
        hash = std::rotl(hash, 5) * 31 + std::bit_cast<std::uint64_t>(part);
      }
    }
    const Input spoilt{.facing = std::bit_cast<double>(~std::uint64_t{0})};
    const bool refuses_nan = step(world, settings, hero, spoilt, 1.0 / 64, scratch).status == StepStatus::bad_argument;
    std::printf("%016" PRIx64 ", %d landings, NaN %s\n", hash, landings, refuses_nan ? "refused" : "taken");
    if (landings < 5 || !refuses_nan) return 1;
  }
}
