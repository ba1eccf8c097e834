#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "collision/bvh/bvh.hpp"
#include "surefoot/shapes.hpp"

namespace surefoot {

inline Vec3 to_vec3(const Vec3f& v) { return {v[0], v[1], v[2]}; }

/// A BVH leaf: a few neighbouring triangles and their own vertices, in one run of memory. A query that has found a leaf
/// waits for memory only once more, and one coordinate of all its vertices fits one vector.
///
/// The run is a `Head`, then the X, the Y and the Z of the vertices, then the source index of each triangle.
class MeshLeaf {
 public:
  /// The most triangles in a leaf, and the most vertices.
  static constexpr std::size_t most = 16;
  /// Leaves begin at multiples of this many words, so that the largest mesh's leaf ids fit a BVH child's 31 bits.
  static constexpr std::size_t word_step = 4;
  /// So many words may be read from the start of any leaf, whatever its size.
  static constexpr std::size_t readable_words = 5 * most;

  /// Four-bit numbers, two to a byte. Corners are vertex indices, and are 0 beyond the last triangle.
  struct Head {
    static constexpr unsigned bits = 4;
    static constexpr unsigned mask = (1U << bits) - 1;

    /// For each triangle, its first corner in the low bits and its second in the high bits.
    std::array<std::uint8_t, most> first_two;
    /// Its third corner. The high bits of bytes 0 and 1 hold the counts of triangles and of vertices, less one.
    std::array<std::uint8_t, most> third;

    void set_corners(std::size_t triangle, const std::array<std::size_t, 3>& corners) {
      first_two[triangle] = static_cast<std::uint8_t>(corners[0] | corners[1] << bits);
      third[triangle] = static_cast<std::uint8_t>(corners[2]);
    }

    /// To be called last.
    void set_counts(std::size_t triangles, std::size_t vertices) {
      third[0] |= static_cast<std::uint8_t>((triangles - 1) << bits);
      third[1] |= static_cast<std::uint8_t>((vertices - 1) << bits);
    }
  };

  static constexpr std::size_t head_words = sizeof(Head) / sizeof(float);

  MeshLeaf() = default;
  explicit MeshLeaf(const float* words) : words_(words) {}

  [[nodiscard]] static std::size_t words_for(std::size_t triangles, std::size_t vertices) {
    return (head_words + 3 * vertices + triangles + word_step - 1) / word_step * word_step;
  }

  [[nodiscard]] std::size_t size() const { return (third()[0] >> Head::bits) + 1U; }
  [[nodiscard]] std::size_t vertex_count() const { return (third()[1] >> Head::bits) + 1U; }
  /// One bit for each triangle.
  [[nodiscard]] unsigned all() const { return (1U << size()) - 1; }

  [[nodiscard]] const float* words() const { return words_; }
  [[nodiscard]] const std::uint8_t* first_two() const { return bytes() + offsetof(Head, first_two); }
  [[nodiscard]] const std::uint8_t* third() const { return bytes() + offsetof(Head, third); }
  /// `most` floats may be read. Those beyond the last vertex are finite and mean nothing.
  [[nodiscard]] const float* coordinates(std::size_t axis) const { return words_ + head_words + axis * vertex_count(); }

  [[nodiscard]] SUREFOOT_INLINE Vec3 vertex(std::size_t index) const {
    return {coordinates(0)[index], coordinates(1)[index], coordinates(2)[index]};
  }

  [[nodiscard]] SUREFOOT_INLINE Triangle triangle(std::size_t index) const {
    const unsigned both = first_two()[index];
    return {vertex(both & Head::mask), vertex(both >> Head::bits), vertex(third()[index] & Head::mask)};
  }

  /// A triangle's index in the list given to `Mesh::build`.
  [[nodiscard]] std::uint32_t source(std::size_t index) const {
    std::uint32_t number = 0;
    std::memcpy(&number, coordinates(3) + index, sizeof number);
    return number;
  }

  SUREFOOT_INLINE void prefetch() const {
    SUREFOOT_UNROLL(5)
    for (std::size_t word = 0; word < readable_words; word += most) SUREFOOT_PREFETCH(words_ + word);
  }

 private:
  [[nodiscard]] const std::uint8_t* bytes() const { return reinterpret_cast<const std::uint8_t*>(words_); }

  const float* words_;
};

}  // namespace surefoot
