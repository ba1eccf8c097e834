#include "editor/problems/findings.hpp"

#include <algorithm>
#include <cmath>

#include "math/linear.hpp"

namespace surefoot::editor {
namespace {

std::array<float, 3> floats_of(const Vec3& point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

std::array<float, 3> color_of_place(const SurveyPlace& place) {
  if (place.is_in_pit) return {1, 0.05F, 0.05F};
  return place.is_on_mover ? std::array{0.6F, 0.2F, 1.0F} : std::array{0.03F, 0.45F, 1.0F};
}

}  // namespace

LevelIntent intent_for(const Finding& finding, const LevelObject* object, double body_height) {
  LevelIntent intent{.rule = finding.rule};
  // The name of the ground would also cover every later leak or pit on it.
  const bool is_about_ground = finding.rule == "leak" || finding.rule == "pit";
  if (object != nullptr && !object->name.empty() && !is_about_ground) {
    intent.object = object->name;
  } else if (finding.position) {
    Bounds bounds = merged(Bounds{}, *finding.position);
    for (const Vec3& spot : finding.spots) bounds = merged(bounds, spot);
    // Whole multiples of a power of ten read well in the file.
    const double scale = std::pow(10.0, 1 - std::floor(std::log10(body_height)));
    const auto rounded = [&](double number) { return std::round(number * scale) / scale + 0.0; };
    const Vec3 center = center_of(bounds);
    intent.position = Vec3{rounded(center.x), rounded(center.y), rounded(center.z)};
    intent.radius = rounded(length(half_size_of(bounds)) + body_height);
  }
  return intent;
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

std::shared_ptr<const game::DrawnMesh> tiles_of(std::span<const SurveyPlace> places, const Level& level) {
  if (places.empty()) return nullptr;
  const double height = settings_of(player_character(level)).height;
  auto mesh = std::make_shared<game::DrawnMesh>();
  mesh->origin = places.front().position;
  for (const SurveyPlace& place : places) {
    const Vec3 stated_up = up_at(level.up.value_or(FixedUp{}), place.position);
    const Vec3 up = stated_up == Vec3{} ? unit_y : stated_up;
    const Vec3 across = normalized(cross(up, std::abs(up.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    // The gap between tiles lets the ground be seen, and is no wider between large ones.
    const double half = place.spacing / 2 - std::min(place.spacing, height) / 8;
    const auto first = static_cast<std::uint32_t>(mesh->vertices.size());
    for (const auto& [x, z] : {std::pair{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}) {
      const Vec3 corner = place.position + up * (height / 16) + (across * x + cross(across, up) * z) * half;
      mesh->vertices.push_back({floats_of(corner - mesh->origin), floats_of(up), {}, color_of_place(place)});
      mesh->bounds = merged(mesh->bounds, corner);
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh->indices.push_back(first + corner);
  }
  mesh->sections.push_back({0, static_cast<std::uint32_t>(mesh->indices.size()), {.glow = 0.8F}});
  return mesh;
}

void show_path(std::span<const Vec3> path, const game::Color& color, game::Picture& picture) {
  const Vec3 lift = picture.up * (picture.body_height / 8);
  for (std::size_t index = 1; index < path.size(); ++index) {
    picture.lines.push_back({path[index - 1] + lift, path[index] + lift, color, true});
  }
}

void show_finding(const Finding& finding, const game::Color& color, game::Picture& picture) {
  const Vec3 post = picture.up * picture.body_height;
  if (finding.position) picture.lines.push_back({*finding.position, *finding.position + post * 2, color, true});
  for (const Vec3& spot : finding.spots) picture.lines.push_back({spot, spot + post / 3, color, false});
}

}  // namespace surefoot::editor
