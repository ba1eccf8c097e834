#include "viewer/render/lines.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "viewer/render/draw_list.hpp"

namespace surefoot::viewer::render {
namespace {

/// Lines are drawn nearer by this factor, so that one lying on a surface does not z-fight with it.
constexpr double depth_bias = 1.01;
/// In an orthographic view they are drawn nearer by this many pixels' worth instead.
constexpr double orthographic_bias = 3;
/// Lines are clipped a little outside the view, so that their ends do not show.
constexpr double clip_margin = 1.1;

/// Clips a segment to the inside of some planes. Its ends have clip-space x and y, and their view depth as z.
bool clip_to(const std::array<FrustumPlane, 5>& sides, Vec3& from, Vec3& to) {
  for (const FrustumPlane& side : sides) {
    const double at_from = dot(side.normal, from) + side.offset;
    const double at_to = dot(side.normal, to) + side.offset;
    if (at_from < 0 && at_to < 0) return false;
    if (at_from < 0 || at_to < 0) (at_from < 0 ? from : to) = from + (to - from) * (at_from / (at_from - at_to));
  }
  return is_finite(from) && is_finite(to);
}

/// Each of these two clips a segment to the view, and takes its ends to normalized device coordinates.
bool project_in_perspective(const FrameContext& frame, Vec3& from, Vec3& to) {
  const double near_distance = frame.near_distance * depth_bias;
  const std::array<FrustumPlane, 5> sides{{{{0, 0, 1}, -near_distance},
                                           {{1, 0, clip_margin}},
                                           {{-1, 0, clip_margin}},
                                           {{0, 1, clip_margin}},
                                           {{0, -1, clip_margin}}}};
  if (!clip_to(sides, from, to)) return false;
  for (Vec3* end : {&from, &to}) *end = Vec3{end->x, end->y, near_distance} / end->z;
  return true;
}

bool project_orthographically(const FrameContext& frame, Vec3& from, Vec3& to) {
  const OrthographicVolume& volume = *frame.scene.orthographic;
  const double bias = orthographic_bias * volume.height / frame.height;
  const std::array<FrustumPlane, 5> sides{{{{0, 0, 1}, -bias},
                                           {{1, 0, 0}, clip_margin},
                                           {{-1, 0, 0}, clip_margin},
                                           {{0, 1, 0}, clip_margin},
                                           {{0, -1, 0}, clip_margin}}};
  if (!clip_to(sides, from, to)) return false;
  for (Vec3* end : {&from, &to}) end->z = 1 - (end->z - bias) / volume.depth;
  return true;
}

}  // namespace

LineRenderer::LineRenderer() {
  glBindVertexArray(vertex_array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
  set_float_attribute(0, 4, sizeof(LineVertex), offsetof(LineVertex, position));
  set_float_attribute(1, 4, sizeof(LineVertex), offsetof(LineVertex, color));
  glEnableVertexAttribArray(0);
  glEnableVertexAttribArray(1);
  glBindVertexArray(0);
}

void LineRenderer::add(const FrameContext& frame, const Line& line) {
  const CameraView& view = frame.scene.view;
  const auto seen = [&](const Vec3& point) {
    const Vec3 ray = point - view.eye;
    return Vec3{dot(ray, view.right) / frame.half_width, dot(ray, view.up) / frame.half_height, dot(ray, view.forward)};
  };
  Vec3 from = seen(line.from);
  Vec3 to = seen(line.to);
  if (!(frame.scene.orthographic ? project_orthographically : project_in_perspective)(frame, from, to)) return;

  const double pixels = std::max(1.5, frame.height / 360.0);
  const Vec3 heading = normalized({(to.x - from.x) * frame.width, (to.y - from.y) * frame.height, 0}) * pixels;
  const Vec3 side{-heading.y / frame.width, heading.x / frame.height, 0};
  for (const Vec3& corner : {from - side, from + side, to + side, from - side, to + side, to - side}) {
    vertices_.push_back({floats_of(corner, 1), line.color});
  }
}

void LineRenderer::draw(const FrameContext& frame, bool on_top, ShaderCache& shaders, unsigned features) {
  vertices_.clear();
  for (const Line& line : frame.scene.lines) {
    if (line.is_on_top == on_top) add(frame, line);
  }
  if (vertices_.empty()) return;
  shaders.use(feature::line | features);
  glBindVertexArray(vertex_array_.name());
  upload(GL_ARRAY_BUFFER, buffer_, vertices_, GL_STREAM_DRAW);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices_.size()));
}

}  // namespace surefoot::viewer::render
