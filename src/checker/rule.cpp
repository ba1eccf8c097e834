#include "checker/rule.hpp"

#include <algorithm>
#include <array>

#include "io/suggestions.hpp"
#include "io/text.hpp"

namespace surefoot {
namespace checker {
namespace {

#define SUREFOOT_RULE_ADDRESS(name) &(name),
constexpr std::array all_rules{SUREFOOT_CHECKER_RULES(SUREFOOT_RULE_ADDRESS)};
#undef SUREFOOT_RULE_ADDRESS

bool is_named(const std::vector<std::string>& names, const RuleDefinition& rule) {
  return std::ranges::count(names, rule.info.name, io::lower_case) > 0;
}

}  // namespace

std::vector<const RuleDefinition*> rules_chosen_by(const CheckOptions& options) {
  std::vector<const RuleDefinition*> chosen;
  for (const RuleDefinition* rule : all_rules) {
    const bool is_wanted = options.only.empty() || is_named(options.only, *rule);
    if (is_wanted && !is_named(options.skip, *rule)) chosen.push_back(rule);
  }
  return chosen;
}

std::optional<std::string> rule_name_error(const std::string& name) {
  std::vector<std::string_view> names;
  std::string list;
  for (const RuleDefinition* rule : all_rules) {
    if (io::lower_case(name) == rule->info.name) return std::nullopt;
    names.push_back(rule->info.name);
    list += (list.empty() ? "" : ", ") + std::string(rule->info.name);
  }
  const bool is_close = io::likely_meant(name, names).has_value();
  return "the checker has no rule " + io::quote(name) + "; " +
         (is_close ? io::suggestion(name, names) : "its rules are " + list);
}

}  // namespace checker

std::span<const CheckRule> checker_rules() {
  static const auto rules = [] {
    std::array<CheckRule, checker::all_rules.size()> list;
    for (std::size_t i = 0; i < list.size(); ++i) list.at(i) = checker::all_rules.at(i)->info;
    return list;
  }();
  return rules;
}

}  // namespace surefoot
