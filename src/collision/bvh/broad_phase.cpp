#include "collision/bvh/broad_phase.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "collision/bvh/build.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {
namespace {

FloatBounds joined(FloatBounds a, const FloatBounds& b) {
  a.include(b);
  return a;
}

bool encloses(const FloatBounds& outer, const FloatBounds& inner) {
  bool inside = true;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    inside &= outer.low[axis] <= inner.low[axis];
    inside &= outer.high[axis] >= inner.high[axis];
  }
  return inside;
}

/// Leaves space for several more moves like the last, but never more than the object's own size on any side.
FloatBounds fattened(const FloatBounds& bounds, const FloatBounds& before) {
  constexpr float moves = 16;
  float size = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) size = std::max(size, bounds.high[axis] - bounds.low[axis]);
  FloatBounds fat_bounds = bounds;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    fat_bounds.low[axis] -= std::clamp(moves * (before.low[axis] - bounds.low[axis]), size / 8, size);
    fat_bounds.high[axis] += std::clamp(moves * (bounds.high[axis] - before.high[axis]), size / 8, size);
  }
  return fat_bounds;
}

/// Orders the entries along the best axis, and returns how many of them go in the first of two nodes.
template <class Entries>
std::size_t arrange_for_split(Entries& entries) {
  constexpr std::size_t fewest = BvhNode::slots / 3;
  Entries best = entries;
  std::size_t best_count = entries.size() / 2;
  float least_area = FloatBounds::far;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::sort(entries.begin(), entries.end(), [axis](const auto& a, const auto& b) {
      return std::pair(a.bounds.middle(axis), a.child) < std::pair(b.bounds.middle(axis), b.child);
    });
    for (std::size_t count = fewest; count + fewest <= entries.size(); ++count) {
      std::array<FloatBounds, 2> halves;
      for (std::size_t i = 0; i < entries.size(); ++i) halves[i < count ? 0 : 1].include(entries[i].bounds);
      if (const float area = halves[0].area() + halves[1].area(); area < least_area) {
        least_area = area;
        best = entries;
        best_count = count;
      }
    }
  }
  entries = best;
  return best_count;
}

}  // namespace

BroadPhase& BroadPhase::operator=(const BroadPhase& other) {
  if (this == &other) return *this;
  proxies_ = other.proxies_;
  reserve_nodes();
  nodes_ = other.nodes_;
  links_ = other.links_;
  free_nodes_ = other.free_nodes_;
  root_ = other.root_;
  return *this;
}

/// Moving objects splits nodes. Reserving for them now keeps a tick from allocating.
void BroadPhase::reserve_nodes() {
  nodes_.reserve(proxies_.capacity());
  links_.reserve(proxies_.capacity());
  free_nodes_.reserve(proxies_.capacity());
}

void BroadPhase::insert(std::uint32_t object, const FloatBounds& bounds) {
  if (object >= proxies_.size()) {
    proxies_.resize(object + 1);
    reserve_nodes();
  }
  proxies_[object].fat_bounds = bounds;
  add(best_parent(bounds), {bounds, object | BvhNode::leaf_bit});
}

void BroadPhase::remove(std::uint32_t object) {
  erase(std::exchange(proxies_[object].node, none), proxies_[object].slot);
  while (links_[root_].count == 1 && !is_leaf(nodes_[root_].child[0])) {
    free_nodes_.push_back(root_);
    root_ = nodes_[root_].child[0];
    links_[root_].parent = none;
  }
}

void BroadPhase::update(std::uint32_t object, const FloatBounds& bounds) {
  Proxy& proxy = proxies_[object];
  const std::uint32_t leaf = object | BvhNode::leaf_bit;
  const FloatBounds before = nodes_[proxy.node].bounds(proxy.slot);
  nodes_[proxy.node].set(proxy.slot, bounds, leaf);
  // An object that has shrunk a lot gets a new fat AABB.
  constexpr float most_area_ratio = 16;
  if (encloses(proxy.fat_bounds, bounds) && proxy.fat_bounds.area() <= most_area_ratio * bounds.area()) return;
  const FloatBounds fat_bounds = fattened(bounds, before);
  const std::uint32_t parent = links_[proxy.node].parent;
  if (parent == none || encloses(nodes_[parent].bounds(slot_of(parent, proxy.node)), fat_bounds)) {
    proxy.fat_bounds = fat_bounds;
    return;
  }
  remove(object);
  proxy.fat_bounds = fat_bounds;
  add(best_parent(fat_bounds), {bounds, leaf});
}

