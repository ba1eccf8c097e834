#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checker/context.hpp"
#include "surefoot/check.hpp"

// To add a rule, write rules/NAME.cpp, which defines `const RuleDefinition NAME_rule`, and add a line to this list.
// rules/pickup_hitbox.cpp is a short example. Reports follow this order. A bad spawn explains many other findings, so
// it comes first.
#define SUREFOOT_CHECKER_RULES(RULE) \
  RULE(spawn_rule)                   \
  RULE(goal_rule)                    \
  RULE(pickup_rule)                  \
  RULE(leak_rule)                    \
  RULE(pit_rule)                     \
  RULE(body_scale_rule)              \
  RULE(camera_scale_rule)            \
  RULE(level_scale_rule)             \
  RULE(hazard_hitbox_rule)           \
  RULE(pickup_hitbox_rule)           \
  RULE(collision_mesh_rule)          \
  RULE(degenerate_rule)

namespace surefoot::checker {

using Findings = std::vector<Finding>;

struct ReachTarget;

/// A rule sets one or more of the callbacks, which append findings. The checker fills in `Finding::rule`.
struct RuleDefinition {
  CheckRule info;
  /// Called once.
  void (*on_level)(CheckContext&, Findings&) = nullptr;
  /// Called for each object of the level.
  void (*on_object)(CheckContext&, ObjectIndex, Findings&) = nullptr;
  /// Called with the survey of all the ground that the player can reach. Setting it makes the checker run that survey.
  void (*on_survey)(const CheckContext&, const Survey&, Findings&) = nullptr;
  /// Called for each goal or pickup that was not reached.
  void (*on_unreached)(const CheckContext&, const ReachTarget&, Findings&) = nullptr;
};

#define SUREFOOT_DECLARE_RULE(name) extern const RuleDefinition name;
SUREFOOT_CHECKER_RULES(SUREFOOT_DECLARE_RULE)
#undef SUREFOOT_DECLARE_RULE

/// The rules that the options select, in report order. The options must be valid.
[[nodiscard]] std::vector<const RuleDefinition*> rules_chosen_by(const CheckOptions& options);

/// A message with a suggestion if no rule has this name, and otherwise nothing.
[[nodiscard]] std::optional<std::string> rule_name_error(const std::string& name);

}  // namespace surefoot::checker
