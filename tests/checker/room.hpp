#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "surefoot/check.hpp"

namespace surefoot {

/// A closed room, 6 by 4 and too high to jump out of, for a body 1.8 tall. The player starts at the origin, on the
/// floor. Every length that it is given is multiplied by `size`.
struct Room {
  explicit Room(double factor = 1, bool has_floor = true) : size(factor) {
    level.characters = {{.name = "hero", .height = 1.8 * size}};
    level.player.position = Vec3{};
    if (has_floor) box("floor", {-1, -1, -2}, {5, 0, 2});
    box("west wall", {-1.2, -4, -2}, {-1, 4, 2});
    box("east wall", {5, -4, -2}, {5.2, 4, 2});
    box("north wall", {-1.2, -4, -2.2}, {5.2, 4, -2});
    box("south wall", {-1.2, -4, 2}, {5.2, 4, 2.2});
  }

  LevelObject& add(const std::string& name, const LevelShape& shape, const Vec3& position, Role role = Role::solid) {
    level.objects.push_back(
        {.name = name, .shape = shape, .position = position * size, .scale = Vec3{size, size, size}, .role = role});
    return level.objects.back();
  }

  LevelObject& box(const std::string& name, const Vec3& low, const Vec3& high, Role role = Role::solid) {
    return add(name, BoxShape{high - low}, (low + high) / 2, role);
  }

  [[nodiscard]] CheckReport report(const CheckOptions& options = {}) const {
    return check_level(level, options).value();
  }

  /// Runs only this rule, and returns its findings.
  [[nodiscard]] std::vector<Finding> findings(const std::string& rule) const {
    return report({.only = {rule}}).findings;
  }

  double size = 1;
  Level level;
};

/// For bodies 3 cm, 1.8 and 30 tall.
class AtAnySize : public testing::TestWithParam<double> {
 protected:
  Room room{GetParam()};
};

inline auto three_sizes() { return testing::Values(1.0 / 60, 1.0, 50.0 / 3); }

inline std::string describe_findings(const std::vector<Finding>& findings) {
  std::string text;
  for (const Finding& finding : findings) text += finding.rule + ": " + finding.subject + ": " + finding.cause + '\n';
  return text;
}

/// Asserts that there is exactly one finding, a problem with a remedy, whose subject or cause contains each phrase.
inline testing::AssertionResult is_one_problem(const std::vector<Finding>& findings,
                                               const std::vector<std::string>& words) {
  const std::string text = describe_findings(findings);
  bool is_right = findings.size() == 1 && findings[0].status == Finding::Status::problem && !findings[0].remedy.empty();
  for (const std::string& part : words) is_right = is_right && text.find(part) != std::string::npos;
  return is_right ? testing::AssertionSuccess() : testing::AssertionFailure() << "the findings are:\n" << text;
}

}  // namespace surefoot
