#pragma once

#include <cstdint>
#include <mutex>
#include <optional>

#include "collision/bvh/bvh.hpp"
#include "collision/mesh/leaf.hpp"
#include "surefoot/allocator.hpp"
#include "surefoot/mesh.hpp"

namespace surefoot {

struct MeshData {
  /// The point from which the vertices and the BVH are measured.
  Vec3 origin;
  Bounds bounds;
  /// The leaves one after another, neighbours in space together. `MeshLeaf::readable_words` zeros end the list.
  HookedVector<float> words;
  HookedVector<BvhNode> nodes;
  std::size_t kept = 0;
  std::size_t dropped = 0;
  bool closed = false;
  /// As `MeshOptions::solid`, and only if it is closed.
  bool solid = false;
  /// As `MeshMaterials`.
  HookedVector<HookedString> material_names;
  HookedVector<std::uint16_t> material_of_triangle;
  /// Whether it was made as a hull, a cylinder or a ramp.
  bool is_made_convex = false;
  /// The distinct vertices of a mesh that is known to be convex, measured from `origin`. Empty for any other.
  HookedVector<Vec3> convex_corners;

  [[nodiscard]] Bvh16 bvh() const { return {nodes.data(), 0}; }

  /// The id is a child of a BVH node, without its `leaf_bit`.
  [[nodiscard]] MeshLeaf leaf(std::uint32_t leaf_id) const {
    return MeshLeaf(words.data() + leaf_id * MeshLeaf::word_step);
  }

  /// Calls `visit` with the leaf and the index in it of every triangle.
  template <class Visit>
  void for_each_triangle(const Visit& visit) const {
    for (std::size_t word = 0; word + MeshLeaf::readable_words < words.size();) {
      const MeshLeaf one(&words[word]);
      for (std::size_t index = 0; index < one.size(); ++index) visit(one, index);
      word += MeshLeaf::words_for(one.size(), one.vertex_count());
    }
  }

  /// The triangle at this index of the list given to `Mesh::build`, measured from `origin`.
  [[nodiscard]] std::optional<Triangle> stored_triangle(std::uint32_t source) const;

 private:
  /// For each triangle given, the id of its leaf. Most meshes never need it, so it is built on first use.
  mutable HookedVector<std::uint32_t> leaf_ids_;
  mutable std::mutex leaf_ids_mutex_;
};

/// One bit for each triangle whose AABB is within one unit of the test's.
[[nodiscard]] unsigned triangles_near(const MeshLeaf& leaf, const NearTest& test);

}  // namespace surefoot
