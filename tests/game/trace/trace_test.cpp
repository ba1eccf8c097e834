#include "surefoot/trace.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace surefoot {
namespace trace_test {

TEST(ATrace, StartsWithThePlayerAsPlaced) {
  const Game game = Game::start({.player = {.position = Vec3{1, 2.5, -0.0}, .velocity = Vec3{0, -3, 0.1}}}).value();
  EXPECT_EQ(
      trace_header() + trace_row(game),
      "tick,x,y,z,vx,vy,vz,grounded,height,foot_drop,facing,score,mode,events\n0,1,2.5,0,0,-3,0.1,0,1.8,0,0,0,air,\n");
}

TEST(ATrace, JoinsEventsInOrder) {
  const std::vector<GameEvent> events{{GameEventType::landed, 0, 0, "floor"}, {GameEventType::hit, 0, 1, "rock"}};
  EXPECT_TRUE(trace_row(Game::start({}).value(), events).ends_with(",landed|hit:rock\n"));
}

TEST(ATrace, QuotesANameThatHoldsACommaOrAQuote) {
  const std::vector<GameEvent> events{{GameEventType::enter, 0, 0, R"(a, "b")"}};
  EXPECT_TRUE(trace_row(Game::start({}).value(), events).ends_with(",\"enter:a, \"\"b\"\"\"\n"));
}

TEST(ATrace, ReadsBackExactly) {
  Game game = Game::start({.tick_rate = 60, .player = {.position = Vec3{1e5 / 3, 0.1, -1e-9}}}).value();
  for (int tick = 1; tick <= 50; ++tick) {
    game.tick({{.move = {0.3, 0, 0.7}}});
    std::istringstream row(trace_row(game));
    std::vector<double> numbers;
    for (std::string cell; numbers.size() < 7 && std::getline(row, cell, ',');) numbers.push_back(std::stod(cell));
    ASSERT_EQ(numbers[0], tick);
    ASSERT_EQ((Vec3{numbers[1], numbers[2], numbers[3]}), game.player().position);
    ASSERT_EQ((Vec3{numbers[4], numbers[5], numbers[6]}), game.player().velocity);
  }
}

}  // namespace trace_test
}  // namespace surefoot
