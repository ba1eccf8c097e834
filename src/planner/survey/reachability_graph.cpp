#include "planner/survey/reachability_graph.hpp"

#include <algorithm>
#include <map>

namespace surefoot::planner {
namespace {

std::uint32_t widest_region(const SearchGraph& graph, const std::vector<std::uint32_t>& regions) {
  std::vector<double> areas(regions.size());
  for (std::size_t place = 0; place < regions.size(); ++place) areas[regions[place]] += graph.records[place].area;
  return static_cast<std::uint32_t>(std::ranges::max_element(areas) - areas.begin());
}

}  // namespace

void ReachabilityGraph::add(std::uint32_t from, std::uint32_t to, bool is_two_way) {
  walks_.grow_to(std::max(from, to) + std::size_t{1});
  if (is_two_way) {
    walks_.join(from, to);
  } else if (walks_.root_of(from) != walks_.root_of(to)) {
    one_way_edges_.emplace_back(from, to);
  }
}

void ReachabilityGraph::add_exit(std::uint32_t place, bool is_goal) {
  if (exits_.empty() || exits_.back() != place) exits_.push_back(place);
  leads_to_a_goal_ = leads_to_a_goal_ || is_goal;
}

std::vector<std::uint32_t> ReachabilityGraph::regions(const SearchGraph& graph) {
  walks_.grow_to(graph.records.size());
  return walks_.roots();
}

std::vector<std::uint32_t> ReachabilityGraph::pits(const SearchGraph& graph) const {
  UnionFind groups = walks_;
  groups.grow_to(graph.records.size());
  const std::vector<std::uint32_t> regions = groups.roots();
  std::vector<std::uint32_t> open = exits_;
  open.push_back(0);
  // With no goal, the largest region counts as an exit too. Otherwise a start on a high ledge makes the level a pit.
  if (!leads_to_a_goal_) open.push_back(widest_region(graph, regions));
  // The search does not try every timing of every platform, so it cannot say that none offers a way out.
  for (std::uint32_t place = 0; place < regions.size(); ++place) {
    const PlaceRecord& record = graph.records[place];
    if (record.is_near_platform || !graph.nodes[record.first_node].is_expanded) open.push_back(place);
  }

  // Flood backwards along the one-way edges, from every region that counts as an exit.
  std::multimap<std::uint32_t, std::uint32_t> sources;
  for (const auto& [from, to] : one_way_edges_) {
    if (regions[from] != regions[to]) sources.emplace(regions[to], regions[from]);
  }
  std::vector<bool> can_be_left(regions.size());
  while (!open.empty()) {
    const std::uint32_t region = regions[open.back()];
    open.pop_back();
    if (can_be_left[region]) continue;
    can_be_left[region] = true;
    const auto [first, last] = sources.equal_range(region);
    for (auto source = first; source != last; ++source) open.push_back(source->second);
  }
  for (const auto& [to, from] : sources) {
    if (!can_be_left[from] && !can_be_left[to]) groups.join(from, to);
  }
  std::vector<std::uint32_t> pits = groups.roots();
  for (std::size_t place = 0; place < pits.size(); ++place) {
    if (can_be_left[regions[place]]) pits[place] = no_index;
  }
  return pits;
}

}  // namespace surefoot::planner