void BroadPhase::rebuild() {
  HookedVector<BvhItem> items;
  for (std::uint32_t object = 0; object < proxies_.size(); ++object) {
    Proxy& proxy = proxies_[object];
    if (proxy.node == none) continue;
    proxy.fat_bounds = nodes_[proxy.node].bounds(proxy.slot);
    items.push_back({proxy.fat_bounds, object});
  }
  const HookedVector<BvhNode> built = build_bvh(items, 1, [](std::span<const BvhItem> one) { return one[0].index; });
  nodes_.assign(built.size(), {});
  links_.assign(built.size(), {});
  free_nodes_.clear();
  root_ = 0;
  for (std::uint32_t node = 0; node < built.size(); ++node) {
    for (std::size_t slot = 0; slot < BvhNode::slots && built[node].child[slot] != 0; ++slot) {
      append(node, {built[node].bounds(slot), built[node].child[slot]});
    }
  }
}

FloatBounds BroadPhase::fat_bounds_of(std::uint32_t node) const {
  FloatBounds fat_bounds;
  for (std::size_t slot = 0; slot < links_[node].count; ++slot) {
    const std::uint32_t child = nodes_[node].child[slot];
    fat_bounds.include(is_leaf(child) ? proxies_[child & ~BvhNode::leaf_bit].fat_bounds : nodes_[node].bounds(slot));
  }
  return fat_bounds;
}

std::size_t BroadPhase::slot_of(std::uint32_t node, std::uint32_t child) const {
  const auto& children = nodes_[node].child;
  const auto slot = static_cast<std::size_t>(std::find(children.begin(), children.end(), child) - children.begin());
  assert(slot < links_[node].count);
  return slot;
}

std::uint32_t BroadPhase::best_parent(const FloatBounds& bounds) const {
  std::uint32_t node = root_;
  while (links_[node].count > 0) {
    std::size_t best = 0;
    std::pair least_cost{FloatBounds::far, FloatBounds::far};
    for (std::size_t slot = 0; slot < links_[node].count; ++slot) {
      const FloatBounds old_bounds = nodes_[node].bounds(slot);
      if (const std::pair cost{joined(old_bounds, bounds).area() - old_bounds.area(), old_bounds.area()};
          cost < least_cost) {
        least_cost = cost;
        best = slot;
      }
    }
    if (is_leaf(nodes_[node].child[best])) break;
    node = nodes_[node].child[best];
  }
  return node;
}

std::uint32_t BroadPhase::new_node() {
  if (free_nodes_.empty()) {
    nodes_.emplace_back();
    links_.emplace_back();
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  const std::uint32_t node = free_nodes_.back();
  free_nodes_.pop_back();
  nodes_[node] = {};
  links_[node] = {};
  return node;
}

void BroadPhase::append(std::uint32_t node, const BvhChild& entry) { put(node, links_[node].count++, entry); }

void BroadPhase::put(std::uint32_t node, std::size_t slot, const BvhChild& entry) {
  nodes_[node].set(slot, entry.bounds, entry.child);
  if (!is_leaf(entry.child)) {
    links_[entry.child].parent = node;
    return;
  }
  Proxy& proxy = proxies_[entry.child & ~BvhNode::leaf_bit];
  proxy.node = node;
  proxy.slot = static_cast<std::uint32_t>(slot);
}

void BroadPhase::add(std::uint32_t node, const BvhChild& entry) {
  if (links_[node].count < BvhNode::slots) {
    append(node, entry);
    refit_above(node);
    return;
  }
  std::array<BvhChild, BvhNode::slots + 1> entries{entry};
  for (std::size_t slot = 0; slot < BvhNode::slots; ++slot) {
    entries[slot + 1] = {nodes_[node].bounds(slot), nodes_[node].child[slot]};
  }
  const std::size_t staying = arrange_for_split(entries);
  const std::uint32_t sibling = new_node();
  nodes_[node] = {};
  links_[node].count = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) append(i < staying ? node : sibling, entries[i]);
  if (node == root_) {
    root_ = new_node();
    append(root_, {{}, node});
  }
  refit_above(node);
  add(links_[node].parent, {fat_bounds_of(sibling), sibling});
}

void BroadPhase::erase(std::uint32_t node, std::size_t slot) {
  const std::size_t last = --links_[node].count;
  if (slot != last) put(node, slot, {nodes_[node].bounds(last), nodes_[node].child[last]});
  nodes_[node].set(last, {}, 0);
  if (last == 0 && node != root_) {
    free_nodes_.push_back(node);
    erase(links_[node].parent, slot_of(links_[node].parent, node));
  } else {
    refit_above(node);
  }
}

void BroadPhase::refit_above(std::uint32_t node) {
  for (std::uint32_t parent = links_[node].parent; parent != none;
       node = std::exchange(parent, links_[parent].parent)) {
    const std::size_t slot = slot_of(parent, node);
    const FloatBounds old_bounds = nodes_[parent].bounds(slot);
    const FloatBounds fat_bounds = fat_bounds_of(node);
    if (old_bounds.low == fat_bounds.low && old_bounds.high == fat_bounds.high) return;
    nodes_[parent].set(slot, fat_bounds, node);
  }
}

}  // namespace surefoot
