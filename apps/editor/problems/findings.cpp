#include "editor/problems/findings.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"
#include "editor/model/character_scale.hpp"
#include "editor/problems/leak_intents.hpp"
#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::editor {
namespace {

std::array<float, 3> color_of_place(const SurveyPlace& place) {
  if (place.is_in_pit) return {1, 0.05F, 0.05F};
  return place.is_on_mover ? std::array{0.6F, 0.2F, 1.0F} : std::array{0.03F, 0.45F, 1.0F};
}

/// Builds the tiles of the reachable-ground overlay.
class GroundTileBuilder {
 public:
  GroundTileBuilder(const Level& level, const World& world)
      : up_(level.up.value_or(FixedUp{})), character_(settings_of(player_character(level))), world_(world) {}

  void add_tile(const SurveyPlace& place, viewer::RenderMesh& mesh) const {
    const Vec3 up = up_or_y(up_, place.position);
    const Vec3 across = normalized(cross(up, std::abs(up.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    // The gap between tiles lets the ground show through. It is capped, so large tiles get no wider gaps.
    const double width = place.spacing - std::min(place.spacing, character_.height) / 4;
    // A large tile lies on gentle ground, so it is draped over it. A small one may overhang an edge, so it stays flat.
    // The survey's smallest squares are at most a body wide or a sixth of its height, and the next are four times that.
    const bool is_large = place.spacing > std::max(3 * character_.radius, character_.height / 3);
    const auto cells =
        static_cast<std::uint32_t>(is_large ? std::min(std::ceil(2 * width / character_.height), 16.0) : 1);
    const Hit under = is_large || place.is_on_mover ? Hit{0, place.position, up} : footing(place.position, up);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t x = 0; x <= cells; ++x) {
      for (std::uint32_t z = 0; z <= cells; ++z) {
        const Vec3 delta = (across * (1.0 * x / cells - 0.5) + cross(across, up) * (1.0 * z / cells - 0.5)) * width;
        const Vec3 ground = is_large ? ground_near(under.point + delta, up, place.spacing)
                                     : under.point + delta - up * (dot(delta, under.normal) / dot(up, under.normal));
        const Vec3 corner = ground + up * (character_.height / 16);
        mesh.vertices.push_back(
            {viewer::floats_of(corner - mesh.origin), viewer::floats_of(up), {}, color_of_place(place)});
        mesh.bounds = merged(mesh.bounds, corner);
        if (x == cells || z == cells) continue;
        const std::uint32_t low = first + x * (cells + 1) + z;
        const std::uint32_t high = low + cells + 1;
        mesh.indices.insert(mesh.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
      }
    }
  }

 private:
  /// The floor straight below the feet, or a level plane at the feet if there is none.
  [[nodiscard]] Hit footing(const Vec3& feet, const Vec3& up) const {
    const auto hit = world_.cast_ray(feet + up * character_.radius, up * (-2 * character_.radius), character_.filter);
    const bool is_floor = hit && hit->fraction > 0 && dot(hit->normal, up) > 0.5;
    return is_floor ? Hit{0, hit->point, hit->normal} : Hit{0, feet, up};
  }

  /// Casts from low down first, where the survey found no ceiling that the ray could hit instead.
  [[nodiscard]] Vec3 ground_near(const Vec3& point, const Vec3& up, double spacing) const {
    // The place has the height at which its square was entered, which may be at the opposite corner.
    const double slope = std::min(character_.max_slope, 70.0);
    const double most = spacing * std::max(1.5 * sin_degrees(slope) / cos_degrees(slope), 1.0);
    for (const double rise : {spacing / 4 + character_.height / 2, spacing, most}) {
      const auto hit = world_.cast_ray(point + up * rise, up * -(rise + most), character_.filter);
      if (hit && hit->fraction > 0) return hit->point;
    }
    return point;
  }

  LevelUp up_;
  CharacterSettings character_;
  const World& world_;
};

}  // namespace

bool can_be_intended(const Finding& finding) {
  return finding.status == Finding::Status::problem && finding.count == 1;
}

std::vector<LevelIntent> intents_for(const Finding& finding, const LevelObject* object, const Level& level,
                                     const World& world) {
  if (finding.rule == "leak") return intents_along_edge(finding, level, world);
  // An intent that named the ground would also hide every later pit in it.
  if (object != nullptr && !object->name.empty() && finding.rule != "pit") {
    return {{.rule = finding.rule, .object = object->name}};
  }
  if (!finding.position) return {{.rule = finding.rule}};

  const double height = player_height(level);
  return {{.rule = finding.rule,
           .position = round_to_unit(*finding.position, height / 10),
           .radius = round_to_unit(height, height / 10)}};
}

std::vector<Vec3> path_of_input(const Game& game, std::span<const InputRow> inputs) {
  if (inputs.empty()) return {};
  Game played = game.clone();
  std::vector<Vec3> path{played.player().position};
  const auto is_respawn = [](const GameEvent& event) { return event.type == GameEventType::respawn; };
  while (played.ticks() < inputs.back().tick) {
    const TickResult result = played.tick(input_at(inputs, played.ticks() + 1));
    if (result.status == StepStatus::bad_argument || std::ranges::any_of(result.events, is_respawn)) break;
    path.push_back(played.player().position);
  }
  return path;
}

std::shared_ptr<const viewer::RenderMesh> tiles_of(std::span<const SurveyPlace> places, const Level& level,
                                                   const World& world) {
  if (places.empty()) return nullptr;
  auto mesh = std::make_shared<viewer::RenderMesh>();
  mesh->origin = places.front().position;
  const GroundTileBuilder builder(level, world);
  for (const SurveyPlace& place : places) builder.add_tile(place, *mesh);
  mesh->sections.push_back({0, static_cast<std::uint32_t>(mesh->indices.size()), {.glow = 0.8F}});
  return mesh;
}

void show_path(std::span<const Vec3> path, const viewer::Color& color, viewer::RenderScene& render_scene) {
  const Vec3 lift = render_scene.up * (render_scene.body_height / 8);
  for (std::size_t index = 1; index < path.size(); ++index) {
    render_scene.lines.push_back({path[index - 1] + lift, path[index] + lift, color, true});
  }
}

void show_finding(const Finding& finding, const viewer::Color& color, viewer::RenderScene& render_scene) {
  const Vec3 post = render_scene.up * render_scene.body_height;
  if (finding.position) render_scene.lines.push_back({*finding.position, *finding.position + post * 2, color, true});
  for (const Vec3& spot : finding.spots) render_scene.lines.push_back({spot, spot + post / 3, color, false});
}

}  // namespace surefoot::editor
