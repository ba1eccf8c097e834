#pragma once

#include <array>
#include <cstring>
#include <string>

namespace surefoot::editor {

/// A pyramid of six triangles, on a square from -1 to 1.
inline std::string pyramid_obj(double height) {
  return "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 " + std::to_string(height) +
         " 0\nf 1 2 3\nf 1 3 4\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n";
}

/// One level triangle around the Y axis, whose corners are in `deck.bin`.
inline constexpr const char* deck_gltf = R"({"asset": {"version": "2.0"},
  "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "deck.bin", "byteLength": 36}]})";

inline std::string deck_bin(float height) {
  const std::array<float, 9> corners{-2, height, -2, 0, height, 2, 2, height, -2};
  std::string bytes(sizeof corners, '\0');
  std::memcpy(bytes.data(), corners.data(), sizeof corners);
  return bytes;
}

}  // namespace surefoot::editor
