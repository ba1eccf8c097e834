#include "editor/scene/footing.hpp"

#include <gtest/gtest.h>

namespace surefoot::editor {
namespace footing_test {

TEST(Footing, IsFoundForWhatRestsOrIsSunkAndNotForAFloorOrWhatFloats) {
  const auto cube = [](const Vec3& at) { return LevelObject{.shape = BoxShape{{1, 1, 1}}, .position = at}; };
  const auto slab = [](double x) { return LevelObject{.shape = BoxShape{{10, 1, 10}}, .position = Vec3{x, -0.5, 0}}; };
  const EditorDocument document(
      Level{.objects = {slab(0), slab(10), cube({0, 0.5, 0}), cube({2, 0.3, 0}), cube({4, 0.7, 0})}});
  EditorScene scene;
  scene.sync(document);
  std::vector<bool> stands;
  for (std::size_t i = 0; i < 5; ++i) stands.push_back(bounds_if_standing(scene, document.level(), i).has_value());
  EXPECT_EQ(stands, (std::vector{false, false, true, true, false}));
}

}  // namespace footing_test
}  // namespace surefoot::editor
