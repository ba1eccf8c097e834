#include "navigation/a_star_search.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::navigation {
namespace {

/// Above 1, A* expands fewer nodes, and its path may be up to this many times as long as the shortest.
constexpr double heuristic_weight = 1.5;
/// The extra cost of a jump edge, in jump lengths.
constexpr double jump_penalty = 2;

}  // namespace

AStarSearch::AStarSearch(NavGraph& graph, const std::set<PathEdge>& banned, const CharacterState& body,
                         const Bounds& goal)
    : graph_(graph), banned_(banned), goal_(goal), up_(body.up) {
  relax(graph.node_at(body), 0, {});
}

void AStarSearch::relax(std::uint32_t node, double cost, const PathEdge& from) {
  states_.resize(graph_.size());
  if (states_[node].is_closed || cost >= states_[node].cost) return;
  states_[node] = {cost, from};
  const Vec3& position = graph_.position_of(node);
  open_.emplace(cost + heuristic_weight * distance_between(goal_, {position, position}), node, false);
}

bool AStarSearch::is_at_goal(std::uint32_t node) const {
  const Vec3& feet = graph_.position_of(node);
  const CharacterSettings& settings = profile_.settings;
  const Vec3 middle = feet + up_ * (settings.height / 2);
  const Vec3 offset = closest_point(goal_, middle) - feet;
  const double rise = dot(offset, up_);
  if (length(project_on_plane(offset, up_)) > 1.5 * profile_.cell_size) return false;
  if (rise < -1.5 * profile_.cell_size || rise > settings.height + profile_.apex) return false;
  // The ray ends a radius short in height, because the goal may lie on the ground or on a ceiling.
  const Vec3 end = feet + offset + up_ * (rise < settings.height / 2 ? settings.radius : -settings.radius);
  return !graph_.world().cast_ray(middle, end - middle, settings.filter);
}

bool AStarSearch::advance() {
  if (open_.empty()) return false;
  const auto [estimate, node, is_for_jumps] = open_.top();
  open_.pop();
  ++graph_.spent;
  const double penalty = jump_penalty * profile_.jump_range(0);
  if (!is_for_jumps) {
    if (std::exchange(states_[node].is_closed, true)) return true;
    if (is_at_goal(node) && !banned_.contains({node, goal_edge})) {
      end_ = node;
      return false;
    }
    open_.emplace(estimate + penalty, node, true);
  }
  for (std::size_t direction = 0; direction < grid_directions.size(); ++direction) {
    const PathEdge edge{node, is_for_jumps ? direction + grid_directions.size() : direction};
    if (banned_.contains(edge)) continue;
    const std::uint32_t to = graph_.neighbor(node, edge.index);
    if (to == no_index) continue;
    const double distance = length(graph_.position_of(to) - graph_.position_of(node));
    relax(to, states_[node].cost + distance + (is_for_jumps ? penalty : 0), edge);
  }
  return true;
}

std::vector<PathEdge> AStarSearch::path() const {
  std::vector<PathEdge> path;
  for (PathEdge edge{end_, goal_edge}; edge.node != no_index; edge = states_[edge.node].from) path.push_back(edge);
  std::ranges::reverse(path);
  return path;
}

}  // namespace surefoot::navigation
