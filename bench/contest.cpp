#include "bench/contest.hpp"

#include <algorithm>

namespace surefoot::bench {
namespace {

/// One round is too noisy to choose between setups that are closer than this.
constexpr double clear_lead = 1.3;

/// Marks those that take more than `ratio` times as long as another setup of their peer. A tie goes to the earlier.
void mark_beaten(std::vector<Standing>& standings, double ratio) {
  for (Standing& standing : standings) {
    standing.beaten =
        standing.beaten || std::ranges::any_of(standings, [&](const Standing& rival) {
          const double lead = standing.figures.timing.mean - rival.figures.timing.mean * ratio;
          return rival.peer == standing.peer && !rival.beaten && (lead > 0 || (lead == 0 && &rival < &standing));
        });
  }
}

}  // namespace

std::vector<Standing> run_contest(std::vector<Entrant> entrants, int rounds) {
  std::vector<Standing> standings;
  for (const Entrant& entrant : entrants) {
    entrant.trial->play_round();
    standings.push_back({entrant.peer, entrant.setup, entrant.trial->figures()});
  }
  mark_beaten(standings, clear_lead);

  // Short turns, so that a slow spell of the machine falls on every library.
  for (int round = 1; round < rounds; ++round) {
    for (std::size_t index = 0; index < entrants.size(); ++index) {
      if (!standings[index].beaten) entrants[index].trial->play_round();
    }
  }
  for (std::size_t index = 0; index < entrants.size(); ++index) {
    standings[index].figures = entrants[index].trial->figures();
  }
  mark_beaten(standings, 1);
  return standings;
}

}  // namespace surefoot::bench
