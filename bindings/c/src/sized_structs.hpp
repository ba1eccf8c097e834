#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "arguments.hpp"
#include "surefoot.h"

// Structs that start with a `struct_size`. The caller's may come from an older header and be shorter than ours, so it
// is only ever copied, as far as its own size.

namespace surefoot::c_api {

/// The size of a struct whose fields end at `offset`, with the padding after them.
template <class Struct>
consteval std::size_t size_ending_at(std::size_t offset) {
  return (offset + alignof(Struct) - 1) / alignof(Struct) * alignof(Struct);
}

/// Each size that a struct has had, with today's last. When one grows, add the offset of its first new field here. That
/// field must not lie in the old padding, which an old caller leaves unset: make it a double, or add a `padding` field.
template <class Struct>
inline constexpr auto known_sizes = std::array{sizeof(Struct)};
template <>
inline constexpr auto known_sizes<surefoot_input> = std::array{offsetof(surefoot_input, aim), sizeof(surefoot_input)};
template <>
inline constexpr auto known_sizes<surefoot_character_settings> =
    std::array{offsetof(surefoot_character_settings, climb_speed), sizeof(surefoot_character_settings)};
template <>
inline constexpr auto known_sizes<surefoot_character_state> =
    std::array{offsetof(surefoot_character_state, ground_velocity), sizeof(surefoot_character_state)};
template <>
inline constexpr auto known_sizes<surefoot_camera_settings> =
    std::array{size_ending_at<surefoot_camera_settings>(offsetof(surefoot_camera_settings, padding)),
               sizeof(surefoot_camera_settings)};
template <>
inline constexpr auto known_sizes<surefoot_sensor_options> =
    std::array{offsetof(surefoot_sensor_options, has_layers), sizeof(surefoot_sensor_options)};

/// The `struct_size` at `pointer`, which must be one of `known`.
std::uint32_t checked_size(const void* pointer, const char* argument, std::span<const std::size_t> known);

template <class Struct>
std::uint32_t checked_size(const Struct* pointer, const char* argument) {
  return checked_size(pointer, argument, known_sizes<Struct>);
}

/// A whole copy of the caller's struct. The fields that it lacks are those of `defaults`.
template <class Struct>
[[nodiscard]] Struct read_sized(const Struct* pointer, const char* argument, const Struct& defaults = {}) {
  const std::uint32_t size = checked_size(pointer, argument);
  if (size == sizeof(Struct)) return *pointer;
  Struct whole = defaults;
  std::memcpy(&whole, pointer, size);
  return whole;
}

/// Writes the fields that the caller's struct has, and leaves its `struct_size` as it is.
template <class Struct>
void write_sized(Struct* pointer, const char* argument, Struct value) {
  value.struct_size = checked_size(pointer, argument);
  std::memcpy(pointer, &value, value.struct_size);
}

}  // namespace surefoot::c_api
