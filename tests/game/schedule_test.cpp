#include <gtest/gtest.h>

#include <functional>
#include <random>
#include <type_traits>

#include "game/levels.hpp"
#include "support/allocations.hpp"
#include "surefoot/game_loop.hpp"
#include "surefoot/phases.hpp"
#include "surefoot/trace.hpp"

namespace surefoot::tests {
namespace schedule_test {

template <class T>
concept Ticks = requires(T& it) {
  it.tick(PlayerInput{});
};
template <class T>
concept MovesObjects = requires(T& it) {
  it.move_to(0, Vec3{});
};
template <class T>
concept PushesThePlayer = requires(T& it) {
  it.set_velocity(Vec3{});
};
template <class T>
concept ShowsThePath = requires(T& it) {
  it.legs();
};
template <class T>
concept ShowsEvents = requires(T& it) {
  it.events();
};
template <class T>
constexpr int powers = MovesObjects<T> + PushesThePlayer<T> + ShowsThePath<T> + ShowsEvents<T>;
template <class T>
constexpr bool is_made_only_by_a_tick = !std::is_default_constructible_v<T> && !std::is_move_constructible_v<T> &&
                                        !std::is_constructible_v<T, const Game&, GameData&>;

// The frame loop and the hooks see a game that they cannot tick, and that has no other way to move anything.
using Shown = std::remove_reference_t<decltype(std::declval<GameLoop&>().game())>;
static_assert(Ticks<Game> && !Ticks<Shown> && !Ticks<GameLoop> && powers<Game> == 0 && powers<GameLoop> == 0);
static_assert(std::is_same_v<decltype(std::declval<RulePhase&>().game()), const Game&>);
static_assert(std::is_same_v<decltype(std::declval<Game&>().player()), const CharacterState&>);
static_assert(std::is_same_v<decltype(std::declval<Game&>().world()), const World&>);
// Each phase has its own power and no other.
static_assert(powers<InputPhase> == 0);
static_assert(MovesObjects<MoverPhase> && powers<MoverPhase> == 1);
static_assert(PushesThePlayer<CharacterPhase> && powers<CharacterPhase> == 1);
static_assert(ShowsThePath<SensorPhase> && powers<SensorPhase> == 1);
static_assert(ShowsEvents<RulePhase> && powers<RulePhase> == 1);
static_assert(is_made_only_by_a_tick<InputPhase> && is_made_only_by_a_tick<MoverPhase> &&
              is_made_only_by_a_tick<CharacterPhase> && is_made_only_by_a_tick<SensorPhase> &&
              is_made_only_by_a_tick<RulePhase>);

constexpr std::uint64_t last_tick = 720;

const Level& ferry_level() {
  static const Level level = load_level(EXAMPLES "/ferry.level.json").value();
  return level;
}

PlayerInput recorded(std::uint64_t tick) {
  static const std::vector<InputRow> rows = load_inputs(EXAMPLES "/ferry.input.csv").value();
  return input_at(rows, tick);
}

Game ferry() { return Game::start(ferry_level()).value(); }

/// Numbers in a trace read back exactly, so equal rows are equal bits.
std::string play_row(Game& game) {
  const TickResult result = game.tick(recorded(game.ticks() + 1));
  return trace_row(game, result.events);
}

Words trace_of(Game game) {
  Words rows;
  while (game.ticks() < last_tick) rows.push_back(play_row(game));
  return rows;
}

struct Replay : GameHooks {
  void on_input(InputPhase& phase) override { phase.input() = recorded(phase.tick()); }
  void on_rules(RulePhase& phase) override {
    if (phase.tick() <= last_tick) phase.game().save(states.emplace_back());
  }

