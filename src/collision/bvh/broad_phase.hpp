#pragma once

#include <cstdint>

#include "collision/bvh/bvh.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {

/// A dynamic BVH over the AABBs of objects. As in an R-tree, a full node splits in two and only the root adds a level.
/// So it stays shallow in whatever order objects come, and a change touches one path from a leaf to the root.
class BroadPhase {
 public:
  BroadPhase() = default;
  /// A copy has the same spare room, so that moving its objects does not allocate either.
  BroadPhase(const BroadPhase& other) { *this = other; }
  BroadPhase& operator=(const BroadPhase& other);
  ~BroadPhase() = default;

  void insert(std::uint32_t object, const FloatBounds& bounds);
  void remove(std::uint32_t object);
  /// An object that has moved gets a fattened AABB, so most calls change its own leaf and nothing else.
  void update(std::uint32_t object, const FloatBounds& bounds);
  /// Builds the BVH again from all the objects at once, which gives a better one.
  void rebuild();

  /// Visits, in no set order, the objects whose bounds are within `reach` of a box.
  template <class Visit>
  void for_each_near(const Bounds& box, double reach, const Visit& visit) const {
    for_each_leaf_batch(bvh(), NearTest(box, splat(1), unit_of(reach)), [&](std::span<const std::uint32_t> objects) {
      for (const std::uint32_t object : objects) visit(object);
    });
  }

  /// Its leaves are the objects' indices.
  [[nodiscard]] Bvh16 bvh() const { return {nodes_.data(), root_}; }

 private:
  static constexpr std::uint32_t none = 0xffffffff;

  struct Links {
    std::uint32_t parent = none;
    std::uint32_t count = 0;
  };

  struct Proxy {
    std::uint32_t node = none;
    std::uint32_t slot = 0;
    /// What the nodes above enclose. The object's leaf holds its tight AABB, which lies within this.
    FloatBounds fat_bounds;
  };

  [[nodiscard]] FloatBounds fat_bounds_of(std::uint32_t node) const;
  [[nodiscard]] std::size_t slot_of(std::uint32_t node, std::uint32_t child) const;
  [[nodiscard]] std::uint32_t best_parent(const FloatBounds& bounds) const;
  void reserve_nodes();
  std::uint32_t new_node();
  void put(std::uint32_t node, std::size_t slot, const BvhChild& entry);
  void append(std::uint32_t node, const BvhChild& entry);
  void add(std::uint32_t node, const BvhChild& entry);
  void erase(std::uint32_t node, std::size_t slot);
  void refit_above(std::uint32_t node);

  HookedVector<BvhNode> nodes_{1};
  HookedVector<Links> links_{1};
  HookedVector<std::uint32_t> free_nodes_;
  /// One for each object.
  HookedVector<Proxy> proxies_;
  std::uint32_t root_ = 0;
};

}  // namespace surefoot
