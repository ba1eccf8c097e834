#include "planner/leaks.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/union_find.hpp"

namespace surefoot::planner {
namespace {

/// Finds the falls that start within a distance of a point.
class Brinks {
 public:
  explicit Brinks(double distance) : distance_(distance) {}

  void add(const Fall* fall) {
    cells_[key_of(fall->course.brink, distance_, 0)].push_back(static_cast<std::uint32_t>(falls.size()));
    falls.push_back(fall);
  }

  /// Stops when `visit` returns true, and returns whether it did.
  template <class Visit>
  bool any_near(const Vec3& point, const Visit& visit) const {
    for (int i = 0; i < 27; ++i) {
      const std::array<int, 3> way{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
      const auto cell =
          cells_.find(key_of({cell_number(point.x, distance_) + way[0], cell_number(point.y, distance_) + way[1],
                              cell_number(point.z, distance_) + way[2]}));
      if (cell == cells_.end()) continue;
      for (const std::uint32_t other : cell->second) {
        if (length(falls[other]->course.brink - point) <= distance_ && visit(other)) return true;
      }
    }
    return false;
  }

  std::vector<const Fall*> falls;

 private:
  double distance_;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> cells_;
};

void append_groups(const Brinks& brinks, std::vector<std::vector<const Fall*>>& leaks) {
  UnionFind groups;
  groups.grow_to(brinks.falls.size());
  for (std::uint32_t fall = 0; fall < brinks.falls.size(); ++fall) {
    brinks.any_near(brinks.falls[fall]->course.brink, [&](std::uint32_t other) {
      groups.join(fall, other);
      return false;
    });
  }
  std::map<std::uint32_t, std::vector<const Fall*>> grouped;
  for (std::uint32_t fall = 0; fall < brinks.falls.size(); ++fall)
    grouped[groups.root_of(fall)].push_back(brinks.falls[fall]);
  for (auto& [first, falls] : grouped) leaks.push_back(std::move(falls));
}

}  // namespace

std::vector<std::vector<const Fall*>> group_falls(std::span<const Fall> falls, double gap, double jump_length) {
  Brinks walks(gap);
  Brinks walks_from_afar(jump_length);
  Brinks jumps(jump_length);
  const auto is_walk = [](const Fall& fall) {
    return !fall.course.has_jumped && !(fall.trail.move && fall.trail.move->kind == Move::Kind::gamble);
  };
  for (const Fall& fall : falls) {
    if (!is_walk(fall)) continue;
    walks.add(&fall);
    walks_from_afar.add(&fall);
  }
  for (const Fall& fall : falls) {
    const auto any = [](std::uint32_t /*walk*/) { return true; };
    if (!is_walk(fall) && !walks_from_afar.any_near(fall.course.brink, any)) jumps.add(&fall);
  }
  std::vector<std::vector<const Fall*>> leaks;
  append_groups(walks, leaks);
  append_groups(jumps, leaks);
  std::stable_sort(leaks.begin(), leaks.end(), [](const auto& a, const auto& b) { return a.size() > b.size(); });
  return leaks;
}

}  // namespace surefoot::planner
