#include "game/recording/files.hpp"

#include <algorithm>
#include <system_error>

#include "game/recording/format.hpp"
#include "io/errors.hpp"
#include "io/file.hpp"
#include "io/text.hpp"
#include "level/characters.hpp"
#include "level/files.hpp"

namespace surefoot {
namespace recording {
namespace {

namespace fs = std::filesystem;

/// With links followed, because ".." leads out of the folder that a link points to.
fs::path folder_holding(const fs::path& file) {
  std::error_code ignored;
  return disk_files().canonical(fs::absolute(file.has_parent_path() ? file.parent_path() : ".", ignored));
}

std::string path_to_level(const Recording& recording, const fs::path& from_file) {
  const fs::path level = level_file_of(recording);
  return (folder_holding(level) / level.filename()).lexically_proximate(folder_holding(from_file)).generic_string();
}

}  // namespace

fs::path level_file_of(const Recording& recording) {
  return recording.file.parent_path() / level::path_of(recording.level);
}

Result<std::vector<fs::path>> find_recordings(const fs::path& path) {
  std::error_code failure;
  if (!fs::is_directory(path, failure)) return std::vector{path};
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(path, failure); !failure && entry != end(entry);
       entry.increment(failure)) {
    const std::string name = io::lower_case(entry->path().filename().string());
    // macOS leaves a "._" file beside each one that it copies to another file system.
    if (name.ends_with(file_ending) && !name.starts_with("._")) files.push_back(entry->path());
  }
  if (failure)
    return io::in_file(path, {"cannot be searched: " + io::lower_case(failure.message()), ErrorCode::cannot_read});
  if (files.empty())
    return io::in_file(path, {"holds no file whose name ends in " + std::string(file_ending), ErrorCode::not_found});
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace recording

Result<Recording> load_recording(const std::filesystem::path& file, const FileSourcePtr& files) {
  const auto contents = io::read_file(file, recording::max_recording_bytes, files);
  if (!contents) return contents.error();
  auto recording = parse_recording(*contents, file);
  if (recording) recording->files = files;
  return recording;
}

std::optional<Error> save_recording(const Recording& recording, const std::filesystem::path& file) {
  Recording moved = recording;
  if (!recording.level.empty()) moved.level = recording::path_to_level(recording, file);
  const auto text = recording_text(moved);
  if (!text) return io::in_file(file, text.error());
  return io::write_file(file, *text);
}

Result<Level> load_recorded_level(const Recording& recording) {
  auto level = load_level(recording::level_file_of(recording), recording.files);
  if (!level) return io::in_file(recording.file, level.error());
  if (recording.spawn) level->player.position = recording.spawn;
  if (recording.height) level::set_player_height(*level, *recording.height);
  if (const auto error = validate(*level)) {
    return io::in_file(recording.file, {"its spawn or height does not suit " + error->message, error->code});
  }
  return level;
}

}  // namespace surefoot
