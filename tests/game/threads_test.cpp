#include <gtest/gtest.h>

#include <array>
#include <thread>
#include <utility>

#include "game/levels.hpp"

namespace surefoot::tests {
namespace threads_test {

/// A lift, a fan, and a door that opens as the player runs east and shuts by itself.
Game machines() {
  return yard_with(box("lift", "1, 1, 1", "0, 3, 5", R"("motion": {"velocity": [0, 1, 0]})") + ',' +
                       box("fan", "3, 0.1, 1", "0, 3, 9", R"("motion": {"spin": [0, 100, 0]})") + ',' +
                       box("door", "1, 1, 1", "0, 3, -5",
                           R"("motion": {"type": "slide", "offset": [2, 0, 0], "time": 0.2, "close_after": 0.2})") +
                       ',' + ball("plate", "trigger", "1, 1, 0"),
                   R"({"on": "enter", "object": "plate", "open": "door"})");
}

std::vector<Transform> poses_in(const World& world) {
  std::vector<Transform> poses;
  for (const ObjectId id : world.objects()) poses.push_back(world.find(id)->transform);
  return poses;
}

TEST(ARestore, PutsTheKinematicObjectsBackItselfFromAnyTickToAnyOther) {
  Game game = machines();
  const World& world = game.world();
  std::vector<Snapshot> snapshots(70);
  std::vector<std::vector<Transform>> poses;
  for (Snapshot& snapshot : snapshots) {
    game.save(snapshot);
    poses.push_back(poses_in(world));
    game.tick(east);
  }
  for (const Snapshot& from : snapshots) {
    for (std::size_t to = 0; to < snapshots.size(); ++to) {
      game.restore(from);
      game.tick(east);
      game.restore(snapshots[to]);
      ASSERT_TRUE(poses_in(world) == poses[to]) << to;
    }
  }
}

TEST(AGame, IsReadAndClonedByManyThreadsJustAfterARestore) {
  Game game = machines();
  play(game, 20, east);
  const std::vector<Transform> wanted = poses_in(game.world());
  Snapshot snapshot;
  game.save(snapshot);
  for (int round = 0; round < 20; ++round) {
    play(game, 5, east);
    game.restore(snapshot);
    std::array<std::jthread, 4> readers;
    for (std::jthread& reader : readers) {
      reader = std::jthread([&wanted, &shared = std::as_const(game)] {
        EXPECT_TRUE(poses_in(shared.world()) == wanted);
        EXPECT_TRUE(poses_in(shared.clone().world()) == wanted);
      });
    }
  }
}

}  // namespace threads_test
}  // namespace surefoot::tests
