#include <algorithm>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "docs/pages.hpp"
#include "io/text.hpp"
#include "surefoot/check.hpp"
#include "surefoot/trace.hpp"

namespace surefoot {
namespace manual_test {

/// Each run of text between `open` and the next `close`.
std::vector<std::string> runs_in(const std::string& text, const std::string& open, const std::string& close) {
  std::vector<std::string> runs;
  for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
    at += open.size();
    runs.push_back(text.substr(at, text.find(close, at) - at));
  }
  return runs;
}

std::vector<std::string> blocks_in(const fs::path& page, const std::string& language) {
  return runs_in(text_of(page), "\n```" + language + "\n", "```");
}

std::string anchor_of(const std::string& heading) {
  std::string anchor;
  for (const char letter : io::lower_case(heading.substr(heading.find(' ') + 1))) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') anchor += letter;
    if (letter == ' ' || letter == '-') anchor += '-';
  }
  return anchor;
}

TEST(Manual, LinksOnlyToWhatIsThere) {
  int links = 0;
  for (const fs::path& page : pages()) {
    for (const std::string& link : runs_in(text_of(page), "](", ")")) {
      if (link.starts_with("http") || link.find(' ') != std::string::npos) continue;
      ++links;
      const std::size_t mark = std::min(link.find('#'), link.size());
      const fs::path target = mark == 0 ? page : page.parent_path() / link.substr(0, mark);
      EXPECT_TRUE(fs::exists(target)) << page << ": " << link;
      if (mark == link.size() || !fs::exists(target)) continue;
      const auto headings = runs_in(text_of(target), "\n#", "\n");
      const auto is_it = [&](const std::string& heading) { return anchor_of(heading) == link.substr(mark + 1); };
      EXPECT_TRUE(std::any_of(headings.begin(), headings.end(), is_it)) << page << ": " << link;
    }
  }
  EXPECT_GT(links, 200);
}

TEST(Manual, NamesEveryFunctionOfTheCApiAndEveryHeader) {
  const std::string c_page = text_of(source / "docs/reference-c.md");
  std::istringstream functions(text_of(source / "bindings/c/exports.txt"));
  for (std::string name; functions >> name;) {
    // The page lists an object's functions without what they have in common.
    const std::size_t rest = name.find('_', name.find('_') + 1) + 1;
    const auto rows = runs_in(c_page, "| `" + name.substr(0, rest) + "` |", "\n");
    const auto lists_it = [&](const std::string& row) { return occurrences(row, '`' + name.substr(rest) + '`') > 0; };
    EXPECT_TRUE(occurrences(c_page, '`' + name + '`') > 0 || std::any_of(rows.begin(), rows.end(), lists_it)) << name;
  }
  const std::string cpp_page = text_of(source / "docs/reference-cpp.md");
  for (const auto& header : fs::directory_iterator(source / "include/surefoot")) {
    EXPECT_GT(occurrences(cpp_page, '/' + header.path().filename().string() + ')'), 0U) << header;
  }
}

TEST(Manual, ShowsOnlyLevelsAndInputsThatAreValid) {
  const auto ferry = nlohmann::json::parse(text_of(source / "examples/ferry.level.json"));
  int shown = 0;
  for (const fs::path& page : pages()) {
    for (const std::string& block : blocks_in(page, "json")) {
      ++shown;
      // Some are a few fields, which stand alone or name the objects of the ferry.
      const auto alone = parse_level(block.starts_with('{') ? block : R"({"format": 1,)" + block + '}', page);
      auto merged = ferry;
      if (!block.starts_with('{')) merged.update(nlohmann::json::parse('{' + block + '}'));
      EXPECT_TRUE(alone || (!block.starts_with('{') && parse_level(merged.dump()))) << alone.error().message;
    }
    for (const std::string& block : blocks_in(page, "csv")) EXPECT_EQ(parse_inputs(block, page).error().message, "");
  }
  EXPECT_GE(shown, 5);
}

TEST(Manual, DescribesEveryRuleOfTheChecker) {
  const std::string rules = runs_in(text_of(source / "docs/checking.md"), "\n## Rules\n", "\n## ").at(0);
  for (const CheckRule& rule : checker_rules()) EXPECT_TRUE(holds(rules, '`' + std::string(rule.name) + '`'));
}

}  // namespace manual_test
}  // namespace surefoot
