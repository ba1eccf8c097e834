#include "import/naming_rules.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include "import/convex_parts.hpp"
#include "import/kdop.hpp"
#include "import/parse_error.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"

// A "hull" here is a mesh with one of Unreal's collision prefixes. It collides in place of the render mesh whose name
// follows the prefix: UCX_Wall replaces Wall.

namespace surefoot::import {
namespace {

using Id = SceneNames::Id;
using NamedObject = SceneNames::NamedObject;

// For a convex hull, a box, a sphere and a capsule.
constexpr std::array<std::string_view, 4> hull_prefixes{"ucx_", "ubx_", "usp_", "ucp_"};
constexpr std::size_t prefix_length = 4;

bool is_hull(std::string_view name) { return std::ranges::count(hull_prefixes, name.substr(0, prefix_length)) > 0; }

// The name is in lower case.
bool has_marker(std::string_view name, const std::string& marker) {
  // Blender's OBJ export may put the mesh's name after the object's, as in "Wall-noimp_Cube".
  if (name.find('-' + marker + '_') != std::string_view::npos) return true;
  name = name.substr(0, name.find_last_not_of("0123456789._ ") + 1);
  return name.ends_with('-' + marker) || name.ends_with('_' + marker) || name.ends_with('$' + marker);
}

bool only_collides(std::string_view name) {
  return is_hull(name) || has_marker(name, "colonly") || has_marker(name, "convcolonly");
}

bool collides_as_convex_hull(std::string_view name) {
  return has_marker(name, "convcol") || has_marker(name, "convcolonly");
}

// Godot makes a navigation mesh or an occluder of these, and removes the mesh itself.
bool is_helper(std::string_view name) { return has_marker(name, "navmesh") || has_marker(name, "occonly"); }

// Drops a final number and the separator before it, as in "wall.001" or "wall_01".
std::string_view without_number(std::string_view name, char separator) {
  const std::size_t last = name.find_last_not_of("0123456789");
  const bool is_numbered = last != std::string_view::npos && last + 1 < name.size() && name[last] == separator;
  return is_numbered ? name.substr(0, last) : name;
}

// The names that a hull may stand for, best first. Unreal numbers the hulls of one mesh with "_01", and Blender
// numbers copies with ".001", but either may also be part of the mesh's own name.
std::array<std::string, 4> target_names(std::string_view hull) {
  const std::string_view whole = hull.substr(prefix_length);
  const std::string_view original = without_number(whole, '.');
  const std::string stem(without_number(original, '_'));
  return {std::string(whole), stem + std::string(whole.substr(original.size())), std::string(original), stem};
}

// Finds the one object that each hull stands for. Names alone cannot tell, since every copy of a prefab has the same.
class HullMatcher {
 public:
  // `is_visual` is false for each part that its name marks as a collider or a helper.
  HullMatcher(const std::vector<NamedObject>& objects, const Model& model, const std::vector<bool>& is_visual)
      : objects_(objects), model_(model), is_visual_(is_visual) {}

  [[nodiscard]] std::set<Id> replaced_objects(const ImportLimits& limits) {
    for (Id object = 0; object < objects_.size(); ++object) add_if_hull(object);
    if (hulls_.empty()) return {};
    for (Id object = 0; object < objects_.size(); ++object) add_if_render_mesh(object);
    std::uint64_t steps_left = limits.matching_steps;
    for (const auto& [name, group] : groups_) {
      if (compare(group, steps_left)) continue;
      throw ParseError(io::over_limit("matching the collision meshes of " + io::quote(name) + " takes " +
                                      too_many("steps", limits.matching_steps).message +
                                      "; give the meshes names of their own"));
    }
    std::set<Id> replaced;
    for (const Hull& hull : hulls_) replaced.insert(hull.best ? hull.best->object : nearest_relative(hull));
    replaced.erase(SceneNames::none);
    return replaced;
  }

 private:
  // The hulls that may stand for one name, and the objects that have it.
  struct Group {
    std::vector<std::size_t> hulls;
    // For each hull, where this name comes among its target names.
    std::vector<std::size_t> ranks;
    std::vector<Id> render_meshes;
    // By parent: its one child among the render meshes, or `none` if it has several.
    std::map<Id, Id> only_children;
  };

  struct Match {
    std::size_t rank = 0;
    bool is_parent_or_child = false;
    double fit = 0;
    Id object = SceneNames::none;

    [[nodiscard]] bool is_better_than(const Match& other) const {
      if (rank != other.rank) return rank < other.rank;
      if (is_parent_or_child != other.is_parent_or_child) return is_parent_or_child;
      return fit != other.fit ? fit > other.fit : object < other.object;
    }
  };

  struct Hull {
    Id object = SceneNames::none;
    std::vector<const Group*> targets;
    std::optional<Match> best;
  };

