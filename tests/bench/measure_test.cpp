#include <gtest/gtest.h>

#include <array>

#include "bench/build_measure.hpp"
#include "bench/chart.hpp"
#include "bench/page.hpp"
#include "bench/query_measure.hpp"
#include "bench/step_measure.hpp"
#include "bench/tables.hpp"
#include "scenes/builders.hpp"

namespace surefoot::bench {
namespace measure_test {

Figures after_rounds(Trial& trial, int rounds) {
  for (int round = 0; round < rounds; ++round) trial.play_round();
  return trial.figures();
}

Figures measure_steps(const Subject& subject, const Course& course, const StepPlan& plan = {},
                      Threads threads = Threads::one) {
  auto stage = surefoot_setup(threads).load(subject).value();
  return after_rounds(*step_trial(std::move(stage), std::make_shared<Subject>(subject), course, plan), 4);
}

Figures measure_queries(const Subject& subject, const Course& course, QueryKind kind) {
  return after_rounds(
      *query_trial(surefoot_setup().load(subject).value(), course, kind, runner_settings(), Clock::thread), 1);
}

double counted(const Figures& figures, std::string_view heading) {
  for (const Count& count : figures.counts) {
    if (count.heading == heading) return count.value;
  }
  ADD_FAILURE() << "nothing is counted under " << heading;
  return 0;
}

/// It counts its rounds, and always takes the same time.
struct SteadyTrial : Trial {
  explicit SteadyTrial(double mean) : microseconds(mean) {}
  void play_round() override { ++rounds; }
  [[nodiscard]] Figures figures() const override { return {{microseconds}, {{"rounds", rounds}}}; }

