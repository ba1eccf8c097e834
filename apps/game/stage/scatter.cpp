#include "stage/scatter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "stage/chance.hpp"
#include "stage/shapes.hpp"

// Each scrap of ground draws its copies from a run of numbers of its own, which follows from where the scrap is. So a
// change to one part of a level, or to one dab, moves nothing elsewhere.

namespace surefoot::game {
namespace {

/// Ground is cut into scraps of about so many body heights, so that a small dab on a wide floor costs little.
constexpr double scrap_size = 8;
constexpr int most_cuts = 16;

struct Scrap {
  Triangle triangle;
  /// Of length 1, on the side where things stand.
  Vec3 normal;
  Chance chance{0};
  ObjectId ground;
  int cuts = 0;
};

Chance with_place(const Chance& chance, double place) { return chance.with(std::bit_cast<std::uint64_t>(place + 0.0)); }

std::vector<Triangle> round_triangles(const Capsule& capsule) {
  const Piece piece = capsule_piece({}, capsule.b - capsule.a, capsule.radius, {}, 128);
  const auto at = [&](std::size_t i) { return capsule.a + vector_of(piece.vertices[piece.indices[i]].position); };
  std::vector<Triangle> triangles;
  for (std::size_t i = 0; i < piece.indices.size(); i += 3) triangles.push_back({at(i), at(i + 1), at(i + 2)});
  return triangles;
}

std::vector<Triangle> surface_of(const Shape& shape) {
  if (const auto* mesh = std::get_if<Mesh>(&shape)) return mesh->triangles();
  if (const auto* terrain = std::get_if<Terrain>(&shape)) return terrain->triangles();
  if (const auto* capsule = std::get_if<Capsule>(&shape)) return round_triangles(*capsule);
  if (const auto* sphere = std::get_if<Sphere>(&shape))
    return round_triangles({sphere->center, sphere->center, sphere->radius});
  std::vector<Triangle> triangles;
  for (std::uint32_t i = 0; i < 12; ++i) triangles.push_back(box_triangle(std::get<Box>(shape), i));
  return triangles;
}

bool has_inside(const Object& object) {
  if (const auto* mesh = std::get_if<Mesh>(&object.shape)) return mesh->is_closed() && !object.options.hollow;
  return !std::holds_alternative<Terrain>(object.shape);
}

double area_of(const Triangle& triangle) { return length(cross(triangle.b - triangle.a, triangle.c - triangle.a)) / 2; }
Vec3 center_of(const Triangle& triangle) { return (triangle.a + triangle.b + triangle.c) / 3; }

double distance_to(const LevelDab& dab, const Vec3& point) {
  const Vec3 line = dab.end.value_or(dab.position) - dab.position;
  const double along =
      dot(line, line) > 0 ? std::clamp(dot(point - dab.position, line) / dot(line, line), 0.0, 1.0) : 0;
  return length(point - dab.position - line * along);
}

class Strewer {
 public:
  Strewer(const LevelScatter& patch, const Level& level, const World& world, double body_height)
      : patch_(patch), level_(level), world_(world), body_height_(body_height), up_(level.up.value_or(FixedUp{})) {
    const double least = is_grass(patch) ? 0.12 * body_height : 0.7;
    const double most = is_grass(patch) ? 0.28 * body_height : 1.3;
    min_size_ = patch.min_size.value_or(std::min(least, patch.max_size.value_or(least)));
    max_size_ = patch.max_size.value_or(std::max(most, min_size_));
    for (const LevelDab& dab : patch.dabs) all_dabs_.push_back(&dab);
    std::reverse(all_dabs_.begin(), all_dabs_.end());
  }

  Strewn strew(std::size_t most) {
    double area = 0;
    for_each_scrap([&](const Scrap& scrap) { area += area_of(scrap.triangle); });
    Strewn strewn{.density = area > 0 ? std::min(patch_.density, static_cast<double>(most) / area) : patch_.density};
    for_each_scrap([&](const Scrap& scrap) { fill(scrap, strewn); });
    Chance order(0);
    std::vector<Placement>& all = strewn.placements;
    for (std::size_t left = all.size(); left > 1; --left) std::swap(all[left - 1], all[order.word() % left]);
    return strewn;
  }

