#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/file_source.hpp"
#include "surefoot/game.hpp"
#include "surefoot/level.hpp"
#include "surefoot/result.hpp"
#include "surefoot/state_hash.hpp"
#include "surefoot/trace.hpp"

// Recorded play: the inputs, and a hash of what each tick came to. Fields may be added at the end of each struct.

namespace surefoot {

/// The newest format that this version reads, and the one that it writes.
inline constexpr int recording_format = 1;
/// Three days at 64 ticks a second.
inline constexpr std::uint64_t max_recorded_ticks = std::uint64_t{1} << 24;

/// Rises with each release in which some level and input play differently, by as little as one bit.
[[nodiscard]] std::uint32_t simulation_version();

/// A hash of all that can change how a level plays, which includes what collides in its models and height images. It
/// leaves out paths, looks, cameras and `intended`.
[[nodiscard]] Result<std::uint64_t> level_hash(const Level& level);

struct Recording {
  /// Where the recording was read from: the level is found from its folder, and errors name it. It is not saved.
  std::filesystem::path file;
  /// The level's file, relative to that folder or absolute, in UTF-8.
  std::string level;
  /// What was changed about the player after the level was read from that file. Whoever made the change sets these.
  std::optional<Vec3> spawn;
  std::optional<double> height;
  /// Of the level as it was played, with those changes.
  std::uint64_t level_hash = 0;
  std::uint32_t simulation = 0;
  std::vector<InputRow> inputs;
  /// One for the start, and then one for each tick.
  std::vector<StateHash> hashes;
  /// Where `load_recorded_level` reads from. `load_recording` sets it, and it is not saved.
  FileSourcePtr files;

  [[nodiscard]] std::uint64_t ticks() const { return hashes.empty() ? 0 : hashes.size() - 1; }
  friend bool operator==(const Recording&, const Recording&) = default;
};

[[nodiscard]] Result<Recording> load_recording(const std::filesystem::path& file, const FileSourcePtr& files = {});

/// Reads the contents of a recording, as if they came from `file`. One that is cut short is an error.
[[nodiscard]] Result<Recording> parse_recording(std::string_view contents, const std::filesystem::path& file = {});

/// The same recording gives the same bytes on every platform. One that could not be read back is an error.
[[nodiscard]] Result<std::string> recording_text(const Recording& recording);

/// Replaces `file` whole or not at all. The level's path is rewritten to lead from its folder.
[[nodiscard]] std::optional<Error> save_recording(const Recording& recording, const std::filesystem::path& file);

/// Reads the level that a recording names, as it is now, and applies the recording's `spawn` and `height`.
[[nodiscard]] Result<Level> load_recorded_level(const Recording& recording);

/// Plays `ticks` ticks of a level, and records them.
[[nodiscard]] Result<Recording> record(const Level& level, std::span<const InputRow> inputs, std::uint64_t ticks);

/// Records a game that its owner plays. One that was moved from may only be assigned to or destroyed.
class Recorder {
 public:
  /// The game was started from `level`, and is at tick 0. The recorder keeps no reference to either.
  [[nodiscard]] static Result<Recorder> start(const Level& level, const Game& game);

  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;
  ~Recorder();

  /// Call it after each tick. If the game has gone back to a snapshot, the ticks that it undid are dropped, and a tick
  /// that it refused is passed over. It is an error, which changes nothing, to skip a tick or to have too many.
  [[nodiscard]] std::optional<Error> add(const Game& game, const PlayerInput& input, const TickResult& result);

  [[nodiscard]] const Recording& recording() const;

 private:
  struct Data;
  explicit Recorder(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

/// How a replay compares with its recording.
struct Verdict {
  bool level_changed = false;
  bool simulation_changed = false;
  /// The first tick at which each part of `StateHash` differs. Tick 0 is the start.
  std::optional<std::uint64_t> player;
  std::optional<std::uint64_t> progress;
  std::optional<std::uint64_t> movers;

  /// The first of those three.
  [[nodiscard]] std::optional<std::uint64_t> first_difference() const;
  friend bool operator==(const Verdict&, const Verdict&) = default;
};

/// Plays a recording again, and compares each tick. It plays on after a difference. One that was moved from may only be
/// assigned to or destroyed.
class Replayer {
 public:
  /// `hooks`, if any, are called in every tick and must outlast the replayer. Seeking does not wind their state back.
  [[nodiscard]] static Result<Replayer> start(Recording recording, const Level& level, GameHooks* hooks = nullptr);

  Replayer(Replayer&& other) noexcept;
  Replayer& operator=(Replayer&& other) noexcept;
  ~Replayer();

  /// Plays the next tick. It is an error if there is none, or if the game refuses it.
  [[nodiscard]] Result<TickResult> step();

  /// Goes back or forward to just after a tick, or to the end if that comes first. Reaching a tick that has been played
  /// before takes fewer than 256 ticks of work.
  [[nodiscard]] std::optional<Error> seek(std::uint64_t tick);

  [[nodiscard]] bool is_at_end() const;
  [[nodiscard]] const Game& game() const;
  [[nodiscard]] const Recording& recording() const;
  /// Covers every tick up to the furthest that has been played.
  [[nodiscard]] const Verdict& verdict() const;

 private:
  struct Data;
  explicit Replayer(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

/// Plays a whole recording again.
[[nodiscard]] Result<Verdict> replay(const Recording& recording, const Level& level);

}  // namespace surefoot
