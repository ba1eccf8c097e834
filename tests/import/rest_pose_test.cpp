#include "import/gltf_file.hpp"

namespace surefoot::import {
namespace rest_pose_test {

const std::string posed_primitive = "/meshes/0/primitives/0";

// Gives all three vertices the same joints, with weights that are shares of 255.
GltfFile& bind(GltfFile& file, int set, const std::vector<std::uint8_t>& joints,
               const std::vector<std::uint8_t>& weights) {
  const auto add = [&](const std::string& name, const std::string& each) {
    const std::size_t accessor = file.add_accessor(each + each + each, 5121, "VEC4", 3);
    file.set(posed_primitive + "/attributes/" + name + std::to_string(set), accessor);
    return accessor;
  };
  add("JOINTS_", bytes_of(joints));
  return file.set("/accessors/" + std::to_string(add("WEIGHTS_", bytes_of(weights))) + "/normalized", "true");
}

// The mesh's own node is moved, which must make no difference. Joint 0 is the child of joint 1.
GltfFile& skinned(GltfFile& file) {
  file.set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [100, 0, 0], "scale": [-3, 3, 3]},
                         {"translation": [0, 0, 4]}, {"children": [1], "translation": [0, 8, 0]}])");
  return bind(file.set("/skins", R"([{"joints": [1, 2]}])"), 0, {0, 0, 0, 0}, {255, 0, 0, 0});
}

GltfFile& add_target(GltfFile& file, const std::vector<float>& moves) {
  const std::size_t accessor = file.add_accessor(bytes_of(moves), 5126, "VEC3", moves.size() / 3);
  return file.set(posed_primitive + "/targets/-", R"({"POSITION": )" + std::to_string(accessor) + "}");
}

GltfFile& morphed(GltfFile& file) {
  file.set(posed_primitive + "/targets", "[]");
  return add_target(add_target(file, {0, 0, 0, 0, 0, 0, 0, 4, 0}), {0, 0, 0, 2, 0, 0, 0, 0, 0});
}

TEST(Skin, IsPlacedByItsJointsAndNotByItsNode) {
  GltfFile file;
  EXPECT_EQ(corners_of(skinned(file).read()), (Corners{{0, 8, 4, 1, 8, 4, 0, 9, 4}}));
  EXPECT_EQ(corners_of(file.set("/nodes/2/name", R"("Rig-noimp")").set("/scenes/0/nodes/-", 2).read()),
            (Corners{{0, 8, 4, 1, 8, 4, 0, 9, 4}}));
}

TEST(Skin, AppliesTheInverseBindMatrixBeforeTheJoint) {
  GltfFile file;
  skinned(file).set("/skins/0/joints", "[1]").set("/nodes/1/scale", "[2, 2, 2]");
  file.set("/skins/0/inverseBindMatrices",
           file.add_accessor(bytes_of<float>({3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1}), 5126, "MAT4", 1));
  EXPECT_EQ(corners_of(file.read()), (Corners{{-2, 8, 4, 4, 8, 4, -2, 10, 4}}));
}

TEST(Skin, BlendsEverySetOfJointsByWeightsThatNeedNotAddUpToOne) {
  GltfFile file;
  bind(bind(skinned(file), 0, {0, 9, 9, 9}, {127, 0, 0, 0}), 1, {9, 9, 1, 9}, {0, 0, 127, 0});
  EXPECT_EQ(corners_of(file.read()), (Corners{{0, 8, 2, 1, 8, 2, 0, 9, 2}}));
}

TEST(Skin, KeepsItsFrontWhenAJointMirrorsIt) {
  GltfFile file;
  EXPECT_EQ(normal_of(corners_of(skinned(file).set("/nodes/1/scale", "[-1, 1, 1]").read()).at(0)), (Vec3{0, 0, 1}));
}

TEST(Skin, DoesNotMoveTheSameMeshAtANodeWithoutOne) {
  GltfFile file;
  skinned(file).set("/nodes/-", R"({"mesh": 0, "translation": [0, 0, 1]})").set("/scenes/0/nodes/-", 3);
  EXPECT_EQ(corners_of(file.read()), (Corners{{0, 8, 4, 1, 8, 4, 0, 9, 4}, {0, 0, 1, 1, 0, 1, 0, 1, 1}}));
}

TEST(Skin, ThatIsBrokenIsRefusedWithThePlaceAndTheCause) {
  const auto with = [](const std::string& pointer, std::string_view value) {
    GltfFile file;
    return bind(skinned(file), 0, {1, 0, 0, 0}, {255, 0, 0, 0}).set(pointer, value).read();
  };
  EXPECT_TRUE(fails_with(with("/skins/0/joints", "[1]"), {"primitives[0]: joint 1 is out of range: its skin has 1"}));
  EXPECT_TRUE(fails_with(with("/nodes/0/skin", "1"), {"nodes[0].skin", "out of range"}));
  EXPECT_TRUE(fails_with(with("/nodes/1/children", "[2]"), {"the ancestors of a joint form a cycle"}));
  EXPECT_TRUE(fails_with(with("/skins/0/inverseBindMatrices", "0"), {"must be MAT4 for skins[0].inverseBindMatrices"}));
  EXPECT_TRUE(fails_with(with(posed_primitive + "/attributes/WEIGHTS_0", "null"), {"attributes.WEIGHTS_0"}));
}

TEST(MorphTargets, TakeTheNodesWeightsOrElseTheMeshs) {
  GltfFile file;
  EXPECT_EQ(corners_of(morphed(file).read()), unit_triangle);
  EXPECT_EQ(corners_of(file.set("/meshes/0/weights", "[0.5, 1]").read()), (Corners{{0, 0, 0, 3, 0, 0, 0, 3, 0}}));
  file.set("/nodes/-", R"({"mesh": 0, "weights": [-1, 0]})").set("/scenes/0/nodes/-", 1);
  EXPECT_EQ(corners_of(file.read()), (Corners{{0, 0, 0, 3, 0, 0, 0, 3, 0}, {0, 0, 0, 1, 0, 0, 0, -3, 0}}));
}

TEST(MorphTargets, MoveTheRightVerticesWhenSomeAreUnused) {
  GltfFile file;
  file.set_positions({9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0}).set_indices({1, 2, 3});
  add_target(file.set(posed_primitive + "/targets", "[]"), {7, 7, 7, 0, 0, 1, 0, 0, 2, 0, 0, 3});
  EXPECT_EQ(corners_of(file.set("/meshes/0/weights", "[1]").read()), (Corners{{0, 0, 1, 1, 0, 2, 0, 1, 3}}));
  EXPECT_TRUE(fails_with(file.set("/accessors/3/count", 3).read(), {"accessors[3]: has fewer elements"}));
}

TEST(MorphTargets, AreAppliedBeforeTheSkin) {
  GltfFile file;
  morphed(skinned(file)).set("/meshes/0/weights", "[1, 0]").set("/nodes/1/scale", "[2, 2, 2]");
  EXPECT_EQ(corners_of(file.read()), (Corners{{0, 8, 4, 2, 8, 4, 0, 18, 4}}));
}

}  // namespace rest_pose_test
}  // namespace surefoot::import
