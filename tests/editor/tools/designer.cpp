#include "editor/tools/designer.hpp"

#include "editor/tools/handles.hpp"

namespace surefoot::editor {
namespace {

Level bare_level(const Setting& setting) {
  const double body = setting.body;
  return {.characters = {{.name = "hero", .height = body}},
          .player = {.position = setting.origin},
          .objects = {{.name = "ground",
                       .shape = TerrainShape{129, 129, body / 4},
                       .position = setting.origin - Vec3{16, 0, 16} * body}}};
}

}  // namespace

Designer::Designer() : document(bare_level(GetParam())) { workbench.set_size(View{}.width, View{}.height); }

viewer::RenderScene Designer::picture() const {
  viewer::RenderScene result;
  workbench.show(result);
  return result;
}

std::string Designer::words() const {
  std::string all;
  for (const Label& label : workbench.labels()) all += label.words + '\n';
  return all;
}

int Designer::undo_all() {
  int steps = 0;
  while (document.undo()) ++steps;
  scene.follow(document);
  return steps;
}

void Designer::edit(Edit edit) {
  const auto error = document.apply("Edit", {std::move(edit)});
  EXPECT_FALSE(error) << error->message;
  scene.follow(document);
}

Item Designer::add(LevelObject object) {
  const std::size_t index = level().objects.size();
  edit(Splice<LevelObject>{index, 0, {std::move(object)}});
  return {ItemKind::object, index};
}

Item Designer::add_box(const Vec3& place, const Vec3& size) {
  return add({.name = "box" + std::to_string(level().objects.size()),
              .shape = BoxShape{size * body, Vec3{0, size.y * body / 2, 0}},
              .position = place});
}

Vec3 Designer::on_handle(const Vec3& pivot, const Vec3& way) const {
  const double pixels_in_a_body = pixels_between(pixel(pivot), pixel(pivot + picture().view.right * body));
  return pivot + way * (body * handle_pixels({}) / pixels_in_a_body);
}

void Designer::wait(double seconds) {
  for (int i = 0; i < std::lround(seconds / frame); ++i) workbench.take(hand, frame);
}

void Designer::point(const Pixel& place) {
  hand.place = place;
  wait(frame);
}

void Designer::press(const Vec3& place, bool Hand::*button) {
  point(pixel(place));
  hand.*button = true;
  wait(frame);
}

void Designer::slide(const Pixel& place, int frames) {
  const Pixel from = hand.place;
  for (int i = 1; i <= frames; ++i) point(between(from, place, 1.0 * i / frames));
}

void Designer::release() {
  hand.left = hand.middle = hand.right = false;
  wait(frame);
}

void Designer::click(const Vec3& place) {
  press(place);
  release();
}

void Designer::drag(const Vec3& from, const Vec3& to) {
  press(from);
  slide(pixel(to));
  release();
}

void Designer::turn_wheel(double notches) {
  Hand turning = hand;
  turning.wheel = notches;
  workbench.take(turning, frame);
}

void Designer::type(const std::string& letters) {
  for (const char letter : letters) EXPECT_TRUE(workbench.type(letter)) << letter;
}

}  // namespace surefoot::editor
