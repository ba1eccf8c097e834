#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace surefoot {

/// Adds an entry to a caller's buffer, which keeps in order the first that fit. So what a query lists does not depend
/// on the shape of a BVH. `count` is how many were added before, whether they fitted or not.
template <class Entry, class Key>
void insert_sorted(std::span<Entry> buffer, std::size_t count, const Entry& entry, const Key& key_of) {
  std::size_t at = std::min(count, buffer.size());
  for (; at > 0 && key_of(entry) < key_of(buffer[at - 1]); --at) {
    if (at < buffer.size()) buffer[at] = buffer[at - 1];
  }
  if (at < buffer.size()) buffer[at] = entry;
}

}  // namespace surefoot
