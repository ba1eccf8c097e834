#pragma once

#include <string>

#include "character/script.hpp"

namespace surefoot::tests {

/// One body in one scene. The referee rules out overlap and crossing; the checks here rule out stalls.
class Episode {
 public:
  /// The script's actions are not played.
  explicit Episode(const Script& script);

  void play(const Action& action);
  /// Checks that the body can get away from where it has come to.
  void finish();

  /// False once it has failed the test.
  [[nodiscard]] bool is_clean() const { return failures() == earlier_failures_; }
  [[nodiscard]] const Player& player() const { return player_; }
  [[nodiscard]] int free_ways_taken() const { return free_ways_taken_; }
  [[nodiscard]] int ticks_on_platforms() const { return ticks_on_platforms_; }
  /// How often the present test has failed.
  [[nodiscard]] static int failures();

 private:
  void fail(const std::string& promise) const;
  [[nodiscard]] bool is_free(const Tick& from, const Vec3& way) const;
  void check_move(const Vec3& displacement);
  void check_among_moving_solids();
  void check_step(bool was_launched);
  void check_run(const Tick& before, const Tick& after);

  int earlier_failures_ = failures();
  /// The moving solids are the solids from the first index up to the second.
  std::size_t first_moving_solid_;
  std::size_t solids_;
  Start start_;
  double girth_;
  Player player_;
  Input input_;
  int ticks_hanging_ = 0;
  int free_ways_taken_ = 0;
  int ticks_on_platforms_ = 0;
};

/// Plays a whole script.
void play(const Script& script);

}  // namespace surefoot::tests
