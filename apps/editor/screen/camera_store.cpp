#include "editor/screen/camera_store.hpp"

#include <array>
#include <cstdlib>
#include <string>
#include <string_view>
#include <system_error>

#include "base/linear.hpp"
#include "io/file.hpp"
#include "io/text.hpp"
#include "level/files.hpp"

// Each line holds the numbers of a pose and then the level's path, with a space after each number. The newest is first.

namespace surefoot::editor {
namespace {

constexpr int max_stored_cameras = 200;
constexpr std::uint64_t max_store_bytes = 1 << 20;

/// Empty if the user has no home folder.
std::filesystem::path store_file() {
  const auto folder_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  std::filesystem::path state = folder_in("XDG_STATE_HOME");
  if (!state.is_absolute()) state = folder_in("HOME") / ".local" / "state";
  return state.is_absolute() ? state / "surefoot" / "cameras" : std::filesystem::path();
}

std::string read_store() {
  const auto text = io::read_file(store_file(), max_store_bytes);
  return text ? *text : "";
}

std::array<double*, 11> numbers_in(CameraPose& pose) {
  return {&pose.eye.x,     &pose.eye.y,     &pose.eye.z,     &pose.vertical.x, &pose.vertical.y, &pose.vertical.z,
          &pose.heading.x, &pose.heading.y, &pose.heading.z, &pose.pitch,      &pose.distance};
}

/// Takes the numbers off the front of a line, which leaves the path. Nothing if they make no usable pose.
std::optional<CameraPose> take_pose(std::string_view& line) {
  CameraPose pose;
  for (double* number : numbers_in(pose)) {
    const std::size_t space = line.find(' ');
    const auto parsed = space != std::string_view::npos ? io::parse_number(line.substr(0, space)) : std::nullopt;
    if (!parsed) return std::nullopt;
    *number = *parsed;
    line.remove_prefix(space + 1);
  }
  pose.vertical = normalized(pose.vertical);
  const bool is_sound = is_usable(pose.eye) && is_usable(pose.heading) && pose.vertical != Vec3{} &&
                        pose.distance > 0 && is_usable(splat(pose.distance));
  return is_sound ? std::optional(pose) : std::nullopt;
}

}  // namespace

std::optional<CameraPose> load_camera(const std::filesystem::path& level_file) {
  if (std::error_code ignored; !std::filesystem::exists(level_file, ignored)) return std::nullopt;
  const std::string key = level::canonical_path(level_file).string();
  const std::string text = read_store();
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = io::take_line(rest);
    if (const auto pose = take_pose(line); pose && line == key) return pose;
  }
  return std::nullopt;
}

void store_camera(const std::filesystem::path& level_file, const CameraPose& pose) {
  const std::filesystem::path file = store_file();
  std::error_code ignored;
  if (file.empty() || !std::filesystem::exists(level_file, ignored)) return;
  const std::string key = level::canonical_path(level_file).string();
  std::string text;
  CameraPose copy = pose;
  for (const double* number : numbers_in(copy)) text += io::format_number(*number) + ' ';
  text += key + '\n';

  const std::string old = read_store();
  std::string_view rest = old;
  for (int count = 1; count < max_stored_cameras && !rest.empty(); ++count) {
    const std::string_view line = io::take_line(rest);
    if (std::string_view path = line; take_pose(path) && path != key) text.append(line) += '\n';
  }
  std::filesystem::create_directories(file.parent_path(), ignored);
  static_cast<void>(io::write_file(file, text));
}

}  // namespace surefoot::editor
