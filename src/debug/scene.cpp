#include <array>

#include "collision/world_data.hpp"
#include "debug/pen.hpp"
#include "sensors/sensor_bounds.hpp"

namespace surefoot {
namespace {

DebugKind kind_of(const Object& object) {
  if (object.volume == Volume::none) return object.options.one_way ? DebugKind::one_way : DebugKind::solid;
  return object.volume == Volume::ladder ? DebugKind::ladder : DebugKind::water;
}

DebugKind kind_of(const Sensor& sensor) {
  constexpr std::array by_role{DebugKind::trigger, DebugKind::pickup, DebugKind::hazard, DebugKind::goal};
  return by_role[static_cast<std::size_t>(sensor.role)];
}

template <class Placed>
void draw_placed(const Placed& placed, const Bounds& region, DebugRenderer& renderer) {
  std::visit([&](const auto& shape) { debug_draw(shape, placed.transform, kind_of(placed), renderer, region); },
             placed.shape);
}

/// A ring at a point on a surface, and a line along the normal.
void draw_normal(const Vec3& point, const Vec3& normal, double size, const DebugPen& pen) {
  const Matrix axes = upright_frame({}, normal).axes();
  pen.curve(point, axes.x * (size / 4), axes.z * (size / 4), 360);
  pen.line(point, point + normal * size);
}

void draw_leg(const Leg& leg, const DebugPen& pen) {
  const int chords = length(leg.bulge) > length(leg.to - leg.from) / 64 ? 8 : 1;
  const auto at = [&](double share) {
    return leg.from + (leg.to - leg.from) * share + leg.bulge * (4 * share * (1 - share));
  };
  for (int chord = 0; chord < chords; ++chord) pen.line(at(1.0 * chord / chords), at((chord + 1.0) / chords));
}

/// Passes on only the lines, since a filled body would hide its model.
class LinesOnly final : public DebugRenderer {
 public:
  explicit LinesOnly(DebugRenderer& renderer) : renderer_(renderer) {}
  void line(const Vec3& from, const Vec3& to, DebugKind kind) override { renderer_.line(from, to, kind); }
  [[nodiscard]] bool wants_triangles() const override { return false; }

 private:
  DebugRenderer& renderer_;
};

void draw_body(const DebugBody& body, DebugRenderer& renderer) {
  const auto& [settings, state, contacts, legs, notes, is_outlined] = body;
  if (is_outlined) {
    LinesOnly outline(renderer);
    const DebugShape shape = settings.has_box_body() ? DebugShape(box_of(settings, state)) : body_of(settings, state);
    debug_draw(shape, {}, DebugKind::body, outline);
  }
  for (const Contact& contact : contacts) {
    const bool is_ground = dot(contact.normal, state.up) >= cos_degrees(settings.max_slope) - tolerance::slope_slack;
    draw_normal(contact.point, contact.normal, settings.height / 3,
                {renderer, is_ground ? DebugKind::ground_contact : DebugKind::wall_contact});
  }
  const DebugPen path{renderer, state.grounded ? DebugKind::ground_path : DebugKind::air_path};
  for (const Leg& leg : legs) draw_leg(leg, path);
  // A small mark shows where each tick ends.
  if (!legs.empty()) path.line(legs.back().to, legs.back().to + state.up * (settings.height / 30));
  for (const Note& note : notes) {
    const DebugPen pen{renderer, note.undone ? DebugKind::undone_sweep
                                 : note.hit  ? DebugKind::blocked_sweep
                                             : DebugKind::free_sweep};
    pen.line(note.from, note.to);
    if (note.hit) draw_normal(note.hit->point, note.hit->normal, settings.height / 6, pen);
  }
}

}  // namespace

std::uint32_t color_of(DebugKind kind) {
  constexpr std::array<std::uint32_t, 16> by_kind{0x20e0f0, 0x80a0c0, 0xff9040, 0x2040ff, 0xd070ff, 0xffd020,
                                                  0xff3020, 0x40ff60, 0x59f3ff, 0x6cff7c, 0xff6150, 0x59f3ff,
                                                  0xffed59, 0xededed, 0xffa027, 0xb395ff};
  static_assert(by_kind.size() == static_cast<std::size_t>(DebugKind::undone_sweep) + 1);
  return static_cast<std::size_t>(kind) < by_kind.size() ? by_kind[static_cast<std::size_t>(kind)] : 0xffffff;
}

void debug_draw(const DebugScene& scene, DebugRenderer& renderer) {
  const Bounds region = clamped_region(scene.region);
  const bool is_region = is_finite(region.low) && is_finite(region.high) && !region.empty();
  if (scene.world != nullptr && is_region) {
    const WorldData& world = scene.world->data();
    for (const BroadPhase* tree : {&world.broad_phase, &world.volume_tree()}) {
      tree->for_each_near(region, 0, [&](std::uint32_t index) {
        if ((world.colliders[index].layers & scene.layers) != 0) draw_placed(*world.objects[index], region, renderer);
      });
    }
  }
  if (scene.sensors != nullptr && is_region) {
    for_each_sensor_touching(*scene.sensors, region, [&](const Sensor& sensor) {
      if ((sensor.layers & scene.layers) != 0) draw_placed(sensor, region, renderer);
    });
  }
  for (const DebugBody& body : scene.bodies) draw_body(body, renderer);
}

}  // namespace surefoot
