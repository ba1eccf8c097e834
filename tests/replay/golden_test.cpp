#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>

#include "game/recording/files.hpp"
#include "game/recording/report.hpp"
#include "surefoot/recording.hpp"

namespace surefoot {
namespace golden_test {

struct Golden {
  Recording recording;
  Level level;
};

Golden golden_at(const std::filesystem::path& file) {
  Recording recording = load_recording(file).value();
  Level level = load_recorded_level(recording).value();
  return {std::move(recording), std::move(level)};
}

Golden golden_called(const std::string& name) { return golden_at(TESTS "/replay/golden/" + name + ".recording"); }

/// Everything that happens in a golden, as phrases such as "stands on lift".
std::set<std::string> happenings_in(const std::string& name) {
  const Golden golden = golden_called(name);
  Replayer replayer = Replayer::start(golden.recording, golden.level).value();
  const Game& game = replayer.game();
  std::set<std::string> seen;
  while (!replayer.is_at_end()) {
    const CharacterState before = game.player();
    const TickResult result = replayer.step().value();
    const CharacterState& body = game.player();
    for (const GameEvent& event : result.events) {
      seen.insert({std::string(name_of(event.type)), std::string(name_of(event.type)).append(" ").append(event.name)});
    }
    for (const Contact& contact : result.contacts) seen.insert("touches " + std::string(game.name_of(contact.object)));
    if (body.grounded) {
      const std::string ground(game.name_of(body.ground.object));
      seen.insert("stands on " + ground);
      const auto object = game.find(ground);
      if (object && game.pose_of(*object, 0) != game.pose_of(*object)) seen.insert("rides " + ground);
      if (body.up.y < 0) seen.insert("stands upside down");
    }
    seen.insert("in mode " + std::string(game.mode()));
    if (body.height < before.height) seen.insert("ducks");
  }
  return seen;
}

void expect_in(const std::string& name, const std::vector<std::string>& happenings) {
  const std::set<std::string> seen = happenings_in(name);
  for (const std::string& happening : happenings) EXPECT_TRUE(seen.contains(happening)) << name << ": " << happening;
}

TEST(Goldens, PlayAsTheyWereRecorded) {
  for (const std::filesystem::path& file : recording::find_recordings(TESTS "/replay/golden").value()) {
    const Golden golden = golden_at(file);
    const Verdict verdict = replay(golden.recording, golden.level).value();
    const bool is_explained = verdict.level_changed || verdict.simulation_changed;
    EXPECT_TRUE(verdict == Verdict{})
        << file.filename().string() << ": " << recording::summary_of(golden.recording, verdict) << '\n'
        << (is_explained ? "Run scripts/goldens to record it again."
                         : "Users' recordings will differ too. If that is meant, raise the number in "
                           "src/game/recording/version.cpp and run scripts/goldens.");
  }
}

TEST(Goldens, DependOnTheNoiseTheHolesAndEveryBrush) {
  const Golden golden = golden_called("hills");
  const auto matters = [&](const auto& change) {
    Level level = golden.level;
    change(std::get<TerrainShape>(level.objects[0].shape));
    return replay(golden.recording, level)->player.has_value();
  };
  EXPECT_TRUE(matters([](TerrainShape& terrain) { terrain.noise->octaves = 4; }));
  EXPECT_TRUE(matters([](TerrainShape& terrain) { terrain.holes.clear(); }));
  using enum Brush;
  for (const Brush brush : {raise, lower, smooth, flatten, ramp, cut, fill}) {
    const auto uses_it = [&](const LevelStroke& stroke) { return stroke.brush == brush; };
    EXPECT_TRUE(matters([&](TerrainShape& terrain) { std::erase_if(terrain.strokes, uses_it); }))
        << "brush " << static_cast<int>(brush);
  }
}

TEST(Goldens, MeetEveryKindOfStillSolid) {
  expect_in("ruins", {"stands on bowl", "stands on rubble", "ceiling roof", "stands on first step",
                      "stands on second step", "touches boulder", "touches column", "jumped", "ducks"});
}

TEST(Goldens, MeetEveryKindOfMovingSolid) {
  expect_in("machines", {"rides turntable", "rides lift", "crushed press", "touches sweeper", "touches shutter"});
  expect_in("ferry", {"rides ferry", "use gate"});
}

TEST(Goldens, PlayTheProbeMover) {
  for (const char* name : {"yard", "toys"}) {
    for (const LevelCharacter& character : golden_called(name).level.characters) {
      EXPECT_EQ(character.mover, CharacterMover::probes);
    }
  }
  expect_in("yard", {"touches door", "use door", "swap horse", "jumped", "goal finish"});
  expect_in("toys", {"stands on bowl", "stands on mat", "touches top", "touches brick", "enter bell", "jumped"});
}

TEST(Goldens, PlayEveryModeAndSurface) {
  expect_in("modes", {"in mode dash", "in mode ladder", "in mode mantle", "in mode swim", "in mode wall_slide",
                      "dashed", "stands on ice", "stands on mud", "stands on belt", "enter pad"});
}

TEST(Goldens, DependOnTheSprintTheAirJumpAndTheBrakes) {
  const Golden golden = golden_called("modes");
  const auto matters = [&](auto LevelCharacter::*setting) {
    Level level = golden.level;
    (level.characters[0].*setting).reset();
    return replay(golden.recording, level)->player.has_value();
  };
  EXPECT_TRUE(matters(&LevelCharacter::sprint_speed) && matters(&LevelCharacter::air_jumps));
  EXPECT_TRUE(matters(&LevelCharacter::braking_time) && matters(&LevelCharacter::air_drag));
}

TEST(Goldens, TurnTheUpDirectionRightOver) {
  expect_in("planet", {"stands upside down", "stands on planet", "stands on crystal"});
  expect_in("tunnel", {"stands upside down"});
}

TEST(Goldens, SetOffEveryKindOfSensor) {
  expect_in("ferry", {"pickup key", "checkpoint flag", "goal burrow", "near_miss rock", "swap mouse"});
  expect_in("machines", {"enter plate", "exit plate", "hit spark", "near_miss spark", "respawn"});
  expect_in("planet", {"enter moon"});
  // All its sensors are arcs.
  expect_in("tunnel", {"hit", "near_miss"});
}

}  // namespace golden_test
}  // namespace surefoot