  double microseconds;
  double rounds = 0;
};

std::vector<Standing> standings_with_distance(double theirs) {
  return {{"peer", "", {{8, 5, 30}, {{"m/s", theirs, "distance", 0.1}}}},
          {"surefoot", "", {{2, 1, 10}, {{"m/s", 5, "distance", 0.1}}}}};
}

TEST(Timing, HasTheMeanAndTheNearestRanks) {
  std::vector<double> samples;
  for (int sample = 200; sample >= 1; --sample) samples.push_back(sample);
  const Timing timing = summarise(samples);
  EXPECT_EQ(timing.mean, 100.5);
  EXPECT_EQ(timing.median, 100);
  EXPECT_EQ(timing.percentile_99, 198);
}

TEST(Timing, ChargesEachCallItsShareOfTheOverhead) {
  Stopwatch stopwatch;
  stopwatch.time_each(
      4, [](std::size_t) {}, 4e12);
  EXPECT_NEAR(stopwatch.timing().mean, 1e12, 1e9);
  EXPECT_NEAR(stopwatch.timing().median, 1e12, 1e9);
}

TEST(StepMeasure, CountsFullSpeedOnOpenGround) {
  const Figures figures =
      measure_steps({scenes::flat_ground()}, {{{0, 0, 0}, {1, 0, 0}}, {{-60, -1, -60}, {60, 0, 60}}});
  EXPECT_NEAR(counted(figures, "m/s"), 5, 1e-3);
  EXPECT_EQ(counted(figures, "grounded %"), 100);
  EXPECT_EQ(counted(figures, "respawns"), 0);
  EXPECT_GT(figures.timing.mean, 0);
}

TEST(StepMeasure, DoesNotCountARespawnAsDistance) {
  const Figures figures = measure_steps({scenes::flat_ground()}, {{{0, 0, 0}}, {{-1, -1, -1}, {1, 0, 1}}});
  EXPECT_GT(counted(figures, "respawns"), 0);
  EXPECT_NEAR(counted(figures, "m/s"), 5, 1e-3);
}

TEST(StepMeasure, GivesTheSameWorkToOneThreadAndTwo) {
  for (const Company company : {Company::ghosts, Company::blocking}) {
    Subject subject = crowd_on_floor(40);
    subject.company = company;
    const Course course = plan_course(subject.scene, 40, company).value();
    const double speed = counted(measure_steps(subject, course), "m/s");
    EXPECT_LT(speed, 5);
    EXPECT_EQ(counted(measure_steps(subject, course, {.by_tick = true}, Threads::two), "m/s"), speed);
  }
}

TEST(StepMeasure, LetsACrowdGetInItsOwnWay) {
  Subject subject = crowd_on_floor(40);
  const Course course = plan_course(subject.scene, 40, Company::blocking).value();
  const double blocked = counted(measure_steps(subject, course), "m/s");
  subject.company = Company::ghosts;
  EXPECT_LT(blocked, 0.95 * counted(measure_steps(subject, course), "m/s"));
}

TEST(StepMeasure, MovesThePlatforms) {
  const Subject conveyor{scenes::flat_ground(), {{.travel = {30, 0, 0}, .period = 3}}};
  EXPECT_GT(counted(measure_steps(conveyor, {{{0, 0, 0}}, {{-60, -1, -60}, {60, 0, 60}}}), "m/s"), 10);
}

TEST(QueryMeasure, CountsTheHitsThatTheGeometryGives) {
  const Subject floor{scenes::flat_ground()};
  const Course course{{{0, 0.05, 0}}};
  // A short cast must go more than 30 degrees down, a long one at all, and a ray 1.9 degrees.
  EXPECT_NEAR(counted(measure_queries(floor, course, QueryKind::short_cast), "hits %"), 100.0 * 60 / 180, 3);
  EXPECT_NEAR(counted(measure_queries(floor, course, QueryKind::long_cast), "hits %"), 50, 5);
  EXPECT_NEAR(counted(measure_queries(floor, course, QueryKind::ray), "hits %"), 100 * 18.1 / 30, 2);
  EXPECT_EQ(counted(measure_queries(floor, {{{0, 99, 0}}}, QueryKind::ray), "free m"), 50);
}

TEST(BuildMeasure, CountsTheBytesOfEachTriangle) {
  const auto subject = std::make_shared<Subject>(Subject{scenes::terrain_hills({.cells = 10, .boxes = 0})});
  const Figures figures = after_rounds(*build_trial(surefoot_setup(), subject, Clock::wall).value(), 1);
  EXPECT_EQ(counted(figures, "bytes/triangle"),
            static_cast<double>(subject->scene.solids[0].terrain->memory_bytes()) / 200);
}

TEST(TerrainHills, ListTheTrianglesThatTheTerrainHas) {
  const scenes::Solid land = scenes::terrain_hills({.cells = 3, .boxes = 0}).solids[0];
  const auto& [vertices, triangles] = std::get<scenes::TriangleList>(land.shape);
  for (std::uint32_t index = 0; index < triangles.size(); ++index) {
    const auto [a, b, c] = land.terrain->triangle(index).value();
    EXPECT_EQ(a + b + c, vertices[triangles[index][0]] + vertices[triangles[index][1]] + vertices[triangles[index][2]]);
  }
}

TEST(Contest, CountsOnlyTheFastestSetupOfEachPeer) {
  std::vector<Entrant> entrants;
  entrants.push_back({"surefoot", "", std::make_unique<SteadyTrial>(1)});
  for (const double mean : {9, 3, 3}) entrants.push_back({"peer", "", std::make_unique<SteadyTrial>(mean)});
  const std::vector<Standing> standings = run_contest(std::move(entrants), 5);
  EXPECT_EQ(counted(standings[1].figures, "rounds"), 1);
  EXPECT_EQ(counted(standings[2].figures, "rounds"), 5);
  const std::vector<Comparison> comparisons = compare("ray/keep", {}, standings);
  ASSERT_EQ(comparisons.size(), 1);
  EXPECT_EQ(comparisons[0].ratio(), 3);
}

TEST(Contest, LetsCloseSetupsPlayToTheEnd) {
  std::vector<Entrant> entrants;
  for (const double mean : {1.1, 1.0}) entrants.push_back({"peer", "", std::make_unique<SteadyTrial>(mean)});
  const std::vector<Standing> standings = run_contest(std::move(entrants), 5);
  EXPECT_EQ(counted(standings[0].figures, "rounds"), 5);
  EXPECT_TRUE(standings[0].beaten);
  EXPECT_FALSE(standings[1].beaten);
}

TEST(Measures, AreChosenByTheirBeginningsAndScenes) {
  const std::vector<Measure> all = list_measures(list_recipes({}, 10).value(), {{surefoot_library}});
  using Names = std::vector<std::string>;
  EXPECT_EQ(choose_measures(all, Names{"step/", "cast/", "ray/", "build/"}, {})->size(), all.size());
  const std::vector<Measure> chosen = choose_measures(all, Names{"cast/long"}, Names{"building"}).value();
  ASSERT_EQ(chosen.size(), 1);
  EXPECT_EQ(chosen[0].name, "cast/long-building");
  EXPECT_EQ(choose_measures(all, Names{"ray"}, Names{"movers"}).error().message,
            "no measure begins with 'ray'. There are: step/movers step/box-movers");
  EXPECT_TRUE(choose_measures(all, {}, Names{"moon"}).error().message.starts_with("no scene is named 'moon'"));
}

TEST(Report, HasRatiosAboveOneInOurFavour) {
  EXPECT_EQ(to_json(compare("step/keep", {"peer"}, standings_with_distance(5))), R"([
  {
    "name": "step/keep",
    "peer": "peer",
    "ratio": 4.0,
    "median_ratio": 5.0,
    "p99_ratio": 3.0,
    "distance_ratio": 1.0,
    "agrees": true
  }
]
)");
}

TEST(Report, SaysInEveryFormWhenThePeerDidOtherWork) {
  for (const double distance : {4.0, 4.8}) {
    const std::vector<Standing> standings = standings_with_distance(distance);
    const std::vector<Comparison> comparisons = compare("step/keep", {"peer"}, standings);
    const auto says = [](const std::string& text, const char* words) { return text.find(words) != std::string::npos; };
    EXPECT_EQ(says(to_text("", standings, comparisons), "NOT THE SAME WORK: m/s 4.00 against our 5.00"), distance == 4);
    EXPECT_EQ(says(to_json(comparisons), "\"agrees\": false"), distance == 4);
    EXPECT_EQ(says(to_markdown(comparisons), "- `step/keep`, peer: m/s 4.00 against our 5.00"), distance == 4);
    EXPECT_EQ(says(to_chart(comparisons), "not do the same work"), distance == 4);
  }
}

TEST(Report, HasNoRatiosForAPeerAlone) {
  const std::array<Standing, 1> standings{{{"peer"}}};
  EXPECT_NE(to_text("step/keep", standings, {}).find("peer"), std::string::npos);
  EXPECT_TRUE(compare("step/keep", {}, standings).empty());
}

TEST(Tables, HaveARowForAMeasureAndSayWhereAPeerWins) {
  const auto built = [](const char* peer, double time, double bytes) {
    return Standing{peer, "", {{time}, {{"bytes/triangle", bytes, "memory"}}}};
  };
  std::vector<Comparison> all = compare("step/keep", {"peer"}, standings_with_distance(5));
  const std::array builds{built("surefoot", 2, 20), built("other", 1, 80), built("peer", 8, 10)};
  for (const Comparison& one : compare("build/keep", {"peer"}, builds)) all.push_back(one);
  all.push_back({"step/two", builds[0], built("one", 3, 0), {.peer = "one", .is_own = true}});
  EXPECT_EQ(to_markdown(all), R"(
| mean µs | surefoot | peer | other | at p99 |
| --- | --- | --- | --- | --- |
| `step/keep` | 2.00 | 8.00 (4.00×) |  | 3.00× |
| `build/keep` | 2.00 | 8.00 (4.00×) | 1.00 (**0.500×**) |  |

Hit counts and distances agree.

| bytes a triangle | surefoot | other | peer |
| --- | --- | --- | --- |
| `build/keep` | 20.0 | 80.0 | **10.0** |

| against itself | mean µs | beside | its µs | ratio |
| --- | --- | --- | --- | --- |
| `step/two` | 2.00 | one | 3.00 | 1.50× |
)");
}

TEST(Page, KeepsAllThatIsOutsideItsMarks) {
  EXPECT_EQ(with_figures("a\n<!-- figures -->\nold\n<!-- end of figures -->\nb", "new\n").value(),
            "a\n<!-- figures -->\n\nnew\n\n<!-- end of figures -->\nb");
  EXPECT_FALSE(with_figures("<!-- end of figures --><!-- figures -->", "new"));
  EXPECT_FALSE(with_figures("<!-- end of figures -->", "new"));
}

TEST(Chart, TakesAnyNameOfAModel) {
  const std::string chart = to_chart(compare("step/<a&b>", {"peer"}, standings_with_distance(5)));
  EXPECT_NE(chart.find(">step/&lt;a&amp;b&gt;<"), std::string::npos);
}

}  // namespace measure_test
}  // namespace surefoot::bench
