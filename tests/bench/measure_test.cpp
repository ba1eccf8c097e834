#include <gtest/gtest.h>

#include <array>

#include "bench/report.hpp"
#include "scenes/builders.hpp"

namespace surefoot::bench {
namespace {

constexpr int rounds = 2;
constexpr double free_run = 5.0 * rounds * ticks_per_round / tick_rate;

/// Our library against itself.
std::vector<StepFigures> measure_twice(const scenes::Scene& scene, const Course& course) {
  const std::array stages{surefoot_library.load(scene).value(), surefoot_library.load(scene).value()};
  return measure_steps(stages, course, rounds);
}

TEST(Timing, HasTheMeanAndTheNearestRanks) {
  std::vector<double> samples;
  for (int sample = 200; sample >= 1; --sample) samples.push_back(sample);
  const Timing timing = summarise(samples);
  EXPECT_EQ(timing.mean, 100.5);
  EXPECT_EQ(timing.median, 100);
  EXPECT_EQ(timing.percentile_99, 198);
}

TEST(StepMeasure, CountsFullSpeedOnOpenGround) {
  const Course course{{{0, 0, 0}, {1, 0, 0}}, {{-60, -1, -60}, {60, 0, 60}}};
  const StepFigures figures = measure_twice(scenes::flat_ground(), course)[0];
  EXPECT_NEAR(figures.distance, 2 * free_run, 1e-3);
  EXPECT_EQ(figures.grounded, 1);
  EXPECT_EQ(figures.respawns, 0);
  EXPECT_GT(figures.timing.mean, 0);
}

TEST(StepMeasure, DoesNotCountARespawnAsDistance) {
  const Course course{{{0, 0, 0}}, {{-1, -1, -1}, {1, 0, 1}}};
  const StepFigures figures = measure_twice(scenes::flat_ground(), course)[0];
  EXPECT_GT(figures.respawns, 0);
  EXPECT_NEAR(figures.distance, free_run, 1e-3);
}

TEST(StepMeasure, GivesEveryLibraryTheSameWork) {
  const scenes::Scene scene = scenes::flat_ground(4) + scenes::block({-1, 0, -1}, {1, 2, 1});
  const std::vector<StepFigures> figures = measure_twice(scene, plan_course(scene, 30).value());
  EXPECT_LT(figures[0].distance, 30 * free_run);
  EXPECT_EQ(figures[0].distance, figures[1].distance);
  EXPECT_EQ(figures[0].respawns, figures[1].respawns);
}

TEST(Report, HasRatiosAboveOneInOurFavour) {
  const std::array<Library, 2> libraries{{{"peer"}, surefoot_library}};
  const std::array<StepFigures, 2> figures{{{{8, 5, 30}, 100}, {{2, 1, 10}, 125}}};
  EXPECT_EQ(to_json(report_steps("keep", libraries, figures).comparisons), R"([
  {
    "name": "step/keep",
    "peer": "peer",
    "ratio": 4.0,
    "median_ratio": 5.0,
    "p99_ratio": 3.0,
    "distance_ratio": 1.25
  }
]
)");
}

TEST(Report, HasNoRatiosForAPeerAlone) {
  const Report report = report_steps("keep", std::array<Library, 1>{{{"peer"}}}, std::array<StepFigures, 1>{});
  EXPECT_NE(report.table.find("peer"), std::string::npos);
  EXPECT_TRUE(report.comparisons.empty());
}

}  // namespace
}  // namespace surefoot::bench
