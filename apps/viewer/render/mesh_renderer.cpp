#include "viewer/render/mesh_renderer.hpp"

#include <cstddef>
#include <tuple>

namespace surefoot::viewer::render {
namespace {

/// Anything that sways is treated as foliage, which lets this fraction of the sunlight through.
constexpr float leaf_translucence = 0.5F;

/// A software driver shades vertices on this thread, but its other threads start rasterizing only at a flush.
constexpr std::size_t triangles_between_flushes = 12000;

/// OpenGL 3.3 has no base instance for draw calls, so the attribute pointers are offset instead.
void bind_instance_attributes(std::size_t instance) {
  constexpr std::array<std::pair<GLint, std::size_t>, instance_attribute_count> attributes{
      {{3, offsetof(InstanceAttributes, axes)},
       {3, offsetof(InstanceAttributes, axes) + sizeof(GpuVec3)},
       {3, offsetof(InstanceAttributes, axes) + 2 * sizeof(GpuVec3)},
       {3, offsetof(InstanceAttributes, origin)},
       {4, offsetof(InstanceAttributes, tint)},
       {4, offsetof(InstanceAttributes, lean)}}};
  GLuint location = first_instance_attribute;
  for (const auto& [count, offset] : attributes) {
    set_float_attribute(location++, count, sizeof(InstanceAttributes), instance * sizeof(InstanceAttributes) + offset);
  }
}

auto material_key(const DrawCall& draw) {
  return std::tuple(draw.cluster->section, draw.is_detail, draw.shading, draw.is_ground);
}

}  // namespace

MeshRenderer::MeshRenderer(bool is_software) : is_software_(is_software) {
  glSamplerParameteri(low_sampler_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glSamplerParameteri(high_sampler_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  if (!is_software && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
    glSamplerParameterf(high_sampler_.name(), GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
  }
}

void MeshRenderer::begin(Quality quality) {
  cache_.evict_expired();
  quality_ = quality;
  counts_ = {};
  triangles_flushed_ = 0;
}

const DrawList& MeshRenderer::prepare(const FrameContext& frame, const Frustum& frustum) {
  build_draw_list(frame, frustum, cache_, list_);
  upload(GL_ARRAY_BUFFER, instances_, list_.instances, GL_STREAM_DRAW);
  return list_;
}

void MeshRenderer::use_material(const DrawCall& draw, unsigned features) {
  const Material& material = draw.mesh->source->sections[draw.cluster->section].material;
  const bool is_cut_out = material.is_alpha_tested();
  const bool is_depth_only = (features & feature::depth_only) != 0;
  if (const GLuint texture = is_cut_out || !is_depth_only ? cache_.texture(material.texture) : 0; texture != 0) {
    glBindTexture(GL_TEXTURE_2D, texture);
    features |= feature::textured | (is_cut_out ? feature::cut_out : 0);
  }
  if (draw.is_detail) features |= feature::detail;
  if (!draw.is_ground || material.sway != 0) features &= ~feature::slopes;
  constexpr unsigned needs_pixels = feature::high_quality | feature::textured | feature::slopes | feature::depth_only;
  if (draw.shading != Shading::by_pixel && (features & needs_pixels) == 0) {
    features |= draw.shading == Shading::lit_by_vertex ? feature::lit_by_vertex : feature::fogged_by_vertex;
  }

  const ShaderProgram& program = shaders_.use(features);
  const Color& color = material.color;
  const Bounds& bounds = draw.mesh->bounds;
  const double height = bounds.high.y - bounds.low.y;
  glUniform4f(program.material_color, color.r, color.g, color.b, is_cut_out ? 1 : color.a);
  glUniform3fv(program.sway, 1, floats_of(Vec3{material.sway, bounds.low.y, height > 0 ? 1 / height : 0}).data());
  glUniform3f(program.material_params, color.a > 0 ? material.cut_off / color.a : 2, material.glow,
              material.sway != 0 ? leaf_translucence : 0);
}

void MeshRenderer::submit(std::span<const DrawCall> draws, unsigned features) {
  glBindSampler(image_unit, (quality_ == Quality::low ? low_sampler_ : high_sampler_).name());
  glBindBuffer(GL_ARRAY_BUFFER, instances_.name());
  const DrawCall* last = nullptr;
  for (const DrawCall& draw : draws) {
    const bool is_same_mesh = last != nullptr && last->mesh == draw.mesh;
    if (!is_same_mesh || material_key(*last) != material_key(draw)) use_material(draw, features);
    glFrontFace(draw.is_mirrored ? GL_CW : GL_CCW);
    (draw.culls_back_faces ? glEnable : glDisable)(GL_CULL_FACE);
    if (!is_same_mesh || last->first_instance != draw.first_instance) {
      glBindVertexArray(draw.mesh->vertex_array.name());
      bind_instance_attributes(draw.first_instance);
    }
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(draw.cluster->index_count), GL_UNSIGNED_INT,
                            buffer_offset(draw.cluster->first_index * sizeof(std::uint32_t)),
                            static_cast<GLsizei>(draw.instance_count));
    ++counts_.calls;
    counts_.triangles += triangles_of(draw);
    last = &draw;
    if (is_software_ && counts_.triangles > triangles_flushed_ + triangles_between_flushes) {
      glFlush();
      triangles_flushed_ = counts_.triangles;
    }
  }
  glBindSampler(image_unit, 0);
  glFrontFace(GL_CCW);
  glDisable(GL_CULL_FACE);
}

DrawCounts MeshRenderer::counts() const {
  return {counts_.calls, counts_.triangles, cache_.mesh_count(), cache_.texture_count()};
}

}  // namespace surefoot::viewer::render
