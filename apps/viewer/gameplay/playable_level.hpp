#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/clock.hpp"
#include "viewer/gameplay/background_planner.hpp"
#include "viewer/gameplay/debug_overlay.hpp"
#include "viewer/gameplay/ghost.hpp"
#include "viewer/gameplay/input_track.hpp"
#include "viewer/gameplay/playable.hpp"
#include "viewer/gameplay/playthrough.hpp"
#include "viewer/scene/avatar.hpp"
#include "viewer/scene/scene_builder.hpp"

namespace surefoot::viewer {

/// Who presses the buttons.
enum class InputSource : std::uint8_t { player, replay, planner };

/// Plays any level.
class PlayableLevel final : public Playable {
 public:
  [[nodiscard]] static Result<std::unique_ptr<PlayableLevel>> start(const Level& level);
  /// Prefer `start`. The run and the stage are of `level`, at tick 0.
  PlayableLevel(Level level, Playthrough run, SceneBuilder scene_builder);

  void gather(const Controls& controls) override;
  void advance(double seconds) override;
  void step_once() override;
  /// The driver stays the same.
  void restart() override;
  /// The game waits while the planner looks for a way on from where the player is. Off, it ends a replay too.
  void set_autoplay(bool on) override;
  void show(const CameraInput& turn, double seconds, double aspect, const Overlays& overlays,
            RenderScene& scene) override;
  [[nodiscard]] HudStatus take_status() override;

  /// Plays a tape from the start, and waits at its end. `input_source` tells a planner's route from other tapes.
  void replay(InputTrack track, InputSource input_source = InputSource::replay);
  /// Replays what has been played so far.
  void replay_own_run();
  /// Goes to a tick of the tape, or of the past if there is no tape.
  void seek(std::uint64_t tick);
  /// Puts the camera straight behind the player.
  void reset_camera();
  /// Turns the camera alone, unless the direction is straight up or down.
  void look_along(const Vec3& direction);

  /// A trace, a recording or an input.
  [[nodiscard]] std::optional<Error> load_ghost(const std::filesystem::path& file);
  /// Starts again, with what has been played so far as the ghost.
  void race_own_run();

  /// Call it before the first tick.
  void keep_trace() { run_.keep_trace(); }
  /// The spawn and the height with which the level differs from its file, for recordings to state.
  void set_overrides(const std::optional<Vec3>& spawn, std::optional<double> height);
  /// These two reach the present tick, or the end of the player's own run while that is being replayed.
  [[nodiscard]] Recording recording();
  [[nodiscard]] std::string trace();

  [[nodiscard]] const Level& level() const { return level_; }
  [[nodiscard]] const Game& game() const { return run_.game(); }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return scene_builder_.warnings(); }
  [[nodiscard]] InputSource input_source() const { return input_source_; }
  /// The last tick of the tape, while there is one.
  [[nodiscard]] std::optional<std::uint64_t> last_tick() const;
  /// Only while the planner is searching.
  [[nodiscard]] std::optional<PlanningStatus> planning() const;
  /// The first tick that has played otherwise than it was recorded.
  [[nodiscard]] std::optional<std::uint64_t> first_difference() const { return first_difference_; }

 private:
  [[nodiscard]] bool can_tick() const;
  [[nodiscard]] PlayerInput next_input();
  bool play_tick(const PlayerInput& input);
  void announce(const GameEvent& event);
  void start_planning();
  void poll_planner();
  void move_camera(const AvatarPose& avatar, CameraInput turn, double seconds, double aspect, RenderScene& scene);
  [[nodiscard]] std::size_t character_index() const;
  [[nodiscard]] std::string goal_text() const;
  [[nodiscard]] std::string usable();

  Level level_;
  Playthrough run_;
  SceneBuilder scene_builder_;
  Game start_;
  /// Where a press is tried before the player makes it.
  Game preview_game_;
  Snapshot preview_snapshot_;
  PlayerInput last_input_;
  std::optional<Vec3> spawn_override_;
  std::optional<double> height_override_;

  Clock clock_;
  InputLatch<Controls, &Controls::jump, &Controls::crouch, &Controls::walk, &Controls::use> latch_;
  /// The share of the last tick that is drawn.
  double fraction_ = 1;

  InputSource input_source_ = InputSource::player;
  std::optional<InputTrack> track_;
  /// The tick up to which the tape holds the player's own play.
  std::uint64_t player_ticks_ = 0;
  std::optional<std::uint64_t> first_difference_;
  std::unique_ptr<BackgroundPlanner> planner_;

  CameraState camera_;
  CameraView view_;
  /// The seconds for which the camera still stays as it was turned.
  double camera_hold_seconds_ = 0;
  /// The game's time in the last picture.
  double shown_seconds_ = 0;
  /// One of each for each character.
  std::vector<Avatar> avatars_;
  std::vector<Avatar> ghost_avatars_;
  std::optional<Ghost> ghost_;
  DebugOverlay debug_overlay_;
  std::vector<std::string> popups_;
};

}  // namespace surefoot::viewer
