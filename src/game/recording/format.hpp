#pragma once

#include <cstdint>
#include <string_view>

namespace surefoot::recording {

inline constexpr std::string_view signature = "surefoot recording";
inline constexpr std::string_view inputs_heading = "[inputs]";
inline constexpr std::string_view hashes_heading = "[hashes]";
inline constexpr std::string_view hash_columns = "tick,player,progress,movers";
inline constexpr std::string_view end_heading = "[end]";

inline constexpr std::uint64_t max_recording_bytes = std::uint64_t{1} << 32;

}  // namespace surefoot::recording
