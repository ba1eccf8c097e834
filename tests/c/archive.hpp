#pragma once

#include <map>
#include <string>

#include "io/loaders/samples.hpp"
#include "surefoot.h"

namespace surefoot::tests {

/// Two cubes 2 m wide: a trigger 4 m along +X, and a solid out of the way.
inline constexpr const char* porch_gltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
  "extensions": {"OMI_physics_shape": {"shapes": [{"type": "box", "box": {"size": [2, 2, 2]}}]}}, "nodes": [
  {"name": "Porch", "translation": [4, 1, 0], "extensions": {"OMI_physics_body": {"trigger": {"shape": 0}}}},
  {"translation": [4, 1, 9], "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}]})";

/// The `user_data` of a file source.
struct Archive {
  std::map<std::string, std::string> contents{{"slab.obj", samples::slab_obj}, {"porch.gltf", porch_gltf}};
  /// What a read of any other file returns.
  uint32_t failure = SUREFOOT_CODE_NOT_FOUND;
  int reads = 0;
  int releases = 0;
};

inline uint32_t read_from_archive(void* user_data, const char* path, const void** bytes, size_t* size) {
  Archive& archive = *static_cast<Archive*>(user_data);
  const auto found = archive.contents.find(path);
  if (found == archive.contents.end()) return archive.failure;
  ++archive.reads;
  *bytes = found->second.data();
  *size = found->second.size();
  return SUREFOOT_CODE_NONE;
}

inline void release_to_archive(void* user_data, const void* /*bytes*/) { ++static_cast<Archive*>(user_data)->releases; }

}  // namespace surefoot::tests
