#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "viewer/gameplay/playable_level.hpp"

namespace surefoot::viewer {

/// A game that the start menu offers and the command line can name. It is either a level file or code.
struct BundledGame {
  /// The name on the command line.
  std::string_view name;
  std::string_view title;
  std::string_view summary;
  /// A level in the examples folder. Empty for a game that is code.
  std::string_view file;
  /// Starts a game that is code.
  std::unique_ptr<Playable> (*create)(std::uint64_t seed) = nullptr;
};

/// The application supplies the list, which must outlive the window.
using GameList = std::span<const BundledGame>;

/// The game of that name, or null.
[[nodiscard]] const BundledGame* find_bundled(GameList games, std::string_view name);

/// Looks in `examples` beside the program and in the folders above it, and then in the source folder.
[[nodiscard]] Result<std::filesystem::path> find_example(std::string_view file);

struct OpenGame {
  std::string title;
  std::unique_ptr<Playable> playable;
  /// Points to `playable` if the game is a level, and is otherwise null.
  PlayableLevel* level = nullptr;
};

[[nodiscard]] Result<OpenGame> open_game(const Level& level);
[[nodiscard]] Result<OpenGame> open_game(const BundledGame& bundled, std::uint64_t seed);
/// Replays a recording in the level that it names.
[[nodiscard]] Result<OpenGame> open_game(const Recording& recording);
/// Opens a level, a model or a recording.
[[nodiscard]] Result<OpenGame> open_game_file(const std::filesystem::path& file);

}  // namespace surefoot::viewer
