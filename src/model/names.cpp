#include "model/names.hpp"

#include <array>
#include <set>

#include "io/text.hpp"

namespace surefoot::models {
namespace {

using Names = std::set<std::string, std::less<>>;

constexpr std::string_view hull_prefix = "ucx_";

// The name is in lower case.
bool has_marker(std::string_view name, const std::string& marker) {
  // Blender's OBJ export may put the mesh's name after the object's, as in "Wall-noimp_Cube".
  if (name.find('-' + marker + '_') != std::string_view::npos) return true;
  name = name.substr(0, name.find_last_not_of("0123456789._ ") + 1);
  return name.ends_with('-' + marker) || name.ends_with('_' + marker) || name.ends_with('$' + marker);
}

// Drops a final number and the separator before it, as in "wall.001" or "wall_01".
std::string_view without_number(std::string_view name, char separator) {
  const std::size_t last = name.find_last_not_of("0123456789");
  const bool is_numbered = last != std::string_view::npos && last + 1 < name.size() && name[last] == separator;
  return is_numbered ? name.substr(0, last) : name;
}

// The names that a hull may stand for, best first. Unreal numbers the hulls of one mesh with "_01", and Blender
// numbers copies with ".001", but either may also be part of the mesh's own name.
std::array<std::string, 4> meanings_of(std::string_view hull) {
  const std::string_view whole = hull.substr(hull_prefix.size());
  const std::string_view original = without_number(whole, '.');
  const std::string stem(without_number(original, '_'));
  return {std::string(whole), stem + std::string(whole.substr(original.size())), std::string(original), stem};
}

Names replaced_by(const Names& hulls, const Names& others) {
  Names replaced;
  for (const std::string& hull : hulls) {
    for (const std::string& meaning : meanings_of(hull)) {
      if (!others.contains(meaning)) continue;
      replaced.insert(meaning);
      break;
    }
  }
  return replaced;
}

}  // namespace

bool is_left_out(std::string_view name) { return has_marker(io::lower_case(name), "noimp"); }

void apply_name_rules(std::span<ModelPart> parts, std::span<const std::string> owners) {
  const auto names_of = [&](std::size_t part) {
    return std::array{io::lower_case(parts[part].name), io::lower_case(owners[part])};
  };
  Names hulls;
  Names others;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const std::string& name : names_of(part)) {
      const bool is_hull = name.starts_with(hull_prefix);
      if (is_hull || has_marker(name, "colonly") || has_marker(name, "convcolonly")) parts[part].drawn = false;
      if (!name.empty()) (is_hull ? hulls : others).insert(name);
    }
  }
  const Names replaced = replaced_by(hulls, others);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const auto [name, owner] = names_of(part);
    // A hull may belong to the very object that it stands for, and must still collide.
    if (parts[part].drawn && (replaced.contains(name) || replaced.contains(owner))) parts[part].collides = false;
  }
}

}  // namespace surefoot::models
