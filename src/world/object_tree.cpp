#include "world/object_tree.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "world/tree_build.hpp"

namespace surefoot {
namespace {

bool is_leaf(std::uint32_t child) { return (child & TreeNode::leaf_bit) != 0; }

FloatBounds joined(FloatBounds a, const FloatBounds& b) {
  a.include(b);
  return a;
}

/// Orders the entries along the best axis, and returns how many of them go in the first of two nodes.
template <class Entries>
std::size_t arrange_for_split(Entries& entries) {
  constexpr std::size_t fewest = TreeNode::slots / 3;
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

void ObjectTree::insert(std::uint32_t object, const FloatBounds& bounds) {
  if (object >= homes_.size()) {
    homes_.resize(object + 1, none);
    // Moving objects splits nodes. With room for them made now, a tick does not allocate.
    nodes_.reserve(homes_.capacity());
    links_.reserve(homes_.capacity());
    free_nodes_.reserve(homes_.capacity());
  }
  add(best_home(bounds), {bounds, object | TreeNode::leaf_bit});
}

void ObjectTree::remove(std::uint32_t object) {
  erase(std::exchange(homes_[object], none), object | TreeNode::leaf_bit);
  while (links_[root_].count == 1 && !is_leaf(nodes_[root_].child[0])) {
    free_nodes_.push_back(root_);
    root_ = nodes_[root_].child[0];
    links_[root_].parent = none;
  }
}

void ObjectTree::update(std::uint32_t object, const FloatBounds& bounds) {
  const std::uint32_t home = homes_[object];
  const std::uint32_t parent = links_[home].parent;
  if (parent != none) {
    const FloatBounds held = nodes_[parent].bounds(slot_of(parent, home));
    if (joined(held, bounds).area() > held.area()) {
      remove(object);
      insert(object, bounds);
      return;
    }
  }
  nodes_[home].set(slot_of(home, object | TreeNode::leaf_bit), bounds, object | TreeNode::leaf_bit);
  refit_above(home);
}

void ObjectTree::rebuild() {
  std::vector<TreeItem> items;
  for (std::uint32_t object = 0; object < homes_.size(); ++object) {
    const std::uint32_t home = homes_[object];
    if (home != none) items.push_back({nodes_[home].bounds(slot_of(home, object | TreeNode::leaf_bit)), object});
  }
  const std::vector<TreeNode> built = build_tree(items, 1, [](std::span<const TreeItem> one) { return one[0].index; });
  nodes_.assign(built.size(), {});
  links_.assign(built.size(), {});
  free_nodes_.clear();
  root_ = 0;
  for (std::uint32_t node = 0; node < built.size(); ++node) {
    for (std::size_t slot = 0; slot < TreeNode::slots && built[node].child[slot] != 0; ++slot) {
      append(node, {built[node].bounds(slot), built[node].child[slot]});
    }
  }
}

FloatBounds ObjectTree::bounds_of(std::uint32_t node) const {
  FloatBounds bounds;
  for (std::size_t slot = 0; slot < links_[node].count; ++slot) bounds.include(nodes_[node].bounds(slot));
  return bounds;
}

std::size_t ObjectTree::slot_of(std::uint32_t node, std::uint32_t child) const {
  const auto& children = nodes_[node].child;
  const auto slot = static_cast<std::size_t>(std::find(children.begin(), children.end(), child) - children.begin());
  assert(slot < links_[node].count);
  return slot;
}

std::uint32_t ObjectTree::best_home(const FloatBounds& bounds) const {
  std::uint32_t node = root_;
  while (links_[node].count > 0) {
    std::size_t best = 0;
    std::pair least_cost{FloatBounds::far, FloatBounds::far};
    for (std::size_t slot = 0; slot < links_[node].count; ++slot) {
      const FloatBounds held = nodes_[node].bounds(slot);
      if (const std::pair cost{joined(held, bounds).area() - held.area(), held.area()}; cost < least_cost) {
        least_cost = cost;
        best = slot;
      }
    }
    if (is_leaf(nodes_[node].child[best])) break;
    node = nodes_[node].child[best];
  }
  return node;
}

std::uint32_t ObjectTree::new_node() {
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

void ObjectTree::append(std::uint32_t node, const Entry& entry) {
  nodes_[node].set(links_[node].count++, entry.bounds, entry.child);
  (is_leaf(entry.child) ? homes_[entry.child & ~TreeNode::leaf_bit] : links_[entry.child].parent) = node;
}

void ObjectTree::add(std::uint32_t node, const Entry& entry) {
  if (links_[node].count < TreeNode::slots) {
    append(node, entry);
    refit_above(node);
    return;
  }
  std::array<Entry, TreeNode::slots + 1> entries{entry};
  for (std::size_t slot = 0; slot < TreeNode::slots; ++slot) {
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
  add(links_[node].parent, {bounds_of(sibling), sibling});
}

void ObjectTree::erase(std::uint32_t node, std::uint32_t child) {
  const std::size_t slot = slot_of(node, child);
  const std::size_t last = --links_[node].count;
  nodes_[node].set(slot, nodes_[node].bounds(last), nodes_[node].child[last]);
  nodes_[node].set(last, {}, 0);
  if (last == 0 && node != root_) {
    free_nodes_.push_back(node);
    erase(links_[node].parent, node);
  } else {
    refit_above(node);
  }
}

void ObjectTree::refit_above(std::uint32_t node) {
  for (std::uint32_t parent = links_[node].parent; parent != none;
       node = std::exchange(parent, links_[parent].parent)) {
    nodes_[parent].set(slot_of(parent, node), bounds_of(node), node);
  }
}

}  // namespace surefoot
