#include "viewer/gameplay/ghost.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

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

struct TraceHeader {
  char separator = ',';
  std::array<std::optional<std::size_t>, trace_columns.size()> places;
};

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  const std::size_t ending = text.substr(line.size()).starts_with("\r\n") ? 2 : 1;
  text.remove_prefix(std::min(line.size() + ending, text.size()));
  return line;
}

std::vector<std::string> cells_of(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool is_quoted = false;
  for (const char letter : line) {
    if (letter == '"') {
      is_quoted = !is_quoted;
    } else if (letter == separator && !is_quoted) {
      cells.emplace_back();
    } else {
      cells.back() += letter;
    }
  }
  for (std::string& cell : cells) cell = std::string(io::trim(cell));
  return cells;
}

std::optional<TraceHeader> header_of(std::string_view line) {
  for (const char separator : {',', ';', '\t', '|'}) {
    const std::vector<std::string> cells = cells_of(io::lower_case(line), separator);
    TraceHeader header{separator, {}};
    for (std::size_t column = 0; column < trace_columns.size(); ++column) {
      const auto found = std::find(cells.begin(), cells.end(), trace_columns[column]);
      if (found != cells.end()) header.places[column] = found - cells.begin();
    }
    if (header.places[tick_at] && header.places[x_at] && header.places[y_at] && header.places[z_at]) return header;
  }
  return std::nullopt;
}

/// Passes over any titles, and leaves `text` at the first row.
std::optional<TraceHeader> take_header(std::string_view& text, std::size_t& line) {
  constexpr std::size_t max_titles = 64;
  while (!text.empty() && ++line <= max_titles) {
    if (const auto header = header_of(take_line(text))) return header;
  }
  return std::nullopt;
}

Result<std::string> read_table(const std::filesystem::path& file, const FileSourcePtr& files = {}) {
  auto bytes = io::read_file(file, max_trace_bytes, files);
  if (!bytes) return bytes;
  auto text = io::to_utf8(std::move(*bytes));
  if (!text) return Error{file.string() + ": " + text.error().message};
  return text;
}

Result<TraceNumbers> numbers_of(const std::vector<std::string>& cells, const TraceHeader& header) {
  TraceNumbers numbers;
  for (std::size_t column = 0; column < numbers.size(); ++column) {
    const auto& place = header.places[column];
    std::string cell = place && *place < cells.size() ? cells[*place] : "";
    if (cell.empty() && column > z_at) continue;
    if (header.separator != ',') std::replace(cell.begin(), cell.end(), ',', '.');
    numbers[column] = io::parse_number(cell);
    if (std::abs(numbers[column].value_or(infinity)) > largest_trace_number) {
      return Error{std::string(trace_columns[column]) + ": must be a number within 1e15, but is " + io::quote(cell)};
    }
  }
  return numbers;
}

/// Builds poses from trace rows. The up direction and any missing columns are inferred.
class TraceFollower {
 public:
  TraceFollower(const Level& level, const Game& start) : up_(level.up.value_or(FixedUp{})), start_(start) {
    for (const LevelCharacter& character : level.characters) heights_.push_back(settings_of(character).height);
  }

  [[nodiscard]] std::optional<Error> add(const TraceNumbers& row) {
    const double tick = *row[tick_at];
    if (tick < 0 || tick != std::floor(tick)) return Error{"tick: must be a whole number from 0"};
    if (row[height_at].value_or(1) <= 0) return Error{"height: must be above 0"};
    const Ghost::PoseSample* last = ghost.samples.empty() ? nullptr : &ghost.samples.back();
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
    if (row[facing_at]) pose.forward = place(nothing_, {}, {}, pose.up, *row[facing_at], scratch_).forward;
    pose.height = row[height_at].value_or(pose.height);
    pose.foot_drop = row[foot_drop_at].value_or(0);
    // A height equal to some character's standing height means a swap to that character. Any other means a crouch.
    const bool is_whole = std::find(heights_.begin(), heights_.end(), pose.height) != heights_.end();
    avatar.full_height = is_whole ? pose.height : std::max(avatar.full_height, pose.height);
    avatar.grounded = row[grounded_at].value_or(1) != 0;
    ghost.samples.push_back({static_cast<std::uint64_t>(tick), avatar});
    return std::nullopt;
  }

  Ghost ghost;

 private:
  LevelUp up_;
  const Game& start_;
  std::vector<double> heights_;
  World nothing_;
  Scratch scratch_;
};

Result<Ghost> follow_rows(std::string_view text, std::size_t line, const TraceHeader& header, TraceFollower& follower) {
  while (!text.empty() && follower.ghost.samples.size() <= max_ghost_ticks) {
    ++line;
    const std::vector<std::string> cells = cells_of(take_line(text), header.separator);
    const auto is_empty = [](const std::string& cell) { return cell.empty(); };
    if (std::all_of(cells.begin(), cells.end(), is_empty) || cells[0].starts_with('#')) continue;
    const auto numbers = numbers_of(cells, header);
    if (const auto error = numbers ? follower.add(*numbers) : numbers.error()) {
      return Error{"line " + std::to_string(line) + ": " + error->message};
    }
  }
  if (follower.ghost.samples.empty()) return Error{"has no rows, so there is nothing to show"};
  return std::move(follower.ghost);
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
  Ghost ghost{{{0, avatar_pose(game, 1)}}};
  while (game.ticks() < std::min(track.last_tick, max_ghost_ticks)) {
    if (game.tick(input_at(track.inputs, game.ticks() + 1)).status == StepStatus::bad_argument) break;
    ghost.samples.push_back({game.ticks(), avatar_pose(game, 1)});
  }
  return ghost;
}

bool is_trace(const std::filesystem::path& file) {
  const auto text = read_table(file);
  if (!text) return false;
  std::string_view rest = *text;
  std::size_t line = 0;
  return take_header(rest, line).has_value();
}

Result<Ghost> load_ghost(const std::filesystem::path& file, const Level& level, const Game& start) {
  if (is_recording(file)) return load_recorded_ghost(file, level.files);
  const auto text = read_table(file, level.files);
  if (!text) return text.error();
  std::string_view rest = *text;
  std::size_t line = 0;
  if (const auto header = take_header(rest, line)) {
    TraceFollower follower(level, start);
    auto ghost = follow_rows(rest, line, *header, follower);
    if (!ghost) return Error{file.string() + ": " + ghost.error().message};
    return ghost;
  }
  const auto inputs = parse_inputs(*text, file);
  if (!inputs) return Error{inputs.error().message + " (nor is it a trace, which has the columns tick, x, y and z)"};
  if (inputs->empty()) return Error{file.string() + ": has no rows, so there is nothing to show"};
  return ghost_of(start, {*inputs, inputs->back().tick, {}});
}

AvatarPose ghost_at(const Ghost& ghost, double tick) {
  const auto is_past = [&](const Ghost::PoseSample& sample) { return static_cast<double>(sample.tick) <= tick; };
  const auto next = std::partition_point(ghost.samples.begin(), ghost.samples.end(), is_past);
  if (next == ghost.samples.begin()) return next->avatar;
  const Ghost::PoseSample& last = *(next - 1);
  AvatarPose avatar = last.avatar;
  if (next == ghost.samples.end()) {
    avatar.velocity = {};
    return avatar;
  }
  const double share = (tick - static_cast<double>(last.tick)) / static_cast<double>(next->tick - last.tick);
  avatar.pose.position = interpolate(avatar.pose.position, next->avatar.pose.position, share);
  return avatar;
}

}  // namespace surefoot::viewer
