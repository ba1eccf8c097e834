#include "editor/tools/tool_fixture.hpp"

#include "editor/tools/gizmo.hpp"

namespace surefoot::editor {
namespace {

Level bare_level(const WorldScale& world_scale) {
  const double body = world_scale.body;
  return {.characters = {{.name = "hero", .height = body}},
          .player = {.position = world_scale.origin},
          .objects = {{.name = "ground",
                       .shape = TerrainShape{129, 129, body / 4},
                       .position = world_scale.origin - Vec3{16, 0, 16} * body}}};
}

}  // namespace

ToolTest::ToolTest() : document(bare_level(GetParam())) { tools.set_size(EditorCamera{}.width, EditorCamera{}.height); }

viewer::RenderScene ToolTest::render_scene() const {
  viewer::RenderScene result;
  tools.show(result);
  return result;
}

std::string ToolTest::label_text() const {
  std::string all;
  for (const ViewLabel& label : tools.labels()) all += label.text + '\n';
  return all;
}

int ToolTest::undo_all() {
  int steps = 0;
  while (document.undo()) ++steps;
  scene.sync(document);
  return steps;
}

void ToolTest::edit(Edit edit) {
  const auto error = document.apply("Edit", {std::move(edit)});
  EXPECT_FALSE(error) << error->message;
  scene.sync(document);
}

Item ToolTest::add(LevelObject object) {
  const std::size_t index = level().objects.size();
  edit(Splice<LevelObject>{index, 0, {std::move(object)}});
  return {ItemKind::object, index};
}

Item ToolTest::add_box(const Vec3& place, const Vec3& size) {
  return add({.name = "box" + std::to_string(level().objects.size()),
              .shape = BoxShape{size * body, Vec3{0, size.y * body / 2, 0}},
              .position = place});
}

Vec3 ToolTest::on_handle(const Vec3& pivot, const Vec3& way) const {
  const double pixels_in_a_body = pixels_between(pixel(pivot), pixel(pivot + render_scene().view.right * body));
  return pivot + way * (body * gizmo_pixels({}) / pixels_in_a_body);
}

void ToolTest::wait(double seconds) {
  for (int i = 0; i < std::lround(seconds / frame); ++i) tools.update(input, frame);
}

void ToolTest::point(const ScreenPoint& place) {
  input.pointer = place;
  wait(frame);
}

void ToolTest::press(const Vec3& place, bool InputState::*button) {
  point(pixel(place));
  input.*button = true;
  wait(frame);
}

void ToolTest::slide(const ScreenPoint& place, int frames) {
  const ScreenPoint from = input.pointer;
  for (int i = 1; i <= frames; ++i) point(between(from, place, 1.0 * i / frames));
}

void ToolTest::release() {
  input.left = input.middle = input.right = false;
  wait(frame);
}

void ToolTest::click(const Vec3& place) {
  press(place);
  release();
}

void ToolTest::drag(const Vec3& from, const Vec3& to) {
  press(from);
  slide(pixel(to));
  release();
}

void ToolTest::turn_wheel(double notches) {
  InputState turning = input;
  turning.wheel = notches;
  tools.update(turning, frame);
}

void ToolTest::type(const std::string& letters) {
  for (const char letter : letters) EXPECT_TRUE(tools.type(letter)) << letter;
}

}  // namespace surefoot::editor
