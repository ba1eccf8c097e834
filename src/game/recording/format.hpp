#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "surefoot/result.hpp"

namespace surefoot::recording {

inline constexpr std::string_view signature = "surefoot recording";
inline constexpr std::string_view inputs_heading = "[inputs]";
inline constexpr std::string_view hashes_heading = "[hashes]";
inline constexpr std::string_view hash_columns = "tick,player,progress,movers";
inline constexpr std::string_view end_heading = "[end]";

/// By which a recording is found in a folder.
inline constexpr std::string_view file_ending = ".recording";
inline constexpr std::uint64_t max_recording_bytes = std::uint64_t{1} << 32;

/// In lower case, with leading zeros.
[[nodiscard]] std::string hexadecimal(std::uint64_t number, int digits);

/// Puts the file's name, if it has one, before the cause.
[[nodiscard]] Error error_in(const std::filesystem::path& file, const std::string& cause);

}  // namespace surefoot::recording
