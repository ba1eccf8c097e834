#include "viewer/render/gpu_cache.hpp"

#include <algorithm>
#include <cstddef>

#include "base/linear.hpp"

namespace surefoot::viewer::render {
namespace {

void upload_mesh(const RenderMesh& source, GpuMesh& mesh) {
  ClusteredMesh clustered = build_clusters(source);
  mesh.source = &source;
  mesh.is_large = clustered.indices.size() / 3 > 2 * max_cluster_triangles;
  mesh.clusters = std::move(clustered.clusters);
  mesh.bounds = mesh.clusters.empty() ? Bounds{{}, {}} : clustered.bounds;
  for (const auto& section : source.sections) mesh.sway = std::max<double>(mesh.sway, std::abs(section.material.sway));

  glBindVertexArray(mesh.vertex_array.name());
  upload(GL_ELEMENT_ARRAY_BUFFER, mesh.indices, clustered.indices, GL_STATIC_DRAW);
  upload(GL_ARRAY_BUFFER, mesh.vertices, source.vertices, GL_STATIC_DRAW);
  set_float_attribute(0, 3, sizeof(Vertex), offsetof(Vertex, position));
  set_float_attribute(1, 3, sizeof(Vertex), offsetof(Vertex, normal));
  set_float_attribute(2, 2, sizeof(Vertex), offsetof(Vertex, uv));
  set_float_attribute(3, 3, sizeof(Vertex), offsetof(Vertex, color));
  for (GLuint location = 0; location < first_instance_attribute + instance_attribute_count; ++location) {
    glEnableVertexAttribArray(location);
    glVertexAttribDivisor(location, location < first_instance_attribute ? 0 : 1);
  }
}

/// Keeps every second row and column.
Image decimated(const Image& image) {
  Image half{(image.width + 1) / 2, (image.height + 1) / 2, {}};
  for (std::ptrdiff_t y = 0; y < image.height; y += 2) {
    for (std::ptrdiff_t x = 0; x < image.width; x += 2) {
      const auto pixel = image.pixels.begin() + 4 * (y * image.width + x);
      half.pixels.insert(half.pixels.end(), pixel, pixel + 4);
    }
  }
  return half;
}

void upload_image(const Image& image) {
  GLint most = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
  if (std::max(image.width, image.height) > most) {
    upload_image(decimated(image));
    return;
  }
  // The shader decodes sRGB, because software filters plain bytes much faster.
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.pixels.data());
  glGenerateMipmap(GL_TEXTURE_2D);
}

}  // namespace

WorldInstance world_instance_of(const GpuMesh& mesh, const Placement& placement) {
  const Transform& transform = placement.transform;
  const Vec3& scale = transform.scale;
  const Vec3 size = mesh.bounds.high - mesh.bounds.low;
  return {.axes = {rotate(transform.rotation, {scale.x, 0, 0}), rotate(transform.rotation, {0, scale.y, 0}),
                   rotate(transform.rotation, {0, 0, scale.z})},
          .origin = transform_point(transform, mesh.source->origin),
          .center = transform_point(transform, mesh.source->origin + mesh.bounds.low + size / 2),
          .radius = length(product(size, scale)) / 2,
          .height = std::abs(size.y * scale.y),
          .scale = largest(absolute(scale)),
          .is_mirrored = scale.x * scale.y * scale.z < 0,
          .tint = placement.tint};
}

void GpuCache::evict_expired() {
  const auto is_expired = [](const auto& entry) { return entry.second.source.expired(); };
  std::erase_if(batches_, is_expired);
  std::erase_if(meshes_, is_expired);
  std::erase_if(textures_, is_expired);
}

const GpuMesh& GpuCache::mesh(const std::shared_ptr<const RenderMesh>& source) {
  const auto [entry, is_new] = meshes_.try_emplace(source.get());
  if (is_new) {
    entry->second.source = source;
    upload_mesh(*source, entry->second.resource);
  }
  return entry->second.resource;
}

const GpuBatch& GpuCache::batch(const std::shared_ptr<const InstanceBatch>& source) {
  const auto [entry, is_new] = batches_.try_emplace(source.get());
  GpuBatch& batch = entry->second.resource;
  if (!is_new) return batch;
  entry->second.source = source;
  batch.serial = ++serial_;
  const GpuMesh& shape = mesh(source->mesh);
  Bounds centers;
  for (const Placement& placement : source->placements) {
    batch.instances.push_back(world_instance_of(shape, placement));
    centers = merged(centers, batch.instances.back().center);
  }
  if (!centers.empty()) batch.center = center_of(centers);
  for (const WorldInstance& instance : batch.instances) {
    batch.radius = std::max(batch.radius, length(instance.center - batch.center) + instance.radius);
    batch.height = std::max(batch.height, instance.height);
  }
  return batch;
}

GLuint GpuCache::texture(const std::shared_ptr<const Image>& source) {
  if (!source || source->width <= 0 || source->height <= 0) return 0;
  if (source->pixels.size() != std::size_t{4} * source->width * source->height) return 0;
  const auto [entry, is_new] = textures_.try_emplace(source.get());
  if (is_new) {
    entry->second.source = source;
    glBindTexture(GL_TEXTURE_2D, entry->second.resource.name());
    upload_image(*source);
  }
  return entry->second.resource.name();
}

}  // namespace surefoot::viewer::render
