#include "viewer/gameplay/catalog.hpp"

#include <system_error>
#include <utility>

#include "io/text.hpp"

namespace surefoot::viewer {

const BundledGame* find_bundled(GameList games, std::string_view name) {
  for (const BundledGame& bundled : games) {
    if (bundled.name == io::lower_case(name)) return &bundled;
  }
  return nullptr;
}

Result<std::filesystem::path> find_example(std::string_view file) {
  constexpr int folders_to_try = 3;  // From build/dev, the third is the source folder, wherever it has been moved.
  std::error_code ignored;
  std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe", ignored);
  const std::filesystem::path installed =
      (folder.parent_path() / SUREFOOT_INSTALLED_EXAMPLES / file).lexically_normal();
  if (!folder.empty() && std::filesystem::exists(installed, ignored)) return installed;
  for (int tried = 0; tried < folders_to_try && folder.has_parent_path(); ++tried) {
    folder = folder.parent_path();
    if (std::filesystem::exists(folder / "examples" / file, ignored)) return folder / "examples" / file;
  }
  const std::filesystem::path in_source = std::filesystem::path(SUREFOOT_EXAMPLES) / file;
  if (std::filesystem::exists(in_source, ignored)) return in_source;
  return Error{"examples/" + std::string(file) + ": not found; put Surefoot's examples folder beside the program"};
}

Result<OpenGame> open_game(const Level& level) {
  auto playable = PlayableLevel::start(level);
  if (!playable) return playable.error();
  PlayableLevel* const played = playable->get();
  return OpenGame{level.title.empty() ? level.file.filename().string() : level.title, std::move(*playable), played};
}

Result<OpenGame> open_game(const BundledGame& bundled, std::uint64_t seed) {
  if (bundled.file.empty()) return OpenGame{std::string(bundled.title), bundled.create(seed)};
  const auto file = find_example(bundled.file);
  if (!file) return file.error();
  return open_game_file(*file);
}

Result<OpenGame> open_game(const Recording& recording) {
  const auto level = load_recorded_level(recording);
  if (!level) return level.error();
  auto game = open_game(*level);
  if (!game) return game;
  game->level->set_overrides(recording.spawn, recording.height);
  game->level->replay(input_track_of(recording));
  return game;
}

Result<OpenGame> open_game_file(const std::filesystem::path& file) {
  if (is_recording(file)) {
    const auto recording = load_recording(file);
    if (!recording) return recording.error();
    return open_game(*recording);
  }
  const auto level = load_level(file);
  if (!level) return level.error();
  return open_game(*level);
}

}  // namespace surefoot::viewer
