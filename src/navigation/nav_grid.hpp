#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "navigation/movement_profile.hpp"
#include "navigation/nav_math.hpp"

namespace surefoot::navigation {

/// The directions from a square to its eight neighbours, in turning order.
inline constexpr std::array<Vec3, 8> grid_directions{
    {{1, 0, 0}, {1, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {-1, 0, 0}, {-1, 0, -1}, {0, 0, -1}, {1, 0, -1}}};

/// A square of the grid, with the height at which a body stands in it.
struct GridSquare {
  std::uint64_t key = 0;
  /// In the grid's frame. Its Y is that of the body's feet.
  Vec3 middle;
  double width = 0;
  /// Two heights in one square are on the same floor if they differ by no more than this.
  double thickness = 0;
};

/// The static part of a level, with the grid that navigation lays over it. It never changes, so threads share it.
struct NavLevel {
  /// The single cell that holds a position.
  [[nodiscard]] GridSquare cell_at(const MovementProfile& profile, const Vec3& position) const;
  /// The middle of the cell just outside a square, in world space.
  [[nodiscard]] Vec3 neighbor_of(const MovementProfile& profile, const GridSquare& square, const Vec3& direction) const;
  /// Whether a line hits no static solid, or hits a one-way solid first.
  [[nodiscard]] bool is_clear(const MovementProfile& profile, const Vec3& from, const Vec3& to) const;
  [[nodiscard]] double height_of(const Vec3& point) const { return frame.to_local(point).y; }

  /// The grid's frame. Its Y axis is up: everywhere if `has_fixed_up`, and otherwise only at its origin.
  Frame frame;
  bool has_fixed_up = true;
  World static_world;
  /// The AABB of the static solids and the sensors.
  Bounds bounds;
  /// A body that falls below this height in the frame has nothing left to land on.
  double bottom = -infinity;
  /// AABBs in the frame where the grid stays fine even on open ground, such as round hazards and moving platforms.
  std::vector<Bounds> detail_regions;
};

/// An implicit quadtree over the ground: single cells near any feature, and squares of up to 64 by 64 cells on open
/// ground, so that a wide field costs little more than a room. Keep one for each thread. Its cache changes no result.
class AdaptiveGrid {
 public:
  explicit AdaptiveGrid(const NavLevel& level) : level_(level) {}

  [[nodiscard]] GridSquare square_at(const MovementProfile& profile, const Vec3& position);

 private:
  /// The height of a square's lowest ground if the square is open, or else infinity.
  [[nodiscard]] double open_ground_height(const MovementProfile& profile, const Vec3& middle, double width) const;

  const NavLevel& level_;
  std::unordered_map<std::uint64_t, double> open_heights_;
};

/// A spatial hash that numbers places in the order in which they are added. A place is one floor of one grid square.
class PlaceIndex {
 public:
  /// `no_index` for an unknown place.
  [[nodiscard]] std::uint32_t find(const GridSquare& square) const;
  std::uint32_t find_or_add(const GridSquare& square);
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(floors_.size()); }

 private:
  /// The floors of one square form a linked list.
  struct Floor {
    double height = 0;
    std::uint32_t next = no_index;
  };

  std::unordered_map<std::uint64_t, std::uint32_t> first_;
  std::vector<Floor> floors_;
};

}  // namespace surefoot::navigation
