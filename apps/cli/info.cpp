#include <iomanip>
#include <memory>
#include <sstream>
#include <string>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/triangles.hpp"
#include "game/inspection.hpp"
#include "io/text.hpp"

namespace surefoot::cli {
namespace {

struct InfoOptions {
  LevelArgument level;
  bool json = false;
};

Bounds tight_bounds(const World& world) {
  Bounds bounds;
  for (const ObjectId id : world.objects()) {
    const Object& object = *world.find(id);
    if (!std::holds_alternative<Mesh>(object.shape) || object.transform.rotation == Rotation{}) {
      bounds = merged(bounds, bounds_of(object.shape, object.transform));
      continue;
    }
    for (const auto& [a, b, c] : triangles_of(object)) bounds = merged(merged(merged(bounds, a), b), c);
  }
  return bounds;
}

/// Seven digits are enough to read, and hide the noise of 32-bit vertices.
std::string seven_digits(double number) {
  std::ostringstream text;
  text << std::setprecision(7) << number + 0.0;
  return text.str();
}

std::string list_of(const Vec3& point, std::string (*format)(double)) {
  return '[' + format(point.x) + ", " + format(point.y) + ", " + format(point.z) + ']';
}

std::string as_json(std::size_t objects, const ShapeCounts& counts, const Bounds& bounds) {
  const auto count = [](const char* name, std::uint64_t number) {
    return "  \"" + std::string(name) + "\": " + std::to_string(number) + ",\n";
  };
  const std::string corners = bounds.empty() ? "null"
                                             : '[' + list_of(bounds.low, io::format_number) + ", " +
                                                   list_of(bounds.high, io::format_number) + ']';
  return "{\n" + count("objects", objects) + count("boxes", counts.boxes) + count("spheres", counts.spheres) +
         count("capsules", counts.capsules) + count("meshes", counts.meshes) + count("terrains", counts.terrains) +
         count("sensors", counts.sensors) + count("volumes", counts.volumes) + count("triangles", counts.triangles) +
         count("dropped", counts.dropped) + "  \"bounds\": " + corners + "\n}\n";
}

std::string as_text(std::size_t objects, const ShapeCounts& counts, const Bounds& bounds) {
  const auto count = [](std::string label, std::uint64_t number, const char* remark = "") {
    label.resize(12, ' ');
    return label + std::to_string(number) + (number > 0 ? remark : "") + '\n';
  };
  constexpr const char* is_round = " (round, so with no triangles)";
  std::string text = count("objects", objects);
  if (counts.boxes > 0) text += count("  boxes", counts.boxes, " (12 triangles each)");
  if (counts.spheres > 0) text += count("  spheres", counts.spheres, is_round);
  if (counts.capsules > 0) text += count("  capsules", counts.capsules, is_round);
  if (counts.meshes > 0) text += count("  meshes", counts.meshes);
  if (counts.terrains > 0) text += count("  terrains", counts.terrains);
  if (counts.sensors > 0) text += count("  sensors", counts.sensors, " (not solid, so with no triangles)");
  if (counts.volumes > 0) text += count("  volumes", counts.volumes, " (ladders and water, which are not solid)");
  text += count("triangles", counts.triangles) + count("dropped", counts.dropped, " (they have no area)");
  if (bounds.empty()) return text + "bounds      none\n";
  text += "bounds      " + list_of(bounds.low, seven_digits) + " to " + list_of(bounds.high, seven_digits) + '\n';
  return text + "size        " + list_of(bounds.high - bounds.low, seven_digits) + '\n';
}

Exit run_info(const InfoOptions& options) {
  const Level level = open_level(options.level);
  const LevelWorld solids = value_or_throw(build_world(level));
  throw_if_error(game::check_trigger_rules(level, solids));
  const auto describe = options.json ? as_json : as_text;
  print(describe(level.objects.size(), count_shapes(solids), tight_bounds(solids.world)));
  return Exit::success;
}

}  // namespace

Command info_command() {
  const auto options = std::make_shared<InfoOptions>();
  return {"info", "Check a level or a model, and print its counts and bounds",
          with_level({{"--json", "", "Print JSON, at full precision", &options->json}}, options->level),
          R"(Triangles are counted as placed: those of each mesh and model, and 12 for each box. Spheres and
capsules collide as true curves and have none. Dropped triangles have no area, and do not collide.

Examples:
  surefoot info examples/course.level.json
  surefoot info castle.glb --json)",
          [options] { return run_info(*options); }};
}

}  // namespace surefoot::cli
