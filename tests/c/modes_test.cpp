#include <array>
#include <functional>
#include <string>
#include <vector>

#include "c/fixture.hpp"
#include "objects.hpp"
#include "support/allocations.hpp"
#include "support/cases.hpp"

namespace surefoot::tests {
namespace modes_test {

/// A jet pack, which rises at 2 m/s while the first own button is held and its fuel lasts.
struct JetFixture : CFixture {
  JetFixture() {
    EXPECT_OK(surefoot_mode_create(&definition, &jet));
    EXPECT_OK(surefoot_character_set_modes(character, &jet, 1));
    EXPECT_OK(surefoot_level_set_modes(level, &jet, 1));
    EXPECT_OK(surefoot_game_destroy(game));
    EXPECT_OK(surefoot_game_start(level, &game));
  }
  /// The mode is released while this is still whole.
  ~JetFixture() {
    surefoot_mode_destroy(jet);
    clear();
  }

  static double& fuel_in(surefoot_mode_tick* tick) { return *static_cast<double*>(tick->state); }

  static bool is_active(void* /*user_data*/, surefoot_mode_tick* tick) {
    return (tick->input->buttons & 1U) != 0 && fuel_in(tick) > 0;
  }

  static void move(void* user_data, surefoot_mode_tick* tick) {
    fuel_in(tick) -= tick->dt;
    tick->request.has_drive = true;
    tick->request.drive.velocity = {0, 2, 0};
    static_cast<JetFixture*>(user_data)->also(*tick);
  }

  static double fuel_of(surefoot_character body) {
    double fuel = -1;
    EXPECT_OK(surefoot_character_get_mode_state(body, "jet", &fuel, sizeof fuel));
    return fuel;
  }

