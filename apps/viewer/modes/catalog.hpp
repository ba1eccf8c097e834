#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "viewer/modes/level_mode.hpp"

namespace surefoot::viewer {

struct BundledGame {
  /// As it is typed.
  std::string_view name;
  std::string_view title;
  std::string_view summary;
  /// In the examples folder. Burrow is code, and has none.
  std::string_view file;
};

inline constexpr std::array<BundledGame, 3> bundled_games{{
    {"burrow", "Burrow", "Run round the inside of a tunnel, ever faster", ""},
    {"jungle", "Jungle", "Be 30 cm tall among hills, lifts and a crusher", "jungle.level.json"},
    {"yard", "Yard", "Open the door, take the mount, clear the hurdle", "yard.level.json"},
}};

/// The bundled game of that name, or null.
[[nodiscard]] const BundledGame* find_bundled(std::string_view name);

/// Looks in `examples` beside the program and in the folders above it, and then in the source folder.
[[nodiscard]] Result<std::filesystem::path> find_example(std::string_view file);

/// `wanted` if nothing has that name, and otherwise the first of NAME-2.EXT, NAME-3.EXT and so on that is free.
[[nodiscard]] std::filesystem::path unused_name(const std::filesystem::path& wanted);
[[nodiscard]] std::filesystem::path numbered_name(const std::filesystem::path& wanted, int number);

struct OpenGame {
  std::string title;
  std::unique_ptr<Mode> mode;
  /// The same mode, or null for a game that is not a level.
  LevelMode* level = nullptr;
};

[[nodiscard]] Result<OpenGame> open_game(const Level& level);
[[nodiscard]] Result<OpenGame> open_game(const BundledGame& bundled, std::uint64_t seed);
/// Replays a recording in the level that it names.
[[nodiscard]] Result<OpenGame> open_game(const Recording& recording);
/// A level, a model or a recording.
[[nodiscard]] Result<OpenGame> open_game_file(const std::filesystem::path& file);

}  // namespace surefoot::viewer
