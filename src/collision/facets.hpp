#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "surefoot/shapes.hpp"

// A facet is a rounded triangle: every point within a radius of it. A sphere is a facet whose corners coincide, a
// capsule is one with two corners alike, and a box is twelve with no radius. So one kernel serves every shape.

namespace surefoot {

/// The object's index in the upper half and the triangle's in the lower. Ties between facets go to the lower id.
using FacetId = std::uint64_t;

inline constexpr FacetId no_facet = ~FacetId{0};

constexpr FacetId facet_id(std::uint32_t object, std::uint32_t triangle) { return FacetId{object} << 32 | triangle; }
constexpr std::uint32_t object_of(FacetId id) { return static_cast<std::uint32_t>(id >> 32); }
constexpr std::uint32_t triangle_of(FacetId id) { return static_cast<std::uint32_t>(id); }

struct Facet {
  Triangle corners;
  double rounding = 0;
  FacetId id = 0;
};

/// Eight facets as a structure of arrays. It is left uninitialised, since every query makes batches on its stack.
struct alignas(64) FacetBlock {
  static constexpr std::size_t lanes = 8;
  using Column = std::array<double, lanes>;
  using Columns = std::array<Column, 3>;

  std::array<Columns, 3> corner;
  Column rounding;
  std::array<FacetId, lanes> id;

  // The rest is worked out by `prepare`.

  /// For each edge, 1 over its squared length, and the same for its projection on the XZ plane.
  Columns inverse_length;
  Columns inverse_length_xz;
  /// Zero for a facet that has no face.
  Columns normal;
  Column inverse_normal_y;
  /// Their dot products with an offset from the first corner are the barycentric weights of the second and third.
  Columns to_second;
  Columns to_third;
  /// 1, or -1 for a facet that has no face, so that no point is inside it.
  Column weight_limit;

  [[nodiscard]] Facet facet(std::size_t lane) const {
    const auto at = [&](int c) { return Vec3{corner[c][0][lane], corner[c][1][lane], corner[c][2][lane]}; };
    return {{at(0), at(1), at(2)}, rounding[lane], id[lane]};
  }

  void set(std::size_t lane, const Facet& facet) {
    const auto put = [lane](Columns& to, const Vec3& p) {
      to[0][lane] = p.x;
      to[1][lane] = p.y;
      to[2][lane] = p.z;
    };
    put(corner[0], facet.corners.a);
    put(corner[1], facet.corners.b);
    put(corner[2], facet.corners.c);
    rounding[lane] = facet.rounding;
    id[lane] = facet.id;
  }
};

/// Facets laid out for the kernels, in memory that the caller owns.
class FacetBatch {
 public:
  static constexpr std::size_t most_blocks = 64;
  static constexpr std::size_t most_facets = most_blocks * FacetBlock::lanes;

  explicit FacetBatch(std::span<FacetBlock> blocks) : blocks_(blocks) { assert(blocks.size() <= most_blocks); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t spare_capacity() const { return blocks_.size() * FacetBlock::lanes - size_; }
  [[nodiscard]] bool full() const { return spare_capacity() == 0; }
  [[nodiscard]] bool has_rounded() const { return has_rounded_; }

  /// The block that holds facet number `index`.
  [[nodiscard]] FacetBlock& block_of(std::size_t index) { return blocks_[index / FacetBlock::lanes]; }
  [[nodiscard]] const FacetBlock& block_of(std::size_t index) const { return blocks_[index / FacetBlock::lanes]; }
  [[nodiscard]] Facet operator[](std::size_t index) const { return block_of(index).facet(index % FacetBlock::lanes); }

  void add(const Facet& facet) {
    assert(!full());
    block_of(size_).set(size_ % FacetBlock::lanes, facet);
    has_rounded_ |= facet.rounding > 0;
    ++size_;
  }

  /// Counts facets with no rounding that the caller has written straight into the blocks.
  void grow(std::size_t count) {
    assert(count <= spare_capacity());
    size_ += count;
  }

  void clear() {
    size_ = 0;
    has_rounded_ = false;
  }

 private:
  std::span<FacetBlock> blocks_;
  std::size_t size_ = 0;
  bool has_rounded_ = false;
};

}  // namespace surefoot
