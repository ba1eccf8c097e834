#pragma once

#include <cstdint>
#include <vector>

#include "scenes/scene.hpp"
#include "support/oracle_box.hpp"
#include "support/oracle_distances.hpp"

// A brute-force reference: it answers queries about a scene by trying every triangle, in double precision. A mesh keeps
// its vertices as floats, so allow about 1e-7 of its size when comparing.

namespace surefoot::oracle {

struct Extent {
  Point low{infinity, infinity, infinity};
  Point high{-infinity, -infinity, -infinity};

  void include(const Point& point);
  [[nodiscard]] bool is_within(double reach, const Extent& other) const;
};

/// One solid, in the scene's space.
class Collider {
 public:
  explicit Collider(const scenes::Solid& solid);

  /// The least distance between the surface and a capsule that moves by `sweep`, or `limit` if that is less. It is
  /// negative in overlap. Boxes and meshes count as shells here: ask `contains` about their insides.
  [[nodiscard]] double gap(const Capsule& capsule, const Vec3& sweep = {}, double limit = infinity) const;
  /// True in a box, a sphere, a capsule, or a closed mesh that faces outward.
  [[nodiscard]] bool contains(const Vec3& point) const;
  /// From the part that the library numbers `triangle`, or infinity if there is none. A box's is its whole face.
  [[nodiscard]] double distance_to_part(const Vec3& point, std::uint32_t triangle) const;
  /// Whether a box touches the surface, or holds any of it. It clips every triangle.
  [[nodiscard]] bool touches(const ClippingBox& box) const;
  [[nodiscard]] const Extent& extent() const { return extent_; }

 private:
  struct Face {
    Corners corners;
    Point normal;
    Extent extent;
  };

  void set_round(const Capsule& capsule, const Transform& transform);
  void set_faces(const std::vector<Corners>& triangles, const Transform& transform);

  /// Empty for a sphere or capsule, which has an axis and a radius instead.
  std::vector<Face> faces_;
  /// The extent of each run of faces, so that far ones are skipped together.
  std::vector<Extent> runs_;
  Segment axis_;
  double radius_ = 0;
  Extent extent_;
  bool is_box_ = false;
  bool has_inside_ = true;
};

class Oracle {
 public:
  explicit Oracle(const scenes::Scene& scene);

  [[nodiscard]] double gap(const Capsule& capsule, const Vec3& sweep = {}, double limit = infinity) const;
  [[nodiscard]] bool contains(const Vec3& point) const;
  void replace(std::size_t index, const scenes::Solid& solid) { colliders_[index] = Collider(solid); }
  [[nodiscard]] const Collider& operator[](std::size_t solid) const { return colliders_[solid]; }

 private:
  std::vector<Collider> colliders_;
};

}  // namespace surefoot::oracle
