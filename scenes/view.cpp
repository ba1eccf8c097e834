#include "scenes/view.hpp"

#include <array>

namespace surefoot::scenes {

Scene View::of(Scene scene) const {
  for (Solid& solid : scene.solids) {
    const Transform& own = solid.transform;
    solid.transform = {point(own.position), rotation * own.rotation, own.scale * scale};
  }
  return scene;
}

CharacterSettings View::of(CharacterSettings settings) const {
  for (double* scaled : {&settings.height, &settings.radius, &settings.crouch_height, &settings.step_height,
                         &settings.run_speed, &settings.walk_speed, &settings.crouch_speed, &settings.gravity,
                         &settings.max_fall_speed, &settings.jump_height, &settings.climb_speed, &settings.swim_speed,
                         &settings.sprint_speed, &settings.mantle_height}) {
    *scaled *= scale;
  }
  if (settings.dash) settings.dash->distance *= scale;
  if (auto& wall_jump = settings.wall_jump) wall_jump = {wall_jump->speed * scale, wall_jump->slide_speed * scale};
  if (auto& box = settings.box) box = {box->half_width * scale, box->front * scale, box->back * scale, box->heading};
  settings.kill_y = settings.kill_y * scale + dot(offset, direction({0, 1, 0}));
  return settings;
}

std::span<const View> standard_views() {
  constexpr Vec3 far_away{100'000, 2'000, -100'000};
  static const std::array views{
      View{},
      View{.name = "ant", .scale = 1.0 / 60},
      View{.name = "banana", .scale = 1.0 / 6},
      View{.name = "giant", .scale = 50.0 / 3},
      View{.name = "turned", .rotation = Rotation::about({0, 1, 0}, 31)},
      View{.name = "far", .offset = far_away},
      View{.name = "far_ant", .scale = 1.0 / 60, .rotation = Rotation::about({0, 1, 0}, -112), .offset = far_away},
      View{.name = "tilted", .rotation = Rotation::about({1, 0.3, 0.6}, 115), .offset = {3, -2, 1}},
  };
  return views;
}

}  // namespace surefoot::scenes
