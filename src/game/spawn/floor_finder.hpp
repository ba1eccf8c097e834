#pragma once

#include <optional>
#include <vector>

#include "base/linear.hpp"
#include "game/back_faces.hpp"
#include "game/spawn/floor_grid.hpp"
#include "surefoot/character_settings.hpp"

namespace surefoot {

/// A point of walkable ground.
struct FloorSample {
  /// From the best to spawn on to the worst.
  enum class Kind {
    open,
    /// Its triangle faces down, which may be only a mistake in the winding.
    back_face,
    /// Under the sky, and over a room.
    roof,
    /// Inside an open mesh, on the outside of a ceiling, or in a crawl space that is barely as high as the body.
    hidden
  };

  Vec3 point;
  Vec3 normal;
  double headroom = 0;
  Kind kind = Kind::open;
};

/// Samples that are connected by walking both ways. A table top is a region of its own, since it cannot be walked onto.
using FloorRegion = std::vector<FloorSample>;

/// Finds walkable ground with downward ray casts, and flood-fills it into regions. All points are in `frame`, whose Y
/// axis is up.
class FloorFinder {
 public:
  /// `solid_bounds` is in world space.
  FloorFinder(const World& in_world, const Bounds& solid_bounds, const CharacterSettings& body, const Vec3& up);

  [[nodiscard]] std::optional<Hit> cast_ray(const Vec3& from, const Vec3& offset) const;
  /// The floors with room for the body above them, on every storey, from the top down.
  [[nodiscard]] std::vector<FloorSample> floors_at(double x, double z) const;
  [[nodiscard]] std::vector<FloorRegion> regions(const FloorGrid& grid) const;

  [[nodiscard]] bool is_walkable(const Vec3& normal) const { return normal.y >= slope_cosine_; }
  /// Obstacles lower than this are stepped over.
  [[nodiscard]] double knee_height() const;

  const World& world;
  const CharacterSettings& settings;
  const Frame frame;
  const Bounds bounds;

 private:
  [[nodiscard]] std::optional<FloorSample> floor_on(const Hit& ground) const;
  [[nodiscard]] bool is_back(const Vec3& point, const Vec3& direction) const;
  [[nodiscard]] bool can_walk_between(const FloorSample& a, const FloorSample& b, int bisections_left) const;

  BackFaces back_faces_;
  double slope_cosine_;
  double max_gradient_;
};

}  // namespace surefoot
