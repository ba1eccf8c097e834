#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "model/gltf/accessors.hpp"
#include "model/gltf/geometry.hpp"
#include "model/gltf/materials.hpp"

namespace surefoot::models {

/// A document's meshes, each counted once and read once, however many nodes use it.
class Meshes {
 public:
  /// Without `materials`, only positions and triangles are read.
  Meshes(const Field& root, const Limits& limits, Buffers& buffers, Accessors& accessors, ByteBudget& budget,
         Materials* materials)
      : list_(root["meshes"]),
        limits_(limits),
        buffers_(buffers),
        accessors_(accessors),
        budget_(budget),
        materials_(materials) {}

  [[nodiscard]] const Field& list() const { return list_; }

  /// By the declared sizes, with nothing decoded. It is within the limit.
  [[nodiscard]] std::uint64_t triangle_count(std::size_t mesh);

  /// The primitives that have triangles. Count them first.
  [[nodiscard]] const std::vector<Geometry>& primitives(std::size_t mesh);

 private:
  [[nodiscard]] std::uint64_t count_plain(const Field& primitive) const;
  [[nodiscard]] std::uint64_t count_draco(const Field& primitive);
  [[nodiscard]] Geometry read_plain(const Field& primitive);
  [[nodiscard]] Geometry read_draco(const Field& primitive);

  Field list_;
  Limits limits_;
  Buffers& buffers_;
  Accessors& accessors_;
  ByteBudget& budget_;
  Materials* materials_;
  std::map<std::size_t, std::uint64_t> counts_;
  std::map<std::size_t, std::vector<Geometry>> primitives_;
};

}  // namespace surefoot::models
