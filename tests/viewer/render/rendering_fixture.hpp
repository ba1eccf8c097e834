#pragma once

#include <gtest/gtest.h>

#include "viewer/render/test_scenes.hpp"

namespace surefoot::viewer {

inline constexpr std::array qualities{Quality::low, Quality::high};

class Rendering : public testing::Test {
 protected:
  Image draw(const RenderScene& scene, Quality quality = Quality::low) {
    return offscreen_->draw(scene, side, side, quality).value();
  }
  Pixel draw_point(const RenderScene& scene, const Vec3& point) { return pixel_at(draw(scene), scene, point); }
  [[nodiscard]] DrawCounts counts() const { return offscreen_->counts(); }

  [[nodiscard]] bool is_llvmpipe() const { return offscreen_->driver().starts_with("llvmpipe"); }

 private:
  std::unique_ptr<Offscreen> offscreen_ = Offscreen::create().value();
};

/// A roof 2 above the ground, whose shadow covers x from -3 to -1.
inline RenderScene roof_over_ground() {
  RenderScene scene = looking({0, 6, 7}, {});
  scene.instances = {{square({gray}), lying({}, 40)}, {square({red}), lying({0, 2, 0})}};
  return scene;
}

/// Red at the top left, and green elsewhere, where it has this alpha.
inline std::shared_ptr<Image> flag(std::uint8_t alpha) {
  auto image = std::make_shared<Image>(Image{16, 16});
  for (int index = 0; index < 256; ++index) {
    const auto texel = index < 128 && index % 16 < 8 ? std::array<std::uint8_t, 4>{200, 0, 0, 255}
                                                     : std::array<std::uint8_t, 4>{0, 200, 0, alpha};
    image->pixels.insert(image->pixels.end(), texel.begin(), texel.end());
  }
  return image;
}

}  // namespace surefoot::viewer
