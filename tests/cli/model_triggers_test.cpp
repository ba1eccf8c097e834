#include "cli/command.hpp"

namespace surefoot {
namespace model_triggers_test {

/// A floor, a plate, a shelf that takes a jump to reach, and a zone of two parts.
std::string hall(const std::string& scene = "0, 1, 2, 3") {
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [)" + scene + R"(]}],
    "extensions": {"OMI_physics_shape": {"shapes": [
      {"type": "box", "box": {"size": [20, 1, 20]}}, {"type": "box", "box": {"size": [1, 1, 1]}}]}},
    "nodes": [{"translation": [0, -0.5, 0], "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}},
      {"name": "Plate", "translation": [6, 0, -6], "extensions": {"OMI_physics_body": {"trigger": {"shape": 1}}}},
      {"name": "Shelf", "translation": [-7, 2.8, 7], "extensions": {"OMI_physics_body": {"trigger": {"shape": 1}}}},
      {"name": "Zone", "children": [4, 5], "extensions": {"OMI_physics_body": {"trigger": {"nodes": [4, 5]}}}},
      {"translation": [2, 0, -2], "extensions": {"OMI_physics_body": {"trigger": {"shape": 1}}}},
      {"translation": [3, 0, -2], "extensions": {"OMI_physics_body": {"trigger": {"shape": 1}}}}]})";
}

class TriggersInAModel : public CommandTest {
 protected:
  TriggersInAModel() {
    folder.write("hall.gltf", hall());
    write_level("");
  }

  void write_level(const std::string& rules, const std::string& more_objects = "") {
    folder.write("a.level.json",
                 R"({"format": 1, "player": {"position": [0, 0, 0]}, "rules": [)" + rules +
                     R"(], "objects": [{"name": "m", "shape": {"type": "model", "file": "hall.gltf"}})" + more_objects +
                     "]}");
  }

  [[nodiscard]] std::string last_row_of_route(const std::string& options) const {
    EXPECT_TRUE(holds(output_of("solve a.level.json --output route.csv " + options), "reached the goal"));
    const std::string trace = output_of("sim a.level.json --input route.csv");
    return trace.substr(trace.rfind('\n', trace.size() - 2));
  }
};

TEST_F(TriggersInAModel, AreCountedOnceEach) {
  EXPECT_TRUE(holds(output_of("info a.level.json --json"), R"("sensors": 3,)"));
}

TEST_F(TriggersInAModel, AreListedOrSuggestedWhenARuleNamesAnother) {
  write_level(R"({"on": "enter", "object": "m", "trigger": "Plat", "points": 1})");
  expect_refused("info a.level.json", R"("m" has no trigger called "Plat"; did you mean "Plate"?)");
  write_level(R"({"on": "enter", "object": "m", "trigger": "attic", "points": 1})");
  expect_refused("info a.level.json", "Zone");
}

TEST_F(TriggersInAModel, AreNoModelByThemselves) {
  folder.write("hall.gltf", hall("1"));
  expect_refused("info hall.gltf", "has only triggers");
}

TEST_F(TriggersInAModel, CanBeTheGoalOfARoute) {
  EXPECT_TRUE(holds(last_row_of_route("--object m/Plate"), "enter:m/Plate"));
  EXPECT_TRUE(holds(last_row_of_route("--object m/Shelf"), "enter:m/Shelf"));
  EXPECT_TRUE(holds(last_row_of_route("--object m"), "enter:m/Zone"));
  expect_refused("solve a.level.json --object m/Plat", R"(did you mean "m/Plate"?)");
}

TEST_F(TriggersInAModel, AreUsedAsLaunchPadsOnTheWayToAGoal) {
  write_level(
      R"({"on": "enter", "object": "m", "trigger": "Shelf", "launch": [0, 16, 0]})",
      R"(, {"name": "star", "role": "goal", "shape": {"type": "sphere", "radius": 1}, "position": [-6, 7, 6]})");
  EXPECT_TRUE(holds(last_row_of_route(""), "goal:star"));
}

}  // namespace model_triggers_test
}  // namespace surefoot
