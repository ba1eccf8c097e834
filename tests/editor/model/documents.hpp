#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <optional>
#include <string>

#include "editor/model/commands.hpp"
#include "editor/properties/inspector_model.hpp"
#include "io/file.hpp"

namespace surefoot::editor {

inline testing::AssertionResult is_done(const std::optional<Error>& error) {
  return error ? testing::AssertionFailure() << error->message : testing::AssertionSuccess();
}

inline testing::AssertionResult is_refused(const std::optional<Error>& error, const std::string& words) {
  if (error && error->message.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << (error ? error->message : "it was done");
}

/// Fails the test, and returns the error, if the level is not valid.
inline std::string text_of(const Level& level) {
  const auto text = level_text(level);
  EXPECT_TRUE(text) << text.error().message;
  return text ? *text : text.error().message;
}

inline std::string text_of(const EditorDocument& document) { return text_of(document.level()); }

inline std::string bytes_of(const std::filesystem::path& file) {
  const auto bytes = io::read_file(file, UINT32_MAX);
  return bytes ? *bytes : bytes.error().message;
}

/// A new level with the prefabs in a row. Each is named after its prefab, such as "goal".
inline EditorDocument document_with(std::initializer_list<Prefab> prefabs, double height = 1.8) {
  EditorDocument document(new_level("test.level.json", height));
  double x = 0;
  for (const Prefab prefab : prefabs) EXPECT_TRUE(is_done(add(document, prefab, {x += 2 * height, 0, 0})));
  return document;
}

inline EditorDocument document_with_every_prefab(double height = 1.8) {
  EditorDocument document = document_with({}, height);
  for (int i = 0; i < prefab_count; ++i) {
    EXPECT_TRUE(is_done(add(document, static_cast<Prefab>(i), {2 * height * i, 0, 0})));
  }
  return document;
}

inline Item object_called(const EditorDocument& document, const std::string& name) {
  const std::vector<LevelObject>& objects = document.level().objects;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (objects[i].name == name) return {ItemKind::object, i};
  }
  ADD_FAILURE() << "no object is called " << name;
  return {};
}

inline const LevelObject& object_in(const EditorDocument& document, const std::string& name) {
  return document.level().objects[object_called(document, name).index];
}

inline std::vector<Item> all_items_of(const Level& level) {
  std::vector<Item> items;
  using enum ItemKind;
  for (const ItemKind kind : {object, player, character, rule, scatter, intent, settings, lane}) {
    for (std::size_t i = 0; i < count_of(level, kind); ++i) {
      items.push_back({kind, i});
      for (std::size_t point = 0; kind == object && has_item(level, {waypoint, i, point}); ++point) {
        items.push_back({waypoint, i, point});
      }
    }
  }
  return items;
}

inline InspectorModel inspector_for(EditorDocument& document, std::vector<Item> items) {
  document.select(std::move(items));
  InspectorModel inspector(document);
  inspector.sync({});
  return inspector;
}

inline InspectorModel inspector_for(EditorDocument& document, const std::string& object) {
  return inspector_for(document, std::vector{object_called(document, object)});
}

}  // namespace surefoot::editor
