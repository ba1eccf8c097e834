#pragma once

// Every tolerance of the core. None is an absolute length: each is a share of the body, of the query or of a vector
// of length 1, so a world scaled by a power of two gives the same bits.

namespace surefoot::tolerance {

// Shares of a character's radius.

/// The gap at which a body rests. The other gaps are set from it.
inline constexpr double skin = 1.0 / 64;
/// A move is blocked only if it would come closer than this. The margin between it and the skin lets a body pass over
/// seams and small lips without meeting them.
inline constexpr double stop_gap = skin / 2;
/// A body that is further than this from a moving solid is not pushed by it, however the distance is rounded.
inline constexpr double clear_gap = stop_gap * 1.25;
/// A body that is found closer than this was placed in overlap, and is depenetrated.
inline constexpr double overlap_gap = skin / 4;
/// A surface closer than this is touched. It also caps how far a blocked move backs off to reach the skin.
inline constexpr double touch_gap = skin * 2;
/// A driven body stays on the ground until it has asked to rise by this much, so that root motion may bob.
inline constexpr double bob = 1.0 / 15;
/// A volume that is closer than this is touched.
inline constexpr double volume_gap = 1.0 / 16;
/// How far past `stop_gap` a sweep may look. Smaller takes more iterations; larger tilts the normals at seams.
inline constexpr double sweep_accuracy = skin / 256;
/// The gap at which a crushed body's sweeps see what crushes it. It is just enough for seams to be passed. With more,
/// the body could press a little deeper in every tick.
inline constexpr double crusher_gap = stop_gap + 4 * sweep_accuracy;
/// A body that stands still is not moved by less than this to regain the skin, so that it never jitters.
inline constexpr double idle_slack = skin / 4;
/// A move shorter than this is rounding noise, and is not made.
inline constexpr double least_move = 1.0 / (1 << 24);
/// Lets a ledge of exactly the step height be climbed, though a mesh rounds its corners to floats.
inline constexpr double step_slack = 1.0 / 4096;

// Shares of a character's height.

/// Faces that are nearer than this to one another count as one surface when a spawn is judged by their winding.
inline constexpr double same_surface = 1.0 / 1024;

// Shares of the least extent of a box body.

/// The gap at which it rests from a slanted face. From an axis-aligned one it rests at 0, to keep numbers whole.
inline constexpr double box_skin = 1.0 / 128;
/// A corner that is clipped by less than this is a flaw at a seam, and the body slides past it.
inline constexpr double box_lip = box_skin / 4;
/// How closely the foot of a steep face is found. Each bisection step costs two more sweeps.
inline constexpr double box_foot_accuracy = box_lip / 16;
/// An overlap that is shallower than this is a touch, and blocks nothing. At twice this the body is depenetrated.
inline constexpr double box_slack = 1.0 / (1 << 20);
/// A value that is within `box_noise` of a multiple of `box_quantum` is snapped to that multiple. Both are
/// shares of the power of two under the extent, so whole numbers are among the multiples for extents under 131,072.
inline constexpr double box_quantum = 1.0 / (1 << 16);
inline constexpr double box_noise = 0x1p-32;

// Shares of the radius of a hit shape.

/// How far beyond a sensor a body must get to have left it, so that one at rest on the boundary does not flicker.
inline constexpr double exit_margin = 1.0 / 1024;
/// A graze of a sensor that is shallower than this may go unreported. It is also the accuracy of a clearance.
inline constexpr double graze = 1.0 / (1 << 30);
/// The same for a sensor that turns. The work of proving a miss can grow as one over this.
inline constexpr double turning_graze = 1.0 / 4096;
/// How much the corners of a hit box are rounded, and how far within its faces a sensor is first met.
inline constexpr double hit_box_rounding = 1.0 / 1024;
inline constexpr double hit_box_inset = 4 * box_slack;

// Shares of an imported mesh's size.

/// How far a collision mesh, such as `UCX_Wall`, may lie from a flat mesh and still be found to cover it.
inline constexpr double collision_mesh_margin = 1.0 / 64;

// Pure numbers.

/// Lets a slope of exactly the limit be walked, though a mesh rounds its corners to floats. A cosine.
inline constexpr double slope_slack = 1e-6;
/// The cosine of the greatest angle, 14 degrees, between the normals of one smooth surface. A round foot meets a ledge
/// as high as `touch_gap` at this angle.
inline constexpr double gentle_bend = 1 - touch_gap;
/// A move that closes on a plane by less than this share of its length is parallel to it.
inline constexpr double parallel = 1e-12;
/// The plane solver's own limit for that. It is tighter, so that a sweep always accepts the solver's answer.
inline constexpr double slide_parallel = parallel / 4;
/// Two planes count as the same if the square of the sine between them is under this.
inline constexpr double same_plane = 1e-14;
/// A velocity leaves the ground if more than this share of it points away from the surface.
inline constexpr double lift_off = 1e-6;
/// Two velocities count as the same if they differ by less than this share. It allows for a game that keeps them in
/// floats.
inline constexpr double same_velocity = 1e-6;
/// Two path segments are parts of one parabola if their gravities differ by less than this share.
inline constexpr double same_gravity = 1e-6;
/// Two members of a crowd are not pushed apart if less than this share of the push would open the gap.
inline constexpr double least_give = 1.0 / 64;
/// How far the square of a direction's length may be from 1 before it is refused or rescaled.
inline constexpr double unit_length = 1e-12;
/// How far the axes of two rotations may differ and still count as the same. It allows for poses kept in floats.
inline constexpr double same_rotation = 1e-5;
/// A triangle narrower than this share of its length has no usable normal. Only its edges collide.
inline constexpr double sliver = 1e-8;
/// How far outside a triangle, as a share of it, the ground under the feet is still found. It closes T-junctions.
inline constexpr double crack = 1e-9;
/// The accuracy of a shape cast, as a share of the shape's size plus the distance moved.
inline constexpr double cast_accuracy = 1e-10;
/// A sensor's accuracy is no finer than this share of the body's distance and move, which rounding blurs.
inline constexpr double sensor_rounding = 1e-13;
/// The BVHs work in floats. Queries are widened by this share of their coordinates to cover the rounding.
inline constexpr double float_rounding = 1.0 / (1 << 21);
/// The rounding error of a vertex in the float culling tests of rays and sweeps, as a share of the collider's size plus
/// its distance. Each is about twice the sum of the errors of its operations.
inline constexpr double ray_cull_error = 4 * float_rounding;
inline constexpr double sweep_cull_error = 8 * float_rounding;
/// The sine of the angle below which a ray's crossing with a plane may be off by more than the floats' margin.
inline constexpr double grazing = 1e-6;

/// A share of a ray's length. Hits on one object that are nearer together than this differ only by rounding.
inline constexpr double same_crossing = 0x1p-40;
/// Bounds that are worked out in doubles are widened by this share of their coordinates.
inline constexpr double double_rounding = 0x1p-40;
/// A box body's slack is no finer than this share of its coordinates, which rounding blurs.
inline constexpr double position_rounding = 0x1p-50;
/// A clock plays a tick that is due within this share of a tick, so that frames which add up to one always yield it.
inline constexpr double tick_slack = 1e-9;
/// The share by which each stage of placing a camera keeps further from solids than the next needs.
inline constexpr double camera_margin = 1.0 / 64;

// Limits of the number format, far from any real use.

/// Larger coordinates are refused, so that no product of them overflows.
inline constexpr double largest_coordinate = 1e15;
/// Smaller sizes and scales are refused, so that no product of them vanishes.
inline constexpr double smallest_size = 1e-12;
/// A divisor under this counts as zero.
inline constexpr double least_divisor = 1e-150;

}  // namespace surefoot::tolerance
