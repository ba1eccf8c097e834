#include "planner/survey/leaks.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/union_find.hpp"

namespace surefoot::planner {
namespace {

/// Finds the falls that start within a distance of a point.
class FallGrid {
 public:
  explicit FallGrid(double distance) : distance_(distance) {}

  void add(const Fall* fall) {
    buckets_[hash_key(fall->stats.last_ground, distance_, 0)].push_back(static_cast<std::uint32_t>(falls.size()));
    falls.push_back(fall);
  }

  /// Stops when `visit` returns true, and returns whether it did.
  template <class Visit>
  bool any_near(const Vec3& point, const Visit& visit) const {
    for (int i = 0; i < 27; ++i) {
      const std::array<int, 3> offset{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
      const auto bucket = buckets_.find(
          hash_key({cell_index(point.x, distance_) + offset[0], cell_index(point.y, distance_) + offset[1],
                    cell_index(point.z, distance_) + offset[2]}));
      if (bucket == buckets_.end()) continue;
      for (const std::uint32_t other : bucket->second) {
        if (length(falls[other]->stats.last_ground - point) <= distance_ && visit(other)) return true;
      }
    }
    return false;
  }

  std::vector<const Fall*> falls;

 private:
  double distance_;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> buckets_;
};

void append_groups(const FallGrid& grid, std::vector<std::vector<const Fall*>>& leaks) {
  UnionFind groups;
  groups.grow_to(grid.falls.size());
  for (std::uint32_t fall = 0; fall < grid.falls.size(); ++fall) {
    grid.any_near(grid.falls[fall]->stats.last_ground, [&](std::uint32_t other) {
      groups.join(fall, other);
      return false;
    });
  }
  std::map<std::uint32_t, std::vector<const Fall*>> grouped;
  for (std::uint32_t fall = 0; fall < grid.falls.size(); ++fall)
    grouped[groups.root_of(fall)].push_back(grid.falls[fall]);
  for (auto& [first, falls] : grouped) leaks.push_back(std::move(falls));
}

}  // namespace

std::vector<std::vector<const Fall*>> group_falls(std::span<const Fall> falls, double gap, double jump_length) {
  FallGrid walks(gap);
  FallGrid walks_by_jump_range(jump_length);
  FallGrid jumps(jump_length);
  const auto is_walk = [](const Fall& fall) {
    return !fall.stats.has_jumped && !(fall.path_end.move && fall.path_end.move->kind == Move::Kind::random_rollout);
  };
  for (const Fall& fall : falls) {
    if (!is_walk(fall)) continue;
    walks.add(&fall);
    walks_by_jump_range.add(&fall);
  }
  for (const Fall& fall : falls) {
    const auto any = [](std::uint32_t /*walk*/) { return true; };
    if (!is_walk(fall) && !walks_by_jump_range.any_near(fall.stats.last_ground, any)) jumps.add(&fall);
  }
  std::vector<std::vector<const Fall*>> leaks;
  append_groups(walks, leaks);
  append_groups(jumps, leaks);
  std::stable_sort(leaks.begin(), leaks.end(), [](const auto& a, const auto& b) { return a.size() > b.size(); });
  return leaks;
}

}  // namespace surefoot::planner
