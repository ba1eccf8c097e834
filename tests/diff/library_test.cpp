#include <gtest/gtest.h>

#include <string>

#include "cli/command.hpp"
#include "surefoot/diff.hpp"

namespace surefoot {
namespace library_test {

Comparison compare(const std::string& trace, const std::string& log, const DiffOptions& options = {}) {
  return compare_texts({"a", trace}, {"b", log}, options).value();
}

std::string plot(const std::string& trace, const std::string& log) { return comparison_svg(compare(trace, log)); }

/// The data of the last SVG path that has this class.
std::string steps_of(const std::string& picture, const std::string& style) {
  const std::string opening = "<path class=\"" + style + "\" d=\"";
  const std::size_t start = picture.rfind(opening) + opening.size();
  return picture.substr(start, picture.find('"', start) - start);
}

TEST(Comparison, GivesItsFindingsAsValues) {
  const Comparison found =
      compare("tick,x,y,z\n1,1,0,0\n2,2,0,0\n3,3,0,0\n4,4,0,0\n", "frame,a,b\n1,2,0\n2,5,0\n3,9,0\n",
              {.rules = {{.column = "x", .log_column = "a", .divisor = 2}}, .ignore = {"z"}});
  ASSERT_EQ(found.differences.size(), 2U);
  EXPECT_EQ(found.differences[0].tick, 2);
  EXPECT_EQ(found.differences[0].column, "x");
  EXPECT_EQ(found.differences[0].log_value, "2.5");
  EXPECT_EQ(found.differences[1].kind, Difference::Kind::log_stops_early);
  ASSERT_EQ(found.columns.size(), 1U);
  EXPECT_EQ(found.columns[0].differing, 2U);
  EXPECT_EQ(found.columns[0].largest_error, 1.5);
  EXPECT_EQ(found.columns[0].largest_error_tick, 3);
  EXPECT_EQ(found.trace_only, std::vector<std::string>{"y"});
  EXPECT_EQ(found.log_only, std::vector<std::string>{"b"});
  EXPECT_EQ(found.ignored, std::vector<std::string>{"z"});
}

TEST(Comparison, RefusesTwoRulesForOneColumn) {
  const NamedText file{"a", "tick,x\n1,1\n"};
  EXPECT_TRUE(holds(compare_texts(file, file, {.rules = {{"x"}, {"X"}}}).error().message, "two rules"));
}

TEST(Comparison, KeepsTheColumnThatDiffersOnThePage) {
  std::string header = "tick";
  std::string row = "\n1";
  for (int column = 0; column < 40; ++column) {
    header += ",c" + std::to_string(column);
    row += ",0.123456789";
  }
  const std::string text = comparison_text(compare(header + row, header + row + '1'));
  EXPECT_TRUE(holds(text, "0.1234567891*\n"));
  const std::size_t start = text.find("> 1");
  EXPECT_LE(text.find('\n', start) - start, 120U);
}

TEST(Plot, DrawsBothPathsToOneScaleAndRingsTheFirstDifference) {
  const std::string picture =
      plot("tick,x,y,z\n1,0,0,0\n2,1,0,0\n3,1,0,1\n", "tick,x,y,z\n1,0,0,0\n2,1,0,0\n3,1,0,0\n");
  // A unit is 272.7 pixels both ways, and +Z points down.
  EXPECT_TRUE(holds(picture, R"(class="trace" d="M138.6 125.6h0L411.4 125.6L411.4 398.4")"));
  EXPECT_TRUE(holds(picture, R"(class="log" d="M138.6 125.6h0L411.4 125.6")"));
  EXPECT_TRUE(holds(picture, R"(<circle class="first" cx="411.4" cy="398.4")"));
  for (const char* words : {">Paths from above<", ">trace: a<", ">log: b<", ">Error in z: at most 1, at tick 3<"}) {
    EXPECT_TRUE(holds(picture, words));
  }
}

TEST(Plot, DrawsWhatALogHas) {
  const std::string trace = "tick,x,y,z,vx,events\n1,0,0,0,0,\n2,1,1,1,1,jumped\n";
  EXPECT_TRUE(holds(plot(trace, "tick,y,z\n1,0,0\n2,1,1\n"), ">Paths from the side<"));
  EXPECT_TRUE(holds(plot(trace, "tick,y\n1,0\n2,1\n"), ">y over time<"));
  EXPECT_TRUE(holds(plot(trace, "tick,vx\n1,0\n2,1\n"), ">vx over time<"));
  EXPECT_TRUE(holds(plot(trace, "tick,events\n1,\n2,\n"), ">Where events differs"));
}

TEST(Plot, HasOnlyFinitePlacesForAnyValues) {
  for (const std::string rows : {"1,0,0\n", "1,1e308,-1e308\n2,-1e308,1e308\n", "1,5e-324,0\n2,0,5e-324\n",
                                 "1,1e18,1\n2,1e18,1\n", "999999999999999,1,1\n"}) {
    const std::string picture = plot("tick,x,z\n" + rows, "tick,z,x\n" + rows);
    EXPECT_TRUE(holds(picture, "trace dots")) << rows;
    EXPECT_EQ(occurrences(picture, "nan") + occurrences(picture, "inf"), 0U) << picture;
  }
}

TEST(Plot, EscapesWhatComesFromFiles) {
  const std::string picture = comparison_svg(*compare_texts({"<a&>", "tick,<b>\n1,<i>\n"}, {"b", "tick,<b>\n1,<u>\n"}));
  for (const char* tag : {"<a&", "<b>", "<i>", "<u>"}) EXPECT_FALSE(holds(picture, tag));
  EXPECT_TRUE(holds(picture, "&lt;a&amp;&gt;"));
}

TEST(Plot, StaysSmallForALongTangledRunAndKeepsOneBadTick) {
  std::string trace = "tick,x,z\n";
  std::string log = trace;
  std::uint32_t noise = 1;
  for (int tick = 0; tick < 100'000; ++tick) {
    noise = noise * 1'664'525 + 1'013'904'223;
    const std::string row =
        std::to_string(tick) + ',' + std::to_string(noise >> 22U) + ',' + std::to_string((noise >> 12U) % 1024);
    trace.append(row).append("\n");
    log.append(row).append(tick == 77'777 ? ".5\n" : "\n");
  }
  const std::string picture = plot(trace, log);
  EXPECT_LT(picture.size(), 1'000'000U);
  // The chart of errors spans 484 to 568, less its margins.
  EXPECT_EQ(occurrences(steps_of(picture, "error"), " 487.8"), 1U);
}

}  // namespace library_test
}  // namespace surefoot
