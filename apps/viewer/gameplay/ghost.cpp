#include "viewer/gameplay/ghost.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "base/heading.hpp"
#include "io/csv/cells.hpp"
#include "io/csv/reader.hpp"
#include "io/file.hpp"
#include "io/text.hpp"
#include "surefoot/clock.hpp"

namespace surefoot::viewer {
namespace {

/// Over an hour at 64 ticks a second.
constexpr std::uint64_t max_ghost_ticks = std::uint64_t{1} << 18;
constexpr std::uint64_t max_trace_bytes = std::uint64_t{1} << 30;
constexpr double largest_trace_number = 1e15;

/// The first four are required.
enum TraceColumn : std::uint8_t { tick_at, x_at, y_at, z_at, grounded_at, height_at, foot_drop_at, facing_at };
constexpr std::array<std::string_view, 8> trace_columns{"tick",     "x",      "y",         "z",
                                                        "grounded", "height", "foot_drop", "facing"};
using TraceNumbers = std::array<std::optional<double>, trace_columns.size()>;

struct TraceTable {
  /// The index of the cell that holds each of `trace_columns`.
  std::array<std::optional<std::size_t>, trace_columns.size()> cells;
  /// Points into the text.
  csv::Reader rows;
  std::optional<std::size_t> mode_cell;
};

/// Empty unless the text is a table with the required columns.
std::optional<TraceTable> open_trace(std::string_view text) {
  const auto table = csv::open_table(text, "tick");
  if (!table) return std::nullopt;
  const std::vector<std::string>& names = table->header.cells;
  TraceTable trace{{}, table->rows};
  for (std::size_t column = 0; column < trace_columns.size(); ++column) {
    const auto is_named = [&](const std::string& name) { return csv::same_name(name, trace_columns[column]); };
    const auto found = std::find_if(names.begin(), names.end(), is_named);
    if (found == names.end() && column <= z_at) return std::nullopt;
    if (found != names.end()) trace.cells[column] = found - names.begin();
  }
  for (std::size_t cell = 0; cell < names.size(); ++cell) {
    if (csv::same_name(names[cell], "mode")) trace.mode_cell = cell;
  }
  return trace;
}

Result<std::string> read_text(const std::filesystem::path& file, const FileSourcePtr& files = {}) {
  auto bytes = io::read_file(file, max_trace_bytes, files);
  if (!bytes) return bytes;
  auto text = io::to_utf8(std::move(*bytes));
  if (!text) return Error{file.string() + ": " + text.error().message};
  return text;
}

Result<TraceNumbers> numbers_of(const csv::CsvRecord& row, const TraceTable& trace) {
  TraceNumbers numbers;
  for (std::size_t column = 0; column < numbers.size(); ++column) {
    const std::size_t index = trace.cells[column].value_or(row.cells.size());
    const std::string cell = index < row.cells.size() ? row.cells[index] : "";
    if (cell.empty() && column > z_at) continue;
    const auto number = csv::number_in(cell, trace.rows.separator());
    if (!number || std::abs(*number) > largest_trace_number) {
      const std::string cause = number ? "must be within 1e15, but is " + io::quote(cell) : number.error().message;
      return Error{std::string(trace_columns[column]) + ": " + cause};
    }
    numbers[column] = *number;
  }
  return numbers;
}

/// Builds poses from trace rows. The up direction and any missing columns are inferred.
class GhostBuilder {
 public:
  GhostBuilder(const Level& level, const Game& start) : up_(level.up.value_or(FixedUp{})), start_(start) {
    for (const LevelCharacter& character : level.characters) heights_.push_back(settings_of(character).height);
  }

