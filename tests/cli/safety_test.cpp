#include <sys/stat.h>

#include <array>
#include <map>

#include "cli/command.hpp"

namespace surefoot {
namespace safety_test {

namespace fs = std::filesystem;

constexpr const char* triangle = "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n";
constexpr const char* level = R"({"format": 1, "player": {"position": [0, 0, 0]}, "objects": [
  {"shape": {"type": "box", "size": [4, 1, 4]}, "position": [0, -0.5, 0]},
  {"shape": {"type": "model", "file": "rock.gltf"}, "position": [9, 0, 0]},
  {"shape": {"type": "sphere", "radius": 0.5}, "position": [1, 1, 1], "role": "goal"}]})";
/// A glTF file whose buffer has an extension that does not show it to be part of a model.
constexpr const char* rock = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "data", "byteLength": 36}]})";

class Outputs : public CommandTest {
 protected:
  Outputs() {
    const std::array<float, 9> corners{0, 0, 0, 0, 0, 1, 1, 0, 0};
    files["data"].assign(reinterpret_cast<const char*>(corners.data()), sizeof corners);
    for (const auto& [name, contents] : files) folder.write(name, contents);
    fs::create_directory(folder.path() / "sub");
    EXPECT_EQ(run("record a.level.json --ticks 2 --output a.recording").status, 0);
  }

  [[nodiscard]] Outcome run_writing(const std::string& command, const std::string& file) const {
    return run(command + ' ' + file);
  }

  /// Tries to overwrite the file by its name, by another spelling, and by a link with the extension that the command
  /// wants.
  void expect_spared(const std::string& command, const std::string& ending, const std::string& name) const {
    fs::remove(folder.path() / ("link" + ending));
    fs::create_symlink(name, folder.path() / ("link" + ending));
    for (const std::string& path : {name, "sub/../" + name, "link" + ending}) {
      EXPECT_EQ(run_writing(command, path).status, 2) << command << ' ' << path;
      ASSERT_EQ(read(name), files.at(name)) << command << ' ' << path;
    }
  }

  std::map<std::string, std::string> files{{"a.level.json", level},
                                           {"rock.gltf", rock},
                                           {"other.level.json", level},
                                           {"plain", level},
                                           {"broken.json", "{\"format\": 1,"},
                                           {"other.obj", triangle},
                                           {"other.glb", "glTF"},
                                           {"other.bin", "1234"},
                                           {"other.FBX", "Kaydara FBX Binary"},
                                           {"run.csv", "tick,move_x\n1,1\n"}};
  const std::map<std::string, std::string> level_readers{{"export a.level.json --obj", ".obj"},
                                                         {"solve a.level.json --output", ".csv"},
                                                         {"solve a.level.json --budget 1 --partial", ".csv"},
                                                         {"record a.level.json --ticks 1 --output", ".recording"},
                                                         {"replay a.recording --junit", ".xml"},
                                                         {"check a.level.json --only spawn --junit", ".xml"},
                                                         {"check a.level.json --only spawn --report", ".html"}};
};

TEST_F(Outputs, NeverReplaceWhatTheRunHasRead) {
  for (const auto& [command, ending] : level_readers) {
    for (const char* name : {"a.level.json", "rock.gltf", "data"}) expect_spared(command, ending, name);
  }
  expect_spared("record a.level.json --input run.csv --output", ".recording", "run.csv");
  expect_spared("diff run.csv run.csv --plot", ".svg", "run.csv");
  fs::create_hard_link(folder.path() / "data", folder.path() / "hard.obj");
  expect_refused("export a.level.json --obj hard.obj", "this run reads that file");
}

TEST_F(Outputs, NeverReplaceALevelOrAModelOfAnotherKind) {
  auto commands = level_readers;
  commands.emplace("diff run.csv run.csv --plot", ".svg");
  for (const auto& [command, ending] : commands) {
    for (const char* name : {"other.level.json", "plain", "broken.json", "other.glb", "other.bin", "other.FBX"}) {
      expect_spared(command, ending, name);
    }
    if (ending != ".obj") expect_spared(command, ending, "other.obj");
  }
  for (const char* name : {"other.obj", "rock.gltf"}) {
    expect_spared("generate --seed 1 --force --output", ".json", name);
  }
  fs::create_symlink("other.level.json", folder.path() / "a.leak-1.csv");
  EXPECT_EQ(run("check a.level.json --only leak --budget 30000 --save").status, 2);
  EXPECT_EQ(read("other.level.json"), level);
}

TEST_F(Outputs, ReplaceAnEarlierFileOfTheirOwnKind) {
  for (const auto& [command, ending] : level_readers) {
    folder.write("earlier" + ending, "earlier");
    EXPECT_LT(run_writing(command, "earlier" + ending).status, 2) << command;
    if (!command.ends_with("--partial")) {
      EXPECT_NE(read("earlier" + ending), "earlier") << command;
    }
  }
  EXPECT_EQ(run("generate --seed 1 --force --output other.level.json").status, 0);
}

TEST_F(Outputs, OfOneRunNeverReplaceEachOther) {
  expect_refused("check a.level.json --junit both --report sub/../both", "name the same file");
}

using CtrlC = CommandTest;

// Nothing is ever written to the pipe, so a command that waited for the level would hang.
TEST_F(CtrlC, EndsACheckThatIsStillReadingAndReportsIt) {
  ASSERT_EQ(::mkfifo((folder.path() / "slow.level.json").c_str(), 0600), 0);
  const std::string script = "check slow.level.json --junit out.xml & exec 3>slow.level.json; kill -INT $!; wait $!";
  const std::string line = "cd '" + folder.path().string() + "'; '" COMMAND "' >output 2>messages " + script;
  const int status = std::system(line.c_str());
  EXPECT_EQ(WEXITSTATUS(status), 2);
  EXPECT_TRUE(holds(read("out.xml"), "<error message=\"slow.level.json: stopped before there was a result"));
}

}  // namespace safety_test
}  // namespace surefoot
