#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/triangles.hpp"
#include "io/file.hpp"
#include "io/text.hpp"

namespace surefoot::cli {
namespace {

struct ExportOptions {
  LevelArgument level;
  std::string obj;
};

/// The text is made in memory, at about 60 bytes a triangle.
constexpr std::uint64_t max_exported_triangles = Mesh::max_triangles;

struct PointHash {
  std::size_t operator()(const Vec3& point) const {
    const std::hash<double> hash;
    return (hash(point.x) * 31 + hash(point.y)) * 31 + hash(point.z);
  }
};

/// Appends an object to OBJ text that has `vertex_count` vertices so far. Corners at one point share a vertex, so that
/// a closed mesh is still closed in a modelling program.
void append_object(std::string& text, std::size_t& vertex_count, const std::string& name,
                   const std::vector<Triangle>& triangles) {
  if (triangles.empty()) return;
  text += "o " + name + '\n';
  std::unordered_map<Vec3, std::size_t, PointHash> numbers;
  std::string faces;
  for (const Triangle& triangle : triangles) {
    faces += 'f';
    for (const Vec3& corner : {triangle.a, triangle.b, triangle.c}) {
      const auto [entry, is_new] = numbers.try_emplace(corner, vertex_count + 1);
      faces += ' ' + std::to_string(entry->second);
      if (!is_new) continue;
      ++vertex_count;
      text += 'v';
      for (const double number : {corner.x, corner.y, corner.z}) io::append_number(text += ' ', number);
      text += '\n';
    }
    faces += '\n';
  }
  text += faces;
}

/// Disguises a name such as "UCX_wall" or "roof-noimp", which would change what collides if the file were read again.
std::string part_name(const LevelObject& object, std::size_t index) {
  std::string name = std::to_string(index) + '_' + object.name + (object.name.empty() ? "solid" : "_solid");
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

std::string summary(const ShapeCounts& counts, const std::string& file) {
  std::string text = "wrote " + std::to_string(counts.triangles - counts.dropped) + " triangles to " + file;
  if (const std::uint64_t round = counts.spheres + counts.capsules; round > 0) {
    text += "; spheres and capsules have none and were left out (" + std::to_string(round) + ")";
  }
  return text;
}

Exit run_export(const ExportOptions& options) {
  const Level level = open_level(options.level);
  const LevelWorld solids = value_or_throw(build_world(level));
  throw_if_error(check_output(options.obj, FileKind::obj, level));
  const ShapeCounts counts = count_shapes(solids);
  if (counts.triangles > max_exported_triangles) {
    throw Error{options.level.file + ": there are " + std::to_string(counts.triangles) +
                " triangles, and the limit for an export is " + std::to_string(max_exported_triangles)};
  }

  std::string text = "# Collision triangles in world space, from surefoot export\n";
  std::size_t vertex_count = 0;
  for (std::size_t i = 0; i < solids.parts.size(); ++i) {
    if (role_of(level.objects[i]) != Role::solid) continue;
    for (const ObjectId id : solids.parts[i])
      append_object(text, vertex_count, part_name(level.objects[i], i), triangles_of(*solids.world.find(id)));
  }
  throw_if_error(io::write_file(options.obj, text));
  tell(summary(counts, options.obj));
  return Exit::success;
}

}  // namespace

Command export_command() {
  const auto options = std::make_shared<ExportOptions>();
  return {"export", "Write the triangles that collide, in world space",
          with_level({{"--obj", "OUT.obj", "The file to write; it is replaced whole or not at all", &options->obj}},
                     options->level),
          R"(Numbers are written at full precision. Spheres and capsules have no triangles, and are left out.

Example:
  surefoot export castle.glb --obj castle_collision.obj)",
          [options] { return run_export(*options); }};
}

}  // namespace surefoot::cli
