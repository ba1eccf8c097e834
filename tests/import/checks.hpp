#pragma once

#include <array>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include "import/read.hpp"

namespace surefoot::import {

/// The x, y and z of each corner of each triangle.
using Corners = std::vector<std::array<double, 9>>;

inline Corners corners_of(const Result<Model>& model) {
  EXPECT_EQ(model.error().message, "");
  Corners corners;
  if (!model) return corners;
  for (const IndexedTriangle& triangle : model->triangles) {
    const Vec3 a = model->vertices.at(triangle[0]);
    const Vec3 b = model->vertices.at(triangle[1]);
    const Vec3 c = model->vertices.at(triangle[2]);
    corners.push_back({a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z});
  }
  return corners;
}

/// Points out of the front, and is twice as long as the triangle is large.
inline Vec3 normal_of(const std::array<double, 9>& corners) {
  const auto corner = [&](std::size_t first) { return Vec3{corners[first], corners[first + 1], corners[first + 2]}; };
  return cross(corner(3) - corner(0), corner(6) - corner(0));
}

/// The names of the parts, each followed by "(hidden)" if it is not drawn or "(ghost)" if it does not collide.
inline std::string roles_in(const Result<Model>& model) {
  if (!model) return model.error().message;
  std::string roles;
  for (const ModelPart& part : model->parts) {
    roles += (roles.empty() ? "" : " ") + part.name + (part.drawn ? "" : "(hidden)") + (part.collides ? "" : "(ghost)");
  }
  return roles;
}

inline Result<Model> obj(std::string text, const ImportLimits& limits = {}) {
  return read_model(std::move(text), ModelFormat::obj, {.limits = limits});
}

/// Whether there is an error that holds every one of the phrases.
inline testing::AssertionResult fails_with(const Result<Model>& model,
                                           std::initializer_list<std::string_view> phrases) {
  if (model) return testing::AssertionFailure() << "it was read";
  for (const std::string_view phrase : phrases) {
    if (model.error().message.find(phrase) != std::string::npos) continue;
    return testing::AssertionFailure() << '"' << phrase << "\" is not in: " << model.error().message;
  }
  return testing::AssertionSuccess();
}

}  // namespace surefoot::import
