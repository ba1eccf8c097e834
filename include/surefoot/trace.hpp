#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/file_source.hpp"
#include "surefoot/game.hpp"
#include "surefoot/result.hpp"

// Inputs and traces as CSV. Numbers are written so that they read back exactly.

namespace surefoot {

/// The greatest tick that an input may name: over 180 days at 64 ticks a second.
inline constexpr std::uint64_t max_tick = 1'000'000'000;

/// An input that holds from its tick until the next row's. The first tick is 1.
struct InputRow {
  std::uint64_t tick = 1;
  PlayerInput input;

  friend bool operator==(const InputRow&, const InputRow&) = default;
};

/// Reads an input file. The rows come back in rising order of tick.
[[nodiscard]] Result<std::vector<InputRow>> load_inputs(const std::filesystem::path& file,
                                                        const FileSourcePtr& files = {});

/// Reads the contents of an input file. Errors name `file`.
[[nodiscard]] Result<std::vector<InputRow>> parse_inputs(std::string_view contents,
                                                         const std::filesystem::path& file = {});

/// An input file. All but `tick`, `move_x`, `move_z`, `jump` and `crouch` get a column only if a row uses them.
[[nodiscard]] std::string inputs_text(std::span<const InputRow> rows);

/// What holds at a tick, among rows in rising order. Before the first row, nothing is pressed.
[[nodiscard]] PlayerInput input_at(std::span<const InputRow> rows, std::uint64_t tick);

/// The first line of a trace, with its line end. More columns may be added, so find them by name.
[[nodiscard]] std::string trace_header();

/// The line of a trace for the game as it is now, after a tick in which `events` happened.
[[nodiscard]] std::string trace_row(const Game& game, std::span<const GameEvent> events = {});

}  // namespace surefoot
