#pragma once

#include <string>

namespace surefoot::samples {

inline const std::string slab_obj = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

/// The corners (0, 0, 0), (1, 0, 0) and (0, 1, 0), as floats.
inline const std::string triangle_buffer = std::string(12, '\0') + std::string("\0\0\x80\x3f", 4) +
                                           std::string(12, '\0') + std::string("\0\0\x80\x3f", 4) +
                                           std::string(4, '\0');

/// A glTF of that triangle, whose buffer is a file of its own.
inline std::string triangle_gltf(const std::string& uri, const std::string& more_fields = "") {
  return R"({"asset": {"version": "2.0"}, )" + more_fields + R"(
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": ")" +
         uri + R"("}]})";
}

inline std::string level_of(const std::string& objects) {
  return R"({"format": 1, "player": {"position": [-3, 0, -3]}, "objects": [)" + objects + "]}";
}

inline std::string model_object(const std::string& file) {
  return R"({"shape": {"type": "model", "file": ")" + file + R"("}})";
}

inline std::string terrain_object(const std::string& file) {
  return R"({"shape": {"type": "terrain", "columns": 2, "rows": 2, "spacing": 1, "image": {"high": 1, "file": ")" +
         file + R"("}}})";
}

}  // namespace surefoot::samples
