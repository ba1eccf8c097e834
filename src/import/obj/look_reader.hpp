#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "import/obj/tokenizer.hpp"
#include "import/read.hpp"

namespace surefoot::import {

/// Reads an OBJ's materials and vertex attributes alongside its faces. Errors in them are only warnings.
class ObjLookReader {
 public:
  /// Reads the colors, normals and texture coordinates, and the material libraries.
  ObjLookReader(std::string_view whole, const ImportOptions& options);

  /// Call it for each statement in turn.
  void follow(const ObjTokenizer& text);
  /// The number of the shaded vertex for a corner such as "1/2/3", whose position has the number `vertex`.
  [[nodiscard]] std::uint32_t vertex_of(const ObjTokenizer& text, std::string_view corner, std::uint32_t vertex,
                                        const Vec3& position);
  void add_triangles(std::size_t count);

  /// The positions of the shaded vertices.
  [[nodiscard]] std::vector<Vec3>& positions() { return positions_; }

 private:
  void read_libraries(ObjTokenizer& text);
  void read_library(const std::string& name, const std::string& location);
  void read_texture(ObjTokenizer& text, const std::filesystem::path& folder, const std::string& location);

  const ImportOptions& options_;
  ModelLook& look_;
  ByteBudget budget_;
  std::vector<std::array<float, 3>> colors_;
  std::vector<Vec3> normals_;
  std::vector<Vec3> uvs_;
  std::int64_t normals_so_far_ = 0;
  std::int64_t uvs_so_far_ = 0;
  std::map<std::string, std::uint32_t, std::less<>> materials_;
  /// For each material, the scale and the offset of its texture coordinates.
  std::vector<std::array<Vec3, 2>> uv_transforms_{{Vec3{1, 1, 1}, Vec3{}}};
  std::map<std::filesystem::path, std::size_t> images_;
  std::vector<std::string> libraries_;
  std::uint32_t material_ = 0;
  std::map<std::array<std::int64_t, 4>, std::uint32_t> known_;
  std::vector<Vec3> positions_;
};

}  // namespace surefoot::import
