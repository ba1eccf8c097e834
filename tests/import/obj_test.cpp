#include "import/checks.hpp"

namespace surefoot::import {
namespace obj_test {

using namespace std::string_literals;

const std::string vertices = "v 0 0 0\nv 1.5 0 0\nv 0 1 0\n";
const Corners triangle{{0, 0, 0, 1.5, 0, 0, 0, 1, 0}};

TEST(Obj, ReadsEveryFormOfCorner) {
  for (const char* face :
       {"f 1 2 3", "f 1/1 2/2 3/3", "f 1//9 2//9 3//9", "f 1/1/1 2/2/2 3/3/3", "f -3 -2/-1 -1//-1"}) {
    EXPECT_EQ(corners_of(obj(vertices + face)), triangle) << face;
  }
}

TEST(Obj, CountsNegativeIndicesFromTheLatestVertex) {
  EXPECT_EQ(corners_of(obj("v 9 9 9\n" + vertices + "f -3 -2 -1\nv 8 8 8\n")), triangle);
}

TEST(Obj, ReadsAsPeopleSaveIt) {
  for (const char* text : {
           "\xef\xbb\xbfv 0 0 0\r\nv 1.5 0 0\r\n\r\nv 0 1 0\r\nf 1 2 3\r\n",
           "v 0 0 0\rv 1.5 0 0\rv 0 1 0\rf 1 2 3\r",
           "  V\t0 0 0  \nV +15E-1 0. .0\nV 0\u00a01 0\nF 1  2  3\n\x1a",
           "v 0,0 0,0 0,0\nv 1,5 0 0\nv 0 1 0\nf 1 2 3",
           "v 0 0 0 1\nv 1.5 0 0 0.2 0.4 0.6\nv 0 1 0 # top\nf 1 2 3 # the face",
           "v 0 0\\\n0\nv 1.5 \\ \r\n 0 \\\r\n 0\nv 0 1 0\nf 1 2 \\\n3\\",
           "v 0 0 0\nv 1.5 0 0\nv 0 1 0\no \x95\\\nf 1 2 3",
           "usemtl Stone\nf 1 2 3\nv 0 0 0\nv 1.5 0 0\nv 0 1 0",
           "# saved in C:\\levels\\\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3",
           "My caf\xe9\nmtllib gone.mtl\nf 1 2 3\nv 0 0 0\nvt 0 0\nvn nan 0 0\nv 1.5 0 0\nv 0 1 0\ns off\nl 1 2\np 1",
       }) {
    EXPECT_EQ(corners_of(obj(text)), triangle) << text;
  }
}

TEST(Obj, ReadsUtf16) {
  std::string text = "\xff\xfe";
  for (const char letter : vertices + "f 1 2 3") text += {letter, '\0'};
  EXPECT_EQ(corners_of(obj(text)), triangle);
}

TEST(Obj, PassesOverAFaceThatIsOnlyAnEdgeOrAPoint) {
  EXPECT_EQ(corners_of(obj(vertices + "f 1 2\nf 1 2 3\nf 3\nf\n")), triangle);
}

TEST(Obj, KeepsDoublePrecision) {
  EXPECT_EQ(obj("v 140000.000000001 0 0\n" + vertices + "f 1 2 3").value().vertices[0].x, 140000.000000001);
}

TEST(Obj, HasAPartForEachObjectOrGroupWithFaces) {
  const Model model =
      obj(vertices + "f 1 2 3\no Empty\no Old Mill#2 # note\nf 1 2 3\nf 1 2 3\ng Roof\nf 1 2 3\ng\nf 1 2 3").value();
  std::string parts;
  for (const ModelPart& part : model.parts) {
    parts +=
        '[' + part.name + ' ' + std::to_string(part.first_triangle) + '+' + std::to_string(part.triangle_count) + ']';
  }
  EXPECT_EQ(parts, "[ 0+1][Old Mill#2 1+2][Roof 3+1][Old Mill#2 4+1]");
}

TEST(BadObj, IsRefusedWithTheLineAndTheCause) {
  const std::vector<std::pair<std::string, const char*>> faults{
      {"v 1 2", "a vertex needs 3 coordinates"},
      {"v 1 nan 2", "\"nan\" is not a finite number"},
      {"v 1 1e999 2", "\"1e999\" is not a finite number"},
      {"v 1,000.5 0 0", "\"1,000.5\" is not a finite number"},
      {"v 1,2,3", "\"1,2,3\" is not a finite number"},
      {"v1 2 3", "\"v1\" is not a statement"},
      {"f 1 \\\n7", "vertex 7 is out of range"},
      {"v\xa0 1 2 3", R"("v\xa0" is not valid UTF-8)"},
      {"v 1 2\xa0 3", R"("2\xa0" is not valid UTF-8)"},
      {"f 1 2 x", "\"x\" is not a vertex number"},
      {"f 0 1 2", "vertex 0 is out of range"},
      {"f 1 2 4", "vertex 4 is out of range: there are 3"},
      {"f 1 2 -4", "vertex -4 is out of range: there are 3 so far"},
      {"f 1 2 4294967297", "vertex 4294967297 is out of range"},
      {"f 1 2 -9223372036854775808", "is out of range"},
      {"surf 0 1 0 1 1 2 3", "free-form surfaces are not supported"},
      {"f 1 2 3\0\0"s, "a zero byte"},
  };
  for (const auto& [line, cause] : faults) EXPECT_TRUE(fails_with(obj(vertices + line), {"line 4: ", cause}));
  EXPECT_TRUE(fails_with(obj(vertices), {"has no triangles"}));
  EXPECT_TRUE(fails_with(obj(""), {"the file is empty"}));
}

TEST(ObjLimit, IsRefusedAtTheLineThatPassesIt) {
  const std::string text = vertices + "o a\nf 1 2 3 1\no b\nf 1 2 3\n";
  EXPECT_TRUE(obj(text, {.triangles = 3, .nodes = 2}));
  EXPECT_TRUE(fails_with(obj(text, {.triangles = 2}), {"line 7: more triangles than the limit of 2"}));
  EXPECT_TRUE(fails_with(obj(text, {.nodes = 1}), {"line 7: more objects and groups than the limit of 1"}));
  EXPECT_TRUE(fails_with(obj(vertices + vertices, {.triangles = 1}), {"line 4: more vertices than the limit of 3"}));
}

}  // namespace obj_test
}  // namespace surefoot::import