  static constexpr double full_tank = 0.5;
  const surefoot_input thrust = sized<surefoot_input>({.buttons = 1});
  const surefoot_button_hint hint{SUREFOOT_BUTTON_FIRST_OWN, SUREFOOT_HINT_FALLING, 1, 0.5, 2};
  surefoot_mode_definition definition = sized<surefoot_mode_definition>(
      {.holds_body_up = true,
       .name = "jet",
       .is_active = is_active,
       .move = move,
       .release = [](void* user_data) { ++static_cast<JetFixture*>(user_data)->releases; },
       .user_data = this,
       .state_size = sizeof full_tank,
       .initial_state = &full_tank,
       .hints = &hint,
       .hint_count = 1});
  surefoot_mode jet{};
  /// What else the mode does when it moves.
  std::function<void(surefoot_mode_tick&)> also = [](surefoot_mode_tick& /*tick*/) {};
  int releases = 0;
};

TEST(CModes, MoveACharacterAndRollBackWithItWithoutAllocating) {
  const JetFixture fixture;
  EXPECT_EQ(JetFixture::fuel_of(fixture.character), 0.5);
  fixture.step(fixture.thrust, 16);
  EXPECT_OK(surefoot_character_set_settings(fixture.character, &fixture.settings));
  EXPECT_EQ(fixture.mode_name(), "jet");
  EXPECT_TRUE(fixture.state().supported);
  EXPECT_NEAR(fixture.state().position.y, 0.5, 0.01);
  fixture.save();
  fixture.step(fixture.thrust, 32);
  const Vec3 end = vec3(fixture.state().position);
  EXPECT_EQ(fixture.mode_name(), "air");

  EXPECT_OK(surefoot_character_restore(fixture.character, fixture.snapshot));
  EXPECT_EQ(JetFixture::fuel_of(fixture.character), 0.25);
  const std::size_t before = allocation_count();
  fixture.step(fixture.thrust, 32);
  EXPECT_EQ(allocation_count(), before);
  EXPECT_EQ(vec3(fixture.state().position), end);
}

TEST(CModes, MoveAGamesPlayer) {
  JetFixture fixture;
  const surefoot_game_state game = fixture.game_state();
  fixture.also = [&](const surefoot_mode_tick& tick) {
    EXPECT_TRUE(tick.world.id == game.world.id && tick.character.id == game.player.id);
  };
  fixture.save();
  for (int tick = 0; tick < 16; ++tick) EXPECT_OK(surefoot_game_tick(fixture.game, &fixture.thrust));
  EXPECT_EQ(name_from(surefoot_character_get_mode_name, game.player), "jet");
  EXPECT_EQ(JetFixture::fuel_of(game.player), 0.25);
  EXPECT_OK(surefoot_game_restore(fixture.game, fixture.snapshot));
  EXPECT_EQ(JetFixture::fuel_of(game.player), 0.5);
}

TEST(CModes, LastUntilTheirLastUserIsDestroyed) {
  JetFixture fixture;
  surefoot_game clone{};
  EXPECT_OK(surefoot_game_clone(fixture.game, &clone));
  EXPECT_OK(surefoot_mode_destroy(fixture.jet));
  EXPECT_OK(surefoot_level_destroy(fixture.level));
  EXPECT_OK(surefoot_game_destroy(fixture.game));
  fixture.step(fixture.thrust);
  EXPECT_EQ(fixture.mode_name(), "jet");
  EXPECT_OK(surefoot_character_set_modes(fixture.character, nullptr, 0));
  EXPECT_NE(fixture.mode_name(), "jet");
  EXPECT_OK(surefoot_game_tick(clone, &fixture.thrust));
  EXPECT_EQ(fixture.releases, 0);
  EXPECT_OK(surefoot_game_destroy(clone));
  EXPECT_EQ(fixture.releases, 1);
}

TEST(CModes, ThatAskForNanChangeNothingAndAreNamed) {
  JetFixture fixture;
  const auto jump = sized<surefoot_input>({.jump = true});
  fixture.step(jump);
  EXPECT_OK(surefoot_game_tick(fixture.game, &jump));
  const auto shown = [&] {
    surefoot_hash hash{};
    EXPECT_OK(surefoot_game_get_hash(fixture.game, &hash));
    return std::vector<double>{fixture.state().position.y, JetFixture::fuel_of(fixture.character), 1.0 * hash.player,
                               1.0 * hash.progress, 1.0 * hash.movers};
  };
  const std::vector<double> before = shown();

  fixture.also = [](surefoot_mode_tick& tick) { tick.request.drive.velocity.x = not_a_number; };
  EXPECT_EQ(surefoot_character_step(fixture.character, fixture.world, &fixture.thrust, CFixture::dt, fixture.scratch),
            SUREFOOT_ERROR_VALUE);
  EXPECT_STREQ(surefoot_error_text(),
               "surefoot_character_step: mode \"jet\": request.drive.velocity: must be finite, and at most 1e15");
  fixture.also = [](surefoot_mode_tick& tick) { tick.request.gravity = not_a_number; };
  EXPECT_EQ(surefoot_game_tick(fixture.game, &fixture.thrust), SUREFOOT_ERROR_VALUE);
  EXPECT_STREQ(surefoot_error_text(),
               "surefoot_game_tick: mode \"jet\": request.gravity: must be finite and not negative");
  EXPECT_EQ(shown(), before);
  fixture.step(jump);
  EXPECT_OK(surefoot_game_tick(fixture.game, &jump));
}

TEST(CModes, CanChangeAndDestroyNothingFromACallback) {
  JetFixture fixture;
  std::vector<surefoot_status> statuses;
  fixture.also = [&](const surefoot_mode_tick& tick) {
    statuses = {surefoot_character_destroy(fixture.character),
                surefoot_character_set_modes(fixture.character, nullptr, 0),
                surefoot_world_destroy(fixture.world),
                surefoot_scratch_destroy(fixture.scratch),
                surefoot_game_tick(fixture.game, tick.input),
                surefoot_character_step(tick.character, tick.world, tick.input, tick.dt, fixture.scratch)};
  };
  fixture.step(fixture.thrust);
  EXPECT_EQ(statuses, std::vector(6, SUREFOOT_ERROR_READ_ONLY));
  EXPECT_OK(surefoot_world_next_tick(fixture.world));
}

TEST(CModes, SeeButtonsVolumesAndMovingSolids) {
  JetFixture fixture;
  const surefoot_box puddle{{2, 0.2, 2}};
  for (int added = 0; added < 10; ++added) {
    EXPECT_OK(surefoot_world_add_volume(fixture.world, SUREFOOT_VOLUME_WATER, &puddle, nullptr, nullptr, nullptr));
  }
  const surefoot_transform aside{.position = {0, 0, 0.25}};
  EXPECT_OK(surefoot_world_move_to(fixture.world, fixture.floor, &aside));
  surefoot_mode_tick seen{};
  surefoot_vec3 carried{};
  surefoot_volume_box box{};
  size_t count = 0;
  std::vector<surefoot_status> statuses;
  fixture.also = [&](const surefoot_mode_tick& tick) {
    seen = tick;
    statuses = {surefoot_mode_tick_get_carried(&tick, &fixture.floor, {1, 0, 0}, &carried),
                surefoot_mode_tick_get_touched(&tick, SUREFOOT_VOLUME_WATER, 0, &box, 1, &count),
                surefoot_mode_tick_get_carried(nullptr, &fixture.floor, {}, &carried),
                surefoot_mode_tick_get_carried(&tick, nullptr, {}, &carried),
                surefoot_mode_tick_get_carried(&tick, &fixture.floor, {not_a_number, 0, 0}, &carried),
                surefoot_mode_tick_get_touched(&tick, SUREFOOT_VOLUME_WATER, not_a_number, &box, 1, &count),
                surefoot_mode_tick_get_touched(&seen, SUREFOOT_VOLUME_WATER, 0, &box, 1, &count)};
  };
  fixture.step({.crouch = true, .move = {3, 1, 0}, .buttons = 1});
  EXPECT_EQ(statuses, (std::vector{SUREFOOT_OK, SUREFOOT_OK, SUREFOOT_ERROR_NULL, SUREFOOT_ERROR_NULL,
                                   SUREFOOT_ERROR_VALUE, SUREFOOT_ERROR_VALUE, SUREFOOT_ERROR_STALE}));
  EXPECT_EQ(seen.pressed, 1U << SUREFOOT_BUTTON_CROUCH | 1U << SUREFOOT_BUTTON_FIRST_OWN);
  EXPECT_EQ(vec3(seen.stick), (Vec3{1, 0, 0}));
  EXPECT_STREQ(seen.active_mode, "jet");
  EXPECT_EQ(vec3(carried), (Vec3{1, 0, 0.25}));
  EXPECT_EQ(count, 10U);
  EXPECT_EQ(vec3(box.half_size), (Vec3{1, 0.1, 1}));
  EXPECT_EQ(surefoot_mode_tick_get_carried(&seen, &fixture.floor, {}, &carried), SUREFOOT_ERROR_STALE);
}

TEST(CModes, GiveTheirHintsToThePlanner) {
  const JetFixture fixture;
  const std::vector<ButtonHint> hints = c_api::lookup(fixture.level).level.modes.at(0)->hints({});
  ASSERT_EQ(hints.size(), 1U);
  EXPECT_TRUE(hints[0].button == own_button(0) && hints[0].when == ButtonHint::When::falling);
  EXPECT_EQ((std::array{hints[0].hold_time, hints[0].cooldown}), (std::array{0.5, 2.0}));
}

TEST(CModes, AreRefusedWithTheFieldThatIsWrong) {
  JetFixture fixture;
  surefoot_mode large{};
  const auto error_for = [&](const char* name, size_t state_size, uint32_t button) {
    const surefoot_button_hint hint{.button = button, .count = 1};
    surefoot_mode_definition definition = fixture.definition;
    definition.name = name, definition.state_size = state_size, definition.initial_state = nullptr,
    definition.hints = &hint;
    return surefoot_mode_create(&definition, &large) == SUREFOOT_OK ? "" : surefoot_error_text();
  };
  EXPECT_STREQ(error_for("a b", 0, 0), "surefoot_mode_create: name: must be letters, digits and underscores");
  EXPECT_STREQ(error_for("large", 129, 0), "surefoot_mode_create: state_size: must be at most 128");
  EXPECT_STREQ(error_for("large", 0, 13), "surefoot_mode_create: hints.button: is not a surefoot_button");
  EXPECT_EQ(surefoot_mode_create(&fixture.definition, nullptr), SUREFOOT_ERROR_NULL);
  EXPECT_EQ(fixture.releases, 0);
  EXPECT_STREQ(error_for("large", 128, 0), "");

  for (const std::array<surefoot_mode, 2>& modes :
       {std::array{fixture.jet, fixture.jet}, std::array{fixture.jet, large}}) {
    EXPECT_EQ(surefoot_character_set_modes(fixture.character, modes.data(), modes.size()), SUREFOOT_ERROR_VALUE);
  }
  EXPECT_OK(surefoot_mode_destroy(large));
  float narrow = 0;
  EXPECT_EQ(surefoot_character_get_mode_state(fixture.character, "jet", &narrow, sizeof narrow), SUREFOOT_ERROR_VALUE);
  EXPECT_EQ(surefoot_character_get_mode_state(fixture.character, "large", nullptr, 0), SUREFOOT_ERROR_STALE);
  const auto ninth_button = sized<surefoot_input>({.buttons = 256});
  EXPECT_EQ(surefoot_game_tick(fixture.game, &ninth_button), SUREFOOT_ERROR_VALUE);
}

}  // namespace modes_test
}  // namespace surefoot::tests