  std::vector<Snapshot> states;
};

std::vector<Snapshot> states_at(const std::function<double()>& frame_seconds) {
  Replay replay;
  GameLoop loop(ferry(), &replay);
  while (loop.game().ticks() < last_tick) loop.advance(frame_seconds());
  return replay.states;
}

TEST(TheFerryExample, IsPlayedToItsGoal) {
  Game game = ferry();
  Words events;
  while (game.ticks() < last_tick) {
    for (const std::string& event : play(game, 1, recorded(game.ticks() + 1))) events.push_back(event);
  }
  EXPECT_EQ(events, Words({"pickup:carrot", "pickup:key", "near_miss:rock", "checkpoint:flag", "use:gate",
                           "enter:gangway", "exit:gangway", "pickup:cheese", "swap:mouse", "goal:burrow"}));
  EXPECT_EQ(game.score(), 80);
}

TEST(AGame, GivesTheSameBitsAtAnyFrameRate) {
  Replay direct;
  for (Game game = ferry(); game.ticks() < last_tick;) game.tick({}, direct);
  ASSERT_FALSE(direct.states.front() == direct.states.back());
  for (const double rate : {20, 60, 144}) EXPECT_TRUE(states_at([&] { return 1 / rate; }) == direct.states) << rate;
  std::mt19937 random(3);
  EXPECT_TRUE(states_at([&] { return random() % 50 == 0 ? 2 : static_cast<double>(random() % 400) / 1e4; }) ==
              direct.states);
}

TEST(AGame, GivesTheSameBitsWhenRolledBackAndReplayed) {
  const Words wanted = trace_of(ferry());
  Game game = ferry();
  Snapshot snapshot;
  std::mt19937 random(5);
  while (game.ticks() < last_tick) {
    game.save(snapshot);
    const Vec3 way{static_cast<double>(random() % 3) - 0.8, 0, static_cast<double>(random() % 3) - 1};
    play(game, static_cast<int>(random() % 40), {{.move = way, .jump = random() % 2 == 0}, random() % 2 == 0});
    ASSERT_TRUE(game.restore(snapshot));
    const std::string& row = wanted[game.ticks()];
    ASSERT_EQ(play_row(game), row);
  }
}

TEST(ASnapshot, PutsTheSolidsBackInAnyGameOfItsLevel) {
  Game game = ferry();
  while (game.ticks() < 450) play_row(game);
  Snapshot snapshot;
  game.save(snapshot);
  Game other = ferry();
  ASSERT_TRUE(other.restore(Snapshot(snapshot)));
  const ObjectId ground = other.player().ground.object;
  EXPECT_EQ(other.name_of(ground), "ferry");
  EXPECT_EQ(other.world().find(ground)->transform, game.world().find(ground)->transform);
  EXPECT_EQ(other.player_pose(0.5), game.player_pose(0.5));
  EXPECT_EQ(trace_of(std::move(other)), trace_of(std::move(game)));
}

TEST(ASnapshot, ThatIsEmptyOrOfAnotherLevelIsRefused) {
  Game game = ferry();
  Snapshot snapshot;
  EXPECT_FALSE(game.restore(snapshot));
  Game::start({})->save(snapshot);
  EXPECT_FALSE(game.restore(snapshot));
}

TEST(AGame, TicksSavesAndRestoresWithoutAllocating) {
  Game game = ferry();
  Snapshot snapshot;
  game.save(snapshot);
  std::ignore = recorded(1);
  const std::size_t before = allocation_count();
  while (game.ticks() < last_tick) {
    game.tick(recorded(game.ticks() + 1));
    game.save(snapshot);
    game.tick(east);
    game.restore(snapshot);
  }
  EXPECT_EQ(allocation_count(), before);
}

TEST(ARefusedTick, ChangesNothing) {
  Game game = ferry();
  Snapshot before;
  Snapshot after;
  game.save(before);
  EXPECT_EQ(game.tick({{.facing = infinity}}).status, StepStatus::bad_argument);
  game.save(after);
  EXPECT_TRUE(before == after);
}

TEST(ALook, NeverChangesATrace) {
  Level level = ferry_level();
  for (LevelObject& object : level.objects) object.look = LevelLook{ModelShape{"absent.glb"}, Vec3{9, 9, 9}, false};
  EXPECT_EQ(trace_of(Game::start(level).value()), trace_of(ferry()));
}

TEST(AGameLoop, KeepsAPressThatIsShorterThanATick) {
  GameLoop loop(ferry());
  loop.gather({{.jump = true}});
  EXPECT_EQ(loop.advance(0.001).ticks, 0);
  loop.gather({});
  const GameFrame frame = loop.advance(0.02);
  ASSERT_EQ(frame.events.size(), 1);
  EXPECT_EQ(frame.events[0].type, GameEventType::jumped);
}

TEST(AGameLoop, DrawsBetweenTicksAndDropsAStall) {
  GameLoop loop(yard_with(box("it", "1, 1, 1", "0, 8, 0", R"("motion": {"velocity": [64, 0, 0]})")));
  loop.gather(east);
  const GameFrame frame = loop.advance(2.25 / 64);
  EXPECT_NEAR(frame.player.position.x, 1.25 * 4 / 64, 1e-9);
  EXPECT_EQ(loop.game().pose_of(1, frame.fraction).position.x, 1.25);
  EXPECT_EQ(loop.advance(3600).ticks, 16);
}

TEST(Hooks, PoseASolidThatCarriesThePlayerAndIsInSnapshots) {
  struct : GameHooks {
    void on_movers(MoverPhase& phase) override {
      EXPECT_FALSE(phase.move_to(1, {static_cast<double>(phase.tick()) / 16, 0, 0}));
      EXPECT_TRUE(phase.move_to(0, {}));
    }
  } hooks;
  Game game = yard_with(box("raft", "2, 0.1, 2", "0, 0, 0", R"("motion": {"type": "posed"})"));
  Snapshot start;
  game.save(start);
  for (int tick = 0; tick < 64; ++tick) game.tick({}, hooks);
  EXPECT_NEAR(game.player().position.x, 4, 1e-6);
  game.restore(start);
  EXPECT_EQ(game.world().find(game.player().ground.object)->transform.position, Vec3{});
}

TEST(Hooks, LaunchThePlayerAndAddRulesOfTheirOwn) {
  struct : GameHooks {
    void on_characters(CharacterPhase& phase) override {
      EXPECT_FALSE(phase.set_up({}));
      EXPECT_TRUE(phase.set_velocity({0, 64, 0}));
    }
    void on_sensors(SensorPhase& phase) override { EXPECT_GT(phase.legs().back().to.y, 0.9); }
    void on_rules(RulePhase& phase) override {
      for (const GameEvent& event : phase.events()) phase.add_points(event.name == "star" ? 7 : 0);
      EXPECT_FALSE(phase.open(1));
      EXPECT_TRUE(phase.set_spawn({3, 0, 0}) && phase.swap_to("mouse"));
      phase.respawn();
    }
  } hooks;
  Game game = yard_with(ball("star", "pickup", "0, 2.5, 0"));
  EXPECT_EQ(game.tick({}, hooks).events.size(), 3);
  EXPECT_EQ(game.score(), 7);
  EXPECT_EQ(game.player().position.x, 3);
  EXPECT_EQ(game.character(), "mouse");
}

}  // namespace schedule_test
}  // namespace surefoot::tests