  [[nodiscard]] std::optional<Error> add(const TraceNumbers& row, AvatarMode mode) {
    const double tick = *row[tick_at];
    if (tick < 0 || tick != std::floor(tick)) return Error{"tick: must be a whole number from 0"};
    if (row[height_at].value_or(1) <= 0) return Error{"height: must be above 0"};
    const GhostSample* last = ghost.empty() ? nullptr : &ghost.back();
    if (last != nullptr && static_cast<std::uint64_t>(tick) <= last->tick) return Error{"tick: must rise"};

    AvatarPose avatar = last != nullptr ? last->avatar : avatar_pose(start_, 1);
    PlayerPose& pose = avatar.pose;
    const Vec3 position{*row[x_at], *row[y_at], *row[z_at]};
    if (last != nullptr) {
      avatar.velocity = (position - pose.position) * (start_.tick_rate() / (tick - static_cast<double>(last->tick)));
    }
    pose.position = position;
    if (const Vec3 up = up_at(up_, position); up != Vec3{}) pose.up = up;
    const Vec3 along = avatar.velocity - pose.up * dot(avatar.velocity, pose.up);
    if (along != Vec3{}) pose.forward = normalized(along);
    if (row[facing_at]) pose.forward = forward_for(*row[facing_at], pose.up);
    pose.height = row[height_at].value_or(pose.height);
    pose.foot_drop = row[foot_drop_at].value_or(0);
    // A height equal to some character's standing height means a swap to that character. Any other means a crouch.
    const bool is_standing = std::find(heights_.begin(), heights_.end(), pose.height) != heights_.end();
    avatar.full_height = is_standing ? pose.height : std::max(avatar.full_height, pose.height);
    avatar.grounded = row[grounded_at].value_or(mode == AvatarMode::none ? 1 : 0) != 0;
    avatar.mode = mode;
    ghost.push_back({static_cast<std::uint64_t>(tick), avatar});
    return std::nullopt;
  }

  Ghost ghost;

 private:
  LevelUp up_;
  const Game& start_;
  std::vector<double> heights_;
};

Result<Ghost> read_rows(TraceTable trace, GhostBuilder builder) {
  for (csv::CsvRecord row; builder.ghost.size() <= max_ghost_ticks;) {
    const auto found = trace.rows.next(row);
    if (!found) return found.error();
    if (!*found) break;
    const auto numbers = numbers_of(row, trace);
    const std::size_t mode_cell = trace.mode_cell.value_or(row.cells.size());
    const AvatarMode mode = mode_cell < row.cells.size() ? avatar_mode_of(row.cells[mode_cell]) : AvatarMode::none;
    if (const auto error = numbers ? builder.add(*numbers, mode) : numbers.error()) {
      return Error{"line " + std::to_string(row.line) + ": " + error->message};
    }
  }
  if (builder.ghost.empty()) return Error{"has no rows, so there is nothing to show"};
  return std::move(builder.ghost);
}

Result<Ghost> load_recorded_ghost(const std::filesystem::path& file, const FileSourcePtr& files) {
  const auto recording = load_recording(file, files);
  if (!recording) return recording.error();
  const auto level = load_recorded_level(*recording);
  if (!level) return level.error();
  const auto start = Game::start(*level);
  if (!start) return start.error();
  return ghost_of(*start, input_track_of(*recording));
}

}  // namespace

Ghost ghost_of(const Game& start, const InputTrack& track) {
  Game game = start.clone();
  Ghost ghost{{0, avatar_pose(game, 1)}};
  while (game.ticks() < std::min(track.last_tick, max_ghost_ticks)) {
    if (game.tick(input_at(track.inputs, game.ticks() + 1)).status == StepStatus::bad_argument) break;
    ghost.push_back({game.ticks(), avatar_pose(game, 1)});
  }
  return ghost;
}

bool is_trace(const std::filesystem::path& file) {
  const auto text = read_text(file);
  return text && open_trace(*text);
}

Result<Ghost> load_ghost(const std::filesystem::path& file, const Level& level, const Game& start) {
  if (is_recording(file)) return load_recorded_ghost(file, level.files);
  const auto text = read_text(file, level.files);
  if (!text) return text.error();
  if (const auto trace = open_trace(*text)) {
    auto ghost = read_rows(*trace, GhostBuilder(level, start));
    if (!ghost) return Error{file.string() + ": " + ghost.error().message};
    return ghost;
  }
  const auto inputs = parse_inputs(*text, file);
  if (!inputs) return Error{inputs.error().message + " (nor is it a trace, which has the columns tick, x, y and z)"};
  if (inputs->empty()) return Error{file.string() + ": has no rows, so there is nothing to show"};
  return ghost_of(start, {*inputs, inputs->back().tick, {}});
}

AvatarPose ghost_at(const Ghost& ghost, double tick) {
  const auto is_past = [&](const GhostSample& sample) { return static_cast<double>(sample.tick) <= tick; };
  const auto next = std::partition_point(ghost.begin(), ghost.end(), is_past);
  if (next == ghost.begin()) return next->avatar;
  const GhostSample& last = *(next - 1);
  AvatarPose avatar = last.avatar;
  if (next == ghost.end()) {
    avatar.velocity = {};
    return avatar;
  }
  const double share = (tick - static_cast<double>(last.tick)) / static_cast<double>(next->tick - last.tick);
  avatar.pose.position = interpolate(avatar.pose.position, next->avatar.pose.position, share);
  return avatar;
}

}  // namespace surefoot::viewer
