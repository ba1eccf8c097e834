#include "viewer/render/sky.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace surefoot::viewer::render {
namespace {

constexpr int cloud_texels = 256;

/// From 0 to 1, repeating every `period` cells.
double lattice_value(int x, int y, int period) {
  auto bits = static_cast<std::uint32_t>((x % period) + 521 * (y % period) + 70001 * period);
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 15U)) * 0x9e3779b1U;
  return (bits >> 8U) / double{1U << 24U};
}

double smooth_noise(int x, int y, int period) {
  const int cell = cloud_texels / period;
  const auto eased = [cell](int texel) {
    const double share = static_cast<double>(texel % cell) / cell;
    return share * share * (3 - 2 * share);
  };
  const auto row = [&](int at) {
    return std::lerp(lattice_value(x / cell, at, period), lattice_value(x / cell + 1, at, period), eased(x));
  };
  return std::lerp(row(y / cell), row(y / cell + 1), eased(y));
}

std::vector<std::uint8_t> cloud_pixels() {
  const auto byte = [](double share) { return static_cast<std::uint8_t>(255 * std::clamp(share, 0.0, 1.0)); };
  std::vector<std::uint8_t> pixels;
  for (int y = 0; y < cloud_texels; ++y) {
    for (int x = 0; x < cloud_texels; ++x) {
      double thickness = 0;
      double weight = 0.5;
      for (int period = 8; period <= 128; period *= 2, weight /= 2) {
        // Each octave is shifted, or their lattices would line up as a grid.
        thickness += weight * smooth_noise(x + 3 * period / 4, y + period / 3, period);
      }
      // Thin edges are bright, and thick middles are shaded.
      pixels.insert(pixels.end(), {byte((thickness - 0.5) * 6), byte(1 - (thickness - 0.6) * 4), 0, 0});
    }
  }
  return pixels;
}

}  // namespace

SkyRenderer::SkyRenderer() {
  glBindTexture(GL_TEXTURE_2D, clouds_.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, cloud_texels, cloud_texels, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               cloud_pixels().data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void SkyRenderer::draw(ShaderCache& shaders) const {
  shaders.use(feature::sky);
  glBindTexture(GL_TEXTURE_2D, clouds_.name());
  glBindVertexArray(no_vertices_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace surefoot::viewer::render