 private:
  void for_each_scrap(const std::function<void(const Scrap&)>& visit) const {
    for (const ObjectId id : world_.objects()) {
      const Object& object = *world_.find(id);
      const LevelObject& stated = level_.objects[object.options.user_data];
      const bool is_drawn = !stated.look || stated.look->visible.value_or(true);
      if (patch_.on ? stated.name != *patch_.on : stated.motion || !is_drawn) continue;
      const Transform& transform = object.transform;
      const double side = transform.scale.x * transform.scale.y * transform.scale.z < 0 ? -1 : 1;
      const bool is_closed = has_inside(object);
      for (const auto& [a, b, c] : surface_of(object.shape)) {
        Scrap scrap{{transform_point(transform, a), transform_point(transform, b), transform_point(transform, c)}};
        const Triangle& placed = scrap.triangle;
        scrap.normal = normalized(cross(placed.b - placed.a, placed.c - placed.a)) * side;
        if (!is_closed && dot(scrap.normal, up_at(up_, center_of(placed))) < 0) scrap.normal = -scrap.normal;
        // A terrain's heights are left out, so that sculpting it leaves its plants where they are.
        const Vec3 key = std::holds_alternative<Terrain>(object.shape) ? center_of({a, b, c}) : center_of(placed);
        scrap.chance = with_place(with_place(Chance(patch_.seed.value_or(0)), key.x), key.z);
        if (!std::holds_alternative<Terrain>(object.shape)) scrap.chance = with_place(scrap.chance, key.y);
        scrap.ground = id;
        cut(scrap, visit);
      }
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion): the cuts are limited.
  void cut(Scrap scrap, const std::function<void(const Scrap&)>& visit) const {
    auto& [a, b, c] = scrap.triangle;
    if (length(c - b) > length(b - a)) scrap.triangle = {b, c, a};
    if (length(a - c) > length(b - a)) scrap.triangle = {c, a, b};
    const double size = std::max(length(b - a), length(c - b));
    if (!may_cover(center_of(scrap.triangle), size)) return;
    if (size <= scrap_size * body_height_ || scrap.cuts == most_cuts) {
      if (is_gentle(scrap.normal, center_of(scrap.triangle))) visit(scrap);
      return;
    }
    const Vec3 middle = (a + b) / 2;
    cut({{a, middle, c}, scrap.normal, scrap.chance.with(1), scrap.ground, scrap.cuts + 1}, visit);
    cut({{middle, b, c}, scrap.normal, scrap.chance.with(2), scrap.ground, scrap.cuts + 1}, visit);
  }

  [[nodiscard]] bool is_gentle(const Vec3& normal, const Vec3& place) const {
    const Vec3 up = up_at(up_, place);
    return atan2_degrees(length(cross(normal, up)), dot(normal, up)) <= patch_.max_slope.value_or(35);
  }

  /// The last first. A painted patch has thousands, so those of each cube of space are found once.
  [[nodiscard]] const std::vector<const LevelDab*>& dabs_near(const Vec3& place, double reach) const {
    const double side = scrap_size * body_height_;
    if (reach > side || all_dabs_.empty()) return all_dabs_;
    const std::array cube{std::round(place.x / side), std::round(place.y / side), std::round(place.z / side)};
    const auto [entry, is_new] = near_dabs_.try_emplace(cube);
    if (!is_new) return entry->second;
    for (const LevelDab* dab : all_dabs_) {
      if (distance_to(*dab, Vec3{cube[0], cube[1], cube[2]} * side) <= dab->radius + 2 * side)
        entry->second.push_back(dab);
    }
    return entry->second;
  }

  /// Whether any point within `reach` of a place may be covered. With no reach, whether the place is.
  [[nodiscard]] bool may_cover(const Vec3& place, double reach) const {
    for (const LevelDab* dab : dabs_near(place, reach)) {
      const bool erases = dab->erase.value_or(false);
      if (distance_to(*dab, place) <= dab->radius + (erases ? -reach : reach)) return !erases;
    }
    return patch_.everywhere.value_or(true);
  }

  [[nodiscard]] bool is_buried(const Vec3& place, ObjectId ground) const {
    const Object* cover = world_.find(world_.object_at(place, {.ignore = ground}));
    return cover != nullptr && !level_.objects[cover->options.user_data].motion;
  }

  void fill(const Scrap& scrap, Strewn& strewn) const {
    const auto& [a, b, c] = scrap.triangle;
    const double expected = area_of(scrap.triangle) * strewn.density;
    for (std::uint64_t copy = 0;; ++copy) {
      Chance chance = scrap.chance.with(copy + 3);
      if (!(static_cast<double>(copy) + chance.share() < expected)) return;
      const double out = std::sqrt(chance.share());
      const Vec3 place = a + (b + (c - b) * chance.share() - a) * out;
      if (!may_cover(place, 0) || is_buried(place + scrap.normal * (body_height_ / 100), scrap.ground)) continue;
      const Vec3 up = up_at(up_, place);
      const Rotation tilt = turn_up_to(up + (scrap.normal - up) * patch_.lean.value_or(0));
      const Rotation turn = Rotation::about({0, 1, 0}, 360 * chance.share());
      const double size = min_size_ + (max_size_ - min_size_) * chance.share();
      const double shade = 0.85 + 0.3 * chance.share();
      const auto warmth = static_cast<float>(is_grass(patch_) ? 0.8 + 0.5 * chance.share() : 1);
      strewn.placements.push_back({{place, tilt * turn, {size, size, size}}, Color{warmth, 1, 1} * shade});
    }
  }

  const LevelScatter& patch_;
  const Level& level_;
  const World& world_;
  double body_height_;
  LevelUp up_;
  double min_size_ = 0;
  double max_size_ = 0;
  std::vector<const LevelDab*> all_dabs_;
  mutable std::map<std::array<double, 3>, std::vector<const LevelDab*>> near_dabs_;
};

}  // namespace

bool is_grass(const LevelScatter& patch) { return !patch.look || (!patch.look->shape && patch.look->parts.empty()); }

Strewn strew(const LevelScatter& patch, const Level& level, const World& world, double body_height, std::size_t most) {
  return Strewer(patch, level, world, body_height).strew(most);
}

std::shared_ptr<const DrawnMesh> grass_tuft(const LevelLook& look) {
  constexpr int blades = 5;
  const Color color = look.color ? color_of(*look.color) : srgb(0x74ab48);
  Piece tuft;
  for (int blade = 0; blade < blades; ++blade) {
    const double angle = 137.5 * blade;
    const Vec3 out{sin_degrees(angle), 0, cos_degrees(angle)};
    const Vec3 across = Vec3{out.z, 0, -out.x} * 0.07;
    // Its foot is under the ground, so that none hangs in the air on a slope.
    const Vec3 foot = out * (0.05 + 0.05 * blade) - Vec3{0, 0.1, 0};
    const Vec3 tip = out * (0.15 + 0.12 * blade) + Vec3{0, 1 - 0.1 * blade, 0};
    for (const Vec3& corner : {foot - across, foot + across, tip}) {
      tuft.indices.push_back(static_cast<std::uint32_t>(tuft.vertices.size()));
      // Lit as the ground is, which keeps a meadow from glittering.
      tuft.vertices.push_back({.position = floats_of(corner), .color = floats_of(color * (corner == tip ? 1.5 : 0.7))});
    }
  }
  return mesh_of(
      placed(std::move(tuft), {.scale = look.scale.value_or(Vec3{1, 1, 1})}),
      {.glow = static_cast<float>(look.glow.value_or(0)), .sway = static_cast<float>(look.sway.value_or(0.3))});
}

}  // namespace surefoot::game
