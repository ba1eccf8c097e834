#include "editor/scene/start_keeper.hpp"

#include <gtest/gtest.h>

#include "editor/model/commands.hpp"
#include "surefoot/game.hpp"

namespace surefoot::editor {
namespace start_keeper_test {

class Start : public testing::Test {
 protected:
  static Level without_start() {
    Level level = new_level("a.level.json");
    level.player = {};
    level.objects[0].position = Vec3{100, 2, 100};
    return level;
  }

  Vec3 shown() {
    scene.sync(document);
    return scene.spawn();
  }
  [[nodiscard]] std::string text() const { return level_text(document.level()).value(); }

  EditorDocument document{without_start()};
  EditorScene scene;
  StartKeeper keeper{document, scene};
};

TEST_F(Start, StaysWhereItWasShownAsItIsWalledIn) {
  const Vec3 first = shown();
  const double facing = scene.spawn_facing();
  const std::string opened = text();
  for (const Vec3& side : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
    const LevelObject wall{.shape = BoxShape{{side.x == 0 ? 3 : 0.2, 6, side.z == 0 ? 3 : 0.2}},
                           .position = first + side};
    ASSERT_FALSE(document.apply("Add", {Splice<LevelObject>{1, 0, {wall}}}));
    EXPECT_LT(length(shown() - first), 1e-3);
  }
  EXPECT_NEAR(scene.spawn_facing(), facing, 0.1);
  EXPECT_LT(length(Game::start(document.level()).value().player().position - first), 0.02);
  const std::string walled = text();
  for (int i = 0; i < 4; ++i) ASSERT_TRUE(document.undo());
  EXPECT_EQ(text(), opened);
  for (int i = 0; i < 4; ++i) ASSERT_TRUE(document.redo());
  EXPECT_EQ(text(), walled);
}

TEST_F(Start, IsStoredByADragOnlyIfThatChangesTheLevel) {
  const Vec3 first = shown();
  for (const double end : {100.0, 110.0}) {
    EXPECT_FALSE(document.level().player.position);
    document.begin_transaction("Move");
    for (const double x : {105.0, end}) ASSERT_FALSE(document.apply("Move", {SetPose{0, Vec3{x, 2, 100}}}));
    document.commit_transaction();
  }
  EXPECT_LT(length(document.level().player.position.value() - first), 1e-3);
}

TEST_F(Start, CanBeMovedAndCleared) {
  ASSERT_FALSE(document.apply("Move", {SetPlayer{{.position = Vec3{110, 2, 110}}}}));
  EXPECT_EQ(document.level().player.position, (Vec3{110, 2, 110}));
  ASSERT_FALSE(document.apply("Clear", {SetPlayer{}}));
  EXPECT_FALSE(document.level().player.position);
}

TEST_F(Start, StaysOnGroundThatIsSculptedUnderIt) {
  ASSERT_FALSE(document.apply("Move", {SetPlayer{{.position = Vec3{110, 2, 110}}}}));
  const std::string flat = text();
  const auto raise = [&](const Vec3& at) {
    return document.apply("Raise", {SpliceStrokes{0, {0, 0, {{Brush::raise, at, {}, 4, 3, 0.5}}}}});
  };
  ASSERT_FALSE(raise({30, 0, 30}));
  EXPECT_EQ(shown(), (Vec3{110, 2, 110}));
  ASSERT_FALSE(raise({10, 0, 10}));
  EXPECT_EQ(shown(), (Vec3{110, 5, 110}));
  while (document.undo_name() == "Raise") document.undo();
  EXPECT_EQ(text(), flat);
}

}  // namespace start_keeper_test
}  // namespace surefoot::editor
