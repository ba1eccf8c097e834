// What the controller promises to a locomotion, for either body, and the direction of includes in src/character.

#include "character/controller/controller.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "character/box/box_body.hpp"
#include "character/capsule/capsule_body.hpp"
#include "support/cases.hpp"

namespace surefoot::tests {
namespace controller_test {

/// A mode that knows nothing of the body: it glides at a steady velocity, and lists the calls that it gets.
struct Glide {
  Vec3 velocity;
  std::string& calls;

  void begin_tick(const auto& /*tick*/) const { calls += "begin "; }
  void begin_fall(const auto& /*tick*/) const { calls += "fall "; }
  void end_move(const auto& /*tick*/) const { calls += "moved "; }
  void end_tick(const auto& /*tick*/) const { calls += "end"; }

  void request_move(auto& tick) const {
    calls += "request ";
    tick.motion.velocity = tick.mover.velocity_to_local(velocity);
    tick.motion.travel = tick.motion.velocity * tick.mover.tick_length();
  }
};

template <class Mover>
void glide_into_a_wall(const CharacterSettings& settings) {
  const World world = build_world(flat_ground() + mesh_block({3, 0, -9}, {4, 9, 9}));
  CharacterState state = place(world, settings, {0, 2, 0});
  Scratch scratch(1);
  for (int count = 0; count < 64; ++count) {
    std::string calls;
    const bool was_grounded = state.grounded;
    scratch.data().output.clear();
    CharacterTick<Mover> tick(world.data(), settings, state, 1.0 / 32, scratch.data());
    const Vec3 velocity{4, was_grounded ? 0.0 : -2.0, 1};
    EXPECT_EQ(run_tick(tick, Glide{velocity, calls}, {}).status, StepStatus::done);
    EXPECT_EQ(calls, was_grounded ? "begin request moved end" : "begin request fall moved end");
  }
  EXPECT_TRUE(state.grounded);
  EXPECT_NEAR(state.position.x, 3 - settings.radius, 0.01);
  EXPECT_NEAR(state.position.y, 0, 0.01);
  EXPECT_NEAR(state.position.z, 2, 0.04);
}

TEST(ALocomotion, MovesACapsuleThatSlidesAndLands) { glide_into_a_wall<CapsuleMover>({}); }

TEST(ALocomotion, MovesABoxThatSlidesAndLands) { glide_into_a_wall<BoxMover>(CharacterSettings::for_probes(1.8)); }

TEST(ACrushedBox, ReportsHowFastTheSolidCameAndWhatItIsHeldAgainst) {
  World world = build_world(mesh_block({-2, 1.8, -2}, {2, 3, 2}) + mesh_block({-2, -1, -2}, {2, 0, 2}));
  const CharacterSettings settings = CharacterSettings::for_probes(1.8);
  CharacterState state = place(world, settings, {});
  const ObjectId floor = state.ground.object;
  const ObjectId press = world.cast_ray({0, 1, 0}, {0, 9, 0})->object;
  ASSERT_FALSE(world.move_to(press, {.position = {0, -0.125, 0}}));
  Scratch scratch(1);
  const StepResult result = step(world, settings, state, {}, 1.0 / 32, scratch);
  ASSERT_EQ(result.events.size(), 1);
  EXPECT_EQ(result.events[0].type, EventType::crushed);
  EXPECT_EQ(result.events[0].object, press);
  EXPECT_EQ(result.events[0].other, floor);
  const auto contact = std::ranges::find(result.contacts, press, &Contact::object);
  ASSERT_NE(contact, result.contacts.end());
  EXPECT_NEAR(contact->impact_speed, 4, 1e-9);
}

/// A file may include those of its own folder, and those of a lower rank. The top folder holds the entry points.
int rank_of(const std::filesystem::path& file) {
  const std::vector<std::vector<std::string>> ranks{
      {"common"}, {"capsule", "box"}, {"locomotion"}, {"controller", "modes"}, {""}, {"crowd"}};
  if (file == "settings_table.hpp") return -1;
  const auto holds_it = [&](const auto& folders) {
    return std::ranges::count(folders, file.parent_path().string()) > 0;
  };
  return static_cast<int>(std::ranges::find_if(ranks, holds_it) - ranks.begin());
}

TEST(Includes, RunOneWayBetweenTheCharactersFolders) {
  const std::string prefix = "#include \"character/";
  int checked = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(CHARACTER_SOURCES)) {
    if (!entry.is_regular_file()) continue;
    const auto file = entry.path().lexically_relative(CHARACTER_SOURCES);
    std::ifstream text(entry.path());
    for (std::string line; std::getline(text, line);) {
      if (!line.starts_with(prefix)) continue;
      const std::filesystem::path included = line.substr(prefix.size(), line.rfind('"') - prefix.size());
      EXPECT_TRUE(included.parent_path() == file.parent_path() || rank_of(included) < rank_of(file))
          << file << " includes " << included;
      ++checked;
    }
  }
  EXPECT_GT(checked, 0);
}

}  // namespace controller_test
}  // namespace surefoot::tests
