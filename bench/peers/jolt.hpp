#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

#include "bench/library.hpp"

// What the two halves of the Jolt peer share.

namespace surefoot::bench::jolt {

inline constexpr JPH::ObjectLayer still_layer = 0;
inline constexpr JPH::ObjectLayer moving_layer = 1;

inline float narrow(double number) { return static_cast<float>(number); }
inline JPH::Vec3 to_jolt(const Vec3& vector) { return {narrow(vector.x), narrow(vector.y), narrow(vector.z)}; }
inline JPH::Quat to_jolt(const Rotation& turn) {
  return JPH::Quat(narrow(turn.x), narrow(turn.y), narrow(turn.z), narrow(turn.w)).Normalized();
}

/// About its middle. A box's edges are rounded by up to `rounding`.
[[nodiscard]] JPH::RefConst<JPH::Shape> shape_of_body(const CharacterSettings& body, float rounding);

/// How characters find one another.
enum class Meeting : std::uint8_t { never, inner_bodies, list };

[[nodiscard]] std::unique_ptr<Runners> make_runners(JPH::PhysicsSystem& system, const CharacterSettings& settings,
                                                    std::span<const Vec3> spawns, Meeting meeting, bool ground_moves);

}  // namespace surefoot::bench::jolt
