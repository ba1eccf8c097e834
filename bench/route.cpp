// Times the planner on the bundled puzzles, and from a level's spawn to places all over it.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <span>
#include <thread>

#include "scenes/puzzles.hpp"
#include "scenes/random.hpp"
#include "surefoot/route.hpp"
#include "surefoot/survey.hpp"

namespace surefoot::bench {
namespace {

constexpr int wrong_answer = 1;
constexpr int bad_usage = 2;
constexpr std::size_t goals_in_a_level = 100;

int refuse(const Error& error) {
  fmt::print(stderr, "surefoot_route_bench: {}\n", error.message);
  return bad_usage;
}

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

int time_puzzles() {
  int status = 0;
  fmt::print("{:<22}{:<12}{:>9}\n", "puzzle", "route", "seconds");
  for (const scenes::Puzzle& puzzle : scenes::puzzles()) {
    const auto start = std::chrono::steady_clock::now();
    const bool found = solve(Game::start(puzzle.level).value(), {.threads = 0})->found;
    fmt::print("{:<22}{:<12}{:9.2f}{}\n", puzzle.name, found ? "found" : "not found", seconds_since(start),
               found == puzzle.has_route ? "" : "  which is wrong");
    if (found != puzzle.has_route) status = wrong_answer;
  }
  return status;
}

/// The goals are places that a survey has walked to: the last that it came to, and a seeded sample of the rest.
int time_level(const char* file) {
  const auto level = load_level(file);
  if (!level) return refuse(level.error());
  const auto game = Game::start(*level);
  if (!game) return refuse(game.error());
  const auto survey_start = std::chrono::steady_clock::now();
  const std::size_t count = survey(*game, {.threads = 0})->places.size();
  fmt::print("\n{}\nsurvey: {} places in {:.2f} s\n", file, count, seconds_since(survey_start));
  std::fflush(stdout);
  Level on_foot = *level;
  if (on_foot.characters.empty()) on_foot.characters.push_back(player_character(on_foot));
  for (LevelCharacter& character : on_foot.characters) character.jump_height = 0;
  std::vector<SurveyPlace> places = survey(Game::start(on_foot).value(), {.threads = 0})->places;
  // The middle of a wide square is not itself known to be on the ground.
  const double spacing = std::min_element(places.begin(), places.end(), [](const auto& a, const auto& b) {
                           return a.spacing < b.spacing;
                         })->spacing;
  std::erase_if(places, [=](const SurveyPlace& place) { return place.spacing > spacing; });

  scenes::Random random(1);
  std::vector<double> times;
  int status = 0;
  for (std::size_t i = 0; i < goals_in_a_level; ++i) {
    const Vec3 goal = (i == 0 ? places.back() : places[random.below(static_cast<int>(places.size()))]).position;
    const auto start = std::chrono::steady_clock::now();
    const bool found = solve(*game, {.goal = {.point = goal}, .threads = 0})->found;
    times.push_back(seconds_since(start));
    if (!found) fmt::print("not found: {},{},{}\n", goal.x, goal.y, goal.z);
    if (!found) status = wrong_answer;
  }
  std::sort(times.begin(), times.end());
  fmt::print("{} goals: median {:.2f} s, slowest {:.2f} s\n", times.size(), times[times.size() / 2], times.back());
  return status;
}

}  // namespace
}  // namespace surefoot::bench

int main(int count, char** arguments) {
  fmt::print("On {} cores, by the wall clock.\n", std::thread::hardware_concurrency());
  int status = count == 1 ? surefoot::bench::time_puzzles() : 0;
  for (const char* file : std::span(arguments, count).subspan(1))
    status = std::max(status, surefoot::bench::time_level(file));
  return status;
}
