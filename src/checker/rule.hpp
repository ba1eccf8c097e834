#pragma once

#include <span>
#include <vector>

#include "checker/subject.hpp"
#include "surefoot/check.hpp"

// To add a rule, define it in a file of its own under rules/, and name it here and in rule.cpp.

namespace surefoot::checker {

using Findings = std::vector<Finding>;

struct Target;

/// It has one or more of these functions. They leave `Finding::rule` to the checker.
struct Rule {
  CheckRule about;
  void (*of_level)(Subject&, Findings&) = nullptr;
  /// Is called for each object in turn.
  void (*of_object)(Subject&, ObjectIndex, Findings&) = nullptr;
  void (*of_survey)(const Subject&, const Survey&, Findings&) = nullptr;
  /// Is called for each goal or pickup that was not reached.
  void (*of_miss)(const Subject&, const Target&, Findings&) = nullptr;
};

extern const Rule spawn_rule;
extern const Rule goal_rule;
extern const Rule pickup_rule;
extern const Rule leak_rule;
extern const Rule pit_rule;
extern const Rule body_scale_rule;
extern const Rule camera_scale_rule;
extern const Rule level_scale_rule;
extern const Rule hazard_hitbox_rule;
extern const Rule pickup_hitbox_rule;
extern const Rule collision_mesh_rule;
extern const Rule degenerate_rule;

/// The rules that valid options choose, in the order of a report.
[[nodiscard]] std::vector<const Rule*> rules_chosen_by(const CheckOptions& options);

/// Why a name is not that of a rule, with a suggestion.
[[nodiscard]] std::optional<std::string> fault_in_rule_name(const std::string& name);

}  // namespace surefoot::checker
