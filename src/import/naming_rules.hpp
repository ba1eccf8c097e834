#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "import/limits.hpp"
#include "surefoot/model.hpp"

// Godot's and Unreal's naming conventions for collision meshes, such as -colonly and UCX_. Letter case never matters.

namespace surefoot::import {

/// Whether the name says -noimp, so that the object and its descendants are left out.
[[nodiscard]] bool is_excluded(std::string_view name);

/// The named objects of a model: glTF's nodes as placed, or OBJ's objects and groups. Several may have the same name.
class SceneNames {
 public:
  using Id = std::size_t;
  static constexpr Id none = std::numeric_limits<Id>::max();

  struct NamedObject {
    /// In lower case, the most specific first.
    std::vector<std::string> names;
    Id parent = none;
    /// Indices into `Model::parts`.
    std::vector<std::size_t> parts;
  };

  /// About how much memory a name takes here.
  [[nodiscard]] static std::uint64_t bytes_for(std::string_view name) { return name.size() + sizeof(NamedObject); }

  [[nodiscard]] Id add_object(std::vector<std::string> names, Id parent);

  /// A part may belong to several objects, and the names of them all apply to it.
  void add_part(Id object, std::size_t part) { objects_[object].parts.push_back(part); }

  /// Clears `collides` and `drawn` where the names say so, and adds a part for each convex hull that they ask for.
  void apply_rules(Model& model, const ImportLimits& limits) const;

 private:
  std::vector<NamedObject> objects_;
};

}  // namespace surefoot::import
