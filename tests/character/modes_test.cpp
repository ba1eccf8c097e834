// A game's own modes, and random mixes of all modes in random geometry. SUREFOOT_PROPERTY_STEPS and
// SUREFOOT_PROPERTY_SEED work as in property_test.cpp.

#include <algorithm>
#include <set>
#include <string>

#include "character/random_episode.hpp"
#include "support/environment.hpp"

namespace surefoot::tests {
namespace modes_test {

struct Tank {
  double fuel = 0.5;
};

/// Rises while its button is held, until the fuel runs out.
class Jetpack final : public ModeWithState<Tank> {
 public:
  Jetpack() : ModeWithState("jetpack") {}

  bool is_active(ModeTick& tick) const override { return tick.input.buttons[2] && state(tick).fuel > 1e-9; }
  void move(ModeTick& tick) const override {
    state(tick).fuel -= tick.dt;
    tick.request.drive = {.velocity = tick.body.up * (2 * tick.settings.height)};
  }
};

/// Asks for anything that a mode may, at random.
class Erratic final : public ModeWithState<std::uint64_t> {
 public:
  Erratic() : ModeWithState("erratic") {}

  void update(ModeTick& tick) const override {
    Random random(++state(tick));
    const double size = tick.settings.height;
    if (tick.pressed(own_button(1))) tick.request.launch = random.direction() * random.magnitude(size, 1000 * size);
    if (tick.pressed(own_button(3))) tick.request.jump_height = random.between(0.1, 3) * size;
    if (tick.pressed(own_button(4)))
      tick.request.timed_move = {random.direction() * (50 * size), random.between(0, 0.2)};
  }

  bool is_active(ModeTick& tick) const override { return tick.input.buttons[0]; }

  void move(ModeTick& tick) const override {
    Random random(state(tick) / 8);
    const double size = tick.settings.height;
    tick.request.drive = {random.direction() * random.magnitude(size / 100, 1500 * size),
                          static_cast<RelativeTo>(random.below(2)),
                          random.chance(0.5) ? 0 : tick.settings.gravity,
                          static_cast<GroundSnap>(random.below(3)),
                          random.between(0, 1.5) * size,
                          random.direction(),
                          random.chance(0.3) ? tick.body.wall.object : ObjectId{}};
  }
};

class Spoiler final : public ModeWithState<int> {
 public:
  explicit Spoiler(void (*spoil)(ModeRequest&)) : ModeWithState("spoiler"), spoil_(spoil) {}

  void update(ModeTick& tick) const override {
    ++state(tick);
    tick.request.jump_height = 1;
    spoil_(tick.request);
  }

 private:
  void (*spoil_)(ModeRequest&);
};

constexpr Input flying{.buttons = {false, false, true}};

TEST(AGamesOwnMode, HasItsButtonItsNameAndItsState) {
  const Jetpack jetpack;
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground(), {.settings = {.modes = {&jetpack}}});
    EXPECT_EQ(jetpack.state_in(player.settings(), player.state()).fuel, 0.5);
    EXPECT_NEAR(player.hold(0.25, flying).travel().y, 0.9, 1e-3);
    EXPECT_EQ(player.mode(), "jetpack");
    EXPECT_NEAR(jetpack.state_in(player.settings(), player.state()).fuel, 0.25, 1e-9);
    EXPECT_NEAR(player.hold(2, flying).highest(), 1.8 + 3.6 * 3.6 / 40, 0.02);
    EXPECT_EQ(player.mode(), "ground");
  }
}

TEST(AGamesOwnMode, StartsAfreshWhenTheListOfModesChanges) {
  const Jetpack jetpack;
  const Erratic erratic;
  const World world;
  Scratch scratch(1);
  CharacterSettings settings{.modes = {&jetpack}};
  CharacterState state = place(world, settings, {});
  step(world, settings, state, flying, 0.25, scratch);
  settings.modes = {&erratic, &jetpack};
  step(world, settings, state, {}, 0.25, scratch);
  EXPECT_EQ(jetpack.state_in(settings, state).fuel, 0.5);
  EXPECT_EQ(erratic.state_in(settings, state), 1U);
}

TEST(AGamesOwnMode, ThatAsksForABadNumberChangesNothing) {
  const World world = build_world(flat_ground());
  Scratch scratch(1);
  for (void (*spoil)(ModeRequest&) : std::initializer_list<void (*)(ModeRequest&)>{
           [](ModeRequest& request) {
             request.drive = {.velocity = {not_a_number, 0, 0}};
           },
           [](ModeRequest& request) { request.run_speed = not_a_number; },
           [](ModeRequest& request) { request.gravity = not_a_number; },
           [](ModeRequest& request) { request.max_fall_speed = not_a_number; },
           [](ModeRequest& request) { request.air_control = not_a_number; },
           [](ModeRequest& request) { request.speed_scale = infinity; },
           [](ModeRequest& request) {
             request.launch = {0, not_a_number, 0};
           },
           [](ModeRequest& request) { request.jump_height = not_a_number; },
           [](ModeRequest& request) {
             request.timed_move = {{}, not_a_number};
           },
           [](ModeRequest& request) { request.event = EventType::respawn; }}) {
    const Spoiler spoiler(spoil);
    const CharacterSettings settings{.modes = {&spoiler}};
    CharacterState state = place(world, settings, {});
    state.up = {0, -2, 0};
    const CharacterState before = state;
    EXPECT_EQ(step(world, settings, state, running_jump, 0.1, scratch).status, StepStatus::bad_argument);
    EXPECT_TRUE(state == before);
  }
}

