#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "viewer/render/offscreen.hpp"

namespace surefoot::viewer {

inline constexpr int side = 96;
inline constexpr Color red{0.6F, 0, 0};
inline constexpr Color green{0, 0.6F, 0};
inline constexpr Color gray{0.5F, 0.5F, 0.5F};

/// The square from -1 to 1 in x and y, facing +z, in `cells` by `cells` squares. Its texture stands upright.
inline std::shared_ptr<RenderMesh> square(const Material& material, std::uint32_t cells = 1) {
  auto mesh = std::make_shared<RenderMesh>();
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const float u = static_cast<float>(column) / static_cast<float>(cells);
      const float v = static_cast<float>(row) / static_cast<float>(cells);
      mesh->vertices.push_back({{2 * u - 1, 2 * v - 1, 0}, {0, 0, 1}, {u, 1 - v}});
      if (row == cells || column == cells) continue;
      const std::uint32_t low = row * (cells + 1) + column;
      const std::uint32_t high = low + cells + 1;
      mesh->indices.insert(mesh->indices.end(), {low, low + 1, high + 1, low, high + 1, high});
    }
  }
  mesh->sections = {{0, 6 * cells * cells, material}};
  mesh->bounds = {{-1, -1, 0}, {1, 1, 0}};
  return mesh;
}

/// The cube from -1 to 1, with faces that share no vertex.
inline std::shared_ptr<RenderMesh> cube(const Material& material) {
  auto mesh =
      std::make_shared<RenderMesh>(RenderMesh{.sections = {{0, 36, material}}, .bounds = {{-1, -1, -1}, {1, 1, 1}}});
  const auto face = square({});
  for (int axis = 0; axis < 3; ++axis) {
    for (const float end : {-1.0F, 1.0F}) {
      for (const std::uint32_t index : face->indices)
        mesh->indices.push_back(index + static_cast<std::uint32_t>(mesh->vertices.size()));
      for (Vertex vertex : face->vertices) {
        vertex.position[2] = vertex.normal[2] = end;
        std::rotate(vertex.position.begin(), vertex.position.begin() + axis, vertex.position.end());
        std::rotate(vertex.normal.begin(), vertex.normal.begin() + axis, vertex.normal.end());
        mesh->vertices.push_back(vertex);
      }
    }
  }
  return mesh;
}

inline Placement standing(const Vec3& middle, double half = 1) { return {{middle, {}, {half, half, half}}}; }

inline Placement lying(const Vec3& middle, double half = 1) {
  return {{middle, Rotation::about({1, 0, 0}, -90), {half, half, half}}};
}

inline std::shared_ptr<InstanceBatch> batch_of(std::shared_ptr<const RenderMesh> mesh,
                                               std::vector<Placement> placements) {
  auto batch = std::make_shared<InstanceBatch>(InstanceBatch{std::move(mesh), std::move(placements)});
  for (const Placement& placement : batch->placements) {
    for (const Vec3& corner : {Vec3{-1, -1, 0}, Vec3{1, -1, 0}, Vec3{1, 1, 0}, Vec3{-1, 1, 0}}) {
      batch->bounds = merged(batch->bounds, transform_point(placement.transform, corner));
    }
  }
  return batch;
}

/// Nothing, under a plain blue sky, for a body 1 tall. The sun casts a shadow as far towards -x as its caster is high.
inline RenderScene looking(const Vec3& eye, const Vec3& at) {
  RenderScene scene;
  scene.body_height = 1;
  scene.focus = at;
  scene.atmosphere.sun_direction = normalized({1, 1, 0});
  scene.atmosphere.sky = scene.atmosphere.horizon = scene.atmosphere.fog = {0, 0, 0.5F};
  const Vec3 forward = normalized(at - eye);
  const Vec3 right = normalized(cross(forward, {0, 1, 0}));
  scene.view = {eye, forward, right, cross(right, forward), 0.01};
  return scene;
}

/// The same scene in another unit, and somewhere else. It must have no batches or lines.
inline RenderScene moved(RenderScene scene, double scale, const Vec3& shift) {
  scene.view.eye = scene.view.eye * scale + shift;
  scene.focus = scene.focus * scale + shift;
  scene.view.near_distance *= scale;
  scene.body_height *= scale;
  scene.atmosphere.fog_distance *= scale;
  for (MeshInstance& instance : scene.instances) {
    Transform& transform = instance.placement.transform;
    transform = {transform.position * scale + shift, transform.rotation, transform.scale * scale};
  }
  return scene;
}

struct Pixel {
  int r = 0;
  int g = 0;
  int b = 0;

  [[nodiscard]] bool is_red() const { return r > 2 * std::max(g, b); }
  [[nodiscard]] bool is_green() const { return g > 2 * std::max(r, b); }
  [[nodiscard]] bool is_blue() const { return b > 2 * std::max(r, g); }
};

inline Pixel pixel(const Image& image, int x, int y) {
  const std::size_t first = std::size_t{4} * (y * image.width + x);
  return {image.pixels.at(first), image.pixels.at(first + 1), image.pixels.at(first + 2)};
}

/// The pixel that shows a point of the world, in a square image.
inline Pixel pixel_at(const Image& image, const RenderScene& scene, const Vec3& point) {
  const CameraView& view = scene.view;
  const Vec3 ray = point - view.eye;
  const double half =
      dot(ray, view.forward) * sin_degrees(scene.field_of_view / 2) / cos_degrees(scene.field_of_view / 2);
  return pixel(image, static_cast<int>((1 + dot(ray, view.right) / half) * image.width / 2),
               static_cast<int>((1 - dot(ray, view.up) / half) * image.height / 2));
}

template <class Test>
int count_pixels(const Image& image, Test test) {
  int count = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) count += test(pixel(image, x, y)) ? 1 : 0;
  }
  return count;
}

/// How many pixels differ by more than the eye would miss.
inline int differences(const Image& a, const Image& b) {
  int count = 0;
  for (int index = 0; index < a.width * a.height; ++index) {
    const Pixel p = pixel(a, index, 0);
    const Pixel q = pixel(b, index, 0);
    count += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > 3 ? 1 : 0;
  }
  return count;
}

}  // namespace surefoot::viewer
