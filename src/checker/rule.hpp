#pragma once

#include <span>
#include <vector>

#include "checker/context.hpp"
#include "surefoot/check.hpp"

// To add a rule, define it in a file of its own under rules/, and name it here and in rule.cpp.

namespace surefoot::checker {

using Findings = std::vector<Finding>;

struct ReachTarget;

/// It has one or more of these functions. They leave `Finding::rule` to the checker.
struct RuleDefinition {
  CheckRule info;
  void (*on_level)(CheckContext&, Findings&) = nullptr;
  /// Is called for each object in turn.
  void (*on_object)(CheckContext&, ObjectIndex, Findings&) = nullptr;
  void (*on_survey)(const CheckContext&, const Survey&, Findings&) = nullptr;
  /// Is called for each goal or pickup that was not reached.
  void (*on_unreached)(const CheckContext&, const ReachTarget&, Findings&) = nullptr;
};

extern const RuleDefinition spawn_rule;
extern const RuleDefinition goal_rule;
extern const RuleDefinition pickup_rule;
extern const RuleDefinition leak_rule;
extern const RuleDefinition pit_rule;
extern const RuleDefinition body_scale_rule;
extern const RuleDefinition camera_scale_rule;
extern const RuleDefinition level_scale_rule;
extern const RuleDefinition hazard_hitbox_rule;
extern const RuleDefinition pickup_hitbox_rule;
extern const RuleDefinition collision_mesh_rule;
extern const RuleDefinition degenerate_rule;

/// The rules that valid options choose, in the order of a report.
[[nodiscard]] std::vector<const RuleDefinition*> rules_chosen_by(const CheckOptions& options);

/// Why a name is not that of a rule, with a suggestion.
[[nodiscard]] std::optional<std::string> rule_name_error(const std::string& name);

}  // namespace surefoot::checker
