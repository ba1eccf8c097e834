#include "planner/survey/leaks.hpp"

#include <algorithm>
#include <map>

#include "base/function_ref.hpp"
#include "base/union_find.hpp"

namespace surefoot::planner {
namespace {

/// A spatial hash that finds the falls which left the ground within a distance of a point.
class FallGrid {
 public:
  FallGrid(std::span<const Fall* const> falls, double distance) : falls_(falls), distance_(distance) {
    for (std::uint32_t i = 0; i < falls.size(); ++i)
      cells_.emplace(hash_key(falls[i]->stats.last_ground, distance, 0), i);
  }

  /// Calls `visit` with the index of each. It stops when that returns true, and returns whether it did.
  bool any_near(const Vec3& point, FunctionRef<bool(std::uint32_t)> visit) const {
    for (int i = 0; i < 27; ++i) {
      const auto index = [&](double coordinate, int digit) {
        return cell_index(coordinate, distance_) + digit % 3 - 1;
      };
      const auto key = hash_key({index(point.x, i), index(point.y, i / 3), index(point.z, i / 9)});
      for (auto [entry, end] = cells_.equal_range(key); entry != end; ++entry) {
        if (length(falls_[entry->second]->stats.last_ground - point) <= distance_ && visit(entry->second)) return true;
      }
    }
    return false;
  }

 private:
  std::span<const Fall* const> falls_;
  double distance_;
  std::multimap<std::uint64_t, std::uint32_t> cells_;
};

/// Single-linkage clustering. All the falls out of one body of water, or off one ladder, are one leak.
void append_clusters(std::span<const Fall* const> falls, double distance,
                     std::vector<std::vector<const Fall*>>& leaks) {
  const FallGrid grid(falls, distance);
  UnionFind groups;
  groups.grow_to(falls.size());
  std::map<std::uint32_t, std::uint32_t> first_from_anchor;
  for (std::uint32_t fall = 0; fall < falls.size(); ++fall) {
    if (const RolloutStats& stats = falls[fall]->stats; stats.was_anchored) {
      groups.join(fall, first_from_anchor.try_emplace(stats.last_ground_solid.index, fall).first->second);
    }
    grid.any_near(falls[fall]->stats.last_ground, [&](std::uint32_t other) {
      groups.join(fall, other);
      return false;
    });
  }
  std::map<std::uint32_t, std::vector<const Fall*>> clusters;
  for (std::uint32_t fall = 0; fall < falls.size(); ++fall) clusters[groups.root_of(fall)].push_back(falls[fall]);
  for (auto& [root, cluster] : clusters) leaks.push_back(std::move(cluster));
}

}  // namespace

std::vector<std::vector<const Fall*>> group_falls(std::span<const Fall> falls, double gap, double jump_length) {
  std::vector<const Fall*> walks;
  std::vector<const Fall*> jumps;
  for (const Fall& fall : falls) {
    const bool is_random = fall.path_end.move && fall.path_end.move->kind == Move::Kind::random_rollout;
    (fall.stats.has_jumped || is_random ? jumps : walks).push_back(&fall);
  }
  const FallGrid walk_grid(walks, jump_length);
  const auto any = [](std::uint32_t /*walk*/) { return true; };
  std::erase_if(jumps, [&](const Fall* jump) { return walk_grid.any_near(jump->stats.last_ground, any); });
  std::vector<std::vector<const Fall*>> leaks;
  append_clusters(walks, gap, leaks);
  append_clusters(jumps, jump_length, leaks);
  std::ranges::stable_sort(leaks, [](const auto& a, const auto& b) { return a.size() > b.size(); });
  return leaks;
}

}  // namespace surefoot::planner
