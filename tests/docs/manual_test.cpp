#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "io/text.hpp"
#include "support/sanitized.hpp"
#include "surefoot/trace.hpp"

namespace surefoot {
namespace manual_test {

namespace fs = std::filesystem;

const fs::path source = SOURCE;

std::string text_of(const fs::path& file) { return io::read_file(file, 1 << 24).value(); }

std::vector<fs::path> pages() {
  std::vector<fs::path> found;
  for (const fs::path& folder : {source, source / "docs"}) {
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (entry.path().extension() == ".md") found.push_back(entry.path());
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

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

/// Has the files that the manual's commands name as the reader's own.
class ManualCommands : public CommandTest {
 protected:
  void SetUp() override {
    fs::create_directory_symlink(source / "examples", folder.path() / "examples");
    fs::create_directory(folder.path() / "levels");
    const std::string model = text_of(source / "bindings/js/example/public/terrace.gltf");
    const std::string course = text_of(source / "examples/course.level.json");
    const std::string trace = output_of("sim examples/course.level.json --input examples/course.input.csv");
    const std::map<std::string, std::string> files{{"keep.glb", model},
                                                   {"castle.glb", model},
                                                   {"keep.level.json", course},
                                                   {"levels/a.level.json", course},
                                                   {"before.csv", trace},
                                                   {"levels/b.level.json", course},
                                                   {"after.csv", trace},
                                                   {"run.csv", text_of(source / "examples/course.input.csv")},
                                                   {"route.csv", "tick,move_x\n1,1\n"},
                                                   {"trace.csv", trace},
                                                   {"hook.log", "tick,PosX,PosY,PosZ\n121,0,0,0\n122,0,0,0\n"}};
    for (const auto& [name, contents] : files) ASSERT_FALSE(io::write_file(folder.path() / name, contents));
    (void)output_of("record examples/yard.level.json --input examples/yard.input.csv --output best.recording");
  }

  /// A finding or a difference is an answer too. A window's command gets as far as asking for a display.
  void expect_taken(const std::string& arguments) const {
    const bool searches = arguments.starts_with("check") || arguments.starts_with("solve");
    const Outcome outcome = run(searches ? arguments + " --budget 100000" : arguments);
    if (arguments.starts_with("play") || arguments.starts_with("edit")) {
      EXPECT_TRUE(holds(outcome.messages, "no display")) << arguments;
    } else {
      EXPECT_TRUE(outcome.status == 0 || outcome.status == 1) << arguments << '\n' << outcome.messages;
    }
  }
};

TEST_F(ManualCommands, AreAllTakenByTheCommand) {
  if (tests::is_sanitized) GTEST_SKIP() << "some search a large level";
  ::unsetenv("DISPLAY");
  ::unsetenv("WAYLAND_DISPLAY");
  int typed = 0;
  for (const fs::path& page : pages()) {
    for (const std::string& block : blocks_in(page, "sh")) {
      std::istringstream lines(block);
      for (std::string line; std::getline(lines, line);) {
        // With no arguments the command plays a whole game, as another test shows.
        line = io::trim(line.substr(0, line.find(" #")));
        if (line.starts_with("mkdir ")) {
          EXPECT_EQ(std::system(("cd '" + folder.path().string() + "' && " + line).c_str()), 0) << line;
        }
        // The reader would have saved it.
        if (line.ends_with("edit first/first.level.json"))
          fs::copy(folder.path() / "keep.level.json", folder.path() / "first/first.level.json");
        if (!line.starts_with("surefoot ") && !line.starts_with("scripts/run ")) continue;
        expect_taken(std::string(io::trim(line.substr(line.find(' ')))));
        ++typed;
      }
    }
  }
  EXPECT_GT(typed, 30);
}

}  // namespace manual_test
}  // namespace surefoot
