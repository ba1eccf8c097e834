#include "viewer/render/depth_peeling.hpp"

namespace surefoot::viewer::render {
namespace {

void bind_texture(GLuint unit, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glActiveTexture(GL_TEXTURE0 + image_unit);
}

}  // namespace

/// Binds the layer for drawing, initialized with the opaque scene's depths so that hidden surfaces make no layer.
void DepthPeeling::start_layer(Layer& layer, const RenderTarget& scene_target) const {
  const int width = scene_target.format().width;
  const int height = scene_target.format().height;
  if (const std::array size{width, height}; std::exchange(layer.size, size) != size) {
    glBindTexture(GL_TEXTURE_2D, layer.depths.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, width, height, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
      glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, layer.depths.name(), 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, scene_target.name());
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

int DepthPeeling::peel(std::span<const DrawCall> draws, MeshRenderer& mesh_renderer, const RenderTarget& scene_target) {
  for (layer_count_ = 0; !draws.empty() && layer_count_ < max_layers; ++layer_count_) {
    start_layer(layers_[layer_count_], scene_target);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query_.name());
    // The next layer is the nearest surface behind the layers found so far.
    mesh_renderer.submit(draws, feature::depth_only | feature::peeling | select_slice(layer_count_));
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    GLuint is_found = 0;
    glGetQueryObjectuiv(query_.name(), GL_QUERY_RESULT, &is_found);
    if (is_found == 0) break;
  }
  glBindFramebuffer(GL_FRAMEBUFFER, scene_target.name());
  return layer_count_ + 1;
}

unsigned DepthPeeling::select_slice(int slice) const {
  const bool has_near_end = slice > 0;
  const bool has_far_end = slice < layer_count_;
  bind_texture(near_end_unit, has_near_end ? layers_[slice - 1].depths.name() : 0);
  bind_texture(far_end_unit, has_far_end ? layers_[slice].depths.name() : 0);
  return (has_near_end ? feature::near_end : 0) | (has_far_end ? feature::far_end : 0);
}

}  // namespace surefoot::viewer::render
