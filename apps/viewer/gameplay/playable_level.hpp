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

/// Where the player's input comes from.
enum class InputSource : std::uint8_t { player, replay, planner };

/// Plays any level, with a follow camera, replay and seeking, ghosts, debug overlays and planner autoplay.
class PlayableLevel final : public Playable {
 public:
  [[nodiscard]] static Result<std::unique_ptr<PlayableLevel>> start(const Level& level);
  /// Prefer `start`. `run` and `scene_builder` must be for `level`, at tick 0.
  PlayableLevel(Level level, Playthrough run, SceneBuilder scene_builder);

  void gather(const Controls& controls) override;
  void advance(double seconds) override;
  void step_once() override;
  /// Keeps the input source.
  void restart() override;
  /// On, the game pauses while the planner searches from the player's position. Off, it also ends any replay.
  void set_autoplay(bool on) override;
  void show(const CameraInput& turn, double seconds, double aspect, const Overlays& overlays,
            RenderScene& scene) override;
  [[nodiscard]] HudStatus take_status() override;

  /// Plays a track from the start, and pauses at its end. `input_source` says whether the track is the planner's.
  void replay(InputTrack track, InputSource input_source = InputSource::replay);
  /// Replays what has been played so far.
  void replay_own_run();
  /// Goes to a tick of the current track, or to an earlier tick of live play if there is no track.
  void seek(std::uint64_t tick);
  /// Puts the camera straight behind the player.
  void reset_camera();
  /// Turns the camera's heading to a direction, unless that is straight up or down.
  void look_along(const Vec3& direction);

  /// Loads a trace, a recording or an input file.
  [[nodiscard]] std::optional<Error> load_ghost(const std::filesystem::path& file);
  /// Restarts, with what has been played so far as the ghost.
  void race_own_run();

  /// Call it before the first tick.
  void keep_trace() { run_.keep_trace(); }
  /// The spawn and the height that override those in the level's file. Recordings store them.
  void set_overrides(const std::optional<Vec3>& spawn, std::optional<double> height);
  /// These two cover play up to the current tick, or all of the player's own run while that is being replayed.
  [[nodiscard]] Recording recording();
  [[nodiscard]] std::string trace();

  [[nodiscard]] const Level& level() const { return level_; }
  [[nodiscard]] const Game& game() const { return run_.game(); }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return scene_builder_.warnings(); }
  [[nodiscard]] InputSource input_source() const { return input_source_; }
  /// The last tick of the current track, if there is one.
  [[nodiscard]] std::optional<std::uint64_t> last_tick() const;
  /// Empty unless the planner is searching.
  [[nodiscard]] std::optional<PlanningStatus> planning() const;
  /// The first tick whose state hash differs from the recording's.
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
  [[nodiscard]] bool is_first_person() const;
  [[nodiscard]] std::string goal_text() const;
  [[nodiscard]] std::string usable();

  Level level_;
  Playthrough run_;
  SceneBuilder scene_builder_;
  Game start_;
  /// A scratch copy in which `use` is simulated, to find out what it would activate.
  Game preview_game_;
  Snapshot preview_snapshot_;
  PlayerInput last_input_;
  std::optional<Vec3> spawn_override_;
  std::optional<double> height_override_;

  Clock clock_;
  InputLatch<Controls, &Controls::jump, &Controls::crouch, &Controls::walk, &Controls::use, &Controls::sprint,
             &Controls::dash>
      latch_;
  /// The interpolation fraction between the last two ticks.
  double fraction_ = 1;

  InputSource input_source_ = InputSource::player;
  std::optional<InputTrack> track_;
  /// The track holds the player's own input up to this tick.
  std::uint64_t player_ticks_ = 0;
  std::optional<std::uint64_t> first_difference_;
  std::unique_ptr<BackgroundPlanner> planner_;

  CameraState camera_;
  CameraView view_;
  /// After the player turns the camera, it is not turned automatically for this long.
  double camera_hold_seconds_ = 0;
  /// The game time of the last frame shown.
  double shown_seconds_ = 0;
  /// One for each of the level's characters.
  std::vector<Avatar> avatars_;
  std::vector<Avatar> ghost_avatars_;
  std::optional<Ghost> ghost_;
  DebugOverlay debug_overlay_;
  std::vector<std::string> popups_;
  /// What the last swap gave, and its tick.
  Abilities new_abilities_;
  std::uint64_t swap_tick_ = 0;
};

}  // namespace surefoot::viewer
