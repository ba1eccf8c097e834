#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include "docs/pages.hpp"
#include "io/text.hpp"
#include "support/sanitized.hpp"
#include "viewer/window/screen.hpp"

// Types the commands of each page of the manual, in order and as they are written, and holds them to what the page
// says.
//
//   - It runs every `console` block, and every `sh` block that has `surefoot` or `scripts/run` in it. The other scripts
//     build and test Surefoot itself, and are left out.
//   - A command must exit with 0, unless its comment says "exits with N".
//   - It must print what follows it in a `console` block. The last command of an `sh` block must print the `text` block
//     that comes directly after, if there is one. A line that holds only "..." stands for any lines.
//   - It must write the file after `>` or an option such as --output, and one after "writes" in its comment.
//   - A command that opens a window does so on a virtual display, and is ended with Ctrl+Q.
//
// The files that the manual takes to be the reader's own are made in `ManualCommands::SetUp`.

namespace surefoot::manual_test {

using Lines = std::vector<std::string>;

struct ManualCommand {
  int line_number = 0;
  /// Without its comment.
  std::string text;
  std::string comment;
  std::optional<Lines> output;

  [[nodiscard]] Lines words() const {
    std::istringstream stream(text);
    Lines words;
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
  }

  /// Such as "check", or "" if there are no arguments. Nothing if it runs another program.
  [[nodiscard]] std::optional<std::string> subcommand() const {
    const Lines all = words();
    if (all.empty() || (all[0] != "surefoot" && all[0] != "scripts/run")) return std::nullopt;
    return all.size() > 1 ? all[1] : "";
  }

  [[nodiscard]] bool opens_window() const {
    return subcommand() == "" || subcommand() == "play" || subcommand() == "edit";
  }

  [[nodiscard]] std::optional<std::string> word_in_comment_after(const std::string& phrase) const {
    const std::size_t at = comment.find(phrase);
    if (at == std::string::npos) return std::nullopt;
    const std::string rest = comment.substr(at + phrase.size());
    return rest.substr(0, rest.find_first_of(" ,;"));
  }

  [[nodiscard]] int status() const { return std::stoi(word_in_comment_after("exits with ").value_or("0")); }

  [[nodiscard]] Lines files_written() const {
    const std::set<std::string> options{">",      "--junit",  "--obj",    "--output", "--partial",
                                        "--plot", "--record", "--report", "--trace"};
    const Lines all = words();
    Lines files;
    for (std::size_t i = 0; i + 1 < all.size(); ++i) {
      if (options.contains(all[i])) files.push_back(all[i + 1]);
    }
    const std::string named = word_in_comment_after("writes ").value_or("");
    if (named.find('.') != std::string::npos) files.push_back(named);
    return files;
  }
};

Lines lines_of(const std::string& text) {
  std::istringstream stream(text);
  Lines lines;
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

/// The lines of the fenced block that opens at `fence`.
Lines block_at(const Lines& page, std::size_t fence) {
  const auto first = page.begin() + static_cast<std::ptrdiff_t>(fence) + 1;
  return {first, std::find(first, page.end(), "```")};
}

std::vector<ManualCommand> parse_block(const Lines& block, std::size_t fence, bool is_console) {
  std::vector<ManualCommand> commands;
  for (std::size_t i = 0; i < block.size(); ++i) {
    if (is_console && !block[i].starts_with("$ ")) {
      commands.at(commands.size() - 1).output->push_back(block[i]);
      continue;
    }
    const auto line_number = static_cast<int>(fence + i + 2);
    std::string text = block[i].substr(is_console ? 2 : 0);
    while (text.ends_with('\\')) text.replace(text.size() - 1, 1, block.at(++i));
    const std::size_t hash = std::min(text.find(" #"), text.size());
    commands.push_back({line_number, std::string(io::trim(text.substr(0, hash))), text.substr(hash)});
    if (is_console) commands.back().output.emplace();
  }
  return commands;
}

std::vector<ManualCommand> commands_in(const fs::path& file) {
  const Lines page = lines_of(text_of(file));
  std::vector<ManualCommand> commands;
  for (std::size_t fence = 0; fence < page.size(); ++fence) {
    const bool is_console = page[fence] == "```console";
    if (!is_console && page[fence] != "```sh") continue;
    const Lines block = block_at(page, fence);
    std::vector<ManualCommand> found = parse_block(block, fence, is_console);
    const auto runs_surefoot = [](const ManualCommand& command) { return command.subcommand().has_value(); };
    if (!is_console && std::none_of(found.begin(), found.end(), runs_surefoot)) continue;
    const std::size_t next = fence + block.size() + 3;
    if (!is_console && next < page.size() && page[next] == "```text") found.back().output = block_at(page, next);
    for (const ManualCommand& command : found) {
      const bool is_other_script = command.text.starts_with("scripts/") && !runs_surefoot(command);
      if (!command.text.empty() && !is_other_script) commands.push_back(command);
    }
  }
  return commands;
}

bool matches(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) return printed.empty();
  if (io::trim(shown[0]) == "...") {
    return matches(shown.subspan(1), printed) || (!printed.empty() && matches(shown, printed.subspan(1)));
  }
  return !printed.empty() && shown[0] == printed[0] && matches(shown.subspan(1), printed.subspan(1));
}

class ManualCommands : public DrivenTest, public testing::WithParamInterface<fs::path> {
 protected:
  void SetUp() override {
    const fs::path& home = folder.path();
    fs::copy(source / "examples", home / "examples", fs::copy_options::recursive);
    fs::copy(source / "tests/docs/files", home);
    for (const char* link : {"scripts/run", "build/dev/surefoot"}) {
      fs::create_directories((home / link).parent_path());
      fs::create_symlink(COMMAND, home / link);
    }
    for (const char* name : {"keep.glb", "castle.glb"}) fs::copy(home / "castle.gltf", home / name);
    for (const char* name : {"levels/a.level.json", "levels/b.level.json"}) save_a_level(name);
    fs::copy(home / "examples/course.input.csv", home / "run.csv");
    for (const char* name : {"before.csv", "after.csv", "trace.csv"}) {
      folder.write(name, "tick,x,y,z\n0,0,0,0\n1,1,2,3\n2,2,4,6\n");
    }
    folder.write("hook.log", "frame PosX PosY PosZ\n121 4096 -12288 8192\n122 8192 -24576 16384\n");
    folder.write("a.csv", "tick,x,vz,height\n1,0,4,2\n2,1,4,2\n3,2,4,2\n4,3,4,2\n5,4,4,2\n");
    folder.write("b.csv", "vz,hp,frame,PosX\n4,9,1,0\n4,9,2,\n4.001,9,3,2\n4.5,9,5,6\n");
    shell_.write("state", "cd '" + home.string() + "'\n");
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"}) {
      setenv(name, shell_.path().c_str(), 1);
    }
  }

