#include <string>

#include "editor/window/full_size_editor.hpp"
#include "support/sanitized.hpp"

namespace surefoot {
namespace lanes_window_test {

class GeneratedCorridor : public FullSizeEditor {
 protected:
  GeneratedCorridor() { folder.write(file, output_of("generate --seed 3")); }

  /// The top view, zoomed in on the second clearing.
  static constexpr const char* zoom_in = "key F6 mousemove 581 193 click --repeat 8 --delay 1 4 ";

  /// A point of the ground in that view.
  static std::string move_to(const Vec3& place) {
    constexpr double pixels_per_unit = 27.5;
    return "mousemove " + std::to_string(std::lround(614 + pixels_per_unit * place.x)) + ' ' +
           std::to_string(std::lround(192 + pixels_per_unit * (place.z - 22))) + " key F9 ";
  }
};

TEST_F(GeneratedCorridor, IsBentAndDoubledInWidthByTwoDragsAndCanStillBeFinishedWithNoLeak) {
  constexpr std::size_t bend = 8;
  const Level before = saved();
  const std::vector<LanePoint>& was = before.lanes.at(0).points;
  const LanePoint& straight = was.at(bend - 1);
  const Vec3 half_width{straight.width / 2, 0, 0};
  const Vec3 moved = was.at(bend).position - Vec3{3, 0, 0};

  open();
  press(zoom_in);
  press("keydown shift " + drag(move_to(straight.position + half_width), move_to(straight.position + half_width * 2)) +
        "keyup shift");
  press(drag(move_to(was[bend].position), move_to(moved)));
  const Level after = save_and_quit();
  ASSERT_FALSE(HasFatalFailure());

  const std::vector<LanePoint>& now = after.lanes.at(0).points;
  ASSERT_EQ(now.size(), was.size());
  for (std::size_t i = 0; i < now.size(); ++i) {
    EXPECT_NEAR(now[i].width / was[i].width, 2, 0.05) << i;
    EXPECT_LT(length(now[i].position - (i == bend ? moved : was[i].position)), 0.05) << i;
  }
  if (tests::is_sanitized) return;
  const std::string report = output_of(std::string("check ") + file);
  EXPECT_TRUE(holds(report, "no problems"));
  EXPECT_TRUE(holds(report, "Reached the goal"));
}

}  // namespace lanes_window_test
}  // namespace surefoot
