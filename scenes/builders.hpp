#pragma once

#include "scenes/random.hpp"
#include "scenes/scene.hpp"

// Small scenes, sized for a body 1.8 tall that starts at the origin and runs towards +X. Join them with +.

namespace surefoot::scenes {

[[nodiscard]] Scene block(const Vec3& low, const Vec3& high);
/// The same as a closed mesh that faces outward.
[[nodiscard]] Scene mesh_block(const Vec3& low, const Vec3& high);
[[nodiscard]] Scene ball(const Vec3& center, double radius);
[[nodiscard]] Scene pole(const Vec3& a, const Vec3& b, double radius);
/// Two triangles with no thickness.
[[nodiscard]] Scene quad(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d);
/// A closed mesh of `2 * rings` slices that faces outward.
[[nodiscard]] Scene mesh_ball(const Vec3& center, double radius, int rings = 8);
/// A closed mesh about the Y axis, whose hole is inside its bounds but outside it.
[[nodiscard]] Scene mesh_ring(double ring_radius, double tube_radius);

/// Puts `transform` in place of each solid's own.
[[nodiscard]] Scene placed(Scene scene, const Transform& transform);
/// Winds every triangle the other way.
[[nodiscard]] Scene inside_out(Scene scene);

/// A square slab whose top is at height 0.
[[nodiscard]] Scene flat_ground(double half_width = 60);
/// An outline in X and Y, drawn out along Z into an open mesh. Its front is up where it runs towards +X.
[[nodiscard]] Scene extruded(const std::vector<Vec3>& outline, double half_width = 60);
/// A slope that starts at x = `foot` and ends in a platform at height `rise`.
[[nodiscard]] Scene ramp(double degrees, double rise = 3, double foot = 2);
/// A V whose crease is the Z axis.
[[nodiscard]] Scene gully(double degrees, double depth = 4);
/// Two walls with no thickness that meet on the Y axis and open towards -X by `degrees`.
[[nodiscard]] Scene corner(double degrees);

enum class StairKind : std::uint8_t { boxes, mesh, open_risers };

struct Stairs {
  StairKind kind = StairKind::boxes;
  double rise = 0.2;
  double tread = 0.3;
  int count = 10;
};

/// The first riser is at x = 1, and the last tread is a wide landing.
[[nodiscard]] Scene stairs(const Stairs& flight);

enum class Tiling : std::uint8_t { boxes, separate_quads, grid, t_junctions, slivers };

/// A level floor at height 0 that reaches `half_width` each way, cut into many pieces.
[[nodiscard]] Scene tiled_ground(Tiling tiling, int half_width = 8);

/// A box, sphere, capsule, closed mesh or loose triangles about `size` across: turned, and maybe mirrored or stretched.
[[nodiscard]] Solid random_solid(Random& random, const Vec3& position, double size);
/// Random solids of many sizes, in a layer that reaches `half_width` each way from the origin.
[[nodiscard]] Scene clutter(Random& random, int count, double half_width);
/// A mesh of `cells` by `cells` squares whose corners are at random heights from 0 to `roughness`.
[[nodiscard]] Scene rough_ground(Random& random, int cells, double half_width, double roughness);
/// The same as terrain, made from noise and sculpted by random strokes, with some holes.
[[nodiscard]] Scene random_terrain(Random& random, int cells, double half_width, double roughness);

}  // namespace surefoot::scenes