  void save_a_level(const std::string& name) const {
    folder.write(name, text_of(source / "tests/docs/files/keep.level.json"));
  }

  /// Each command has a shell of its own, which takes over the folder and the functions of the one before.
  void type(const ManualCommand& command) {
    shell_.write("script", "shell='" + shell_.path().string() + "' PATH='" + folder.path().string() +
                               "/build/dev':$PATH\nsource \"$shell/state\"\n{ " + command.text + R"(
} </dev/null >"$shell/output" 2>"$shell/messages"
status=$?
{ declare -f; printf 'cd %q\n' "$PWD"; } >"$shell/state"
printf %s "$PWD" >"$shell/folder"
exit $status
)");
    const int status = std::system(("bash '" + (shell_.path() / "script").string() + "'").c_str());
    working_folder_ = text_of(shell_.path() / "folder");
    const std::string output = text_of(shell_.path() / "output");
    EXPECT_EQ(WIFEXITED(status) ? WEXITSTATUS(status) : -1, command.status())
        << output.substr(0, 2000) << text_of(shell_.path() / "messages");
    if (!command.output) return;
    EXPECT_TRUE(matches(*command.output, lines_of(output))) << "the page differs from what was printed:\n" << output;
  }

  void open_and_quit(const ManualCommand& command) {
    start(command.text.substr(command.words()[0].size()), "");
    quit();
    // The reader would have saved a new level.
    const std::string level = command.subcommand() == "edit" ? command.words().at(2) : "";
    if (level.ends_with(".level.json") && !fs::exists(working_folder_ / level)) save_a_level(level);
  }

  void expect_written(const fs::path& name) const {
    const std::map<std::string, std::string> signatures{
        {".csv", "tick,"},   {".html", "<!doctype html>"},         {".json", "{"},   {".obj", "# Collision"},
        {".png", "\x89PNG"}, {".recording", "surefoot recording"}, {".svg", "<svg"}, {".xml", "<?xml"}};
    ASSERT_TRUE(fs::exists(working_folder_ / name)) << name << " was not written";
    const std::string contents = text_of(working_folder_ / name);
    EXPECT_TRUE(contents.starts_with(signatures.at(name.extension()))) << name << " holds " << contents.substr(0, 80);
    if (const fs::path shown = source / "docs" / name; fs::exists(shown)) {
      EXPECT_TRUE(contents == text_of(shown)) << shown << " is not what the command writes";
    }
  }

  void follow(const ManualCommand& command) {
    for (const std::string& file : command.files_written()) fs::remove(working_folder_ / file);
    command.opens_window() ? open_and_quit(command) : type(command);
    for (const std::string& file : command.files_written()) expect_written(file);
  }

 private:
  TemporaryFolder shell_;
  fs::path working_folder_ = folder.path();
};

TEST_P(ManualCommands, DoWhatThePageSays) {
  const std::vector<ManualCommand> commands = commands_in(GetParam());
  for (const ManualCommand& command : commands) {
    const bool searches = command.subcommand() == "check" || command.subcommand() == "solve";
    if (tests::is_sanitized && searches) GTEST_SKIP() << "the page searches a whole level";
    if (HAS_GRAPHICS == 0 && (command.opens_window() || command.subcommand() == "render")) {
      GTEST_SKIP() << "the page needs the window and the editor";
    }
  }
  for (const ManualCommand& command : commands) {
    const testing::ScopedTrace trace(GetParam().c_str(), command.line_number, command.text);
    follow(command);
  }
}

std::vector<fs::path> pages_with_commands() {
  std::vector<fs::path> found = pages();
  std::erase_if(found, [](const fs::path& page) { return commands_in(page).empty(); });
  return found;
}

INSTANTIATE_TEST_SUITE_P(Manual, ManualCommands, testing::ValuesIn(pages_with_commands()), [](const auto& page) {
  std::string name = page.param.stem().string();
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

// If the manual's blocks came to be written in another way, the test above would pass with nothing to run.
TEST(Manual, HasCommandsWithStatedResults) {
  std::size_t commands = 0;
  std::size_t outputs = 0;
  std::size_t files = 0;
  for (const fs::path& page : pages()) {
    for (const ManualCommand& command : commands_in(page)) {
      ++commands;
      outputs += command.output ? 1 : 0;
      files += command.files_written().size();
    }
  }
  EXPECT_GE(commands, 50U);
  EXPECT_GE(outputs, 12U);
  EXPECT_GE(files, 18U);
}

}  // namespace surefoot::manual_test
