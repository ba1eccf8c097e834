#pragma once

#include <map>
#include <string>

#include "io/loaders/samples.hpp"
#include "surefoot.h"

namespace surefoot::tests {

/// The `user_data` of a file source.
struct Archive {
  std::map<std::string, std::string> contents{{"slab.obj", samples::slab_obj}};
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
