#include <algorithm>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <system_error>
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

class ObjWriter {
 public:
  /// Corners at one point share a vertex, so that a closed mesh is still closed in a modelling program.
  void add(const std::string& name, const std::vector<Triangle>& triangles) {
    if (triangles.empty()) return;
    text_ += "o " + name + '\n';
    std::unordered_map<Vec3, std::size_t, PointHash> numbers;
    std::string faces;
    for (const Triangle& triangle : triangles) {
      faces += 'f';
      for (const Vec3& corner : {triangle.a, triangle.b, triangle.c}) {
        const auto [entry, is_new] = numbers.try_emplace(corner, vertex_count_ + 1);
        if (is_new) add_vertex(corner);
        faces += ' ' + std::to_string(entry->second);
      }
      faces += '\n';
    }
    text_ += faces;
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void add_vertex(const Vec3& point) {
    text_ += 'v';
    for (const double number : {point.x, point.y, point.z}) {
      text_ += ' ';
      io::append_number(text_, number);
    }
    text_ += '\n';
    ++vertex_count_;
  }

  std::string text_ = "# Collision triangles in world space, from surefoot export\n";
  std::size_t vertex_count_ = 0;
};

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
  const auto level = open_level(options.level);
  if (!level) return refuse(level.error());
  const auto solids = build_world(*level);
  if (!solids) return refuse(solids.error());
  if (const auto error = check_output(options.obj, FileKind::obj, *level)) return refuse(*error);
  const ShapeCounts counts = count_shapes(*solids);
  if (counts.triangles > max_exported_triangles) {
    return refuse({options.level.file + ": there are " + std::to_string(counts.triangles) +
                   " triangles, and the limit for an export is " + std::to_string(max_exported_triangles)});
  }

  ObjWriter obj;
  for (std::size_t i = 0; i < solids->parts.size(); ++i) {
    for (const ObjectId id : solids->parts[i])
      obj.add(part_name(level->objects[i], i), triangles_of(*solids->world.find(id)));
  }
  if (const auto error = io::write_file(options.obj, obj.text())) return refuse(*error);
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
