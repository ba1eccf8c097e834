#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "surefoot/math.hpp"
#include "surefoot/mesh.hpp"
#include "surefoot/terrain.hpp"

// The shapes of the level document. See level.hpp.

namespace surefoot {

struct BoxShape {
  /// Whole edge lengths, from 0.
  Vec3 size;
  std::optional<Vec3> center;

  friend bool operator==(const BoxShape&, const BoxShape&) = default;
};

struct SphereShape {
  /// A length above 0.
  double radius = 0;
  std::optional<Vec3> center;

  friend bool operator==(const SphereShape&, const SphereShape&) = default;
};

/// Lies along the object's Y axis.
struct CapsuleShape {
  /// A length above 0.
  double radius = 0;
  /// The whole capsule. A length from twice the radius.
  double height = 0;
  std::optional<Vec3> center;

  friend bool operator==(const CapsuleShape&, const CapsuleShape&) = default;
};

struct MeshShape {
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;

  friend bool operator==(const MeshShape&, const MeshShape&) = default;
};

struct ModelShape {
  /// A .glb, .gltf or .obj file, relative to the level's folder or absolute, in UTF-8.
  std::string file;

  friend bool operator==(const ModelShape&, const ModelShape&) = default;
};

/// The fields are those of `TerrainNoise`.
struct LevelNoise {
  std::optional<std::int64_t> seed;
  double amplitude = 0;
  double wavelength = 0;
  std::optional<std::int64_t> octaves;
  std::optional<double> roughness;

  friend bool operator==(const LevelNoise&, const LevelNoise&) = default;
};

/// A grey PNG with one pixel for each sample.
struct LevelHeightImage {
  /// Relative to the level's folder or absolute, in UTF-8.
  std::string file;
  /// The heights of black and of white.
  std::optional<double> low;
  double high = 0;

  friend bool operator==(const LevelHeightImage&, const LevelHeightImage&) = default;
};

/// A rectangle of cells, which is one cell wide or deep where no size is stated.
struct LevelHole {
  std::int64_t column = 0;
  std::int64_t row = 0;
  std::optional<std::int64_t> columns;
  std::optional<std::int64_t> rows;

  friend bool operator==(const LevelHole&, const LevelHole&) = default;
};

/// The fields are those of `Stroke`.
struct LevelStroke {
  Brush brush = Brush::raise;
  Vec3 position;
  std::optional<Vec3> end;
  double radius = 0;
  std::optional<double> strength;
  std::optional<double> hardness;

  friend bool operator==(const LevelStroke&, const LevelStroke&) = default;
};

struct LanePoint {
  /// The middle of the floor, in world space.
  Vec3 position;
  /// Of the floor. A length above 0.
  double width = 0;
  /// How far the floor steps up to this point from the one before, or down if it is negative.
  std::optional<double> ledge;

  friend bool operator==(const LanePoint&, const LanePoint&) = default;
};

/// A smooth curve that levels the terrains under it into a floor with banks.
struct LevelLane {
  /// Empty, or unique among the lanes.
  std::string name;
  /// At least two.
  std::vector<LanePoint> points;
  /// Over what distance the floor's edge blends into the ground beside it. Without it, half the floor's width.
  std::optional<double> bank_width;
  /// The ground beside the floor is raised to at least this height above it.
  std::optional<double> bank_height;
  /// The share of the floor's width that scatter keeps off, from 0 to 1. Without it, all of it.
  std::optional<double> bare;
  /// Sculpting on top of the lanes, in world space. It cuts and fills no holes.
  std::vector<LevelStroke> strokes;

  friend bool operator==(const LevelLane&, const LevelLane&) = default;
};

/// A base, then the holes, then the strokes in order, then the level's lanes. Its first sample is at the object's
/// origin.
struct TerrainShape {
  /// How many samples there are along x and along z.
  std::int64_t columns = 0;
  std::int64_t rows = 0;
  double spacing = 0;
  /// The base is at most one of these three. Without any it is flat, at 0.
  std::optional<std::vector<double>> heights;
  std::optional<LevelNoise> noise;
  std::optional<LevelHeightImage> image;
  std::vector<LevelHole> holes;
  std::vector<LevelStroke> strokes;
  /// False keeps the level's lanes from shaping it.
  std::optional<bool> lanes;
  /// Bends its outer edge to meet the terrains that it borders, so that no crack opens between them.
  std::optional<bool> stitch;

  friend bool operator==(const TerrainShape&, const TerrainShape&) = default;
};

/// Lies on the wall of a tunnel whose axis is the object's Z axis, centred on its -Y side. It cannot be a solid.
struct ArcShape {
  double tunnel_radius = 0;
  /// Degrees of the circumference.
  double span = 0;
  /// Half its thickness along the tunnel.
  double tube = 0;
  /// The height above the wall at which a player clears it.
  double clearance = 0;

  friend bool operator==(const ArcShape&, const ArcShape&) = default;
};

/// Several boxes that are placed, moved and named as one solid.
struct BoxesShape {
  /// At least one.
  std::vector<BoxShape> boxes;

  friend bool operator==(const BoxesShape&, const BoxesShape&) = default;
};

// The arguments of these four are those of `Mesh::cylinder`, `hull`, `ramp` and `stairs`.

struct CylinderShape {
  double radius = 0;
  double height = 0;

  friend bool operator==(const CylinderShape&, const CylinderShape&) = default;
};

struct HullShape {
  std::vector<Vec3> points;

  friend bool operator==(const HullShape&, const HullShape&) = default;
};

struct RampShape {
  Vec3 size;

  friend bool operator==(const RampShape&, const RampShape&) = default;
};

struct StairsShape {
  Vec3 size;
  std::int64_t steps = 0;

  friend bool operator==(const StairsShape&, const StairsShape&) = default;
};

using LevelShape = std::variant<BoxShape, SphereShape, CapsuleShape, MeshShape, ModelShape, TerrainShape, ArcShape,
                                BoxesShape, CylinderShape, HullShape, RampShape, StairsShape>;

}  // namespace surefoot