  void add_if_hull(Id object) {
    if (objects_[object].parts.empty()) return;
    Hull hull{object};
    for (const std::string& name : objects_[object].names) {
      if (!is_hull(name)) continue;
      for (const std::string& meaning : target_names(name)) {
        Group& group = groups_[meaning];
        if (!group.hulls.empty() && group.hulls.back() == hulls_.size()) continue;
        group.hulls.push_back(hulls_.size());
        group.ranks.push_back(hull.targets.size());
        hull.targets.push_back(&group);
      }
    }
    if (!hull.targets.empty()) hulls_.push_back(std::move(hull));
  }

  void add_if_render_mesh(Id object) {
    const std::vector<std::size_t>& parts = objects_[object].parts;
    if (std::none_of(parts.begin(), parts.end(), [&](std::size_t part) { return is_visual_[part]; })) return;
    for (const std::string& name : objects_[object].names) {
      const auto group = groups_.find(name);
      if (group == groups_.end() || name.empty()) continue;
      std::vector<Id>& render_meshes = group->second.render_meshes;
      if (!render_meshes.empty() && render_meshes.back() == object) continue;
      render_meshes.push_back(object);
      const auto [child, is_first] = group->second.only_children.try_emplace(objects_[object].parent, object);
      if (!is_first) child->second = SceneNames::none;
    }
  }

  // An object is either a hull, with no visual part, or is measured by its visual parts alone.
  [[nodiscard]] const KDop& kdop_of(Id object, bool is_render_mesh) {
    const auto [entry, is_new] = kdops_.try_emplace(object);
    if (!is_new) return entry->second;
    for (const std::size_t index : objects_[object].parts) {
      if (!is_render_mesh || is_visual_[index]) entry->second.add(model_, model_.parts[index]);
    }
    entry->second.add_margin();
    return entry->second;
  }

  [[nodiscard]] bool is_parent_or_child(Id a, Id b) const { return objects_[a].parent == b || objects_[b].parent == a; }

  [[nodiscard]] bool compare(const Group& group, std::uint64_t& steps_left) {
    if (group.render_meshes.empty()) return true;
    std::vector<KDop> of_hulls;
    std::vector<KDop> of_render_meshes;
    for (const std::size_t hull : group.hulls) of_hulls.push_back(kdop_of(hulls_[hull].object, false));
    for (const Id render_mesh : group.render_meshes) of_render_meshes.push_back(kdop_of(render_mesh, true));
    return for_each_overlap(of_hulls, of_render_meshes, steps_left, [&](std::size_t first, std::size_t second) {
      Hull& hull = hulls_[group.hulls[first]];
      const Id render_mesh = group.render_meshes[second];
      const Match match{group.ranks[first], is_parent_or_child(hull.object, render_mesh),
                        of_hulls[first].overlap_ratio(of_render_meshes[second]), render_mesh};
      if (match.fit > 0 && (!hull.best || match.is_better_than(*hull.best))) hull.best = match;
    });
  }

  // A hull that overlaps no render mesh replaces its parent, or else its only child or sibling, if the name matches.
  [[nodiscard]] Id nearest_relative(const Hull& hull) const {
    const Id parent = objects_[hull.object].parent;
    for (const Group* group : hull.targets) {
      if (std::binary_search(group->render_meshes.begin(), group->render_meshes.end(), parent)) return parent;
    }
    for (const Group* group : hull.targets) {
      for (const Id holder : {hull.object, parent}) {
        const auto child = group->only_children.find(holder);
        if (child != group->only_children.end()) return child->second;
      }
    }
    return SceneNames::none;
  }

  const std::vector<NamedObject>& objects_;
  const Model& model_;
  const std::vector<bool>& is_visual_;
  std::map<std::string, Group> groups_;
  std::vector<Hull> hulls_;
  std::map<Id, KDop> kdops_;
};

}  // namespace

bool is_excluded(std::string_view name) { return has_marker(io::lower_case(name), "noimp"); }

SceneNames::Id SceneNames::add_object(std::vector<std::string> names, Id parent) {
  for (std::string& name : names) name = io::lower_case(name);
  objects_.push_back({std::move(names), parent});
  return objects_.size() - 1;
}

void SceneNames::apply_rules(Model& model, const ImportLimits& limits) const {
  std::vector<bool> is_visual(model.parts.size(), true);
  for (const NamedObject& object : objects_) {
    const bool helps = std::any_of(object.names.begin(), object.names.end(), is_helper);
    if (!helps && std::none_of(object.names.begin(), object.names.end(), only_collides)) continue;
    for (const std::size_t part : object.parts) {
      is_visual[part] = false;
      model.parts[part].drawn = false;
      if (helps) model.parts[part].collides = false;
    }
  }
  for (const Id object : HullMatcher(objects_, model, is_visual).replaced_objects(limits)) {
    // A hull may belong to the very object that it stands for, and must still collide.
    for (const std::size_t part : objects_[object].parts) {
      if (is_visual[part]) model.parts[part].collides = false;
    }
  }
  std::uint64_t steps_left = limits.hull_steps;
  for (const NamedObject& object : objects_) {
    if (std::any_of(object.names.begin(), object.names.end(), collides_as_convex_hull)) {
      replace_by_convex_hull(model, object.parts, limits, steps_left);
    }
  }
}

}  // namespace surefoot::import
