#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include "surefoot/character.hpp"
#include "surefoot/sensors.hpp"
#include "surefoot/world.hpp"

// What the library sees, as lines and triangles in world space, for a game's own renderer.

namespace surefoot {

/// What a line or a triangle is a part of. More kinds may be added at the end.
enum class DebugKind : std::uint8_t {
  solid,
  one_way,
  ladder,
  water,
  trigger,
  pickup,
  hazard,
  goal,
  body,
  /// A ring on the surface, and its normal.
  ground_contact,
  wall_contact,
  /// The legs of the tick.
  ground_path,
  air_path,
  free_sweep,
  blocked_sweep,
  /// One of a trial that the body went back on.
  undone_sweep,
};

/// A colour that tells the kinds apart, as 0xRRGGBB in sRGB.
[[nodiscard]] std::uint32_t color_of(DebugKind kind);

class DebugRenderer {
 public:
  virtual ~DebugRenderer() = default;

  virtual void line(const Vec3& from, const Vec3& to, DebugKind kind) = 0;
  /// The surfaces of solids, volumes and sensors, counter-clockwise from outside unless they are mirrored.
  virtual void triangle(const Triangle& /*triangle*/, DebugKind /*kind*/) {}
  /// Return false to save the work of making them.
  [[nodiscard]] virtual bool wants_triangles() const { return true; }
};

/// One character. The lists are those of its last step, and each may be left empty.
struct DebugBody {
  const CharacterSettings& settings;
  const CharacterState& state;
  std::span<const Contact> contacts;
  std::span<const Leg> legs;
  /// Its sweeps. See `Scratch::keep_notes`.
  std::span<const Note> notes;
  bool is_outlined = true;
};

inline constexpr Bounds everywhere{{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}};

/// What is null or empty is left out.
struct DebugScene {
  const World* world = nullptr;
  const Sensors* sensors = nullptr;
  std::span<const DebugBody> bodies;
  /// Objects and sensors are drawn only if they are near this AABB, and so are the triangles of meshes and terrain.
  Bounds region = everywhere;
  /// Only the objects and sensors on any of these.
  Layers layers = all_layers;
};

/// Objects and sensors are drawn where they end this tick.
void debug_draw(const DebugScene& scene, DebugRenderer& renderer);

using DebugShape = std::variant<Sphere, Capsule, Box, Arc, Mesh, Terrain>;

/// One shape at any pose, such as an interpolated one. One that a world or its sensors would refuse draws nothing.
void debug_draw(const DebugShape& shape, const Transform& pose, DebugKind kind, DebugRenderer& renderer,
                const Bounds& region = everywhere);

}  // namespace surefoot
