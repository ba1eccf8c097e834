#include "character/shrink.hpp"

#include <gtest/gtest-spi.h>

#include <algorithm>
#include <map>
#include <string>

#include "character/episode.hpp"

namespace surefoot::tests {
namespace {

struct Outcome {
  /// The message of the first failure without its numbers, or nothing.
  std::string fault;
  /// The body before each action, up to the failure.
  std::vector<Tick> ticks;
};

Outcome try_out(const Script& script) {
  testing::TestPartResultArray failures;
  const testing::ScopedFakeTestPartResultReporter quiet(&failures);
  Outcome outcome;
  Episode episode(script);
  for (std::size_t i = 0; i < script.actions.size() && failures.size() == 0; ++i) {
    outcome.ticks.push_back(episode.player().now());
    episode.play(script.actions[i]);
  }
  if (failures.size() == 0) episode.finish();
  if (failures.size() == 0) return outcome;
  const std::string message = failures.GetTestPartResult(0).message();
  const std::size_t words = message.find("): ") + 3;
  outcome.fault = message.substr(words, message.find_first_of("0123456789(\n", words) - words);
  return outcome;
}

TriangleList without(const TriangleList& list, std::size_t first, std::size_t count) {
  TriangleList rest;
  std::map<std::uint32_t, std::uint32_t> kept;
  for (std::size_t i = 0; i < list.triangles.size(); ++i) {
    if (i >= first && i < first + count) continue;
    for (std::uint32_t& index : rest.triangles.emplace_back(list.triangles[i])) {
      const auto [place, is_new] = kept.emplace(index, static_cast<std::uint32_t>(kept.size()));
      if (is_new) rest.vertices.push_back(list.vertices[index]);
      index = place->second;
    }
  }
  return rest;
}

class Shrinker {
 public:
  explicit Shrinker(Script failing) : best_(std::move(failing)), outcome_(try_out(best_)) {}

  Script run() {
    for (int round = 0; round < 2 && !outcome_.fault.empty(); ++round) {
      attempt([](Script& script) { script.view = {}; });
      if (best_.moving_solids == 0) start_later();
      for (std::size_t solid = best_.scene.solids.size(); solid-- > 0;) {
        if (!drop_solid(solid)) drop_triangles(solid);
      }
    }
    return best_;
  }

 private:
  /// Keeps a change if the script still fails in the same way.
  bool attempt(const auto& change) {
    Script script = best_;
    change(script);
    Outcome outcome = try_out(script);
    if (outcome.fault != outcome_.fault) return false;
    script.actions.resize(outcome.ticks.size());
    best_ = std::move(script);
    outcome_ = std::move(outcome);
    return true;
  }

  void start_later() {
    for (std::size_t skipped = outcome_.ticks.size(); skipped-- > 1;) {
      const auto skip = [&, before = outcome_.ticks[skipped]](Script& script) {
        script.start.at = before.position;
        script.actions.erase(script.actions.begin(), script.actions.begin() + static_cast<std::ptrdiff_t>(skipped));
        Action& first = script.actions.front();
        if (!before.grounded && !first.launch) first.launch = before.velocity;
      };
      if (attempt(skip)) return;
    }
  }

  bool drop_solid(std::size_t solid) {
    const bool is_plate = best_.moving_solids > 0 && solid + 1 == best_.scene.solids.size();
    return !is_plate && attempt([solid](Script& script) {
      std::vector<Solid>& solids = script.scene.solids;
      if (solid + script.moving_solids >= solids.size()) --script.moving_solids;
      solids.erase(solids.begin() + static_cast<std::ptrdiff_t>(solid));
      for (Action& action : script.actions) {
        if (action.drive && action.drive->solid == solid) action.drive.reset();
        if (action.drive && action.drive->solid > solid) --action.drive->solid;
      }
    });
  }

  void drop_triangles(std::size_t solid) {
    if (!std::holds_alternative<TriangleList>(best_.scene.solids[solid].shape)) return;
    const auto list = [&]() -> const TriangleList& { return std::get<TriangleList>(best_.scene.solids[solid].shape); };
    for (std::size_t count = list().triangles.size() / 2; count > 0; count /= 2) {
      for (std::size_t first = 0; first < list().triangles.size() && count < list().triangles.size();) {
        const auto drop = [&](Script& script) {
          script.scene.solids[solid] = {without(list(), first, count), script.scene.solids[solid].transform};
        };
        if (!attempt(drop)) first += count;
      }
    }
  }

  Script best_;
  Outcome outcome_;
};

}  // namespace

Script shrunk(Script failing) { return Shrinker(std::move(failing)).run(); }

}  // namespace surefoot::tests