TEST(AGamesOwnModes, WhoseStatesAreTooLargeAreRefused) {
  const Mode large("large", false, 72);
  EXPECT_EQ(validate(CharacterSettings{.modes = {&large, &large}})->message,
            "modes: their states must take at most 128 bytes together");
}

void add_random_abilities(Random& random, CharacterSettings& settings) {
  settings.air_jumps = random.below(3);
  settings.sprint_speed = random.magnitude(1, 100);
  settings.climb_speed = random.magnitude(0.5, 50);
  settings.swim_speed = random.magnitude(0.5, 50);
  if (random.chance(0.7)) settings.mantle_height = random.between(0, 4);
  if (random.chance(0.7))
    settings.dash = {random.magnitude(0.5, 100), random.magnitude(0.01, 0.5), random.between(0, 0.5)};
  if (random.chance(0.7)) settings.wall_jump = {random.between(0, 20), random.between(0, 5)};
}

void add_random_volumes(Random& random, const Script& script, Player& player) {
  const auto any_solid = [&] {
    return static_cast<std::size_t>(random.below(static_cast<int>(script.scene.solids.size())));
  };
  const auto carrier = [&] {
    return script.moving_solids > 0 && random.chance(0.3) ? script.scene.solids.size() - 2 : 0;
  };
  for (int i = random.below(12); i > 0; --i) {
    const Rotation turn = random.chance(0.8) ? Rotation::about({0, 1, 0}, random.between(0, 360)) : random.rotation();
    player.add_volume(Volume::ladder, {{3, random.between(1, 12), 0.3}, random.point(7), turn}, carrier());
  }
  for (int i = random.below(3); i > 0; --i) {
    const Rotation turn = random.chance(0.7) ? Rotation{} : random.rotation();
    player.add_volume(Volume::water, {{12, random.between(1, 8), 12}, random.point(4), turn}, carrier());
  }
  for (int i = 0; i < 8; ++i) {
    player.set_surface(i == 0 ? 0 : any_solid(),
                       {random.magnitude(0.02, 3), 1, random.chance(0.5) ? Vec3{} : random.point(8)});
  }
}

Input random_buttons(Random& random) {
  Input input = random.chance(0.1) ? idle : heading(random.between(0, 360));
  for (std::size_t button = 0; button < button_count; ++button) {
    button_of(input, static_cast<Button>(button)) = random.chance(button == 0 ? 0.4 : button < 6 ? 0.15 : 0.03);
  }
  return input;
}

/// Returns the names of the modes that it was in. The referee fails the test at any overlap or crossing.
std::set<std::string> play_random_modes(std::uint64_t seed, int ticks) {
  const Erratic erratic;
  Random random(seed);
  Script script = random_script(random, seed % 4 == 0, seed % 3 == 0);
  add_random_abilities(random, script.start.settings);
  script.start.settings.modes = {&erratic};
  Player player(script.view, script.scene, script.start);
  add_random_volumes(random, script, player);
  // The last of the moving solids is a plate as wide as the room, which is left still.
  for (std::size_t i = 1; i < script.moving_solids; ++i) {
    player.drive(script.scene.solids.size() - 1 - i, random.point(2), random.point(60));
  }
  std::set<std::string> modes;
  Input input;
  for (int tick = 0; tick < ticks; ++tick) {
    if (random.chance(0.06)) input = random_buttons(random);
    player.tick(input);
    modes.emplace(player.mode());
  }
  return modes;
}

TEST(AnyBody, InAnyModeNeverOverlapsOrCrosses) {
  constexpr int ticks = 400;
  const std::uint64_t first = from_environment("SUREFOOT_PROPERTY_SEED", 1);
  const std::uint64_t steps = from_environment("SUREFOOT_PROPERTY_STEPS", 30'000);
  std::set<std::string> modes;
  for (std::uint64_t seed = first; (seed - first) * ticks < steps && Episode::failures() < 12; ++seed) {
    SCOPED_TRACE(testing::Message() << "SUREFOOT_PROPERTY_SEED=" << seed);
    modes.merge(play_random_modes(seed, ticks));
  }
  if (steps >= 30'000) {
    EXPECT_EQ(modes,
              std::set<std::string>({"air", "dash", "erratic", "ground", "ladder", "mantle", "swim", "wall_slide"}));
  }
}

TEST(RollingBack, AcrossChangesOfModeKeepsEveryBit) {
  const Erratic erratic;
  int changes = 0;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    Random random(seed);
    const Script script = random_script(random, false, false);
    CharacterSettings settings = script.start.settings;
    add_random_abilities(random, settings);
    settings.modes = {&erratic};
    World world = build_world(script.scene);
    world.add_volume(Volume::water, {{8, 6, 20}, {4, 0, 0}}).value();
    world.add_volume(Volume::ladder, {{20, 12, 1}, {0, 0, -3}}).value();
    Scratch scratch(1);
    std::vector<CharacterState> states{place(world, settings, script.start.at)};
    std::vector<Input> inputs;
    for (int tick = 0; tick < 300; ++tick) {
      inputs.push_back(tick % 12 == 0 ? random_buttons(random) : inputs.back());
      states.push_back(states.back());
      step(world, settings, states.back(), inputs.back(), 1.0 / 30, scratch);
    }
    for (std::size_t from = 0; from + 10 < inputs.size(); from += 7) {
      CharacterState state = states[from];
      for (std::size_t tick = from; tick < from + 10; ++tick)
        step(world, settings, state, inputs[tick], 1.0 / 30, scratch);
      ASSERT_TRUE(state == states[from + 10]) << "seed " << seed << ", from tick " << from;
      changes += mode_of(settings, state) != mode_of(settings, states[from]) ? 1 : 0;
    }
  }
  EXPECT_GT(changes, 50);
}

}  // namespace modes_test
}  // namespace surefoot::tests
