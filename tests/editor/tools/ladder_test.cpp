#include "editor/model/commands.hpp"
#include "editor/tools/tool_fixture.hpp"
#include "surefoot/game.hpp"

namespace surefoot::editor {
namespace ladder_test {

/// There is a tower 3 heights high, whose front is turned 30 degrees from the camera.
class Ladders : public ToolTest {
 protected:
  [[nodiscard]] Vec3 before_wall(double distance, double height) const {
    return at(0, height, 3) + out * ((1 + distance) * body);
  }

  void expect_on_the_wall(const Item& ladder) const {
    const Transform pose = transform_of(object(ladder));
    EXPECT_TRUE(is_near(rotate(pose.rotation, {0, 0, 1}), out, 1e-4));
    EXPECT_TRUE(is_near(pose.position, before_wall(0, 0), body / 50));
  }

  const Vec3 out = rotate(Rotation::from_degrees({0, 30, 0}), {0, 0, -1});
  const Item tower =
      add({.shape = BoxShape{Vec3{2, 3, 2} * body}, .position = at(0, 1.5, 3), .rotation = Vec3{0, 30, 0}});
};
INSTANTIATE_TEST_SUITE_P(Sizes, Ladders, all_scales(), testing::PrintToStringParamName());

TEST_P(Ladders, AreFittedToAWallFromItsFaceOrFromTheGroundBeforeIt) {
  for (const Vec3& place : {before_wall(0, 1), before_wall(0, 2.99), before_wall(0.6, 0)}) {
    ASSERT_FALSE(tools.add_prefab(Prefab::ladder, place));
    expect_on_the_wall(selection().front());
    EXPECT_NEAR(std::get<BoxShape>(object(selection().front()).shape).size.y, 3 * body, body / 100);
    document.undo();
  }
}

TEST_P(Ladders, TakeThePlayerToTheTopOfTheWall) {
  ASSERT_FALSE(tools.add_prefab(Prefab::ladder, before_wall(0, 1)));
  edit(SetPlayer{{.position = before_wall(0.5, 0)}});
  Game game = Game::start(level()).value();
  PlayerInput push;
  push.move = -out;
  const auto is_on_top = [&] { return game.player().grounded && game.player().position.y > at(0, 2.9, 0).y; };
  for (int tick = 0; tick < 400 && !is_on_top(); ++tick) game.tick(push);
  EXPECT_TRUE(is_on_top());
}

TEST_P(Ladders, StandFreeInTheOpenAndTurnToAWallThatTheyAreDraggedOnto) {
  ASSERT_FALSE(tools.add_prefab(Prefab::ladder, at(2, 0, -1)));
  const Item ladder = selection().front();
  EXPECT_FALSE(object(ladder).rotation);
  const std::string before = text();
  drag(at(2, 0, -1), before_wall(0, 1.5));
  expect_on_the_wall(ladder);
  document.undo();
  EXPECT_EQ(text(), before);
}

}  // namespace ladder_test
}  // namespace surefoot::editor
